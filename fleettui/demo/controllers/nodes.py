"""Simulated nodes, as kubelets and the node controller report them."""

from fleettui.demo.controllers.cluster import DemoCluster
from fleettui.model.objects import Object

POOL_LABEL = "karpenter.sh/nodepool"

_KUBELET_CONDITIONS = (
    (
        "MemoryPressure",
        False,
        "KubeletHasSufficientMemory",
        "kubelet has sufficient memory available",
    ),
    ("DiskPressure", False, "KubeletHasNoDiskPressure", "kubelet has no disk pressure"),
    ("PIDPressure", False, "KubeletHasSufficientPID", "kubelet has sufficient PID available"),
    ("Ready", True, "KubeletReady", "kubelet is posting ready status"),
)


def add_node(cluster: DemoCluster, name: str, pool: str, region: str) -> None:
    labels = {
        "kubernetes.io/arch": "amd64",
        "kubernetes.io/hostname": name,
        "kubernetes.io/os": "linux",
        "node-role.kubernetes.io/worker": "",
        "topology.kubernetes.io/region": region,
        "topology.kubernetes.io/zone": region + "abc"[len(cluster.nodes) % 3],
        POOL_LABEL: pool,
    }
    status = {
        "capacity": {"cpu": "16", "memory": "65838172Ki", "pods": "110"},
        "allocatable": {"cpu": "15890m", "memory": "62839900Ki", "pods": "110"},
        "addresses": [
            {"type": "InternalIP", "address": f"10.0.0.{10 + len(cluster.nodes)}"},
            {"type": "Hostname", "address": name},
        ],
        "daemonEndpoints": {"kubeletEndpoint": {"Port": 10250}},
        "nodeInfo": {
            "machineID": cluster.uid().replace("-", ""),
            "systemUUID": cluster.uid(),
            "bootID": cluster.uid(),
            "architecture": "amd64",
            "containerRuntimeVersion": "containerd://2.1.4",
            "kernelVersion": "6.8.0-79-generic",
            "kubeletVersion": "v1.34.1",
            "kubeProxyVersion": "",
            "operatingSystem": "linux",
            "osImage": "Ubuntu 24.04.3 LTS",
        },
    }
    node = cluster.new("v1", "Node", name, labels=labels, generation=None, spec={}, status=status)
    cluster.nodes.append(node)
    report_ready(cluster, node)


def node_named(cluster: DemoCluster, name: str) -> Object:
    return next(node for node in cluster.nodes if node["metadata"]["name"] == name)


def reachable_nodes(cluster: DemoCluster, pool: str | None = None) -> list[Object]:
    return [
        node
        for node in cluster.nodes
        if "taints" not in node["spec"] and pool in (None, node["metadata"]["labels"][POOL_LABEL])
    ]


def report_ready(cluster: DemoCluster, node: Object) -> None:
    node["spec"].pop("taints", None)
    for condition in _KUBELET_CONDITIONS:
        cluster.set_condition(node["status"], *condition, lastHeartbeatTime=cluster.timestamp)
    cluster.put(node)


def mark_unreachable(cluster: DemoCluster, node: Object) -> None:
    for condition in node["status"]["conditions"]:
        cluster.set_condition(
            node["status"],
            condition["type"],
            value=None,
            reason="NodeStatusUnknown",
            message="Kubelet stopped posting node status.",
            lastHeartbeatTime=condition["lastHeartbeatTime"],
        )
    node["spec"]["taints"] = [
        {"key": "node.kubernetes.io/unreachable", "effect": effect, "timeAdded": cluster.timestamp}
        for effect in ("NoSchedule", "NoExecute")
    ]
    cluster.put(node)
