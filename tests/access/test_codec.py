"""Stored bodies come back whole, whichever sample they were compressed against."""

import msgspec

from fleettui.model.objects import GroupVersionKind
from fleettui.store.codec import Codecs
from tests.support import objects


def test_bodies_come_back_whole_and_common_ones_shrink():
    pod, sizes, codecs = objects.pod("web", "shop"), [], Codecs()
    for number in range(3):
        kind = GroupVersionKind("example.io", "v1", f"Kind{number}")
        originals = [pod | {"kind": kind.kind, "serial": serial} for serial in range(320)]
        texts = list(map(msgspec.json.encode, originals))
        chosen = [codecs.choose(kind, text) for text in texts]
        bodies = [codec.pack(text) for codec, text in zip(chosen, texts, strict=True)]
        assert [codec.unpack(body) for codec, body in zip(chosen, bodies, strict=True)] == originals
        sizes.append(len(bodies[-1]) / len(bodies[0]))
    assert max(sizes) < 0.25


def test_no_secret_is_kept_as_a_sample():
    text = msgspec.json.encode(
        {"data": {"password": "aHVudGVyMg==" + "".join(map(str, range(99)))}}
    )
    codecs, secret = Codecs(), GroupVersionKind("", "v1", "Secret")
    bodies = [codecs.choose(secret, text).pack(text) for _ in range(400)]
    assert bodies[0] == bodies[-1]
