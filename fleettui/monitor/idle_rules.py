"""Finds the user's rules that can never run, which would otherwise look like rules that pass."""

from collections.abc import Iterable

from fleettui.engine.rule import BUILTIN, Rule
from fleettui.engine.scripts import ScriptRule
from fleettui.engine.validations import Validation
from fleettui.model.errors import did_you_mean
from fleettui.model.objects import GroupKind
from fleettui.store.cluster import Cluster
from fleettui.store.fleet import Fleet


def idle_rules(rules: Iterable[Rule], fleet: Fleet) -> dict[str, str]:
    """Why each such rule is idle, by its name. None is, until every cluster is discovered."""
    clusters = list(fleet.clusters.values())
    if not clusters or not all(c.coverage.discovered and c.coverage.watches for c in clusters):
        return {}
    watched = {cluster.name: _watched(cluster) for cluster in clusters}
    anywhere = set[GroupKind]().union(*watched.values())
    unserved = "no cluster in view has" if fleet.narrowed else "no cluster serves"
    idle = {}
    for rule in rules:
        if isinstance(rule, Validation) and not rule.profile:
            kind, selector = rule.scope.kind.group_kind, rule.scope.clusters
            chosen = [cluster for cluster in clusters if selector.matches(cluster.info.labels)]
            if not chosen:
                idle[rule.name] = f"no cluster has the labels {selector}"
            elif not any(kind in watched[cluster.name] for cluster in chosen):
                idle[rule.name] = f"{unserved} {kind}{_hint(kind, anywhere)}"
        elif isinstance(rule, ScriptRule) and rule.origin != BUILTIN:
            used = any(map(rule.pattern.matches, anywhere))
            if not used:
                idle[rule.name] = f"{unserved} {rule.pattern.key}"
    return idle


def _watched(cluster: Cluster) -> set[GroupKind]:
    """The kinds that are watched. A rule's kind is, wherever it is served."""
    return {key.kind.group_kind for key in cluster.coverage.watches if not key.purpose}


def _hint(kind: GroupKind, known: set[GroupKind]) -> str:
    others = known - {kind}
    if groups := sorted(other.group for other in others if other.kind == kind.kind):
        return f" (did you mean group {groups[0] or 'core'}?)"
    return did_you_mean(kind.kind, (other.kind for other in others if other.group == kind.group))
