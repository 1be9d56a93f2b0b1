"""Namespaces that stay in Terminating. Their conditions say what the deletion waits for."""

from fleettui.analysis.diagnosis.aggregated_apis import api_cause, is_down
from fleettui.analysis.diagnosis.base import (
    RULE,
    SETTLING_SECONDS,
    Check,
    Explainer,
    Stage,
    Verdicts,
    evidence,
)
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.messages.namespaces import parse_undiscovered_apis
from fleettui.model.objects import Object, mappings_at, text_at
from fleettui.model.reasons import Reason
from fleettui.model.times import parse_instant
from fleettui.model.verdict import Status, Verdict
from fleettui.store.records import Record

_UNDISCOVERED = "NamespaceDeletionDiscoveryFailure"
# The most telling first.
_OBSTACLES = (
    "NamespaceDeletionContentFailure",
    "NamespaceFinalizersRemaining",
    "NamespaceContentRemaining",
    _UNDISCOVERED,
)


def _obstacles(obj: Object) -> dict[str, Object]:
    conditions = mappings_at(obj, "status", "conditions")
    holding = {text_at(each, "type"): each for each in conditions if each.get("status") == "True"}
    return {name: holding[name] for name in _OBSTACLES if name in holding}


def _held_by_api(view: ClusterView, namespace: Record, condition: Object | None) -> Cause | None:
    message = text_at(condition, "message")
    for api in parse_undiscovered_apis(message):
        group, _, version = api.partition("/")
        # The condition outlasts the outage until the controller's next try.
        known = view.find(kinds.API_SERVICE, "", f"{version}.{group}")
        if is_down(known) if known else not _sees_all_apis(view):
            text = f"API {api} is down, and holds namespace {namespace.name} in Terminating"
            seen = evidence(("condition", message))
            return api_cause(namespace, f"{version}.{group}", text, seen)
    return None


def _sees_all_apis(view: ClusterView) -> bool:
    partial = view.from_files or view.fleet.by_label
    return not partial and view.coverage.is_complete(kinds.API_SERVICE)


def degrade_held(view: ClusterView, namespace: Record) -> Verdicts:
    condition = _obstacles(namespace.open()).get(_UNDISCOVERED)
    if cause := _held_by_api(view, namespace, condition):
        since = parse_instant(text_at(condition, "lastTransitionTime"))
        if view.has_passed((since or 0) - view.clock_skew + SETTLING_SECONDS):
            yield namespace, Verdict(Status.DEGRADED, cause.text, RULE, since)


def explain_terminating(view: ClusterView, namespace: Record, obj: Object) -> Cause | None:
    obstacles = _obstacles(obj) if namespace.deleting else {}
    if cause := _held_by_api(view, namespace, obstacles.get(_UNDISCOVERED)):
        return cause
    if not (messages := [text_at(each, "message") for each in obstacles.values()]):
        return None
    return Cause(
        Reason.DELETION_BLOCKED,
        f"Terminating: {messages[0]}",
        (namespace.key,),
        evidence=evidence(*(("condition", message) for message in messages)),
    )


HELD_BY_API = Check(
    kinds={kinds.NAMESPACE},
    applies=lambda namespace: namespace.deleting and namespace.own,
    run=degrade_held,
    stage=Stage.OTHER_VERDICTS,
)
TERMINATING = Explainer(kinds={kinds.NAMESPACE}, run=explain_terminating)
