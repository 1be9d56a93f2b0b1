"""The simulated Deployment and ReplicaSet controllers."""

from copy import deepcopy

from fleettui.demo.controllers.cluster import DemoCluster, omit_empty
from fleettui.demo.controllers.pods import Pod
from fleettui.demo.controllers.workloads import Workload, with_labels
from fleettui.model.objects import Object, name_of

_REVISION = "deployment.kubernetes.io/revision"
_OLD_REPLICA_SETS = 2


class Deployment(Workload):
    """A simulated Deployment, with its ReplicaSets and their pods."""

    def __init__(self, cluster: DemoCluster, path: str, template: Object, replicas: int) -> None:
        super().__init__(
            cluster,
            "Deployment",
            path,
            template,
            replicas=replicas,
            strategy={
                "type": "RollingUpdate",
                "rollingUpdate": {"maxSurge": "25%", "maxUnavailable": "25%"},
            },
            revisionHistoryLimit=_OLD_REPLICA_SETS,
            progressDeadlineSeconds=120,
        )
        self._replica_sets: list[Object] = []  # the current one is last
        self._conditions: Object = {}
        self._revision = 0
        self._rolling = False
        self._start_rollout()

    @property
    def image(self) -> str:
        return _image_of(self.obj)

    @property
    def old_pods(self) -> list[Pod]:
        return [pod for pod in self.pods if pod.owner is not self._replica_sets[-1]]

    def set_tag(self, tag: str) -> None:
        template = self.spec["template"] = deepcopy(self.spec["template"])
        template["spec"]["containers"][0]["image"] = f"{self.image.rpartition(':')[0]}:{tag}"
        self.obj["metadata"]["generation"] += 1
        self._start_rollout()

    def scale(self, replicas: int) -> None:
        self.spec["replicas"] = replicas
        self.obj["metadata"]["generation"] += 1

    def add_pod(self) -> Pod:
        owner = self._replica_sets[-1]
        name = f"{name_of(owner)[1]}-{self.cluster.suffix()}"
        self.pods.append(Pod(self.cluster, owner, name, owner["spec"]["template"]))
        self._note_progress()
        return self.pods[-1]

    def exceed_deadline(self) -> None:
        self._progress(False, "ProgressDeadlineExceeded", "has timed out progressing")

    def remove(self) -> None:
        self.cluster.delete(self.obj, *self._replica_sets, *(pod.obj for pod in self.pods))

    def _start_rollout(self) -> None:
        """Starts a new revision.

        A rollback takes up the ReplicaSet that already has the template.
        """
        known = [each for each in self._replica_sets if _image_of(each) == self.image]
        current = known[0] if known else self._new_replica_set()
        self._replica_sets = [each for each in self._replica_sets if each is not current]
        self._replica_sets.append(current)
        self._revision += 1
        for obj in (self.obj, current):
            obj["metadata"].setdefault("annotations", {})[_REVISION] = str(self._revision)
        self._rolling = True
        self._note_progress()

    def _new_replica_set(self) -> Object:
        digest = self.cluster.suffix(10)
        template = with_labels(self.spec["template"], {"pod-template-hash": digest})
        labels = template["metadata"]["labels"]
        spec = {"selector": {"matchLabels": labels}, "template": template}
        path = f"{self.path}-{digest}"
        return self.cluster.new(
            "apps/v1", "ReplicaSet", path, labels=labels, owner=self.obj, spec=spec
        )

    def _reconcile(self) -> Object:
        wanted, ready = self.spec["replicas"], self.ready_count
        if self._rolling and not self.old_pods and ready == wanted:
            self._rolling = False
            self._progress(True, "NewReplicaSetAvailable", "has successfully progressed")
            while len(self._replica_sets) > _OLD_REPLICA_SETS + 1:
                self.cluster.delete(self._replica_sets.pop(0))
        self._note_availability(ready >= wanted - wanted // 4)
        for replica_set in self._replica_sets:
            self._publish_replica_set(replica_set)
        return self._conditions | omit_empty(
            replicas=len(self.pods),
            updatedReplicas=len(self.pods) - len(self.old_pods),
            readyReplicas=ready,
            availableReplicas=ready,
            unavailableReplicas=len(self.pods) - ready,
        )

    def _publish_replica_set(self, replica_set: Object) -> None:
        pods = [pod for pod in self.pods if pod.owner is replica_set]
        ready = sum(pod.ready for pod in pods)
        if replica_set["spec"].get("replicas", len(pods)) != len(pods):
            replica_set["metadata"]["generation"] += 1
        replica_set["spec"]["replicas"] = len(pods)
        replica_set["status"] = {"replicas": len(pods)} | omit_empty(
            fullyLabeledReplicas=len(pods),
            readyReplicas=ready,
            availableReplicas=ready,
            observedGeneration=replica_set["metadata"]["generation"],
        )
        self.cluster.put(replica_set)

    def _note_progress(self) -> None:
        if self._rolling:
            self._progress(True, "ReplicaSetUpdated", "is progressing")

    def _progress(self, value: bool, reason: str, verb: str) -> None:
        message = f'ReplicaSet "{name_of(self._replica_sets[-1])[1]}" {verb}.'
        condition = self.cluster.set_condition(
            self._conditions, "Progressing", value=value, reason=reason, message=message
        )
        condition["lastUpdateTime"] = self.cluster.timestamp

    def _note_availability(self, available: bool) -> None:
        why = (
            ("MinimumReplicasAvailable", "Deployment has minimum availability.")
            if available
            else ("MinimumReplicasUnavailable", "Deployment does not have minimum availability.")
        )
        condition = self.cluster.set_condition(self._conditions, "Available", available, *why)
        condition["lastUpdateTime"] = condition["lastTransitionTime"]


def _image_of(obj: Object) -> str:
    return str(obj["spec"]["template"]["spec"]["containers"][0]["image"])
