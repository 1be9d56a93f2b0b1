"""The validator's input: the documents under some paths, and the resources in them."""

import sys
from collections.abc import Callable, Container, Iterator
from pathlib import Path

from fleettui.documents.documents import Document, DocumentText, ParseError, split_documents
from fleettui.documents.files import STDIN, SUFFIXES, read_text, walk
from fleettui.model.errors import InputError
from fleettui.model.objects import text_at
from fleettui.validate.options import Options
from fleettui.validate.results import Path as FieldPath
from fleettui.validate.results import Result, Status
from fleettui.validate.schemas.formats import searcher

Input = DocumentText | Result  # what cannot be read is a result already


def read_inputs(options: Options, warn: Callable[[str], None]) -> Iterator[Input]:
    for name in options.paths or ["-"]:
        for file in _files(name, options, warn):
            if isinstance(file, Result):
                yield file
                continue
            shown = "stdin" if file == "-" else file
            try:
                yield from split_documents(read_text(Path(file)), shown)
            except InputError as error:
                yield Result(shown, Status.ERROR, str(error))


def _files(name: str, options: Options, warn: Callable[[str], None]) -> list[str | Result]:
    def wanted(file: str) -> bool:
        text = file.encode(errors="replace").decode()  # a name need not be UTF-8, as RE2 needs
        return not any(search and search(text) for search in map(searcher, options.ignored_files))

    def unreadable(error: OSError) -> None:
        if wanted(folder := error.filename):
            found.append(Result(folder, Status.ERROR, f"cannot read {folder}: {error.strerror}"))

    found: list[str | Result] = []
    path = Path(name)
    if not name:
        # Most likely an unset variable. To pathlib it is the current folder.
        return [Result(name, Status.ERROR, "the path is empty")]
    if path == STDIN:
        if sys.stdin is None or sys.stdin.isatty():
            raise InputError("nothing to validate: name a file or a folder, or pipe manifests in")
        return ["-"]
    try:
        if path.is_dir():
            for file in walk(path, hidden=True, on_error=unreadable):
                if file.suffix.lower() in SUFFIXES and wanted(str(file)):
                    found.append(str(file))
        elif not wanted(name):
            pass
        elif (
            path.is_file()
            and path.suffix.lower() not in SUFFIXES
            and path.parts[:2] != ("/", "dev")
        ):
            warn(f"{name} is not checked: its name does not end in {', '.join(SUFFIXES)}")
        else:
            found.append(name)
    except OSError as error:
        unreadable(error)
    return found


def resources_in(
    document: Document, unexpanded_kinds: Container[str] = (), path: FieldPath = ()
) -> Iterator[tuple[FieldPath, object]]:
    """Yields each resource with its path: the document itself or, for a list, its items."""
    value = document.child(*path).value if path else document.value
    kind, version = text_at(value, "kind"), text_at(value, "apiVersion")
    is_plain = kind.lower() == "list"
    # A custom kind may end in List as well, but an object of one has a name.
    is_typed = (
        kind.endswith("List")
        and "items" in value
        and not text_at(value, "metadata", "name")
        and not is_listed(version, kind, unexpanded_kinds)
    )
    if not (is_plain or is_typed) or not isinstance(value.get("items"), list | None):
        yield path, value
        return
    for index, item in enumerate(value.get("items") or ()):
        # The API leaves both off the items of a typed list.
        if isinstance(item, dict) and not is_plain:
            item.setdefault("apiVersion", version)
            item.setdefault("kind", kind.removesuffix("List"))
        yield from resources_in(document, unexpanded_kinds, (*path, "items", index))


def readable_resources(piece: DocumentText) -> Iterator[dict[str, object]]:
    """Yields the resources of a document that parses, to look ahead at their kinds.

    What is broken gets its result when its turn comes.
    """
    try:
        documents = piece.parse()
    except ParseError:
        return
    for document in documents:
        yield from (value for _, value in resources_in(document) if isinstance(value, dict))


def is_listed(api_version: str, kind: str, entries: Container[str]) -> bool:
    """Returns whether a `-skip` or `-reject` list names this kind."""
    return kind in entries or f"{api_version}/{kind}" in entries
