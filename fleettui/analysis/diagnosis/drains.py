"""Disruption budgets that keep pods on a cordoned node.

A refused eviction leaves no trace, and a cordon need not be a drain, so this is only a risk.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from fleettui.analysis.diagnosis.base import Risk, evidence
from fleettui.analysis.diagnosis.links import selector_of
from fleettui.analysis.diagnosis.scheduling.nodes import CORDON, all_nodes
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.objects import Object, ObjectKey, count_at, mappings_at, value_at
from fleettui.model.reasons import Reason
from fleettui.model.times import parse_instant
from fleettui.store.records import Record

_EVICTION_SECONDS = 10 * 60  # a drain that works also waits, for each pod's replacement


class _Resident(NamedTuple):
    """A ready pod that a drain would have to evict."""

    pod: ObjectKey
    labels: Mapping[str, str]
    node: ObjectKey
    cordoned_at: float  # by the cluster's clock, or 0 if the node does not tell


def _residents(view: ClusterView, name: str) -> list[_Resident]:
    if (node := view.find(kinds.NODE, "", name)) is None:
        return []
    taints = (t for t in mappings_at(node.open(), "spec", "taints") if t.get("key") == CORDON.key)
    since = parse_instant(value_at(next(taints, None), "timeAdded")) or 0
    return [
        _Resident(pod.key, pod.labels, node.key, since)
        for pod in sorted(view.pods_on(name), key=lambda pod: pod.key)
        if pod.ready and pod.ready[0] == pod.ready[1] and not (pod.deleting or pod.finished)
        if not (pod.owner and pod.owner.kind in (kinds.DAEMON_SET, kinds.NODE))
    ]


def _by_namespace(view: ClusterView) -> dict[str, list[_Resident]]:
    found = defaultdict(list)
    for node in view.memo(all_nodes).values():
        for resident in view.memo(_residents, node.name) if CORDON in node.taints else ():
            found[resident.pod.namespace].append(resident)
    return found


def _residents_in(view: ClusterView, namespace: str) -> list[_Resident]:
    return view.memo(_by_namespace).get(namespace, [])


def blocked_drain(view: ClusterView, budget: Record) -> Cause | None:
    obj = budget.open()
    status = obj.get("status")
    if count_at(status, "disruptionsAllowed") or not count_at(status, "expectedPods"):
        return None
    residents = view.memo(_residents_in, budget.namespace)
    selector = selector_of(budget) if residents else None
    held = [each for each in residents if selector is not None and selector.matches(each.labels)]
    if not held:
        return None
    first = min(held, key=lambda each: each.cordoned_at)
    spent = (parse_instant(c.get("lastTransitionTime")) for c in mappings_at(status, "conditions"))
    began = max(first.cordoned_at, *filter(None, spent), 0)
    since = began - view.clock_skew if began else None
    if not view.has_passed((since or 0) + _EVICTION_SECONDS):
        return None
    healthy = f"{count_at(status, 'currentHealthy')} of {count_at(status, 'expectedPods')} healthy"
    terms = f"{_terms(obj)}, with {healthy}"
    return Cause(
        Reason.DRAIN_BLOCKED,
        f"blocks the drain of node {first.node.name}: no eviction is allowed at {terms}",
        (first.node, first.pod, budget.key),
        evidence=evidence(
            ("condition", f"disruptionsAllowed is 0 at {terms}"),
            *(("spec", f"pod {r.pod.name} runs on cordoned node {r.node.name}") for r in held),
        ),
        culprit=budget.key,
        # Without the cordon's time, that of the budget would overstate it.
        since=since if first.cordoned_at else None,
    )


def _terms(budget: Object) -> str:
    most = value_at(budget, "spec", "maxUnavailable")
    least = value_at(budget, "spec", "minAvailable")
    return f"minAvailable {least}" if most is None else f"maxUnavailable {most}"


BLOCKED_DRAIN = Risk(kinds={kinds.DISRUPTION_BUDGET}, run=blocked_drain, reads={kinds.NODE})
