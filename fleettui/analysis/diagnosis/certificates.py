"""cert-manager's Certificates that have expired, soon will, or cannot be issued."""

from msgspec.structs import replace

from fleettui.analysis.diagnosis.base import Explainer, Risk, evidence, with_detail
from fleettui.analysis.diagnosis.stated import stated_cause
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause, Evidence
from fleettui.model.objects import Object, mappings_at, text_at
from fleettui.model.reasons import Reason
from fleettui.model.times import parse_instant
from fleettui.model.verdict import PASSING, Verdict
from fleettui.store.records import Record

_FAILURES = (Reason.CERTIFICATE_EXPIRED, Reason.CERTIFICATE_NOT_ISSUED)
_TIMES = ("notAfter", "renewalTime", "lastFailureTime")


def explain_failure(view: ClusterView, certificate: Record, obj: Object) -> Cause | None:
    verdict = certificate.verdict
    if verdict is None or verdict.reason not in _FAILURES:
        return None
    cause = stated_cause(certificate, verdict, obj)
    # The last of a request, its order and a challenge is the nearest to what went wrong.
    steps = [r for r in view.descendants(certificate) if r.verdict and not r.was(*PASSING)]
    latest = max(reversed(steps), key=lambda step: step.created or 0, default=None)
    issuing = next((c for c in _conditions(obj) if c.get("type") == "Issuing"), {})
    text, observed = cause.text, [Evidence("condition", text_at(issuing, "message"))]
    if latest and latest.verdict:
        observed.append(
            Evidence("condition", f"{view.title(latest.key)}: {latest.verdict.message}")
        )
        if issuing.get("status") == "True":  # so the condition names no failure
            text = with_detail(text, latest.verdict.message)
    return replace(cause, text=text, evidence=evidence(*observed, *_facts(obj)))


def _conditions(obj: Object) -> list[Object]:
    return mappings_at(obj, "status", "conditions")


def _facts(obj: Object) -> tuple[Evidence, ...]:
    times = (f"{key} {time}" for key in _TIMES if (time := text_at(obj, "status", key)))
    states = (f"{text_at(each, 'type')}={text_at(each, 'status')}" for each in _conditions(obj))
    secret, issuer = text_at(obj, "spec", "secretName"), text_at(obj, "spec", "issuerRef", "name")
    return evidence(
        ("condition", ", ".join([*states, *times])),
        ("spec", f"secretName {secret}, issuer {issuer}" if secret and issuer else ""),
    )


def _expiry_notice(certificate: Record) -> Verdict | None:
    """The rule's result, if it says that the certificate is about to expire."""
    return next(
        (r for r in certificate.results if r.reason == Reason.CERTIFICATE_EXPIRES_SOON), None
    )


def expires_soon(view: ClusterView, certificate: Record) -> Cause | None:
    if (notice := _expiry_notice(certificate)) is None:
        return None
    obj = certificate.open()
    due = parse_instant(text_at(obj, "status", "renewalTime"))
    since = due - view.clock_skew if due and view.has_passed(due - view.clock_skew) else None
    return Cause(
        notice.reason, notice.message, (certificate.key,), evidence=_facts(obj), since=since
    )


FAILURE = Explainer(kinds={kinds.CERTIFICATE}, run=explain_failure)
EXPIRY = Risk(kinds={kinds.CERTIFICATE}, applies=_expiry_notice, run=expires_soon)
