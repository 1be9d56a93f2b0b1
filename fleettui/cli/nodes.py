"""`fleettui nodes`."""

import sys

import click

from fleettui.cli.options import FLEET, given_options, output_option, timeout_option, with_options


@click.command()
@output_option()
@timeout_option("2m")
@with_options(*FLEET)
def nodes(output: str, timeout: str, **_: object) -> None:
    """Print node groups and their remediation budgets."""
    from fleettui.cli import loop
    from fleettui.cli.assembly import assemble
    from fleettui.cli.config import duration_flag, load_config
    from fleettui.cli.output import EXIT_CANNOT_TELL, emit, warn
    from fleettui.cli.reading import read_once, warn_of_gaps
    from fleettui.model.errors import did_you_mean
    from fleettui.outputs.formats import serialize
    from fleettui.outputs.nodes import groups_document, groups_tables
    from fleettui.query.node_groups import node_groups, unseen_clusters

    config, seconds = load_config(given_options()), duration_flag("--timeout", timeout)

    async def run() -> int:
        async with read_once(monitor, seconds):
            fleet, now = monitor.fleet, monitor.clock()
            groups = node_groups(fleet, managed_only=fleet.managed_only)
            rows = groups + unseen_clusters(fleet, groups)
            if output == "table":
                emit(groups_tables(rows, now))
            else:
                emit(serialize(groups_document(fleet, groups, now), output))
            code = warn_of_gaps(monitor)
            doubts = dict.fromkeys(row.doubt.reason for row in rows if row.doubt)
            for reason in doubts:
                warn(f"cannot count every group: {reason}")
            pools = {group.name for group in groups if group.advisory}
            for name in () if doubts else sorted(monitor.node_policy.groups.keys() - pools):
                warn(f"nodeGroups.{name} applies to no group here{did_you_mean(name, pools)}")
            if not rows:
                warn("no node group is in scope")
            return EXIT_CANNOT_TELL if doubts else code

    with assemble(config, once=True) as monitor:
        sys.exit(loop.run(run()))
