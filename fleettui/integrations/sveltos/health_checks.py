"""The entries of a profile's `validateHealths`."""

from fleettui.integrations.sveltos.spec_hash import FEATURES
from fleettui.model.health_checks import HealthCheck
from fleettui.model.objects import Object, mappings_at, text_at


def health_checks(profile: str, spec: Object) -> list[HealthCheck]:
    checks: dict[str, HealthCheck] = {}
    for number, entry in enumerate(mappings_at(spec, "validateHealths"), 1):
        name = text_at(entry, "name")
        name = name if name and name not in checks else f"{name}#{number}"
        checks[name] = HealthCheck(profile, name, entry, _why_not_run(entry, spec))
    return list(checks.values())


def _why_not_run(entry: Object, spec: Object) -> str:
    feature = text_at(entry, "featureID")
    if not any(spec.get(key) for key, name in FEATURES.items() if name == feature):
        return f"the profile deploys nothing under featureID {feature!r}, so Sveltos never runs it"
    if entry.get("jobCheck"):
        return "it runs a Job"
    if entry.get("metricQueries") or entry.get("metricSource") or not text_at(entry, "kind"):
        return "it queries metrics"
    return ""
