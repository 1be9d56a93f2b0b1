"""`fleettui gate`."""

import sys

import click

from fleettui.cli.options import (
    FLEET,
    given_options,
    rule_choice_options,
    timeout_option,
    with_options,
)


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
    from fleettui.analysis.gate import GateRequest
    from fleettui.cli import loop
    from fleettui.cli.assembly import assemble
    from fleettui.cli.config import duration_flag, load_config
    from fleettui.cli.gating import wait_at_gate
    from fleettui.model.errors import InputError

    limit = duration_flag("--timeout", timeout, zero=True)
    steady = duration_flag("--stable-for", stable_for, zero=True)
    if steady and steady >= limit:
        raise InputError("--stable-for must be shorter than --timeout, or the gate can never pass")
    request = GateRequest(profile, include, exclude)
    with assemble(load_config(given_options())) as monitor:
        sys.exit(loop.run(wait_at_gate(monitor, request, limit, steady)))
