"""Stored bodies come back whole, whichever sample they were compressed against."""

import msgspec

from fleettui.model.bodies import pack, unpack
from fleettui.model.objects import GroupVersionKind
from tests.support import objects


def test_bodies_come_back_whole_and_common_ones_shrink():
    pod, sizes = objects.pod("web", "shop"), []
    for number in range(3):
        kind = GroupVersionKind("example.io", "v1", f"Kind{number}")
        originals = [pod | {"kind": kind.kind, "serial": serial} for serial in range(320)]
        bodies = [pack(msgspec.json.encode(each), kind) for each in originals]
        assert [unpack(body) for body in bodies] == originals
        sizes.append(len(bodies[-1]) / len(bodies[0]))
    assert max(sizes) < 0.25


def test_no_secret_is_kept_as_a_sample():
    text = msgspec.json.encode(
        {"data": {"password": "aHVudGVyMg==" + "".join(map(str, range(99)))}}
    )
    bodies = [pack(text, GroupVersionKind("", "v1", "Secret")) for _ in range(400)]
    assert bodies[0] == bodies[-1]
