"""Problems that someone has accepted for a while. They change the screen and nothing else."""

import contextlib
import fcntl
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

import msgspec

from fleettui.documents.files import read_text
from fleettui.model.errors import InputError
from fleettui.model.problem import Problem

VERSION = 1


class Mute(msgspec.Struct, frozen=True):
    problem: tuple[str, ...]
    clusters: tuple[str, ...]
    until: float
    reason: str

    def covers(self, problem: Problem) -> bool:
        """A new cause, or the same one in a further cluster, is news."""
        return self.problem == problem.identity and set(problem.clusters) <= set(self.clusters)


class _Versioned(msgspec.Struct):
    version: int


class _File(_Versioned):
    mutes: list[Mute]


class Mutes:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._mutes: list[Mute] = []
        self._stamp: object = None
        self.error = ""
        self.revision = 0

    def find(self, problem: Problem, now: float) -> Mute | None:
        return next((m for m in self._mutes if m.until > now and m.covers(problem)), None)

    def add(self, problem: Problem, until: float, reason: str, now: float) -> None:
        mute = Mute(problem.identity, problem.clusters, until, reason)
        self._change(lambda mutes: [*(m for m in mutes if not m.covers(problem)), mute], now)

    def remove(self, problem: Problem, now: float) -> None:
        self._change(lambda mutes: [mute for mute in mutes if not mute.covers(problem)], now)

    def refresh(self) -> None:
        """Picks up what another instance wrote."""
        try:
            stat = self._path.stat()
            stamp: object = stat.st_ino, stat.st_mtime_ns
        except OSError:
            stamp = None
        if stamp != self._stamp:
            self._stamp = stamp
            self.revision += 1
            try:
                self._mutes, self.error = self._read(), ""
            except InputError as error:
                self._mutes, self.error = [], str(error)

    def _read(self) -> list[Mute]:
        text = read_text(self._path) if os.path.lexists(self._path) else ""
        if not text.strip():
            return []
        try:
            if msgspec.json.decode(text, type=_Versioned).version > VERSION:
                raise InputError(f"a newer fleettui wrote {self._path}: upgrade to use mutes")
            return msgspec.json.decode(text, type=_File).mutes
        except (msgspec.DecodeError, RecursionError) as error:
            raise InputError(f"mutes are damaged: mend or delete {self._path} ({error})") from None

    def _change(self, edit: Callable[[list[Mute]], list[Mute]], now: float) -> None:
        """Reads and writes under a lock. A file that cannot be read is left as it is."""
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.with_suffix(".lock").open("a") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                self._write([mute for mute in edit(self._read()) if mute.until > now])
        except OSError as error:
            raise InputError(f"cannot save {self._path}: {error.strerror}") from None
        self._stamp = object()
        self.refresh()

    def _write(self, mutes: list[Mute]) -> None:
        descriptor, name = tempfile.mkstemp(dir=self._path.parent, prefix=".mutes-")
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(msgspec.json.format(msgspec.json.encode(_File(VERSION, mutes))) + b"\n")
                file.flush()
                os.fsync(descriptor)
            Path(name).replace(self._path)
        finally:
            with contextlib.suppress(FileNotFoundError):
                Path(name).unlink()
