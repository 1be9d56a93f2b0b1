"""Finds the object that `fleettui why` names, in every cluster that has it."""

import asyncio
import time
from typing import NamedTuple

from fleettui.analysis.explanation.objects import explain
from fleettui.analysis.explanation.text import as_text
from fleettui.cli.output import EXIT_CANNOT_TELL, emit, warn
from fleettui.cli.reading import read_once, warn_of_gaps
from fleettui.model.errors import InputError, did_you_mean
from fleettui.model.verdict import PASSING, RANK, Status
from fleettui.monitor.monitor import Monitor
from fleettui.sources.fetches import events_or_problem
from fleettui.store.coverage import ConnectionState
from fleettui.store.records import Record


class Target(NamedTuple):
    kind: str
    namespace: str
    name: str


def parse_target(text: str) -> Target:
    kind, *rest = text.split("/")
    if not (kind and 1 <= len(rest) <= 2 and all(rest)):
        raise InputError(f"{text!r} is not KIND/NAME: write it like deploy/checkout")
    return Target(kind.lower(), rest[0] if len(rest) == 2 else "", rest[-1])


async def explain_target(monitor: Monitor, target: Target, timeout: float) -> int:
    async with read_once(monitor, timeout):
        fleet, code = monitor.fleet, warn_of_gaps(monitor)
        kind_stores = [
            s
            for c in fleet.clusters.values()
            for s in c.kind_stores.values()
            if target.kind in s.aliases
        ]
        of_kind = [
            record
            for kind_store in kind_stores
            for record in kind_store.records.values()
            if record.in_scope and target.namespace in ("", record.namespace)
        ]
        found = [record for record in of_kind if record.name == target.name]
        if not found:
            if any(
                cluster.connection is not ConnectionState.LIVE
                for cluster in fleet.clusters.values()
            ):
                warn(f"{target.kind}/{target.name} is not in what could be read")
                return EXIT_CANNOT_TELL
            raise _not_found(
                monitor, target, [record.name for record in of_kind], bool(kind_stores)
            )
        records = _worth_explaining(found)
        fetched = await asyncio.gather(
            *(
                events_or_problem(fleet.clusters[r.cluster], monitor.client(r.cluster), r)
                for r in records
            )
        )
        texts = (
            as_text(explain(fleet, r, events, time.time()))
            for r, events in zip(records, fetched, strict=True)
        )
        emit("\n---\n\n".join(texts))
        return code


def _worth_explaining(found: list[Record]) -> list[Record]:
    """Each copy that is unwell, or else the first: an explanation lists the other clusters."""
    if len(places := sorted({(record.namespace, record.group_kind) for record in found})) > 1:
        namespaces = sorted({namespace for namespace, _ in places})
        if len(namespaces) > 1:
            raise InputError(f"{found[0].name} is in {', '.join(namespaces)}: choose one with -n")
        raise InputError(
            f"the kind is ambiguous: write {' or '.join(str(kind) for _, kind in places)}"
        )
    found.sort(key=lambda record: RANK[record.status or Status.HEALTHY])
    return [record for record in found if record.status and record.status not in PASSING] or found[
        :1
    ]


def _not_found(monitor: Monitor, target: Target, names: list[str], watched: bool) -> InputError:
    if watched:
        return InputError(
            f"{target.kind}/{target.name} not found{did_you_mean(target.name, names)}"
        )
    if target.kind in (known := monitor.kind_names()):
        return InputError(f"no rule covers {target.kind}, so there is no verdict to explain")
    return InputError(f"no kind is called {target.kind}{did_you_mean(target.kind, known)}")
