"""The simulated server's discovery documents, in the aggregated and the legacy form."""

import re
from collections.abc import Iterable

from fleettui.demo.server.errors import no_such_path
from fleettui.demo.server.kinds import ServedKind
from fleettui.model.objects import Object

AGGREGATED = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"
VERSION = {"major": "1", "minor": "34", "gitVersion": "v1.34.1", "platform": "linux/amd64"}
_VERBS = ["get", "list", "watch"]

Versions = dict[str, list[ServedKind]]


def aggregated(kinds: Iterable[ServedKind], *, core: bool) -> Object:
    items = [
        {
            "metadata": {"name": group} if group else {},
            "versions": [
                {
                    "version": version,
                    "resources": [_aggregated_resource(kind) for kind in served],
                    "freshness": "Current",
                }
                for version, served in versions.items()
            ],
        }
        for group, versions in _by_group(kinds).items()
        if core == (group == "")
    ]
    return {
        "kind": "APIGroupDiscoveryList",
        "apiVersion": "apidiscovery.k8s.io/v2",
        "metadata": {},
        "items": items,
    }


def legacy(kinds: Iterable[ServedKind], *, core: bool) -> Object:
    if core:
        return {"kind": "APIVersions", "versions": ["v1"], "serverAddressByClientCIDRs": []}
    groups = [_legacy_group(name, versions) for name, versions in _by_group(kinds).items() if name]
    return {"kind": "APIGroupList", "apiVersion": "v1", "groups": groups}


def legacy_resources(kinds: Iterable[ServedKind], group: str, version: str) -> Object:
    served = _by_group(kinds).get(group, {}).get(version)
    if not served:
        raise no_such_path()
    resources: list[Object] = []
    for kind in served:
        common = {"namespaced": kind.namespaced, "kind": kind.kind.kind}
        resources.append(
            {"name": kind.plural, "singularName": kind.kind.kind.lower(), "verbs": _VERBS}
            | common
            | _short_names(kind)
        )
        resources += (
            {"name": f"{kind.plural}/{name}", "singularName": "", "verbs": ["get"], **common}
            for name in kind.subresources
        )
    return {
        "kind": "APIResourceList",
        "apiVersion": "v1",
        "groupVersion": served[0].kind.api_version,
        "resources": resources,
    }


def _by_group(kinds: Iterable[ServedKind]) -> dict[str, Versions]:
    """Returns the kinds by group and version, with each group's preferred version first."""
    groups: dict[str, Versions] = {}
    for kind in sorted(kinds, key=lambda kind: _preference(kind.kind.version)):
        groups.setdefault(kind.kind.group, {}).setdefault(kind.kind.version, []).append(kind)
    return groups


def _preference(version: str) -> tuple[int, int, int]:
    parts = re.fullmatch(r"v([0-9]+)(?:(alpha|beta)([0-9]+))?", version)
    if parts is None:
        return 3, 0, 0
    return (None, "beta", "alpha").index(parts[2]), -int(parts[1]), -int(parts[3] or 0)


def _legacy_group(name: str, versions: Versions) -> Object:
    listed = [{"groupVersion": f"{name}/{version}", "version": version} for version in versions]
    return {"name": name, "versions": listed, "preferredVersion": listed[0]}


def _aggregated_resource(kind: ServedKind) -> Object:
    response_kind = kind.kind._asdict()
    subresources = [
        {"subresource": name, "responseKind": response_kind, "verbs": ["get"]}
        for name in kind.subresources
    ]
    return {
        "resource": kind.plural,
        "responseKind": response_kind,
        "scope": "Namespaced" if kind.namespaced else "Cluster",
        "singularResource": kind.kind.kind.lower(),
        "verbs": _VERBS,
        **_short_names(kind),
        **({"subresources": subresources} if subresources else {}),
    }


def _short_names(kind: ServedKind) -> Object:
    return {"shortNames": kind.short_names} if kind.short_names else {}
