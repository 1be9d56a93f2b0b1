"""The entries of a Sveltos profile's `validateHealths`."""

from msgspec import Struct

from fleettui.model.objects import GroupVersionKind, Object, mappings_at, text_at


class HealthCheck(Struct, frozen=True):
    profile: str
    name: str
    entry: Object

    @property
    def rule_name(self) -> str:
        return f"{self.profile}/{self.name}"

    @property
    def kind(self) -> GroupVersionKind:
        return GroupVersionKind(*(text_at(self.entry, key) for key in GroupVersionKind._fields))

    @property
    def not_evaluated(self) -> str:
        """Why it is left to Sveltos, if it is."""
        if self.entry.get("jobCheck"):
            return "it runs a Job"
        if self.entry.get("metricQueries") or self.entry.get("metricSource") or not self.kind.kind:
            return "it queries metrics"
        return ""


def health_checks(profile: str, spec: Object) -> list[HealthCheck]:
    checks: dict[str, HealthCheck] = {}
    for number, entry in enumerate(mappings_at(spec, "validateHealths"), 1):
        name = text_at(entry, "name")
        name = name if name and name not in checks else f"{name}#{number}"
        checks[name] = HealthCheck(profile, name, entry)
    return list(checks.values())
