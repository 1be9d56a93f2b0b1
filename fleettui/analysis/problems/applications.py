"""Problems of applications, which go by their group so that many clusters fold into one row."""

import re

from msgspec.structs import replace

from fleettui.analysis.applications.absences import absences
from fleettui.analysis.diagnosis.base import evidence
from fleettui.analysis.problems.findings import is_troubled
from fleettui.analysis.problems.next_steps import next_step
from fleettui.analysis.view import ClusterView
from fleettui.model.cause import Cause
from fleettui.model.groups import is_custom_group
from fleettui.model.problem import Affected, Impact, Problem, ProblemId, Subject, summarize
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status
from fleettui.store.applications import Application, ApplicationGroup, held_up_by, short_name
from fleettui.store.records import Record

_COUNT = re.compile(r"[1-9]\d*")  # not zero: none at all is another matter than too few
_HOLDS_UP = 40  # characters that the names of waiting applications may take from a summary


def as_application_problem(
    view: ClusterView, culprit: Record, problem: Problem, cause: Cause
) -> Problem | None:
    """The problem under its group's name, if the culprit is where a deployer keeps its state.

    None if it only waits for an application that has a problem of its own.
    """
    if not is_custom_group(culprit.group_kind.group):
        return problem
    if (app := view.memo(_by_record).get(culprit)) is None:
        return problem
    groups = view.fleet.application_groups
    if app.name not in groups:
        return None
    awaited = (groups[name].applications.get(app.member) for name in app.waits_on if name in groups)
    if problem.status is Status.PROGRESSING and any(_is_troubled(view, each) for each in awaited):
        return None
    waiting = held_up_by(groups, app)
    names = ", ".join(short_name(other.name) for other in waiting)
    holds = f"; holds up {names if len(names) <= _HOLDS_UP else len(waiting)}" if waiting else ""
    reason, qualifier = cause.reason, cause.qualifier
    if reason == Reason.UNHEALTHY:
        # The deployer gives no code. Counts in its message differ while the failure is the same.
        reason, qualifier = Reason.DEPLOY_FAILED, _COUNT.sub("#", "\n".join(app.failures))
    group = groups[app.name]
    subject = Subject(*group.key[1:])
    return replace(
        problem,
        id=str(ProblemId(reason, subject, qualifier)),
        subject=subject,
        reason=str(reason),
        summary=summarize(problem.summary, ending=holds),
        title=_title(group),
        culprit=group.key,
        clusters=(view.fleet.membership.members.get(app.member, str(app.member)),),
        affected=(
            *problem.affected,
            *(Affected(each.record.key) for each in waiting if each.record),
        ),
        next_step=next_step(reason),
        managed=True,
    )


def _by_record(view: ClusterView) -> dict[Record, Application]:
    if view.name != view.fleet.membership.management:
        return {}
    groups = view.fleet.application_groups.values()
    return {app.record: app for g in groups for app in g.applications.values() if app.record}


def _is_troubled(view: ClusterView, app: Application | None) -> bool:
    return bool(app and app.record and is_troubled(view, view.track(app.record)))


def _title(group: ApplicationGroup) -> str:
    return f"{group.terms.noun} {short_name(group.name)}"


def absence_problems(view: ClusterView) -> list[Problem]:
    problems = []
    for absence in absences(view):
        if (group := view.fleet.application_groups.get(absence.application)) is None:
            continue
        subject = Subject(*group.key[1:])
        problems.append(
            Problem(
                id=str(ProblemId(absence.reason, subject, absence.qualifier)),
                subject=subject,
                status=absence.status,
                impact=Impact.UNKNOWN if absence.status is Status.UNKNOWN else Impact.IMPAIRED,
                reason=str(absence.reason),
                summary=summarize(absence.text),
                title=_title(group),
                culprit=group.key,
                clusters=(view.name,),
                since_known=False,
                evidence=evidence(("spec", absence.text)),
                next_step=next_step(absence.reason),
            )
        )
    return problems
