"""Decodes the objects that a watch brings."""

import msgspec

from fleettui.kube.errors import ApiError
from fleettui.model.bodies import trimmed
from fleettui.model.objects import GroupVersionKind, Object


def decode_object(raw: msgspec.Raw, kind: GroupVersionKind) -> tuple[Object, bytes]:
    """The trimmed object and its JSON. A broken one fails its watch, which then lists again."""
    try:
        return trimmed(raw, kind)
    except ValueError:
        raise ApiError("the server sent an object that cannot be read") from None
