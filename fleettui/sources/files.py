"""Saved manifests and dumps, taken as one cluster."""

import time
from collections.abc import Sequence
from pathlib import Path

import msgspec

from fleettui.documents.objects import read_objects
from fleettui.model import kinds
from fleettui.model.bodies import trimmed
from fleettui.model.errors import InputError
from fleettui.model.objects import GroupVersionKind, name_of, text_at
from fleettui.model.text import counted
from fleettui.monitor.evaluator import Evaluator
from fleettui.store.cluster import Cluster
from fleettui.store.coverage import WatchKey, WatchState
from fleettui.store.warnings import Event

NAME = "files"


def load_files(paths: Sequence[Path], cluster: Cluster, judge: Evaluator) -> None:
    cluster.from_files = True
    cluster.server = ", ".join(map(str, paths))
    count = repeated = 0
    for count, document in enumerate(read_objects(paths), 1):
        kind = GroupVersionKind.of(document.value)
        try:
            obj, text = trimmed(msgspec.json.encode(document.value), kind)
        except ValueError:
            raise InputError(f"{document.place()}: metadata is not a mapping") from None
        namespace, name = name_of(obj)
        name = name or f"{text_at(obj, 'metadata', 'generateName')}(unnamed {count})"
        if kind.kind == kinds.EVENT.kind:
            cluster.warn(Event.of(obj))
        repeated += cluster.relations.find(kind.group_kind, namespace, name) is not None
        cluster.coverage.watches.setdefault(WatchKey(kind), WatchState(awaited=False, listed=True))
        judge.stock(cluster, kind, (namespace, name), obj, text)
    if not count:
        raise InputError(f"{cluster.server}: no Kubernetes objects found")
    if repeated:
        cluster.note("repeats", f"{counted(repeated, 'object')} came again; the last copy counts")
    for kind_store in cluster.kind_stores.values():
        kind_store.listed = True
    cluster.coverage.discovered = cluster.coverage.listed = True
    cluster.coverage_changed(time.time())
