"""Why a claim has no volume, from the claim, its class and the volumes."""

from typing import NamedTuple

from fleettui.analysis.diagnosis.base import SETTLING_SECONDS, evidence
from fleettui.analysis.diagnosis.csi_drivers import driver_key, is_on_no_node
from fleettui.analysis.diagnosis.storage_inventory import (
    StorageClass,
    Volume,
    read_volume,
    sees_all,
    storage_class,
    volumes_for,
)
from fleettui.analysis.diagnosis.volume_matching import Misfit, Request, misfits, nearest
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.messages.claims import parse_absent_class, provisioning_error
from fleettui.model.objects import Object, text_at, value_at
from fleettui.model.reasons import Reason
from fleettui.store.records import Record
from fleettui.store.warnings import Event

_SYNC_SECONDS = 15  # the volume controller looks at each waiting claim this often
_PROVISIONING_SECONDS = 120
_TRIES = 3
_MOST_VOLUMES = 200  # that each waiting claim is compared with


class BindingFault(NamedTuple):
    """What keeps a claim from binding."""

    cause: Cause
    # The claim's age from which this counts as lasting. None if it may pass by itself.
    settling: float | None = None


def binding_fault(view: ClusterView, claim: Record) -> BindingFault | None:
    """The fault of a Pending claim, or None if nothing is known to be in its way."""
    obj = claim.open()
    if text_at(obj, "status", "phase") != "Pending" or claim.deleting:
        return None
    request = Request.of(claim, obj)
    if request.volume_name:
        return _of_named_volume(view, claim, request)
    name = request.terms.storage_class
    found = view.memo(storage_class, name) if name else None
    provisioner = _provisioner(obj)
    warning = next(iter(view.warnings(claim)), None)
    if name and not found:
        told = bool(warning and parse_absent_class(warning.message) == name)
        if told or view.memo(sees_all, kinds.STORAGE_CLASS):
            return _of_absent_class(view, claim, request, warning)
    if provisioner:
        return _of_provisioner(view, claim, provisioner, warning)
    if not name or (found and not found.provisioner):
        return _of_static_volumes(view, claim, request, found)
    return None


def _provisioner(claim: Object) -> str:
    """The external provisioner that has been asked for a volume."""
    annotations = value_at(claim, "metadata", "annotations")
    return text_at(annotations, "volume.kubernetes.io/storage-provisioner") or text_at(
        annotations, "volume.beta.kubernetes.io/storage-provisioner"
    )


def _of_named_volume(view: ClusterView, claim: Record, request: Request) -> BindingFault | None:
    record = view.find(kinds.VOLUME, "", request.volume_name)
    if volume := view.memo(read_volume, record) if record else None:
        return _of_misfits(claim, request, volume, misfits(request, volume), _SYNC_SECONDS)
    if not view.memo(sees_all, kinds.VOLUME):
        return None
    text = f"volume {request.volume_name}, which it names, does not exist"
    observed = evidence(("spec", f"volumeName {request.volume_name}"))
    cause = Cause(Reason.VOLUME_MISSING, text, (claim.key,), evidence=observed)
    return BindingFault(cause, SETTLING_SECONDS)


def _of_absent_class(
    view: ClusterView, claim: Record, request: Request, warning: Event | None
) -> BindingFault | None:
    name = request.terms.storage_class
    if len(view.memo(volumes_for, name)) > _MOST_VOLUMES:
        return None
    # A class needs no object if it only pairs claims with volumes that are made by hand.
    if near := nearest(request, view.memo(volumes_for, name)):
        volume, found = near
        if not found or volume.terms.storage_class == name:
            return _of_misfits(claim, request, volume, found, _SYNC_SECONDS)
    observed = evidence(
        ("spec", f"storageClassName {name}"), ("event", warning.message if warning else "")
    )
    text = f"storage class {name} does not exist"
    cause = Cause(Reason.STORAGE_CLASS_MISSING, text, (claim.key,), name, evidence=observed)
    return BindingFault(cause, SETTLING_SECONDS)


def _of_provisioner(
    view: ClusterView, claim: Record, provisioner: str, warning: Event | None
) -> BindingFault:
    asked = evidence(("spec", f"claim {claim.name} waits for provisioner {provisioner}"))
    if warning and not parse_absent_class(warning.message):
        text = f"provisioning fails: {provisioning_error(warning.message)}"
        observed = (*evidence(("event", warning.message)), *asked)
        cause = Cause(Reason.CLAIM_NOT_BOUND, text, (claim.key,), evidence=observed)
        return BindingFault(cause, SETTLING_SECONDS if warning.count >= _TRIES else None)
    overdue = view.has_passed((claim.created or 0) + _PROVISIONING_SECONDS)
    if overdue and view.memo(is_on_no_node, provisioner):
        cause = Cause(
            Reason.CSI_DRIVER_MISSING,
            f"CSI driver {provisioner} is likely not installed: no node has it, and claims wait",
            (claim.key,),
            evidence=(*asked, *evidence(("spec", f"no CSINode lists {provisioner}"))),
            culprit=driver_key(view, provisioner),
        )
        return BindingFault(cause)
    text = f"waiting for provisioner {provisioner}"
    if overdue:
        text = f"no volume from provisioner {provisioner}, which is likely not running"
    step = f"check that {provisioner} is installed and running, and read its log"
    return BindingFault(
        Cause(Reason.CLAIM_NOT_BOUND, text, (claim.key,), evidence=asked, next_step=step)
    )


def _of_static_volumes(
    view: ClusterView, claim: Record, request: Request, of_class: StorageClass | None
) -> BindingFault | None:
    if not view.memo(sees_all, kinds.VOLUME):
        return None
    name = request.terms.storage_class
    if len(view.memo(volumes_for, name)) > _MOST_VOLUMES:
        return None
    if near := nearest(request, view.memo(volumes_for, name)):
        # Such a claim may have no pod yet, and a new node may bring a volume for it.
        patient = of_class and of_class.waits_for_pod
        return _of_misfits(claim, request, *near, None if patient else _SYNC_SECONDS)
    text = "it has no storage class, and no volume was made for it"
    if name:
        text = f"storage class {name} has no provisioner and no volume"
    observed = evidence(("spec", f"claim {claim.name} asks for {_described(request)}"))
    return BindingFault(Cause(Reason.VOLUME_MISSING, text, (claim.key,), evidence=observed))


def _of_misfits(
    claim: Record, request: Request, volume: Volume, found: list[Misfit], settling: float | None
) -> BindingFault | None:
    if not found:
        return None
    observed = evidence(
        ("spec", f"claim {claim.name} asks for {_described(request)}"),
        ("spec", f"the nearest volume, {volume.name}, has {_described(volume)}"),
        *(("spec", each.text) for each in found[1:]),
    )
    cause = Cause(found[0].reason, found[0].text, (claim.key,), evidence=observed)
    return BindingFault(cause, settling)


def _described(party: Request | Volume) -> str:
    name, size, access_modes, volume_mode = party.terms
    parts = (size, *access_modes, volume_mode, f"class {name}" if name else "no class")
    return ", ".join(filter(None, parts))
