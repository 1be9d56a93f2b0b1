"""CronJobs whose runs do not start or do not end. Their rule tells when that is so."""

from msgspec.structs import replace

from fleettui.analysis.diagnosis.admission import refusal_cause
from fleettui.analysis.diagnosis.base import Explainer, evidence
from fleettui.analysis.diagnosis.stated import stated_cause
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause, Evidence
from fleettui.model.messages.admission import Refusal
from fleettui.model.objects import Object, mappings_at, text_at, value_at
from fleettui.model.reasons import Reason
from fleettui.store.records import Record

HELD_UP_BY_JOBS = (Reason.CRON_JOB_BLOCKED, Reason.CRON_JOB_RUNS_PILE_UP)
_SETTINGS = ("schedule", "timeZone", "concurrencyPolicy", "startingDeadlineSeconds")
_TIMES = ("lastScheduleTime", "lastSuccessfulTime")


def active_jobs(cron_job: Object) -> list[str]:
    return [text_at(job, "name") for job in mappings_at(cron_job, "status", "active")]


def explain_overdue_runs(view: ClusterView, cron_job: Record, obj: Object) -> Cause | None:
    verdict = cron_job.verdict
    if verdict is None or verdict.reason not in (Reason.CRON_JOB_MISSED_RUNS, *HELD_UP_BY_JOBS):
        return None
    cause, facts = stated_cause(cron_job, verdict, obj), _facts(obj)
    due = (verdict.since or 0) - view.clock_skew
    warnings = [event for event in view.warnings(cron_job) if event.at >= due]
    if verdict.reason in HELD_UP_BY_JOBS or not warnings:
        return replace(cause, evidence=facts)
    event = next((each for each in warnings if isinstance(each.meaning, Refusal)), warnings[0])
    observed = evidence(("event", event.message), *facts)
    if isinstance(refusal := event.meaning, Refusal):
        shared = refusal_cause(cron_job, refusal, event.message)
        if shared.culprit:
            return replace(shared, evidence=(*cause.evidence, *observed))
        text = f"misses its runs, as its Job is refused: {refusal.detail}"
        step = "make the jobTemplate meet what the API server's answer names"
        return replace(cause, text=text, evidence=observed, next_step=step)
    if event.reason == "MissSchedule":
        cause = replace(cause, next_step="raise startingDeadlineSeconds, or start a run by hand")
    elif event.reason == "FailedNeedsStart":
        cause = replace(cause, next_step="set startingDeadlineSeconds, so that old runs are let go")
    return replace(cause, evidence=observed)


def _facts(obj: Object) -> tuple[Evidence, ...]:
    def listed(part: str, keys: tuple[str, ...]) -> str:
        values = ((key, value_at(obj, part, key)) for key in keys)
        return ", ".join(f"{key} {value}" for key, value in values if value is not None)

    jobs = ", ".join(active_jobs(obj))
    return evidence(
        ("spec", listed("spec", _SETTINGS)),
        ("condition", listed("status", _TIMES)),
        ("condition", f"active: {jobs}" if jobs else ""),
    )


OVERDUE_RUNS = Explainer(kinds={kinds.CRON_JOB}, run=explain_overdue_runs, reads={kinds.EVENT})
