"""How far a NodeHealthCheck has got with one node, and what it tries next."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from fleettui.analysis.node_groups.specs import named, timeout
from fleettui.model.errors import InputError
from fleettui.model.nodes.members import Countdown
from fleettui.model.objects import Object, count_at, mappings_at, text_at, value_at
from fleettui.model.times import format_age, parse_instant


class Step(NamedTuple):
    """One remediation that a check may try."""

    kind: str  # of the remediation, not of its template
    template: str
    timeout: float | None = None

    @classmethod
    def of(cls, reference: object, seconds: float | None = None) -> "Step":
        kind = text_at(reference, "kind").removesuffix("Template")
        return cls(kind, text_at(reference, "name"), seconds)

    def made(self, remediation: Object) -> bool:
        same_template = text_at(remediation, "templateName") in ("", self.template)
        return same_template and text_at(remediation, "resource", "kind") == self.kind

    def __str__(self) -> str:
        limit = "" if self.timeout is None else f" for {format_age(self.timeout, precise=True)}"
        return self.kind + limit


class Progress(NamedTuple):
    """Where the remediation of one node stands."""

    text: Countdown
    exhausted: bool = False


def read_steps(spec: Any) -> list[Step]:
    single = value_at(spec, "remediationTemplate")
    ladder = mappings_at(spec, "escalatingRemediations")
    if single and ladder:
        raise InputError("remediationTemplate and escalatingRemediations are both set: keep one")
    if single:
        return [Step.of(single)]
    return [
        Step.of(
            entry.get("remediationTemplate"),
            named("escalatingRemediations.timeout", entry.get("timeout", ""), timeout),
        )
        for entry in sorted(ladder, key=lambda entry: count_at(entry, "order"))
    ]


def progress(steps: Sequence[Step], made: Sequence[Object], now: float, obstacle: str) -> Progress:
    """The current step, given the remediations `made` so far. An obstacle lets no new one start."""
    for number, step in enumerate(steps, 1):
        own = next((remediation for remediation in made if step.made(remediation)), None)
        title = f"step {number}/{len(steps)} {step.kind}" if len(steps) > 1 else step.kind
        if own is None:
            return Progress(Countdown(f"{title} {obstacle or 'is due'}"))
        if own.get("timedOut"):
            continue
        started = parse_instant(own.get("started"))
        if step.timeout is None or started is None:
            return Progress(Countdown(f"{title} is running"))
        if now <= started + step.timeout:
            following = steps[number].kind if number < len(steps) else "nothing"
            then = f"{following} {obstacle}".rstrip() if number < len(steps) else following
            return Progress(Countdown(f"{title}, ", started + step.timeout, f" left, then {then}"))
    if not steps:
        return Progress(Countdown("no remediation is configured"))
    return Progress(Countdown(f"exhausted: {steps[-1].kind} timed out, and no step is left"), True)
