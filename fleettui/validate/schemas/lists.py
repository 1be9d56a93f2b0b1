"""The check for repeated entries in the lists that Kubernetes treats as sets or as maps."""

from collections.abc import Iterator
from typing import Any

import msgspec

from fleettui.model.objects import Object
from fleettui.validate.results import Problem, Stage, quoted
from fleettui.validate.schemas.schema import Check


def uniqueness_check(schema: Object, stage: Stage, defaults: Object | None = None) -> Check | None:
    """Returns the check for duplicates, or None for a list that is neither a set nor a map.

    `defaults` stand in for the keys that an entry leaves out.
    """
    list_type = schema.get("x-kubernetes-list-type")
    keys = tuple(schema.get("x-kubernetes-list-map-keys") or ()) if list_type == "map" else ()
    if list_type != "set" and not keys:
        return None
    fallback = defaults or {}

    def check(items: Any) -> Iterator[Problem]:
        if not isinstance(items, list) or len(items) < 2:
            return
        seen: dict[bytes, int] = {}
        for index, item in enumerate(items):
            if keys and not isinstance(item, dict):
                continue
            identity = [fallback.get(k) if item.get(k) is None else item[k] for k in keys]
            # As JSON, where true is not 1 and a mapping can be compared.
            first = seen.setdefault(msgspec.json.encode(identity or item, order="sorted"), index)
            if first != index:
                parts = [f"{key} {quoted(one)}" for key, one in zip(keys, identity, strict=True)]
                what = f"entry for {' and '.join(parts)}" if keys else f"value {quoted(item)}"
                yield Problem(f"duplicate {what}, as in item {first}", (index,), stage=stage)

    return check
