"""Rules, and their verdicts on objects from files."""

from collections.abc import Sequence

from fleettui.engine.rule import BUILTIN
from fleettui.engine.ruleset import RuleSet
from fleettui.model.objects import GroupVersionKind, Object, name_of
from fleettui.model.secrets import redact, secrets_of
from fleettui.model.verdict import Verdict
from fleettui.outputs.documents import resource_reference
from fleettui.outputs.formats import grid, serialize


def format_rules(ruleset: RuleSet, output: str) -> str:
    rules = sorted(ruleset.rules, key=lambda rule: (rule.origin == BUILTIN, rule.name))
    entries = [
        {"name": rule.name, "type": rule.origin, "appliesTo": rule.target, "source": rule.source}
        for rule in rules
    ]
    if output != "table":
        return serialize(entries, output)
    return grid([("NAME", "TYPE", "APPLIES TO", "SOURCE"), *(list(e.values()) for e in entries)])


def format_verdicts(judged: Sequence[tuple[Object, Verdict | None]], output: str) -> str:
    entries: list[Object] = [
        {
            "resource": resource_reference(*GroupVersionKind.of(obj), *name_of(obj)),
            "status": str(verdict.status) if verdict else None,
            **({"reason": verdict.reason} if verdict and verdict.reason else {}),
            "message": redact(verdict.message, secrets_of(obj)) if verdict else "",
            "rule": verdict.rule if verdict else None,
        }
        for obj, verdict in judged
    ]
    if output != "table":
        return serialize(entries, output)
    rows = [
        [
            e["status"] or "",
            *(e["resource"][key] for key in ("kind", "namespace", "name")),
            e["rule"] or "",
            e["message"],
        ]
        for e in entries
    ]
    return grid([("STATUS", "KIND", "NAMESPACE", "NAME", "RULE", "MESSAGE"), *rows])
