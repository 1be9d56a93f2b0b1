"""Gathers what `fleettui rules export` needs from the rules and from the fleet."""

from fleettui.analysis.applications.lookup import find_group, no_such_profile
from fleettui.analysis.applications.managed_resources import unreadable
from fleettui.analysis.gate.request import GateRequest, blocking_rules, management_blind_spots
from fleettui.analysis.view import FleetView
from fleettui.cli.output import EXIT_CANNOT_TELL, emit, warn
from fleettui.cli.reading import read_once
from fleettui.engine.validations import Validation
from fleettui.integrations.sveltos.export import PortableRule, export_rules
from fleettui.model.errors import InputError
from fleettui.monitor.monitor import Monitor
from fleettui.outputs.formats import serialize


async def export_profile(
    monitor: Monitor, request: GateRequest, output: str, timeout: float
) -> int:
    async with read_once(monitor, timeout):
        fleet, library = monitor.fleet, monitor.library
        profile = find_group(fleet.application_groups, request.profile)
        # A patch replaces the whole list, so one made from half the facts is not printed.
        if unknown := management_blind_spots(fleet, request, profile, monitor.integrations):
            warn("; ".join(unknown))
            return EXIT_CANNOT_TELL
        if profile is None:
            raise InputError(no_such_profile(fleet, monitor.integrations, request.profile))
        rules = {rule.name: rule for rule in library.rules.validations}
        refused = library.refused_validations
        chosen = blocking_rules([*rules, *refused], request, profile, monitor.integrations)
        if chosen.intersection(refused):
            raise InputError(*library.errors)
        if not chosen:
            warn(f"{profile.name} opts in to no global rule: annotate it, or pass --include-rule")
        export = export_rules(fleet, profile, [_portable(rules[name]) for name in sorted(chosen)])
        others, view = rules.keys() - chosen, FleetView.untracked(fleet, monitor.clock())
        blind = [why for p in profile.applications.values() for why in unreadable(view, p, others)]
        for line in (*export.warnings, *blind):
            warn(line)
        emit(serialize(export.patch, output, verbatim=True))
        return EXIT_CANNOT_TELL if blind or monitor.busy else 0


def _portable(rule: Validation) -> PortableRule:
    scope, script = rule.scope, rule.script.sources[0] if rule.script else ""
    expressions = [(check.name, check.source) for check in rule.checks]
    return PortableRule(
        rule.name,
        scope.kind,
        scope.namespace,
        scope.clusters,
        script,
        expressions,
        bool(rule.related_kinds),
    )
