"""Compares a claim with the volumes that exist, as the volume controller does."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fleettui.analysis.diagnosis.storage_inventory import Terms, Volume
from fleettui.model.errors import InputError
from fleettui.model.objects import Object, text_at, value_at
from fleettui.model.quantities import parse_millis
from fleettui.model.reasons import Reason
from fleettui.model.selectors import Selector
from fleettui.store.records import Record


class Request(NamedTuple):
    """What a claim asks for."""

    path: str
    uid: str
    created: float
    terms: Terms
    selector: Selector
    volume_name: str

    @classmethod
    def of(cls, claim: Record, obj: Object) -> "Request":
        try:
            selector = Selector.from_object(value_at(obj, "spec", "selector"))
        except InputError:
            selector = Selector()
        terms, named = Terms.of(obj, "resources", "requests"), text_at(obj, "spec", "volumeName")
        return cls(claim.path, claim.uid, claim.created or 0, terms, selector, named)


class Misfit(NamedTuple):
    """One thing that keeps a claim from one volume."""

    reason: Reason
    text: str


def misfits(request: Request, volume: Volume) -> list[Misfit]:
    """All that keeps a claim from a volume. Empty if it can bind."""
    reserved = volume.claim == request.path and volume.claim_uid in ("", request.uid)
    if reserved and request.volume_name:
        return []
    found = list(_of_terms(request.terms, volume))
    if reserved:
        return found  # a reservation overrides the class and the selector
    wanted, offered = request.terms.storage_class, volume.terms.storage_class
    if wanted != offered:
        asks = f"storage class {wanted}" if wanted else "an empty storage class"
        text = f"it asks for {asks}, but volume {volume.name} has {offered or 'none'}"
        found.append(Misfit(Reason.VOLUME_CLASS_MISMATCH, text))
    if not request.volume_name and not request.selector.matches(dict(volume.labels)):
        keys = {each.key for each in request.selector.requirements}
        has = ",".join(f"{key}={value}" for key, value in volume.labels if key in keys)
        text = f"its selector is {request.selector}, but volume {volume.name} has "
        found.append(Misfit(Reason.VOLUME_SELECTOR_MISMATCH, text + (has or "no such label")))
    if volume.claim:
        found.append(Misfit(Reason.VOLUME_TAKEN, f"volume {volume.name} {_taken(request, volume)}"))
    return found


def _of_terms(wanted: Terms, volume: Volume) -> Iterator[Misfit]:
    offered, but = volume.terms, f"but volume {volume.name}"
    asked, held = parse_millis(wanted.size), parse_millis(offered.size)
    if asked is not None and held is not None and asked > held:
        text = f"it asks for {wanted.size}, {but} holds only {offered.size}"
        yield Misfit(Reason.VOLUME_TOO_SMALL, text)
    if lacking := [mode for mode in wanted.access_modes if mode not in offered.access_modes]:
        text = f"it asks for {lacking[0]}, {but} offers {', '.join(offered.access_modes) or 'none'}"
        yield Misfit(Reason.VOLUME_MODE_MISMATCH, text)
    if wanted.volume_mode != offered.volume_mode:
        text = f"it asks for volumeMode {wanted.volume_mode}, {but} is {offered.volume_mode}"
        yield Misfit(Reason.VOLUME_MODE_MISMATCH, text)


def _taken(request: Request, volume: Volume) -> str:
    if volume.claim == request.path:
        return "is still reserved for an earlier claim of this name"
    if volume.phase == "Released":
        return f"is Released, and still reserved for {volume.claim}"
    return f"is {'already bound to' if volume.claim_uid else 'reserved for'} {volume.claim}"


def nearest(request: Request, volumes: Iterable[Volume]) -> tuple[Volume, list[Misfit]] | None:
    """The volume that the claim was most likely meant for, and what keeps it from that."""

    def distance(candidate: tuple[Volume, list[Misfit]]) -> tuple[int, bool, float, str]:
        volume, found = candidate
        elsewhere = (Reason.VOLUME_TAKEN, Reason.VOLUME_CLASS_MISMATCH)
        meant_for_others = any(each.reason in elsewhere for each in found)
        # A volume and the claim that it is for tend to be made together.
        return len(found), meant_for_others, abs(volume.created - request.created), volume.name

    compared = ((volume, misfits(request, volume)) for volume in volumes)
    related = (
        (volume, found)
        for volume, found in compared
        if len(found) < 2 or volume.terms.storage_class == request.terms.storage_class
    )
    return min(related, key=distance, default=None)
