"""An object's JSON: trimmed once on arrival, then kept compressed."""

import json
from collections import Counter
from typing import Any

import msgspec
import zstandard

from fleettui.model.kinds import SECRET
from fleettui.model.objects import GroupVersionKind, Object

# Far beyond real use, and well within what code that recurses, such as a YAML writer, can take.
MOST_LEVELS = 200
CUT_OFF = f"[nested deeper than {MOST_LEVELS} levels]"

_COMMON = 300  # objects of a kind, from which its codec's 200 kB pay off
_MOST_SAMPLES = 32
_LONGEST_SAMPLE = 2**14

_TOP_LEVEL = msgspec.json.Decoder(dict[str, msgspec.Raw])
_OBJECT = msgspec.json.Decoder(dict[str, object])
_encode = msgspec.json.Encoder().encode


def trimmed(raw: msgspec.Raw | bytes, kind: GroupVersionKind) -> tuple[Object, bytes]:
    """The object and its JSON, without `managedFields`, and with the kind that lists omit.

    Raises ValueError if it is not an object.
    """
    try:
        try:
            return _trimmed(raw, kind)
        except (msgspec.DecodeError, UnicodeError):
            # The standard library is slower, but takes broken characters.
            text = json.dumps(json.loads(bytes(raw).decode(errors="replace")), ensure_ascii=False)
            return _trimmed(text.encode(errors="replace"), kind)
    except msgspec.DecodeError as error:
        raise ValueError(str(error)) from None
    except RecursionError:
        raise ValueError("nested too deeply") from None


def _trimmed(raw: msgspec.Raw | bytes, kind: GroupVersionKind) -> tuple[Object, bytes]:
    parts = _TOP_LEVEL.decode(raw)
    # Often most of the object, and never decoded.
    metadata = _TOP_LEVEL.decode(parts.pop("metadata", b"{}"))
    metadata.pop("managedFields", None)
    parts.pop("apiVersion", None)
    parts.pop("kind", None)
    text = _encode(
        {"apiVersion": kind.api_version, "kind": kind.kind, "metadata": metadata} | parts
    )
    obj = _OBJECT.decode(text)
    if text.count(b"{") + text.count(b"[") > MOST_LEVELS and _cut_deep_parts(obj):
        text = _encode(obj)
    return obj, text


def _cut_deep_parts(obj: Object) -> bool:
    """Whether there were any."""
    level: list[Any] = [obj]
    for _ in range(MOST_LEVELS):
        parents = level
        level = [
            child
            for parent in parents
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) in (dict, list)
        ]
        if not level:
            return False
    for parent in parents:
        for key, child in parent.items() if type(parent) is dict else enumerate(parent):
            if type(child) in (dict, list):
                parent[key] = CUT_OFF
    return True


class _Codec:
    """Not for two threads at once."""

    def __init__(self, number: int, sample: bytes) -> None:
        like = zstandard.ZstdCompressionDict(sample, zstandard.DICT_TYPE_RAWCONTENT)
        self.mark = bytes([number])
        self.compress = zstandard.ZstdCompressor(level=1, dict_data=like).compress
        self.decompress = zstandard.ZstdDecompressor(dict_data=like).decompress


_codecs = [_Codec(0, b"{}")]
_codec_for: dict[GroupVersionKind | None, _Codec] = {}
_packed: Counter[GroupVersionKind] = Counter()


def pack(text: bytes, kind: GroupVersionKind | None = None) -> bytes:
    """Objects of a kind are much alike, so a common kind is stored as changes to one sample."""
    codec = _codec_for.get(kind) or _choose_codec(text, kind)
    return codec.mark + codec.compress(text)


def _choose_codec(text: bytes, kind: GroupVersionKind | None) -> _Codec:
    # A sample is kept for good, which a Secret must not be.
    if kind and kind.group_kind != SECRET and len(_codecs) <= _MOST_SAMPLES:
        _packed[kind] += 1
        if _packed[kind] >= _COMMON:
            _codecs.append(_Codec(len(_codecs), text[:_LONGEST_SAMPLE]))
            _codec_for[kind] = _codecs[-1]
    return _codec_for.get(kind, _codecs[0])


def unpack(body: bytes) -> Object:
    return _OBJECT.decode(_codecs[body[0]].decompress(body[1:])) if body else {}
