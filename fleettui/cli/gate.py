"""`fleettui gate`."""

import sys
from typing import TYPE_CHECKING

import click

from fleettui.cli.options import (
    FLEET,
    given_options,
    rule_choice_options,
    timeout_option,
    with_options,
)
from fleettui.cli.output import EXIT_CANNOT_TELL, EXIT_FAILED, emit, warn

if TYPE_CHECKING:
    from fleettui.analysis.gate.request import GateRequest
    from fleettui.monitor.monitor import Monitor


@click.command()
@click.option(
    "--profile", default="", metavar="NAME", help="Wait for this Sveltos profile's resources."
)
@rule_choice_options
@timeout_option("5m", "When to give up.")
@click.option(
    "--stable-for",
    default="0s",
    metavar="DURATION",
    show_default=True,
    help="How long it must stay healthy.",
)
@with_options(*FLEET)
def gate(
    profile: str,
    include: tuple[str, ...],
    exclude: tuple[str, ...],
    timeout: str,
    stable_for: str,
    **_: object,
) -> None:
    """Wait until everything in scope is healthy.

    Exits 0 when it is, 1 when it is not at the timeout, and 3 when it cannot tell.
    """
    from fleettui.analysis.gate.request import GateRequest
    from fleettui.cli import loop
    from fleettui.cli.assembly import assemble
    from fleettui.cli.config import duration_flag, load_config
    from fleettui.model.errors import InputError

    limit = duration_flag("--timeout", timeout, zero=True)
    steady = duration_flag("--stable-for", stable_for, zero=True)
    if steady and steady >= limit:
        raise InputError("--stable-for must be shorter than --timeout, or the gate can never pass")
    request = GateRequest(profile, include, exclude)
    with assemble(load_config(given_options())) as monitor:
        sys.exit(loop.run(wait_at_gate(monitor, request, limit, steady)))


async def wait_at_gate(
    monitor: "Monitor", request: "GateRequest", timeout: float, stable_for: float
) -> int:
    """Runs the gate, prints how it ended, and returns the exit code."""
    from fleettui.analysis.gate.waiting import Outcome
    from fleettui.monitor.gate import run_gate
    from fleettui.monitor.idle_rules import mistaken_rules
    from fleettui.outputs.gate import gate_text

    outcome, words, decision = await run_gate(monitor, request, timeout, stable_for, warn)
    for error in monitor.fleet.rule_errors:
        warn(error.text)
    for cluster in monitor.fleet.clusters.values():
        for note in cluster.notes.values():
            warn(f"{cluster.name}: {note}")
    advisory = {rule.name for rule in monitor.library.rules.validations} - decision.rules
    idle = mistaken_rules(monitor)
    unused = [f"rule {n} checks nothing: {why}" for n, why in idle.items() if n not in advisory]
    emit(gate_text(words, decision, unused))
    codes = {Outcome.PASSED: 0, Outcome.FAILED: EXIT_FAILED, Outcome.CANNOT_TELL: EXIT_CANNOT_TELL}
    return codes[outcome]
