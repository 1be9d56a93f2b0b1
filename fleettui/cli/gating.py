"""Waits at the gate, and says what holds it."""

import asyncio
import time

from msgspec.structs import replace

from fleettui.analysis.gate import Decision, GateRequest, GlobalRules, decide
from fleettui.cli.output import EXIT_CANNOT_TELL, EXIT_FAILED, emit, warn
from fleettui.cli.reading import require_known_kinds
from fleettui.integrations.sveltos.profiles import SOURCES
from fleettui.model.text import counted, printable
from fleettui.model.times import format_age
from fleettui.monitor.idle_rules import idle_rules
from fleettui.monitor.monitor import Monitor
from fleettui.store.fleet import Fleet

MOST_LINES = 50

_LOOK_SECONDS = 0.1
_PROGRESS_SECONDS = (2.0, 30.0)  # the least time between lines, and the most
# With --timeout 0s the gate looks once, which still takes a first list.
_FIRST_LIST_SECONDS = 60.0
_RELIST_SECONDS = 5.0


def global_rules(monitor: Monitor) -> GlobalRules:
    library = monitor.library
    return GlobalRules(
        [rule.name for rule in library.rules.validations], library.refused_validations
    )


def _look(monitor: Monitor, request: GateRequest) -> Decision:
    monitor.refresh()
    decision = decide(monitor.fleet, request, global_rules(monitor), time.time())
    if monitor.catching_up:
        # What the old rules found is no reason for anything.
        decision.holding, decision.advice = [], []
        decision.loading.append("judging again, as the rules have changed")
    if not decision.loading and monitor.library.argocd_cm_failed:
        decision.blind.append("the scripts in argocd-cm do not load")
    return decision


async def _read_afresh(monitor: Monitor, request: GateRequest, seconds: float) -> Decision:
    """Watches lag behind each other, a polled kind or a new CRD lags more, and a server that has
    just gone silent looks no different from a quiet one. A new list has none of these doubts.
    """
    fleet = Fleet(monitor.fleet.stuck_after, monitor.fleet.managed_only, monitor.fleet.node_policy)
    settings = replace(monitor.settings, once=True)
    fresh = Monitor(fleet, monitor.library, settings, monitor.kubeconfig)
    deadline = time.monotonic() + max(seconds, _FIRST_LIST_SECONDS)
    async with fresh.running():
        while (decision := _look(fresh, request)).loading and time.monotonic() < deadline:
            await asyncio.sleep(_LOOK_SECONDS)
    return decision


def _sveltos_news(fleet: Fleet) -> tuple[int, ...] | None:
    """Changes when Sveltos says anything more."""
    management = fleet.clusters.get(fleet.management)
    return management.revisions(*SOURCES) if management and management.coverage.completed else None


async def wait_at_gate(
    monitor: Monitor, request: GateRequest, timeout: float, stable_for: float
) -> int:
    started = told_at = time.monotonic()
    passing_since, told = None, ""
    waited = False  # so its first lists are old
    first_news = None
    refuted, refuted_until = Decision(), 0.0
    async with monitor.running():
        while True:
            looked = time.monotonic()
            decision, now = _look(monitor, request), time.monotonic()
            if not decision.loading:
                require_known_kinds(monitor)
            pause = max(_LOOK_SECONDS, 3 * (now - looked))
            news = _sveltos_news(monitor.fleet)
            first_news = first_news or news
            if decision.passes and now < refuted_until:
                decision = refuted
            steady = decision.passes and now - (passing_since or now) >= stable_for
            if steady and (waited or news != first_news) and monitor.kubeconfig:
                warn(f"{format_age(now - started, precise=True)}: healthy; listing once more")
                decision = refuted = await _read_afresh(monitor, request, started + timeout - now)
                refuted_until = time.monotonic() + _RELIST_SECONDS
            if steady and decision.passes:
                verdict = f"passed: {counted(decision.matched, 'object')} in scope"
                return _conclude(monitor, decision, verdict, 0)
            passing_since = (passing_since or now) if decision.passes else None
            waited = waited or bool(decision.holding or decision.blind) or not decision.loading
            hopeless = not (monitor.kubeconfig or decision.passes or decision.loading)  # with -f
            patience = timeout or (_FIRST_LIST_SECONDS if decision.loading else 0)
            if hopeless or now - started >= patience:
                return _give_up(monitor, decision, now - started, stable_for)
            progress = _progress(decision)
            if not told or now - told_at >= _PROGRESS_SECONDS[progress == told]:
                warn(f"{format_age(now - started, precise=True)}: {progress}")
                told, told_at = progress, now
            await asyncio.sleep(pause)


def _progress(decision: Decision) -> str:
    reasons = [*decision.blind, *decision.holding, *decision.loading]
    if not reasons:
        return "healthy; waiting for it to stay so" if decision.matched else "nothing matched yet"
    return f"waiting: {reasons[0]}" + (f" (and {len(reasons) - 1} more)" if reasons[1:] else "")


def _give_up(monitor: Monitor, decision: Decision, waited: float, stable_for: float) -> int:
    after = f"after {format_age(waited, precise=True)}"
    if decision.passes:
        verdict = (
            f"failed {after}: healthy now, but not yet for {format_age(stable_for, precise=True)}"
        )
        return _conclude(monitor, decision, verdict, EXIT_FAILED)
    if decision.can_tell:
        return _conclude(monitor, decision, f"failed {after}", EXIT_FAILED)
    nothing = "" if decision.blind or decision.loading else ": nothing matched"
    return _conclude(monitor, decision, f"cannot tell {after}{nothing}", EXIT_CANNOT_TELL)


def _conclude(monitor: Monitor, decision: Decision, verdict: str, code: int) -> int:
    for error in monitor.fleet.rule_errors:
        warn(error)
    for cluster in monitor.fleet.clusters.values():
        for note in cluster.notes.values():
            warn(f"{cluster.name}: {note}")
    idle = idle_rules(monitor.library.rules.validations, monitor.fleet)
    unused = [f"rule {n} checks nothing: {why}" for n, why in idle.items() if n in decision.rules]
    lines = [f"gate {verdict}"]
    for label, reasons in (
        ("cannot see", decision.blind),
        ("still loading", decision.loading),
        ("held by", decision.holding),
        ("advice", unused + decision.advice),
        ("note", decision.notes),
    ):
        lines += [f"{label}: {reason}" for reason in reasons[:MOST_LINES]]
        if len(reasons) > MOST_LINES:
            lines.append(f"{label}: and {len(reasons) - MOST_LINES} more")
    emit("".join(f"{printable(line)}\n" for line in lines))
    return code
