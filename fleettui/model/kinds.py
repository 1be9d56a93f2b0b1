"""The kinds that fleettui knows by name."""

from fleettui.model.objects import GroupKind

POD = GroupKind("", "Pod")
NODE = GroupKind("", "Node")
SERVICE = GroupKind("", "Service")
CLAIM = GroupKind("", "PersistentVolumeClaim")
EVENT = GroupKind("", "Event")
SECRET = GroupKind("", "Secret")
CONFIG_MAP = GroupKind("", "ConfigMap")
DEPLOYMENT = GroupKind("apps", "Deployment")
REPLICA_SET = GroupKind("apps", "ReplicaSet")
STATEFUL_SET = GroupKind("apps", "StatefulSet")
DAEMON_SET = GroupKind("apps", "DaemonSet")
JOB = GroupKind("batch", "Job")
CRON_JOB = GroupKind("batch", "CronJob")
AUTOSCALER = GroupKind("autoscaling", "HorizontalPodAutoscaler")
DISRUPTION_BUDGET = GroupKind("policy", "PodDisruptionBudget")
ENDPOINT_SLICE = GroupKind("discovery.k8s.io", "EndpointSlice")
CRD = GroupKind("apiextensions.k8s.io", "CustomResourceDefinition")

SVELTOS_GROUP = "config.projectsveltos.io"
SVELTOS_CLUSTER = GroupKind("lib.projectsveltos.io", "SveltosCluster")
CAPI_CLUSTER = GroupKind("cluster.x-k8s.io", "Cluster")
CLUSTER_PROFILE = GroupKind(SVELTOS_GROUP, "ClusterProfile")
PROFILE = GroupKind(SVELTOS_GROUP, "Profile")
CLUSTER_SUMMARY = GroupKind(SVELTOS_GROUP, "ClusterSummary")
CLUSTER_CONFIGURATION = GroupKind(SVELTOS_GROUP, "ClusterConfiguration")
HEALTH_VALIDATION = GroupKind("fleettui.io", "GlobalHealthValidation")
HEALTH_REPORT = GroupKind("fleettui.io", "ResourceHealthReport")

WORKLOADS = frozenset({DEPLOYMENT, REPLICA_SET, STATEFUL_SET, DAEMON_SET, JOB, CRON_JOB})

# kubectl's short names, for files, where there is no cluster to ask.
SHORT_NAMES = {
    "ConfigMap": "cm",
    "CronJob": "cj",
    "CustomResourceDefinition": "crd",
    "DaemonSet": "ds",
    "Deployment": "deploy",
    "HorizontalPodAutoscaler": "hpa",
    "Ingress": "ing",
    "Namespace": "ns",
    "Node": "no",
    "PersistentVolume": "pv",
    "PersistentVolumeClaim": "pvc",
    "Pod": "po",
    "PodDisruptionBudget": "pdb",
    "ReplicaSet": "rs",
    "Service": "svc",
    "ServiceAccount": "sa",
    "StatefulSet": "sts",
}


def aliases(kind: GroupKind, known: tuple[str, ...] = ()) -> frozenset[str]:
    """What a person may call a kind, in lower case. `known` are the names that a cluster gave."""
    word = kind.kind.lower()
    plurals = (f"{word}s", f"{word}es", f"{word.removesuffix('y')}ies")
    bare = {word, *plurals, *known, SHORT_NAMES.get(kind.kind, word)}
    return frozenset(bare | {f"{name}.{kind.group}" for name in bare if kind.group})
