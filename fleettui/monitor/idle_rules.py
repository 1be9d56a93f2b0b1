"""Finds the user's rules that can never run, which would otherwise look like rules that pass."""

from collections.abc import Iterable

from fleettui.engine.rule import BUILTIN, Rule
from fleettui.engine.scripts import ScriptRule
from fleettui.engine.validations import Validation
from fleettui.model.api_names import meant_kind
from fleettui.model.errors import did_you_mean
from fleettui.model.objects import GroupKind
from fleettui.monitor.monitor import Monitor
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
            elif namespace := _empty_namespace(rule, chosen, fleet):
                idle[rule.name] = namespace
        elif isinstance(rule, ScriptRule) and rule.origin != BUILTIN:
            used = any(map(rule.pattern.matches, anywhere))
            if not used:
                idle[rule.name] = f"{unserved} {rule.pattern.key}"
    return idle


def mistaken_rules(monitor: Monitor) -> dict[str, str]:
    """The idle rules that are worth a warning. A tree of scripts rightly has many unused ones."""
    rules, clusters = monitor.library.rules, monitor.fleet.clusters.values()
    found = idle_rules(rules.validations, monitor.fleet)
    present = sorted({kind for cluster in clusters for kind in cluster.kind_stores})
    for rule in rules.rules:
        if isinstance(rule, ScriptRule) and rule.origin != BUILTIN and rule.pattern.exact:
            kind = rule.pattern.kind
            if meant := meant_kind(kind, present):
                found[rule.name] = f"there is no kind {kind} (did you mean {meant}?)"
    return found


def _empty_namespace(rule: Validation, clusters: list[Cluster], fleet: Fleet) -> str:
    """Says so if the rule's namespace is in full view, and has no object of its kind."""
    kind, namespace = rule.scope.kind.group_kind, rule.scope.namespace
    if not namespace or fleet.by_label:
        return ""
    others = set()
    for cluster in clusters:
        if (store := cluster.kind_stores.get(kind)) is None:
            continue
        if not cluster.coverage.is_complete(kind, namespace):
            return ""
        for found, _ in store.records:
            if found == namespace:
                return ""
            others.add(found)
    if others == {""}:
        return f"it names namespace {namespace}, but a {kind.kind} has no namespace"
    return f"there is no {kind.kind} in namespace {namespace}{did_you_mean(namespace, others)}"


def _watched(cluster: Cluster) -> set[GroupKind]:
    """The kinds that are watched. A rule's kind is, wherever it is served."""
    return {key.kind.group_kind for key in cluster.coverage.watches if not key.purpose}


def _hint(kind: GroupKind, known: set[GroupKind]) -> str:
    others = known - {kind}
    if groups := sorted(other.group for other in others if other.kind == kind.kind):
        return f" (did you mean group {groups[0] or 'core'}?)"
    return did_you_mean(kind.kind, (other.kind for other in others if other.group == kind.group))
