"""What differs between two specs: before and after a rollout, or here and in a healthy cluster."""

import json
from collections.abc import Iterator

from fleettui.analysis.explanation.entries import Entry, Section, gist
from fleettui.model import kinds
from fleettui.model.objects import text_at, value_at
from fleettui.model.secrets import HIDDEN, hidden_values, without_secrets
from fleettui.model.text import counted, shortened
from fleettui.model.verdict import RANK, Status
from fleettui.store.cluster import Cluster
from fleettui.store.fleet import Fleet
from fleettui.store.records import Record

MOST_DIFFERENCES = 20
MOST_CLUSTERS = 12
_LONGEST_VALUE = 200
_REVISION = "deployment.kubernetes.io/revision"
# Assigned by each cluster or controller, so a difference says nothing.
_ALWAYS_DIFFERENT = ("pod-template-hash", "clusterIP", "clusterIPs", "volumeName", "providerID")


def differences(old: object, new: object) -> Iterator[tuple[tuple[str, ...], object, object]]:
    """The steps to each place that differs, and its two values. They are not redacted."""
    if old == new:
        return
    old_parts, new_parts = _parts(old), _parts(new)
    if old_parts is None or new_parts is None:
        yield (), old, new
        return
    for step in old_parts | new_parts:
        if step[1:] not in _ALWAYS_DIFFERENT:
            for steps, before, after in differences(old_parts.get(step), new_parts.get(step)):
                yield (step, *steps), before, after


def _parts(value: object) -> dict[str, object] | None:
    if isinstance(value, dict):
        return {f".{key}": item for key, item in value.items()}
    if isinstance(value, list):
        named = {f"[{text_at(item, 'name')}]": item for item in value if text_at(item, "name")}
        return named if len(named) == len(value) else None
    return None


def _redacted_at(value: object, redacted: object, steps: tuple[str, ...]) -> object:
    """The part of `redacted` that stands where the steps lead in `value`."""
    for step in steps:
        parts = _parts(value) or {}
        if step not in parts:
            return None
        if not isinstance(redacted, dict | list):
            return HIDDEN
        # By position, as a name in a step may itself have been redacted.
        items = redacted.values() if isinstance(redacted, dict) else redacted
        value, redacted = parts[step], dict(zip(parts, items, strict=False)).get(step, HIDDEN)
    return redacted


def _shown(value: object) -> str:
    if value is None:
        return "(none)"
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return shortened(text, _LONGEST_VALUE)


def _entries(old: object, new: object) -> list[Entry]:
    found = list(differences(old, new))
    # Whole, because only a value's surroundings tell that it is a secret.
    redacted = without_secrets({"old": old, "new": new}) if found else {}
    entries = []
    for steps, before, after in found[:MOST_DIFFERENCES]:
        was = _redacted_at(old, redacted["old"], steps)
        now = _redacted_at(new, redacted["new"], steps)
        detail = f"{_shown(was)} -> {_shown(now)}"
        both_hide = was != before and now != after
        if was == now or (both_hide and hidden_values(before) != hidden_values(after)):
            detail += " (a hidden value changed)"
        entries.append(Entry("".join(steps).lstrip("."), detail=detail))
    if len(found) > MOST_DIFFERENCES:
        entries.append(Entry(detail=f"and {len(found) - MOST_DIFFERENCES} more"))
    return entries or [Entry(detail="no difference")]


def rollout_section(cluster: Cluster, record: Record) -> Iterator[Section]:
    lineage = (record, *cluster.relations.owners(record))
    deployment = next((each for each in lineage if each.group_kind == kinds.DEPLOYMENT), None)
    revisions = []
    for child in cluster.relations.children(deployment) if deployment else ():
        obj = child.open()
        number = text_at(obj, "metadata", "annotations", _REVISION)
        if child.group_kind == kinds.REPLICA_SET:
            order = int(number) if number.isascii() and number.isdigit() and len(number) < 19 else 0
            revisions.append(
                (order, child.created or 0, child.name, value_at(obj, "spec", "template"))
            )
    if len(revisions) > 1:
        old, new = sorted(revisions, key=lambda revision: revision[:3])[-2:]
        span = f"revision {old[0]} -> {new[0]}" if old[0] else f"{old[2]} -> {new[2]}"
        yield Section(f"Changed in the last rollout ({span})", _entries(old[3], new[3]))


def fleet_sections(fleet: Fleet, record: Record) -> Iterator[Section]:
    found = (fleet.find(record.key._replace(cluster=name)) for name in fleet.clusters)
    twins = [twin for twin in found if twin and twin is not record and twin.status]
    if not twins or record.group_kind == kinds.NODE:
        return
    twins.sort(key=lambda twin: RANK[twin.status or Status.HEALTHY])
    entries = [
        Entry(twin.cluster, twin.status or "", gist(twin.message), record=twin)
        for twin in twins[:MOST_CLUSTERS]
    ]
    if rest := twins[MOST_CLUSTERS:]:
        where = f"kind:{record.kind.kind} {record.path}"
        entries.append(Entry(counted(len(rest), "more cluster"), filter=where))
    yield Section("In other clusters", entries)
    healthy = [twin for twin in twins if twin.status is Status.HEALTHY][:MOST_CLUSTERS]
    if healthy and record.status is not Status.HEALTHY and record.body:
        ours = record.open().get("spec")
        specs = [(twin.cluster, twin.open().get("spec")) for twin in healthy]
        # The closest one leaves the fewest suspects.
        name, theirs = min(specs, key=lambda pair: sum(1 for _ in differences(pair[1], ours)))
        yield Section(f"Spec difference ({name}, Healthy -> here)", _entries(theirs, ours))
