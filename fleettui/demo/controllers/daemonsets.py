"""The simulated DaemonSet controller."""

from fleettui.demo.controllers.cluster import DemoCluster, omit_empty
from fleettui.demo.controllers.pods import Pod
from fleettui.demo.controllers.workloads import Workload, with_labels
from fleettui.model.objects import Object

_ROLLING_UPDATE = {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 0, "maxUnavailable": 1}}


class DaemonSet(Workload):
    """A simulated DaemonSet, with a pod on every node.

    Its pods tolerate every taint, so one is still wanted on an unreachable node.
    """

    def __init__(self, cluster: DemoCluster, path: str, template: Object) -> None:
        template["spec"]["tolerations"] = [{"operator": "Exists"}]
        super().__init__(cluster, "DaemonSet", path, template, updateStrategy=_ROLLING_UPDATE)
        labels = {"controller-revision-hash": cluster.suffix(10), "pod-template-generation": "1"}
        for node in cluster.nodes:
            pod = Pod(
                cluster, self.obj, f"{self.name}-{cluster.suffix()}", with_labels(template, labels)
            )
            self.pods.append(pod.schedule(node))

    def _reconcile(self) -> Object:
        wanted, ready = len(self.pods), self.ready_count
        return {
            "currentNumberScheduled": wanted,
            "numberMisscheduled": 0,
            "desiredNumberScheduled": wanted,
            "numberReady": ready,
        } | omit_empty(
            updatedNumberScheduled=wanted, numberAvailable=ready, numberUnavailable=wanted - ready
        )
