"""Admission webhooks that fail closed and cannot be called, whether or not anything is refused."""

from typing import NamedTuple

from fleettui.analysis.diagnosis.backends import Fault, fault_of, needed_service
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
from fleettui.engine.ruleset import IGNORE_ANNOTATION
from fleettui.model import kinds
from fleettui.model.backends import Backend, called_backend
from fleettui.model.cause import Cause
from fleettui.model.groups import is_custom_group
from fleettui.model.objects import Object, ObjectKey, mappings_at, text_at, value_at
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status, Verdict
from fleettui.store.records import Record


class _Webhook(NamedTuple):
    """A webhook that fails closed, and the requests that its rules match."""

    backend: Backend
    operations: tuple[str, ...]
    groups: tuple[str, ...]
    resources: tuple[str, ...]


def _fail_closed(_: ClusterView, configuration: Record) -> list[_Webhook]:
    obj, found = configuration.open(), []
    if value_at(obj, "metadata", "annotations", IGNORE_ANNOTATION) == "true":
        return []
    for each in mappings_at(obj, "webhooks"):
        backend = called_backend(value_at(each, "clientConfig", "service"), text_at(each, "name"))
        rules = mappings_at(each, "rules")
        if backend and rules and each.get("failurePolicy") != "Ignore" and not _is_off(each):
            matched = (_listed(rules, key) for key in ("operations", "apiGroups", "resources"))
            found.append(_Webhook(backend, *matched))
    return found


def _is_off(webhook: Object) -> bool:
    """Whether it is made to match nothing, as Istio's injector is once a tag replaces it."""
    selectors = (webhook.get(key) for key in ("namespaceSelector", "objectSelector"))
    conditions = mappings_at(webhook, "matchConditions")
    return any(value_at(each, "matchLabels", "istio.io/deactivated") for each in selectors) or any(
        text_at(each, "expression").strip() == "false" for each in conditions
    )


def _listed(rules: list[Object], key: str) -> tuple[str, ...]:
    lists = (rule[key] for rule in rules if isinstance(rule.get(key), list))
    return tuple(dict.fromkeys(str(value) for values in lists for value in values))


def _dead(view: ClusterView, configuration: Record) -> list[tuple[_Webhook, Fault, bool]]:
    """Each with whether any request can match it. Those that one can match come first."""
    found = [
        (webhook, fault, _guards_anything(view, webhook))
        for webhook in view.memo(_fail_closed, configuration)
        if (fault := fault_of(view, configuration, webhook.backend))
    ]
    if found and not view.has_passed((configuration.created or 0) + SETTLING_SECONDS):
        return []
    return sorted(found, key=lambda each: not each[2])


def _guards_anything(view: ClusterView, webhook: _Webhook) -> bool:
    """An uninstall often leaves the webhook of custom resources that are gone."""
    if view.from_files or not (webhook.groups and all(map(is_custom_group, webhook.groups))):
        return True
    served = view.memo(_served_groups)
    return not served or not served.isdisjoint(webhook.groups)


def _served_groups(view: ClusterView) -> set[str]:
    """The API server keeps an APIService for each, custom resources' too. Empty if not known."""
    if view.fleet.by_label or not view.coverage.is_complete(kinds.API_SERVICE):
        return set()
    return {each.name.partition(".")[2] for each in view.records_of(kinds.API_SERVICE)}


def _cause(view: ClusterView, configuration: Record, webhook: _Webhook, fault: Fault) -> Cause:
    backend = webhook.backend
    service = f"Service {backend.namespace}/{backend.service} {fault.text}"
    matched = f"{', '.join(webhook.operations)} of {', '.join(webhook.resources)}"
    return Cause(
        Reason.WEBHOOK_UNAVAILABLE,
        f"webhook {backend.sender} fails closed, and {service}",
        (configuration.key,),
        evidence=evidence(
            ("spec", f"{backend.sender} of {configuration.name} has failurePolicy: Fail"),
            ("spec", f"it is called for {matched}, at port {backend.port}"),
            ("spec", service),
        ),
        next_step="restore the webhook's backend, or delete its configuration if that is left over",
        # The same as for the workloads that it refuses, so that all are one problem.
        culprit=ObjectKey(view.name, *kinds.SERVICE, backend.namespace, backend.service),
        webhook=backend.sender if fault.reason is not Reason.BACKEND_PORT_MISSING else "",
    )


def judge_webhooks(view: ClusterView, configuration: Record) -> Verdicts:
    dead = [(webhook, fault) for webhook, fault, used in view.memo(_dead, configuration) if used]
    if dead:
        text = _cause(view, configuration, *dead[0]).text
        yield configuration, Verdict(Status.DEGRADED, text, RULE, reason=Reason.WEBHOOK_UNAVAILABLE)
    for webhook, fault in dead:
        yield from needed_service(view, webhook.backend, fault)


def explain_webhooks(view: ClusterView, configuration: Record, obj: Object) -> Cause | None:
    dead = view.memo(_dead, configuration) if configuration.derived else []
    return _cause(view, configuration, *dead[0][:2]) if dead else None


def left_behind(view: ClusterView, configuration: Record) -> Cause | None:
    for webhook, fault, used in view.memo(_dead, configuration):
        if not used:
            return Cause(
                Reason.WEBHOOK_UNAVAILABLE,
                f"webhook {webhook.backend.sender} has no backend, and will refuse "
                f"{', '.join(webhook.groups)} once that is installed",
                (configuration.key,),
                evidence=_cause(view, configuration, webhook, fault).evidence,
                next_step="delete the configuration, if an uninstall has left it behind",
            )
    return None


NO_BACKEND = Check(
    kinds=kinds.WEBHOOKS,
    applies=lambda configuration: configuration.in_scope and not configuration.deleting,
    run=judge_webhooks,
    stage=Stage.OTHER_VERDICTS,
    reads={kinds.SERVICE},
)
DEAD_WEBHOOK = Explainer(kinds=kinds.WEBHOOKS, run=explain_webhooks)
LEFT_BEHIND = Risk(kinds=kinds.WEBHOOKS, run=left_behind)
