"""The demo's node health checks, and their controllers' part in the incidents."""

from collections.abc import Mapping

from fleettui.demo.controllers.cluster import DAY, DemoCluster, omit_empty
from fleettui.demo.controllers.extensions import CustomKind, add_extensions
from fleettui.demo.controllers.nodes import POOL_LABEL, node_named
from fleettui.demo.schedule import Script
from fleettui.model.objects import Object

_MEDIK8S = "remediation.medik8s.io/v1alpha1"
_CAPI = "cluster.x-k8s.io/v1beta2"
_NODE_KINDS: tuple[CustomKind, ...] = (
    (_MEDIK8S, "NodeHealthCheck", "nodehealthchecks", "Cluster", ["nhc"]),
)
_MACHINE_KINDS: tuple[CustomKind, ...] = (
    (_CAPI, "Machine", "machines", "Namespaced", ["ma"]),
    (_CAPI, "MachineHealthCheck", "machinehealthchecks", "Namespaced", ["mhc"]),
)
# Short, so that a countdown and both steps fit into the dead node's few minutes.
_NOT_READY_SECONDS = 180
_READ_ONLY_SECONDS = 20
_REMEDIATIONS = (
    ("self-node-remediation.medik8s.io/v1alpha1", "SelfNodeRemediation", 60),
    ("fence-agents-remediation.medik8s.io/v1alpha1", "FenceAgentsRemediation", 300),
)


def add_node_health(clusters: Mapping[str, DemoCluster], management: DemoCluster) -> None:
    for name in ("prod-eu", "prod-us"):
        with clusters[name].backdated(30 * DAY):
            add_extensions(clusters[name], _NODE_KINDS)
            NodeHealthCheck(clusters[name], "workers", "general")
            NodeHealthCheck(clusters[name], "pci", "pci")
    with management.backdated(30 * DAY):
        add_extensions(management, _MACHINE_KINDS)
        _add_machine_health_check(management, clusters["prod-ap"], "general")


def _node_names_in(cluster: DemoCluster, pool: str) -> list[str]:
    metadata = (node["metadata"] for node in cluster.nodes)
    return [each["name"] for each in metadata if each["labels"][POOL_LABEL] == pool]


def _reference(api_version: str, kind: str, name: str) -> Object:
    return {"apiVersion": api_version, "kind": kind, "namespace": "medik8s", "name": name}


class NodeHealthCheck:
    """A simulated medik8s NodeHealthCheck for one node pool."""

    def __init__(self, cluster: DemoCluster, name: str, pool: str) -> None:
        rules = (
            ("Ready", "False", _NOT_READY_SECONDS),
            ("Ready", "Unknown", _NOT_READY_SECONDS),
            ("ReadonlyFilesystem", "True", _READ_ONLY_SECONDS),
        )
        spec = {
            "selector": {"matchLabels": {POOL_LABEL: pool}},
            "minHealthy": "51%",
            "unhealthyConditions": [
                {"type": condition, "status": status, "duration": f"{seconds}s"}
                for condition, status, seconds in rules
            ],
            "escalatingRemediations": [
                {
                    "order": order,
                    "timeout": f"{seconds}s",
                    "remediationTemplate": _reference(api_version, f"{kind}Template", "default"),
                }
                for order, (api_version, kind, seconds) in enumerate(_REMEDIATIONS, 1)
            ],
        }
        self._cluster, self._node_count = cluster, len(_node_names_in(cluster, pool))
        self._obj = cluster.new(_MEDIK8S, "NodeHealthCheck", name, spec=spec, status={})
        cluster.set_condition(self._obj["status"], "Disabled", False, "NodeHealthCheckEnabled")
        cluster.register(name, self)
        self.report(failing=0)

    def report(self, failing: int, unhealthy: Mapping[str, list[Object]] | None = None) -> None:
        """Publishes the check's status.

        `failing` includes pending nodes. `unhealthy` has each node's remediations.
        """
        unhealthy = unhealthy or {}
        status = omit_empty(
            conditions=self._obj["status"]["conditions"],
            phase="Remediating" if any(unhealthy.values()) else "Enabled",
            observedNodes=self._node_count,
            healthyNodes=self._node_count - failing,
            unhealthyNodes=[omit_empty(name=n, remediations=made) for n, made in unhealthy.items()],
            lastUpdateTime=self._cluster.timestamp,
        )
        self._cluster.put(self._obj | {"status": status})


def _add_machine_health_check(cluster: DemoCluster, managed: DemoCluster, pool: str) -> None:
    name = f"{managed.name}-{pool}"
    labels = {
        "cluster.x-k8s.io/cluster-name": managed.name,
        "cluster.x-k8s.io/deployment-name": name,
    }
    nodes = _node_names_in(managed, pool)
    spec: Object = {"clusterName": managed.name}
    for node in nodes:
        status: Object = {"phase": "Running", "nodeRef": {"name": node}, "observedGeneration": 1}
        for condition in ("Ready", "InfrastructureReady"):
            cluster.set_condition(status, condition, True, "Ready")
        path = f"fleet/{name}-{cluster.suffix()}"
        cluster.put(cluster.new(_CAPI, "Machine", path, labels=labels, spec=spec, status=status))
    rules = [{"type": "Ready", "status": s, "timeoutSeconds": 300} for s in ("False", "Unknown")]
    spec = spec | {
        "selector": {"matchLabels": labels},
        "checks": {"unhealthyNodeConditions": rules},
        "remediation": {"triggerIf": {"unhealthyLessThanOrEqualTo": "40%"}},
    }
    status = {
        "expectedMachines": len(nodes),
        "currentHealthy": len(nodes),
        "remediationsAllowed": len(nodes) * 40 // 100,
    }
    cluster.set_condition(status, "RemediationAllowed", True, "RemediationAllowed")
    cluster.put(cluster.new(_CAPI, "MachineHealthCheck", f"fleet/{name}", spec=spec, status=status))


def escalation(cluster: DemoCluster, heal_at: int) -> Script:
    """Plays the remediations of the dead node. It starts and heals when that incident does."""
    check = cluster.find(NodeHealthCheck, "workers")
    check.report(failing=1)
    wait = _NOT_READY_SECONDS + 1
    tried: list[Object] = []
    for api_version, kind, timeout in _REMEDIATIONS:
        if cluster.now + wait >= heal_at:
            break
        yield wait
        tried = [{"timedOut": cluster.timestamp} | step for step in tried]
        resource = _reference(api_version, kind, "worker-3")
        tried.append({"resource": resource, "started": cluster.timestamp})
        check.report(failing=1, unhealthy={"worker-3": tried})
        wait = timeout + 1
    yield heal_at - cluster.now
    check.report(failing=0)


def blocked_pool(cluster: DemoCluster, heal_at: int) -> Script:
    """Makes the disks of two of three nodes read-only, which is more than the check will act on."""
    check, names = cluster.find(NodeHealthCheck, "pci"), ("pci-1", "pci-2")
    nodes = [node_named(cluster, name) for name in names]

    def set_read_only(node: Object, value: bool) -> None:
        reason = "FilesystemIsReadOnly" if value else "FilesystemIsNotReadOnly"
        cluster.set_condition(
            node["status"], "ReadonlyFilesystem", value, reason, lastHeartbeatTime=cluster.timestamp
        )
        cluster.put(node)

    for node in nodes:
        set_read_only(node, True)
    check.report(failing=2)
    yield _READ_ONLY_SECONDS + 1
    check.report(failing=2, unhealthy={name: [] for name in names})
    yield heal_at - cluster.now
    for node in nodes:
        set_read_only(node, False)
    check.report(failing=0)
