"""Cluster API's kinds."""

from fleettui.model.objects import GroupKind

CLUSTER_TYPE = "Capi"
CLUSTER = GroupKind("cluster.x-k8s.io", "Cluster")
MACHINE = GroupKind("cluster.x-k8s.io", "Machine")
MACHINE_HEALTH_CHECK = GroupKind("cluster.x-k8s.io", "MachineHealthCheck")
