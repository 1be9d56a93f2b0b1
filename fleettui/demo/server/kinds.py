"""The kinds that a simulated cluster serves."""

from dataclasses import dataclass

from fleettui.model.objects import (
    GroupKind,
    GroupVersionKind,
    Object,
    mappings_at,
    text_at,
    value_at,
)

CRD = GroupKind("apiextensions.k8s.io", "CustomResourceDefinition")


@dataclass(frozen=True, slots=True)
class ServedKind:
    """A kind in one version, with what discovery says of it."""

    kind: GroupVersionKind
    plural: str
    namespaced: bool
    short_names: tuple[str, ...] = ()
    subresources: tuple[str, ...] = ()
    custom: bool = False

    @property
    def full_name(self) -> str:
        return f"{self.plural}.{self.kind.group}" if self.kind.group else self.plural


def kinds_defined_by(crd: Object) -> list[ServedKind]:
    group, names = text_at(crd, "spec", "group"), value_at(crd, "spec", "names")
    if not (group and text_at(names, "kind") and text_at(names, "plural")):
        raise ValueError("a CRD needs spec.group, spec.names.kind and spec.names.plural")
    return [
        ServedKind(
            GroupVersionKind(group, version["name"], names["kind"]),
            names["plural"],
            namespaced=text_at(crd, "spec", "scope") != "Cluster",
            short_names=tuple(names.get("shortNames") or ()),
            subresources=tuple(version.get("subresources") or ()),
            custom=True,
        )
        for version in mappings_at(crd, "spec", "versions")
        if version.get("served", True)
    ]


def _built_in(row: str) -> ServedKind:
    api_version, kind, plural, scope, *lists = row.split()
    group, _, version = api_version.rpartition("/")
    short_names, subresources = (() if words == "-" else tuple(words.split(",")) for words in lists)
    return ServedKind(
        kind=GroupVersionKind(group, version, kind),
        plural=plural,
        namespaced=scope == "ns",
        short_names=short_names,
        subresources=subresources,
    )


# API version, kind, plural, scope, short names, subresources.
_TABLE = """\
v1 ConfigMap configmaps ns cm -
v1 Event events ns ev -
v1 Namespace namespaces cluster ns status
v1 Node nodes cluster no status
v1 PersistentVolume persistentvolumes cluster pv status
v1 PersistentVolumeClaim persistentvolumeclaims ns pvc status
v1 Pod pods ns po log,status
v1 Secret secrets ns - -
v1 Service services ns svc status
v1 ServiceAccount serviceaccounts ns sa -
apiregistration.k8s.io/v1 APIService apiservices cluster - status
apps/v1 DaemonSet daemonsets ns ds status
apps/v1 Deployment deployments ns deploy status
apps/v1 ReplicaSet replicasets ns rs status
apps/v1 StatefulSet statefulsets ns sts status
autoscaling/v2 HorizontalPodAutoscaler horizontalpodautoscalers ns hpa status
batch/v1 CronJob cronjobs ns cj status
batch/v1 Job jobs ns - status
networking.k8s.io/v1 Ingress ingresses ns ing status
policy/v1 PodDisruptionBudget poddisruptionbudgets ns pdb status
storage.k8s.io/v1 StorageClass storageclasses cluster sc -
apiextensions.k8s.io/v1 CustomResourceDefinition customresourcedefinitions cluster crd,crds status
coordination.k8s.io/v1 Lease leases ns - -
discovery.k8s.io/v1 EndpointSlice endpointslices ns - -
"""
BUILT_IN_KINDS = tuple(map(_built_in, _TABLE.splitlines()))
