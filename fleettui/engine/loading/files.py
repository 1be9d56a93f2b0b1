"""The loader of rule files, which finds them under a path and reads each by what it holds."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

from fleettui.documents.documents import Document, split_documents
from fleettui.documents.files import SUFFIXES, display_name, read_text, walk
from fleettui.engine.loading.argocd_cm import is_argocd_cm, read_argocd_cm
from fleettui.engine.loading.compiler import MODULE_FOLDER
from fleettui.engine.loading.trees import SCRIPT_NAME, read_script
from fleettui.engine.loading.validations import read_validation
from fleettui.engine.lua.sandbox import Sandbox
from fleettui.engine.rule import Rule
from fleettui.engine.validations import VALIDATION
from fleettui.model.errors import InputError, did_you_mean
from fleettui.model.objects import text_at, value_at

# Argo CD keeps fixtures and resource actions beside its scripts.
NOT_RULES = frozenset({"testdata", "actions"})


def is_test_file(file: Path) -> bool:
    return file.stem.endswith("_test") and file.suffix.lower() in SUFFIXES


def rule_files(path: Path) -> list[Path]:
    """Returns the scripts, their modules, and the documents that may be rules."""
    if not path.is_dir():
        return [path]
    files = list(walk(path, skip=NOT_RULES))
    with_script = {file.parent for file in files if file.name == SCRIPT_NAME}
    # What lies beside or below a script is its fixtures, unless it is misplaced at the top.
    fixtures = with_script - {path} if len(with_script) > 1 else with_script
    return [
        file
        for file in files
        if file.suffix.lower() == ".lua"
        or (
            file.suffix.lower() in SUFFIXES
            and not is_test_file(file)
            and fixtures.isdisjoint(file.parents)
        )
    ]


def read_rules(file: Path, sandbox: Sandbox, aliases: Sequence[str]) -> Iterator[Rule | InputError]:
    """Yields the rules in a file, with an error in place of each broken one.

    Documents of other kinds are passed over.
    """
    try:
        if file.name == SCRIPT_NAME:
            yield read_script(file, sandbox)
        elif file.suffix.lower() != ".lua":
            yield from _rules_in_text(read_text(file), display_name(file), sandbox, aliases)
        elif _is_misnamed_script(file):
            yield InputError(f"{file}: a script must be called {SCRIPT_NAME}")
    except InputError as error:
        yield error


def _is_misnamed_script(file: Path) -> bool:
    if file.parent.name == MODULE_FOLDER or file.with_name(SCRIPT_NAME).exists():
        return False
    return bool(get_close_matches(file.stem.lower(), ["health"], cutoff=0.8))


def _rules_in_text(
    text: str, source: str, sandbox: Sandbox, aliases: Sequence[str]
) -> Iterator[Rule | InputError]:
    for piece in split_documents(text, source):
        try:
            documents = piece.parse(with_lines=True, unique_keys=True)
        except InputError as error:
            yield error
            continue
        for document in documents:
            if not isinstance(document.value, dict | list):
                yield InputError(f"{document.place()}: expected a {VALIDATION}, found plain text")
            for item in _items(document):
                yield from _rules_in(item, sandbox, aliases)


def _items(document: Document) -> Iterator[Document]:
    value = document.value
    if isinstance(value, list):
        for index in range(len(value)):
            yield from _items(document.child(index))
    elif (kind := text_at(value, "kind")).endswith("List") and isinstance(value.get("items"), list):
        for item in _items(document.child("items")):
            # The API leaves both off the items of a typed list.
            if kind != "List":
                item.value.setdefault("apiVersion", value.get("apiVersion"))
                item.value.setdefault("kind", kind.removesuffix("List"))
            yield item
    elif isinstance(value, dict):
        yield document


def _rules_in(
    item: Document, sandbox: Sandbox, aliases: Sequence[str]
) -> Iterator[Rule | InputError]:
    kind = text_at(item.value, "kind")
    if is_argocd_cm(item):
        yield from read_argocd_cm(item, sandbox)
    elif kind == VALIDATION:
        try:
            yield read_validation(item, sandbox, aliases)
        except InputError as error:
            yield error
    elif _looks_like_validation(item):
        problem = f"unknown kind {kind!r}" if kind else "it has no kind"
        yield InputError(f"{item.place('kind')}: {problem} (did you mean {VALIDATION}?)")


def _looks_like_validation(item: Document) -> bool:
    kind = text_at(item.value, "kind")
    if get_close_matches(kind.lower()[:200], [VALIDATION.lower()], cutoff=0.85):
        return not kind.endswith("List")
    ours = text_at(item.value, "apiVersion").startswith("fleettui.io/")
    selects = bool(value_at(item.value, "spec", "resourceSelector"))
    return selects and (ours or not kind or bool(did_you_mean(kind, [VALIDATION])))
