"""Tells whether a ClusterSummary's copy of a profile's spec is the current one.

The copy has been through Sveltos' Go types and the API server's defaults, so it is not equal to
the original: empty values are gone, flags and numbers are filled in, 5m has become 5m0s, and a
Profile's references have been given its namespace. What is compared is the text that is left.
"""

import contextlib
from collections.abc import Iterator, Mapping

from fleettui.model.errors import InputError
from fleettui.model.objects import value_at
from fleettui.model.times import parse_duration

FEATURES = {"policyRefs": "Resources", "helmCharts": "Helm", "kustomizationRefs": "Kustomize"}

SpecHash = Mapping[str, int]  # a fingerprint of each field of a spec that says something

_WHAT = (
    *FEATURES,
    "patches",
    "patchesFrom",
    "templateResourceRefs",
    "extraLabels",
    "extraAnnotations",
)
_WHERE = ("clusterSelector", "clusterRefs", "setRefs")
_DURATIONS = ("timeout", "interval")


def spec_hash(profile: str, spec: object) -> SpecHash:
    ignored = "namespace" if profile.startswith("Profile/") else None
    return {
        key: hash(texts)
        for key in (*_WHAT, *_WHERE)
        if (texts := frozenset(_texts(value_at(spec, key), (key,), ignored)))
    }


def _texts(value: object, path: tuple[object, ...], ignored: str | None) -> Iterator[object]:
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            if key != ignored:
                yield from _texts(part, (*path, key), ignored)
    elif value and isinstance(value, str):
        if path[-1] in _DURATIONS:
            with contextlib.suppress(InputError):
                value = round(parse_duration(value), 6)
        yield path, value


def features_of(hashes: SpecHash) -> set[str]:
    return {feature for key, feature in FEATURES.items() if key in hashes}


def is_outdated(copy: SpecHash, current: SpecHash) -> bool:
    compared = (*_WHAT, *copy) if copy and current and copy != current else ()
    return any(copy.get(key) != current.get(key) for key in compared)
