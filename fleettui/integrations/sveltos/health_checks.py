"""The entries of a profile's `validateHealths`."""

from fleettui.model.health_checks import HealthCheck
from fleettui.model.objects import Object, mappings_at, text_at


def health_checks(profile: str, spec: Object) -> list[HealthCheck]:
    checks: dict[str, HealthCheck] = {}
    for number, entry in enumerate(mappings_at(spec, "validateHealths"), 1):
        name = text_at(entry, "name")
        name = name if name and name not in checks else f"{name}#{number}"
        checks[name] = HealthCheck(profile, name, entry, _why_left_to_sveltos(entry))
    return list(checks.values())


def _why_left_to_sveltos(entry: Object) -> str:
    if entry.get("jobCheck"):
        return "it runs a Job"
    if entry.get("metricQueries") or entry.get("metricSource") or not text_at(entry, "kind"):
        return "it queries metrics"
    return ""
