"""What ResourceQuotas have left, and the claims that they likely refused."""

from fleettui.analysis.diagnosis.base import (
    RULE,
    SETTLING_SECONDS,
    Check,
    Explainer,
    Risk,
    Stage,
    Verdicts,
    evidence,
)
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.messages.admission import Excess, parse_absent_claim
from fleettui.model.objects import Object, ObjectKey, mappings_at, text_at, value_at
from fleettui.model.quantities import parse_millis
from fleettui.model.quotas import Usage, usages_of
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status, Verdict
from fleettui.store.facts import PodFacts
from fleettui.store.records import Record

# Resources, each with the most that may be left of it for a quota to count as spent.
Thresholds = tuple[tuple[str, int], ...]

# Few volumes are smaller than 1Gi, and most provisioners make none that is.
_STORAGE = (
    ("persistentvolumeclaims", 0),
    ("count/persistentvolumeclaims", 0),
    ("requests.storage", 2**30),
)
_NEARLY_USED_PERCENT = 90
# A smaller count of load balancers or devices, say, is granted in order to be used up.
_LEAST_COUNT = 5
_NEEDED_BY_ROLLOUTS = ("pods", "cpu", "memory", "storage")


def spent_quota(
    view: ClusterView, namespace: str, thresholds: Thresholds
) -> tuple[ObjectKey, Usage] | None:
    """The first quota that covers the whole namespace and has run out of one of some resources."""
    for quota in view.memo(_quotas_by_namespace).get(namespace, ()):
        obj = view.track(quota).open()
        if value_at(obj, "spec", "scopes") or value_at(obj, "spec", "scopeSelector"):
            continue
        usages = usages_of(obj)
        for resource, most in thresholds:
            if resource in usages and usages[resource].left <= most * 1000:
                return quota.key, usages[resource]
    return None


def _quotas_by_namespace(view: ClusterView) -> dict[str, list[Record]]:
    found: dict[str, list[Record]] = {}
    for quota in view.records_of(kinds.QUOTA):
        if quota.body:
            found.setdefault(quota.namespace, []).append(quota)
    return found


def still_exceeded(
    view: ClusterView, namespace: str, name: str, excesses: tuple[Excess, ...]
) -> tuple[Excess, ...] | None:
    """Those of a refusal's excesses that hold now. None if the quota would accept the request."""
    quota = view.find(kinds.QUOTA, namespace, name)
    if quota is None or not quota.body:
        # Files may hold the quotas of only some namespaces.
        seen = not (view.from_files or view.fleet.by_label)
        return None if seen and view.coverage.is_complete(kinds.QUOTA, namespace) else excesses
    usages = usages_of(quota.open())
    if not (usages and excesses):
        return excesses
    holding = []
    for excess in excesses:
        usage, requested = usages.get(excess.resource), parse_millis(excess.requested)
        if usage and (requested is None or requested > usage.left):
            # Use changes with every pod, so the message's figures stand while its limit does.
            changed = excess._replace(used=usage.used, limit=usage.limit)
            holding.append(excess if usage.limit == excess.limit else changed)
    return tuple(holding) or None


def explain_refused_claim(view: ClusterView, pod: Record, obj: Object) -> Cause | None:
    """A refused claim leaves no trace but in the tool that applied it, so this is an inference."""
    for condition in () if pod.node else mappings_at(obj, "status", "conditions"):
        message = text_at(condition, "message")
        claim = parse_absent_claim(message)
        if not claim or view.find(kinds.CLAIM, pod.namespace, claim):
            continue
        if spent := view.memo(spent_quota, pod.namespace, _STORAGE):
            quota, usage = spent
            return Cause(
                Reason.QUOTA_EXCEEDED,
                f"claim {claim} not found, likely refused by quota {quota.name}: {usage}",
                (pod.key,),
                evidence=evidence(("condition", message), ("condition", f"{quota.name}: {usage}")),
                next_step="compare the claim's size with the quota, and create the claim again",
                culprit=quota,
            )
    return None


def degrade_for_refused_claim(view: ClusterView, pod: Record) -> Verdicts:
    if not (pod.own and view.memo(spent_quota, pod.namespace, _STORAGE)):
        return
    cause = explain_refused_claim(view, pod, pod.open())
    if cause and view.has_passed((pod.created or 0) + SETTLING_SECONDS):
        yield pod, Verdict(Status.DEGRADED, cause.text, RULE, pod.own.since)


def _awaits_claim(pod: Record) -> bool:
    waiting = isinstance(pod.facts, PodFacts) and pod.facts.awaited_claims and not pod.deleting
    return bool(waiting and pod.own and pod.own.status is Status.PROGRESSING)


def nearly_used(view: ClusterView, quota: Record) -> Cause | None:
    tight = [usage for usage in usages_of(quota.open()).values() if _is_tight(usage)]
    if not tight:
        return None
    tight.sort(key=lambda usage: (-usage.percent, usage.resource))
    fullest = tight[0]
    state = "used up" if fullest.left <= 0 else f"{fullest.percent}% used"
    return Cause(
        Reason.QUOTA_NEARLY_USED,
        f"quota {quota.name} is {state}: {'; '.join(map(str, tight))}",
        (quota.key,),
        evidence=evidence(*(("condition", str(usage)) for usage in tight)),
        vague=True,
    )


def _is_tight(usage: Usage) -> bool:
    # A limit of zero forbids a resource, and is never meant to have room.
    least = 1 if usage.resource.endswith(_NEEDED_BY_ROLLOUTS) else _LEAST_COUNT * 1000
    return usage.whole >= least and usage.percent >= _NEARLY_USED_PERCENT


NEARLY_USED = Risk(kinds={kinds.QUOTA}, run=nearly_used)
AWAITS_REFUSED_CLAIM = Check(
    kinds={kinds.POD},
    applies=_awaits_claim,
    run=degrade_for_refused_claim,
    stage=Stage.POD_VERDICTS,
)
REFUSED_CLAIM = Explainer(
    kinds={kinds.POD}, run=explain_refused_claim, reads={kinds.QUOTA, kinds.CLAIM}
)
