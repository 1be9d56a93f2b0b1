"""Global rules as a profile's `validateHealths`, so that Sveltos itself blocks on them."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from fleettui.integrations.sveltos.kinds import GROUP, TERMS
from fleettui.model.objects import GroupVersionKind, Object, mappings_at
from fleettui.model.selectors import Selector
from fleettui.model.text import counted
from fleettui.store.applications import Application, ApplicationGroup
from fleettui.store.cluster import Cluster
from fleettui.store.fleet import Fleet
from fleettui.store.records import HELM, Record

_COMMENT_OR_STRING = re.compile(
    r"""(?:--)?\[(=*)\[.*?\]\1\]|--[^\n]*|(["'])(?:\\.|(?!\2)[^\\\n])*\2""", re.DOTALL
)
_DEFINES_EVALUATE = re.compile(r"(\blocal\s+)?(?:\bfunction\s+evaluate\b|\bevaluate\s*=(?!=))")
_ONLY_OURS = re.compile(
    r"(?<![\w.:])(?:field|parseTime|recheckAt)(?=\s*\()"
    r"""|require\W{1,3}(?!(?:json|strings?|sprig|runes|os|math|table)\b)\w+"""
)
_SETS_STATUS = re.compile(r"""\bstatus\s*=\s*["']""")


@dataclass(frozen=True, slots=True)
class PortableRule:
    """A global rule, in the parts that `validateHealths` has."""

    name: str
    kind: GroupVersionKind
    namespace: str
    clusters: Selector
    script: str
    expressions: Sequence[tuple[str, str]]  # name and CEL
    looks_up: bool = False  # related objects


@dataclass(slots=True)
class Export:
    """A patch for a profile, and how Sveltos would judge differently."""

    patch: Object = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def export_rules(fleet: Fleet, profile: ApplicationGroup, rules: Sequence[PortableRule]) -> Export:
    export = Export()
    names = fleet.membership.members
    targets = [
        (app, fleet.clusters[names[m]]) for m, app in profile.applications.items() if m in names
    ]
    entries = list(mappings_at(profile.spec, "validateHealths"))
    for rule in rules:
        for entry in _entries(rule, targets, export.warnings):
            _merge(entries, entry, export.warnings)
    kind, *namespace, name = profile.name.split("/")
    export.patch = {
        "apiVersion": f"{GROUP}/v1beta1",
        "kind": kind,
        "metadata": {"name": name} | ({"namespace": namespace[0]} if namespace else {}),
        "spec": {"validateHealths": entries},
    }
    return export


def _merge(entries: list[Object], entry: Object, warnings: list[str]) -> None:
    if entry in entries:
        return
    name = entry["name"]
    if any(own.get("name") == name for own in entries):
        entry = entry | {"name": f"{name}-global"}
        warnings.append(f"{name}: the profile has another check of that name, which is kept")
        entries[:] = [own for own in entries if own.get("name") != entry["name"]]
    entries.append(entry)


def _entries(
    rule: PortableRule, targets: list[tuple[Application, Cluster]], warnings: list[str]
) -> Iterator[Object]:
    if rule.looks_up:
        warnings.append(f"{rule.name}: left out, as Sveltos cannot look up related objects")
        return
    features: dict[str, str] = {}  # with the API version
    cautions = []
    for application, cluster in targets:
        selected = [
            r
            for r in cluster.records_of(rule.kind.group_kind)
            if rule.namespace in ("", r.namespace)
        ]
        if not rule.clusters.matches(cluster.info.labels):
            cautions.append(
                f"Sveltos would also run it on {cluster.name}, which its clusterSelector leaves out"
            )
            continue
        here = dict(_features(rule, application, cluster, selected))
        features |= here
        if others := sum(record.deployed_by != application.name for record in selected):
            objects = counted(others, f"more {rule.kind.kind} object")
            cautions.append(
                f"Sveltos would judge {objects} on {cluster.name} that this profile did not deploy"
            )
        if not (selected or here):
            cautions.append(f"Sveltos would fail it on {cluster.name}, where no object matches")
    if not features:
        warnings.append(
            f"{rule.name}: left out, as the profile deploys no {rule.kind.kind} that it selects"
        )
        return
    warnings += [
        f"{rule.name}: {caution}" for caution in (*cautions, *_script_cautions(rule.script))
    ]
    for index, (feature, version) in enumerate(sorted(features.items())):
        entry = {
            "name": f"{rule.name}-{feature.lower()}" if index else rule.name,
            "featureID": feature,
            "group": rule.kind.group,
            "version": rule.kind.version or version,
            "kind": rule.kind.kind,
            "namespace": rule.namespace,
            "script": _as_function(rule.script),
            "evaluateCEL": [{"name": name, "rule": text} for name, text in rule.expressions],
        }
        yield {key: value for key, value in entry.items() if value or key == "group"}


def _features(
    rule: PortableRule, application: Application, cluster: Cluster, selected: list[Record]
) -> Iterator[tuple[str, str]]:
    """The features that deploy the rule's kind. A check runs only after the one that it names."""
    listed = {each.name: each for each in application.resources if not each.local}
    for (kind, namespace, _), each in listed.items():
        if kind == rule.kind.group_kind and rule.namespace in ("", namespace):
            yield each.feature, each.version
    for record in (record for record in selected if record.deployed_by == application.name):
        # From the top, as a ReplicaSet has its Deployment's annotations but not its labels.
        for each_up in reversed((record, *cluster.relations.owners(record))):
            if entry := listed.get((each_up.group_kind, each_up.namespace, each_up.name)):
                yield entry.feature, record.kind.version
                break
            if each_up.tracking_id:
                reason = each_up.labels.get(TERMS.feature_label, "Resources")
                yield "Helm" if each_up.tracking_id.kind == HELM else reason, record.kind.version
                break


def _as_function(script: str) -> str:
    code = _COMMENT_OR_STRING.sub(" ", script)
    if not script or any(not found[1] for found in _DEFINES_EVALUATE.finditer(code)):
        return script
    # Not indented, which would change the text of a long string.
    return f"function evaluate()\n{textwrap.dedent(script).rstrip()}\nend\n"


def _script_cautions(script: str) -> Iterator[str]:
    if used := _ONLY_OURS.search(script):
        yield f"its script uses {used[0]}, which Sveltos does not have"
    if _SETS_STATUS.search(script):
        yield "Sveltos reads only `healthy` from the script's result, not `status`"
