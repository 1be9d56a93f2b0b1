"""The pool of processes that checks the inputs, and returns results in the order of the inputs."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Generator, Iterator, Sequence

from fleettui.documents.documents import DocumentText
from fleettui.model.errors import InputError
from fleettui.validate.checker import Checker
from fleettui.validate.inputs import Input
from fleettui.validate.options import Options
from fleettui.validate.results import Result
from fleettui.validate.sources.source import Target

_BATCH_CHARACTERS = 64_000
_BATCHES_PER_WORKER = 2  # with fewer, a worker costs more to start than it saves

_checker: Checker  # a worker's own


def check_inputs(
    inputs: Sequence[Input], options: Options, targets: Sequence[Target]
) -> Generator[Result, None, None]:
    batches = list(_batches(inputs))
    count = min(options.workers, _cores(), len(batches) // _BATCHES_PER_WORKER)
    if count > 1:
        yield from _in_parallel(batches, count, options, targets)
        return
    checker = Checker(options, targets)
    for batch in batches:
        yield from checker.check_all(batch)


def _batches(inputs: Sequence[Input]) -> Iterator[Sequence[Input]]:
    start = size = 0
    for end, one in enumerate(inputs, 1):
        size += len(one.text) if isinstance(one, DocumentText) else 0
        if size >= _BATCH_CHARACTERS or end == len(inputs):
            yield inputs[start:end]
            start, size = end, 0


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _in_parallel(
    batches: list[Sequence[Input]], count: int, options: Options, targets: Sequence[Target]
) -> Iterator[Result]:
    # Imported late: a small run would spend a tenth of its time on these.
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # A fork imports nothing again, but is safe only on Linux.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(
        max_workers=count,
        mp_context=context,
        initializer=_start_worker,
        initargs=(options, targets),
    )
    try:
        for results in pool.map(_check_batch, batches):
            yield from results
    except BrokenProcessPool:
        raise InputError("a worker process was killed, perhaps for memory: try -n 1") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(options: Options, targets: Sequence[Target]) -> None:
    global _checker
    _checker = Checker(options, targets)
    gc.freeze()  # the collector would touch, and so copy, every page of the parent
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _check_batch(batch: Sequence[Input]) -> list[Result]:
    return _checker.check_all(batch)
