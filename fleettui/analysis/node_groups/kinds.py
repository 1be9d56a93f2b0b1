"""The kinds that node groups are worked out from."""

from fleettui.model.kinds import CAPI_CLUSTER, NODE
from fleettui.model.objects import GroupKind

NODE_HEALTH_CHECK = GroupKind("remediation.medik8s.io", "NodeHealthCheck")
MACHINE_HEALTH_CHECK = GroupKind("cluster.x-k8s.io", "MachineHealthCheck")
MACHINE = GroupKind("cluster.x-k8s.io", "Machine")
COZYSTACK_CLUSTER = GroupKind("apps.cozystack.io", "Kubernetes")
COZYSTACK_POOL = GroupKind("apps.cozystack.io", "KubernetesNodes")
OPENSHIFT_VERSION = GroupKind("config.openshift.io", "ClusterVersion")

CHECK_KINDS = frozenset({NODE_HEALTH_CHECK, MACHINE_HEALTH_CHECK})
COZYSTACK_KINDS = (COZYSTACK_CLUSTER, COZYSTACK_POOL)
NODE_HEALTH_KINDS = frozenset({NODE, MACHINE, CAPI_CLUSTER, *CHECK_KINDS, *COZYSTACK_KINDS})
