"""The cache of rules on disk, which reads again only the files that have changed."""

import stat
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from fleettui.engine.loading.compiler import MODULE_FOLDER
from fleettui.engine.loading.files import read_rules, rule_files
from fleettui.engine.loading.trees import SCRIPT_NAME, try_locate
from fleettui.engine.lua.sandbox import Sandbox
from fleettui.engine.rule import Rule
from fleettui.model.errors import InputError

LoadResults = list[Rule | InputError]


class LoadedSource(NamedTuple):
    """The rules and errors that came from one file or one object in a cluster."""

    source: str
    results: LoadResults


# For each path: its files, each with a value that changes with it, or why they cannot be listed.
FileStamps = list[dict[Path, Hashable] | str]


class RuleFileCache:
    """The rules under some paths, kept by file until the file changes."""

    def __init__(
        self,
        paths: Sequence[Path],
        sandbox: Sandbox,
        *,
        may_be_empty: bool,
        validation_aliases: Sequence[str],
    ) -> None:
        self._paths = paths
        self._sandbox = sandbox
        self._may_be_empty = may_be_empty
        self._validation_aliases = validation_aliases
        self._known: dict[Path, tuple[Hashable, LoadResults]] = {}

    def stamps(self) -> FileStamps:
        return [_stamps(path) for path in self._paths]

    def read(self, stamps: FileStamps) -> Iterator[LoadedSource]:
        known, self._known = self._known, {}
        for path, files in zip(self._paths, stamps, strict=True):
            if isinstance(files, str):
                yield LoadedSource(str(path), [InputError(files)])
                continue
            found = False
            for file, stamp in files.items():
                # Not the file's own target: one script may be linked into several folders.
                key = file.parent.resolve() / file.name
                if key not in self._known:
                    if key in known and known[key][0] == stamp:
                        results = known[key][1]
                    else:
                        results = list(read_rules(file, self._sandbox, self._validation_aliases))
                    self._known[key] = stamp, results
                    yield LoadedSource(str(file), results)
                found = found or bool(self._known[key][1])
            if not (found or self._may_be_empty):
                expected = "<group>/<Kind>/health.lua, a GlobalHealthValidation or argocd-cm"
                error = InputError(f"{path}: no rules found: expected {expected}")
                yield LoadedSource(str(path), [error])


def _stamps(path: Path) -> dict[Path, Hashable] | str:
    try:
        files = rule_files(path)
    except InputError as error:
        return str(error)
    modules: dict[Path, Hashable] = {}
    stamps: dict[Path, Hashable] = {}
    for file in files:
        stamps[file] = _stamp(file)
        if file.name == SCRIPT_NAME and (location := try_locate(file)):
            tree = location[0]
            if tree not in modules:
                modules[tree] = tuple(map(_stamp, sorted(tree.glob(f"{MODULE_FOLDER}/*.lua"))))
            stamps[file] = stamps[file], modules[tree]
    return stamps


def _stamp(file: Path) -> Hashable:
    try:
        found = file.stat()
    except OSError as error:
        return error.strerror
    if not stat.S_ISREG(found.st_mode):
        return None  # a pipe, as from `<(...)`, can be read only once
    return file.name, found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino
