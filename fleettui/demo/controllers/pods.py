"""The simulated life cycle of a pod, as the scheduler and the kubelet report it."""

from hashlib import sha256

from fleettui.demo.controllers.cluster import DemoCluster
from fleettui.demo.controllers.nodes import POOL_LABEL, reachable_nodes
from fleettui.model.objects import Object, name_of

REGISTRY = "registry.example.com"
_TOLERATIONS = [
    {
        "key": f"node.kubernetes.io/{taint}",
        "operator": "Exists",
        "effect": "NoExecute",
        "tolerationSeconds": 300,
    }
    for taint in ("not-ready", "unreachable")
]


def container(name: str, image: str) -> Object:
    return {
        "name": name,
        "image": f"{REGISTRY}/{image}",
        "resources": {
            "requests": {"cpu": "250m", "memory": "256Mi"},
            "limits": {"memory": "512Mi"},
        },
    }


def pod_template(app: str, tag: str, pool: str | None = "general", **spec: object) -> Object:
    application = {"nodeSelector": {POOL_LABEL: pool}} if pool else {}
    containers = [container(app, f"{app}:{tag}")]
    return {
        "metadata": {"labels": {"app": app}},
        "spec": {"containers": containers, "restartPolicy": "Always", **application, **spec},
    }


class Pod:
    """A simulated pod with one container, and at most one init container.

    Its owner publishes it.
    """

    def __init__(self, cluster: DemoCluster, owner: Object, name: str, template: Object) -> None:
        self._cluster = cluster
        self.name = name
        self.owner = owner
        self._spec = {"tolerations": _TOLERATIONS, **template["spec"]}
        self._status: Object = {"phase": "Pending", "qosClass": "Burstable"}
        self.obj = cluster.new(
            "v1",
            "Pod",
            f"{name_of(owner)[0]}/{name}",
            labels=template["metadata"]["labels"],
            owner=owner,
            spec=self._spec,
            status=self._status,
        )

    @property
    def node_name(self) -> str:
        return str(self._spec.get("nodeName", ""))

    @property
    def ready(self) -> bool:
        conditions = self._status.get("conditions", ())
        return any(each["type"] == "Ready" and each["status"] == "True" for each in conditions)

    @property
    def _initializing(self) -> bool:
        init = self._status.get("initContainerStatuses")
        return init is not None and not init[0]["ready"]

    @property
    def _current(self) -> Object:
        """The status of the container whose turn it is to run."""
        key = "initContainerStatuses" if self._initializing else "containerStatuses"
        current: Object = self._status[key][0]
        return current

    def mark_unschedulable(self, message: str) -> None:
        self._condition("PodScheduled", False, "Unschedulable", message)
        self._cluster.warn(self.obj, "default-scheduler", "FailedScheduling", message)

    def schedule(self, node: Object | None = None) -> "Pod":
        pool = self._spec.get("nodeSelector", {}).get(POOL_LABEL)
        node = node or self._cluster.random.choice(reachable_nodes(self._cluster, pool))
        self._spec["nodeName"] = node["metadata"]["name"]
        address = node["status"]["addresses"][0]["address"]
        self._status.update(
            hostIP=address,
            hostIPs=[{"ip": address}],
            startTime=self._cluster.timestamp,
            conditions=[],
        )
        reason = "PodInitializing" if "initContainers" in self._spec else "ContainerCreating"
        for section in ("initContainer", "container"):
            if specs := self._spec.get(f"{section}s"):
                self._status[f"{section}Statuses"] = [_not_started(specs[0], reason)]
        self.report()
        return self

    def start(self) -> None:
        """Runs the init container to completion, then the main one until it is ready."""
        if self._initializing:
            self.run()
            self.exit(0, "Completed")
        self.run()

    def run(self) -> None:
        """Starts or restarts the container whose turn it is."""
        self._create_sandbox()
        current = self._current
        if "containerID" in current:
            current["restartCount"] += 1
        if "terminated" in current["state"]:
            current["lastState"] = current["state"]
        digest = sha256(current["image"].encode()).hexdigest()
        current.update(
            state={"running": {"startedAt": self._cluster.timestamp}},
            imageID=f"{current['image'].rpartition(':')[0]}@sha256:{digest}",
            containerID=f"containerd://{self._cluster.random.getrandbits(256):064x}",
            started=True,
        )
        if not self._initializing:
            current["ready"] = True
            self._status["phase"] = "Running"
        self.report()

    def exit(self, code: int, reason: str) -> None:
        current, initializing = self._current, self._initializing
        terminated = {
            "exitCode": code,
            "reason": reason,
            "startedAt": current["state"]["running"]["startedAt"],
            "finishedAt": self._cluster.timestamp,
            "containerID": current["containerID"],
        }
        done_initializing = initializing and code == 0
        current.update(state={"terminated": terminated}, started=False, ready=done_initializing)
        if self._spec["restartPolicy"] == "Never" and not done_initializing:
            self._status["phase"] = "Failed" if code else "Succeeded"
        self.report()

    def wait(self, reason: str, message: str) -> None:
        self._create_sandbox()
        current = self._current
        if "terminated" in current["state"]:
            current["lastState"] = current["state"]
        current["state"] = {"waiting": {"reason": reason, "message": message}}
        self.report()

    def back_off(self, seconds: int) -> None:
        namespace, name = name_of(self.obj)
        failed, pod = self._current["name"], f"{name}_{namespace}({self.obj['metadata']['uid']})"
        delay = f"{seconds // 60}m{seconds % 60}s" if seconds >= 60 else f"{seconds}s"
        self.wait(
            "CrashLoopBackOff",
            f"back-off {delay} restarting failed container={failed} pod={pod}",
        )
        self.warn("BackOff", f"Back-off restarting failed container {failed} in pod {pod}")

    def warn(self, reason: str, message: str) -> None:
        self._cluster.warn(self.obj, "kubelet", reason, message)

    def mark_node_unreachable(self) -> None:
        """Clears Ready, as the node controller does. The rest stays as the kubelet left it."""
        self._condition("Ready", False)
        self._cluster.warn(self.obj, "node-controller", "NodeNotReady", "Node is not ready")

    def report(self) -> None:
        """Writes the conditions that follow from the containers' states."""
        phase, main = self._status["phase"], self._status["containerStatuses"][0]
        sandbox_up = "podIP" in self._status and phase in ("Pending", "Running")
        self._condition("PodReadyToStartContainers", sandbox_up)
        if self._initializing:
            incomplete = f"containers with incomplete status: [{self._current['name']}]"
            self._condition("Initialized", False, "ContainersNotInitialized", incomplete)
        else:
            self._condition("Initialized", True, "PodCompleted" if phase == "Succeeded" else "")
        why = {"Succeeded": ("PodCompleted", ""), "Failed": ("PodFailed", "")}.get(
            phase, ("ContainersNotReady", f"containers with unready status: [{main['name']}]")
        )
        for name in ("Ready", "ContainersReady"):
            self._condition(name, main["ready"], *(() if main["ready"] else why))
        self._condition("PodScheduled", True)
        self._status["observedGeneration"] = 1

    def _create_sandbox(self) -> None:
        if "podIP" not in self._status:
            address = self._cluster.address("10.244")
            self._status.update(podIP=address, podIPs=[{"ip": address}])

    def _condition(self, name: str, value: bool, reason: str = "", message: str = "") -> None:
        self._cluster.set_condition(
            self._status,
            name,
            value=value,
            reason=reason,
            message=message,
            lastProbeTime=None,
            observedGeneration=1,
        )


def _not_started(spec: Object, reason: str) -> Object:
    return {
        "name": spec["name"],
        "state": {"waiting": {"reason": reason}},
        "lastState": {},
        "ready": False,
        "restartCount": 0,
        "image": spec["image"],
        "imageID": "",
        "started": False,
    }
