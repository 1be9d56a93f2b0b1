"""The simulated StatefulSet controller."""

from fleettui.demo.controllers.cluster import DemoCluster, omit_empty
from fleettui.demo.controllers.pods import Pod
from fleettui.demo.controllers.volumes import bind, claim_spec, claim_volumes, new_claim
from fleettui.demo.controllers.workloads import Workload, with_labels
from fleettui.model.objects import Object


class StatefulSet(Workload):
    """A simulated StatefulSet, with a bound claim for each pod."""

    def __init__(self, cluster: DemoCluster, path: str, template: Object, replicas: int) -> None:
        super().__init__(
            cluster,
            "StatefulSet",
            path,
            template,
            replicas=replicas,
            serviceName=path.partition("/")[2],
            podManagementPolicy="OrderedReady",
            updateStrategy={"type": "RollingUpdate", "rollingUpdate": {"partition": 0}},
            volumeClaimTemplates=[{"metadata": {"name": "data"}, "spec": claim_spec("standard")}],
        )
        self._revision = f"{self.name}-{cluster.suffix(10)}"
        for ordinal in range(replicas):
            path = f"{self.namespace}/data-{self.name}-{ordinal}"
            bind(cluster, new_claim(cluster, path, "standard", self.labels))
            self.pods.append(self._new_pod(ordinal))

    def recreate_pod(self, ordinal: int) -> Pod:
        self.cluster.delete(self.pods[ordinal].obj)
        self.pods[ordinal] = self._new_pod(ordinal)
        return self.pods[ordinal]

    def _new_pod(self, ordinal: int) -> Pod:
        name = f"{self.name}-{ordinal}"
        labels = {
            "apps.kubernetes.io/pod-index": str(ordinal),
            "controller-revision-hash": self._revision,
            "statefulset.kubernetes.io/pod-name": name,
        }
        template = with_labels(self.spec["template"], labels)
        template["spec"] = template["spec"] | {
            "hostname": name,
            "subdomain": self.name,
            "volumes": claim_volumes(f"data-{name}"),
        }
        return Pod(self.cluster, self.obj, name, template).schedule()

    def _reconcile(self) -> Object:
        count = len(self.pods)
        return {
            "replicas": count,
            "availableReplicas": self.ready_count,
            "currentRevision": self._revision,
            "updateRevision": self._revision,
            "collisionCount": 0,
        } | omit_empty(readyReplicas=self.ready_count, currentReplicas=count, updatedReplicas=count)
