"""GlobalHealthValidations, which are fleet-wide checks in Lua and CEL.

A script's `evaluate()` returns `healthy` and `message`. Of the CEL expressions, one must be true.
"""

import time
from collections.abc import Collection, Hashable, Mapping
from typing import TYPE_CHECKING

from msgspec import Struct, field, structs

from fleettui.engine.limits import MAX_SECONDS, LimitError, RuleError
from fleettui.engine.lua.sandbox import Sandbox, Script, ScriptResult
from fleettui.engine.related import Related
from fleettui.engine.rule import STATUSES, Outcome, Rule, as_reason, since_of
from fleettui.model.objects import GroupKind, GroupVersionKind, Object, labels_of, text_at
from fleettui.model.selectors import Selector
from fleettui.model.verdict import RANK, Status, Verdict

if TYPE_CHECKING:
    from fleettui.engine.cel import Expression

VALIDATION = "GlobalHealthValidation"


class Scope(Struct, frozen=True):
    """The objects that a validation applies to, by kind, cluster, namespace and labels."""

    kind: GroupVersionKind  # with no version, the rule takes whichever the cluster prefers
    clusters: Selector
    namespace: str
    labels: Selector = field(default_factory=Selector)

    def selects(self, obj: Object) -> bool:
        in_namespace = self.namespace in ("", text_at(obj, "metadata", "namespace"))
        return in_namespace and (not self.labels or self.labels.matches(labels_of(obj)))

    def covers(self, kind: GroupKind, cluster_labels: Mapping[str, str]) -> bool:
        return self.kind.names(kind) and self.clusters.matches(cluster_labels)


class CelCheck(Struct, frozen=True):
    """One named CEL expression of a validation."""

    name: str
    source: str
    expression: "Expression"


class Validation(Rule):
    """A rule that runs beside the base check: a GlobalHealthValidation or a profile's check."""

    def __init__(
        self,
        name: str,
        scope: Scope,
        script: Script | None,
        checks: tuple[CelCheck, ...],
        interval: float,
        sandbox: Sandbox,
        *,
        file: str,
        line: int,
        profile: str = "",
    ) -> None:
        super().__init__(name, file, line, "validateHealths" if profile else VALIDATION)
        self.profile = profile
        self.scope = scope
        self.script = script
        self.checks = checks
        self._interval = interval
        self._sandbox = sandbox

    @property
    def target(self) -> str:
        kind, clusters, namespace = self.scope.kind, self.scope.clusters, self.scope.namespace
        target = "/".join(filter(None, kind))
        target += f" in {namespace}" if namespace else ""
        return target + (f" on clusters with {clusters}" if clusters else "")

    @property
    def text(self) -> str:
        parts = [self.script.sources[0].rstrip()] if self.script else []
        return "\n".join(parts + [f"CEL {check.name}: {check.source}" for check in self.checks])

    @property
    def definition(self) -> Hashable:
        return self.scope, self._interval, self.text, self.script and self.script.sources

    @property
    def related_kinds(self) -> Collection[GroupKind]:
        return self.script.related.values() if self.script else ()

    def run(self, obj: Object, now: float, related: Related | None = None) -> Outcome:
        outcome = super().run(obj, now, related)
        verdict, due = outcome.verdict, now + self._interval
        if verdict and self.profile:
            verdict = structs.replace(verdict, profile=self.profile)
        if self.script is None and not (verdict and verdict.failed):
            # CEL has no clock, so on the same object it can only give the same answer.
            return Outcome(verdict)
        return Outcome(verdict, min(due, outcome.recheck_at or due))

    def _evaluate(self, obj: Object, now: float, related: Related | None) -> Outcome:
        verdict, recheck_at = Verdict(Status.HEALTHY, "", self.name), None
        if self.script:
            returned = self._sandbox.run(self.script, obj, now, related)
            verdict, recheck_at = self._script_verdict(returned), returned.recheck_at
        undecided = RANK[verdict.status] > RANK[Status.DEGRADED]
        if self.checks and undecided and (failure := self._cel_failure(obj)):
            verdict = Verdict(Status.DEGRADED, failure, self.name)
        return Outcome(verdict, recheck_at)

    def _script_verdict(self, returned: ScriptResult) -> Verdict:
        if returned.lua_type != "table":
            found = "nothing" if returned.lua_type == "nil" else f"a {returned.lua_type}"
            raise RuleError(f"the script returned {found}, not a table such as {{healthy = true}}")
        if self.profile:
            # The deployer reads nothing but `healthy` and `message`.
            returned = returned._replace(status=None, since=None, open_ended=False, reason=None)
        if not isinstance(returned.healthy, bool | None):
            raise RuleError("healthy must be true or false")
        if not isinstance(returned.message, str | None):
            raise RuleError("message must be a string")
        if returned.status is None:
            if returned.healthy:
                # Scripts often set one message, meant for the failure, so it is dropped.
                return Verdict(Status.HEALTHY, "", self.name)
            status = Status.DEGRADED
        elif isinstance(returned.status, str) and returned.status in STATUSES:
            status = STATUSES[returned.status]
        else:
            raise RuleError(f"status must be one of {', '.join(STATUSES)}")
        default = f"fails {self.name}" if status is Status.DEGRADED else ""
        return Verdict(
            status=status,
            message=returned.message or default,
            rule=self.name,
            since=since_of(returned),
            open_ended=returned.open_ended,
            reason=as_reason(returned.reason),
        )

    def _cel_failure(self, obj: Object) -> str:
        """Returns why no expression is true, or an empty string when one is."""
        from fleettui.engine.cel import MissingField

        reasons, broken = [], None
        deadline = time.thread_time() + MAX_SECONDS
        for check in self.checks:
            if time.thread_time() > deadline:
                raise LimitError(f"took more than {MAX_SECONDS} s of processor time")
            try:
                if check.expression.evaluate({"resource": obj}):
                    return ""
                reasons.append(f"{check.name} is false: {' '.join(check.source.split())}")
            except MissingField as error:
                reasons.append(f"{check.name} is false: {error}")
            except LimitError:
                raise
            except RuleError as error:
                broken = broken or RuleError(f"{check.name}: {error}")
        if broken:
            raise broken
        return "; ".join(reasons)
