"""Failed pods and Jobs: those that have been made up for, and the latest run of a CronJob."""

from fleettui.analysis.diagnosis.base import RULE, Check, Stage, Verdicts, only_builtin_objects
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.objects import text_at
from fleettui.model.times import parse_instant
from fleettui.model.verdict import PASSING, Status, Verdict
from fleettui.store.records import Record


def _has_failed(record: Record) -> bool:
    own, ended = record.own, record.finished or record.group_kind == kinds.JOB
    return ended and own is not None and own.status is Status.DEGRADED and own.is_base


def judge_failed_run(view: ClusterView, run: Record) -> Verdicts:
    own, owner = run.own, view.owner(run)
    if own is None or owner is None:
        return
    if _made_up_for(view, run):
        yield run, Verdict(Status.SUSPENDED, f"replaced since: {own.message}", RULE, own.since)
    elif owner.group_kind == kinds.CRON_JOB and owner.own and owner.own.status in PASSING:
        # When runs overlap, a CronJob's own status can hide that the latest one failed.
        yield owner, Verdict(Status.DEGRADED, f"last run failed: {own.message}", RULE, own.since)


def _made_up_for(view: ClusterView, run: Record) -> bool:
    owner = view.owner(run)
    if owner is None or owner.group_kind not in kinds.WORKLOADS:
        return False
    if owner.group_kind == kinds.CRON_JOB:
        succeeded = parse_instant(text_at(owner.open(), "status", "lastSuccessfulTime")) or 0
        # Runs can overlap, so a success counts only if it began or ended after this one did.
        failed = (run.own and run.own.since) or run.created or succeeded
        return succeeded > failed or _has_better_successor(view, run, owner)
    if owner.group_kind != kinds.JOB or not run.finished:
        # Its controller replaces it, and has a verdict of its own for any shortfall.
        return run.finished
    if owner.own and owner.own.status is Status.DEGRADED:
        return _made_up_for(view, owner)
    complete = bool(owner.own and owner.own.status is Status.HEALTHY)
    return complete or _has_better_successor(view, run, owner)


def _has_better_successor(view: ClusterView, run: Record, owner: Record) -> bool:
    """Whether there is a later pod that is not failing, or a later run that has succeeded."""
    return view.memo(_latest_good_child, owner) > (run.created or float("inf"))


def _latest_good_child(view: ClusterView, owner: Record) -> float:
    good = (
        {Status.HEALTHY, Status.PROGRESSING} if owner.group_kind == kinds.JOB else {Status.HEALTHY}
    )
    children = view.children(owner)
    return max((c.created or 0 for c in children if c.own and c.own.status in good), default=0)


def _last_run_failed(cron_job: Record) -> bool:
    own = cron_job.own
    # Its rule gives a reason for every other failure.
    failed = own is not None and own.status is Status.DEGRADED and not own.reason
    return failed and only_builtin_objects(cron_job)


def excuse_repeated_run(view: ClusterView, cron_job: Record) -> Verdicts:
    """A success that the CronJob's status lacks: older controllers leave out runs made by hand."""
    scheduled = parse_instant(text_at(cron_job.open(), "status", "lastScheduleTime"))
    jobs = view.children(cron_job)
    failed = max((job.created or 0 for job in jobs if _has_failed(job)), default=0)
    if scheduled and view.memo(_latest_good_child, cron_job) > max(
        scheduled - view.clock_skew, failed
    ):
        yield cron_job, Verdict(Status.HEALTHY, "last run succeeded", RULE)


REPEATED_RUN = Check(
    kinds={kinds.CRON_JOB},
    applies=_last_run_failed,
    run=excuse_repeated_run,
    stage=Stage.WORKLOAD_VERDICTS,
)
FAILED_RUN = Check(
    kinds={kinds.POD, kinds.JOB},
    applies=_has_failed,
    run=judge_failed_run,
    stage=Stage.POD_VERDICTS,
)
