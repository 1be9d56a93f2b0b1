"""Routes whose Gateways are all gone. No controller is then left to update their status."""

from fleettui.analysis.diagnosis.base import (
    RULE,
    SETTLING_SECONDS,
    Check,
    Explainer,
    Stage,
    Verdicts,
    evidence,
)
from fleettui.analysis.diagnosis.teardown import teardown_verdict
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.objects import Object, mappings_at, text_at
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status, Verdict
from fleettui.store.records import Record


def _namespaces_with_gateways(view: ClusterView) -> set[str]:
    return {each.namespace for each in view.records_of(kinds.GATEWAY)}


def _is_absent(view: ClusterView, namespace: str, name: str) -> bool:
    if view.fleet.by_label or not view.coverage.is_complete(kinds.GATEWAY, namespace):
        return False
    # Files may hold only some namespaces.
    saved = not view.from_files or namespace in view.memo(_namespaces_with_gateways)
    return saved and not view.exists(kinds.GATEWAY, namespace, name)


def judge_parents(view: ClusterView, route: Record) -> Verdicts:
    lost = []
    for parent in mappings_at(route.open(), "spec", "parentRefs"):
        kind = parent.get("group", kinds.GATEWAY.group), parent.get("kind", kinds.GATEWAY.kind)
        namespace, name = text_at(parent, "namespace") or route.namespace, text_at(parent, "name")
        if kind != kinds.GATEWAY or not view.memo(_is_absent, namespace, name):
            return
        lost.append(f"{namespace}/{name}")
    if lost and view.has_passed((route.created or 0) + SETTLING_SECONDS):
        text = f"its Gateway {lost[0]} does not exist"
        verdict = Verdict(Status.DEGRADED, text, RULE, reason=Reason.GATEWAY_MISSING)
        yield route, view.memo(teardown_verdict, route.namespace) or verdict


def explain_lost_parent(view: ClusterView, route: Record, obj: Object) -> Cause | None:
    if not (route.derived and route.derived.reason == Reason.GATEWAY_MISSING):
        return None
    text = route.derived.message
    return Cause(Reason.GATEWAY_MISSING, text, (route.key,), evidence=evidence(("spec", text)))


NO_PARENT = Check(
    kinds=kinds.GATEWAY_ROUTES,
    applies=lambda route: route.own and not route.deleting,
    run=judge_parents,
    stage=Stage.OTHER_VERDICTS,
)
LOST_PARENT = Explainer(kinds=kinds.GATEWAY_ROUTES, run=explain_lost_parent)
