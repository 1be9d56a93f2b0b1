"""`fleettui report`."""

import sys

import click

from fleettui.cli.options import (
    FLEET,
    FROM_REPORTS,
    REPORTS,
    given_options,
    output_option,
    timeout_option,
    with_options,
)


@click.command()
@output_option()
@timeout_option("2m")
@with_options(*FLEET, *REPORTS, *FROM_REPORTS)
def report(output: str, timeout: str, **_: object) -> None:
    """Read the fleet once and print every verdict."""
    from fleettui.cli import loop
    from fleettui.cli.assembly import assemble
    from fleettui.cli.config import duration_flag, load_config
    from fleettui.cli.output import emit
    from fleettui.cli.reading import read_once, warn_of_empty_namespaces, warn_of_gaps
    from fleettui.outputs.documents import fleet_report
    from fleettui.outputs.formats import serialize
    from fleettui.outputs.tables import fleet_tables

    config, seconds = load_config(given_options()), duration_flag("--timeout", timeout)

    async def run() -> int:
        async with read_once(monitor, seconds):
            fleet, now = monitor.fleet, monitor.clock()
            if output == "table":
                emit(fleet_tables(fleet, now))
            else:
                emit(serialize(fleet_report(fleet, now, config.report_namespace), output))
            if not (code := warn_of_gaps(monitor)):
                warn_of_empty_namespaces(monitor)
            return code

    with assemble(config, once=True) as monitor:
        sys.exit(loop.run(run()))
