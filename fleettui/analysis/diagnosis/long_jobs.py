"""Jobs that have run for long, and that no deadline will end."""

from fleettui.analysis.diagnosis.base import Risk, evidence
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.objects import count_at, value_at
from fleettui.model.reasons import Reason
from fleettui.model.times import format_instant, parse_instant
from fleettui.model.verdict import Status
from fleettui.store.records import Record

_LONG_HOURS = 12


def runs_long(view: ClusterView, job: Record) -> Cause | None:
    obj = job.open()
    started = parse_instant(value_at(obj, "status", "startTime"))
    if not started or count_at(obj, "spec", "activeDeadlineSeconds"):
        return None
    since = started - view.clock_skew + _LONG_HOURS * 3600
    if not (count_at(obj, "status", "active") and view.has_passed(since)):
        return None
    return Cause(
        Reason.JOB_RUNS_LONG,
        f"Job {job.name} has run for over {_LONG_HOURS} hours, and has no deadline",
        (job.key,),
        evidence=evidence(
            ("condition", f"it started at {format_instant(started)}"),
            ("spec", "activeDeadlineSeconds is not set"),
        ),
        since=since,
    )


def _is_unsupervised(job: Record) -> bool:
    # An operator that makes a Job, as for training a model, knows how long it may take.
    return job.was(Status.PROGRESSING) and (job.owner is None or job.owner.kind == kinds.CRON_JOB)


RUNS_LONG = Risk(kinds={kinds.JOB}, applies=_is_unsupervised, run=runs_long)
