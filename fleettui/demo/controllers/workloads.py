"""The base class of the simulated controllers that keep pods running."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from fleettui.demo.controllers.cluster import DemoCluster, path_of
from fleettui.demo.controllers.pods import Pod
from fleettui.model.objects import Object, name_of


class Workload(ABC):
    """A simulated Deployment, StatefulSet or DaemonSet, with its pods.

    Change its pods, then call `publish`: every status that depends on them follows.
    """

    def __init__(
        self, cluster: DemoCluster, kind: str, path: str, template: Object, **spec: object
    ) -> None:
        self.cluster = cluster
        self.labels = template["metadata"]["labels"]
        self.spec: Object = {"selector": {"matchLabels": self.labels}, "template": template, **spec}
        self.obj = cluster.new("apps/v1", kind, path, labels=self.labels, spec=self.spec, status={})
        self.namespace, self.name = name_of(self.obj)
        self.pods: list[Pod] = []
        self.on_publish: list[Callable[[], None]] = []
        cluster.register(path, self)

    @property
    def path(self) -> str:
        return path_of(self.obj)

    @property
    def ready_count(self) -> int:
        return sum(pod.ready for pod in self.pods)

    def remove_pod(self, pod: Pod) -> None:
        self.pods.remove(pod)
        self.cluster.delete(pod.obj)

    def publish(self) -> None:
        generation = self.obj["metadata"]["generation"]
        self.obj["status"] = {"observedGeneration": generation, **self._reconcile()}
        self.cluster.put(*(pod.obj for pod in self.pods), self.obj)
        for follow in self.on_publish:
            follow()

    @abstractmethod
    def _reconcile(self) -> Object:
        """Returns the status that the pods add up to."""


def with_labels(template: Object, labels: dict[str, str]) -> Object:
    return template | {"metadata": {"labels": template["metadata"]["labels"] | labels}}
