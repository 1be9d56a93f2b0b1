"""A cluster's volumes and storage classes, as small values that claims can share."""

from typing import NamedTuple

from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.objects import GroupKind, Object, text_at, value_at
from fleettui.store.records import Record

_NO_PROVISIONER = "kubernetes.io/no-provisioner"


class Terms(NamedTuple):
    """What a volume offers, or a claim asks for."""

    storage_class: str
    size: str
    access_modes: tuple[str, ...]
    volume_mode: str

    @classmethod
    def of(cls, obj: Object, *size_path: str) -> "Terms":
        spec = obj.get("spec")
        size, modes = value_at(spec, *size_path, "storage"), value_at(spec, "accessModes")
        return cls(
            text_at(obj, "metadata", "annotations", "volume.beta.kubernetes.io/storage-class")
            or text_at(spec, "storageClassName"),
            str(size) if isinstance(size, str | int) else "",
            tuple(m for m in modes if isinstance(m, str)) if isinstance(modes, list) else (),
            text_at(spec, "volumeMode") or "Filesystem",
        )


class Volume(NamedTuple):
    """A PersistentVolume, as far as binding goes."""

    name: str
    terms: Terms
    labels: tuple[tuple[str, str], ...]
    claim: str  # the namespace and name of the claim that has or had it
    claim_uid: str
    phase: str
    created: float


class StorageClass(NamedTuple):
    """How a class comes by its volumes."""

    provisioner: str  # empty if they are made by hand
    waits_for_pod: bool


def sees_all(view: ClusterView, kind: GroupKind) -> bool:
    """Whether an object of a cluster-wide kind that is not in view does not exist."""
    if not view.coverage.is_complete(kind):
        return False
    # A label selector may have filtered the list, but not if it brought what is out of scope.
    return not view.fleet.narrowed or any(
        not view.track(record).in_scope for record in view.records_of(kind)
    )


def storage_class(view: ClusterView, name: str) -> StorageClass | None:
    if (record := view.find(kinds.STORAGE_CLASS, "", name)) is None or not record.body:
        return None
    obj = record.open()
    provisioner = text_at(obj, "provisioner")
    return StorageClass(
        "" if provisioner == _NO_PROVISIONER else provisioner,
        text_at(obj, "volumeBindingMode") == "WaitForFirstConsumer",
    )


def read_volume(view: ClusterView, record: Record) -> Volume | None:
    if not view.track(record).body:
        return None
    obj = record.open()
    claim = value_at(obj, "spec", "claimRef")
    return Volume(
        record.name,
        Terms.of(obj, "capacity"),
        tuple(sorted(record.labels.items())),
        f"{text_at(claim, 'namespace')}/{text_at(claim, 'name')}" if claim else "",
        text_at(claim, "uid"),
        text_at(obj, "status", "phase"),
        record.created or 0,
    )


def volumes_for(view: ClusterView, class_name: str) -> tuple[Volume, ...]:
    """The volumes that a claim of this class may have been meant for: its own, and free ones."""
    return tuple(
        volume
        for volume in view.memo(_volumes)
        if volume.terms.storage_class == class_name or not volume.claim_uid
    )


def _volumes(view: ClusterView) -> tuple[Volume, ...]:
    found = (view.memo(read_volume, record) for record in view.records_of(kinds.VOLUME))
    return tuple(volume for volume in found if volume)
