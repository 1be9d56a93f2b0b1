"""The loader of rule test cases from `*_test.yaml` files."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from msgspec.structs import replace

from fleettui.documents.documents import split_documents
from fleettui.documents.fields import Field
from fleettui.documents.files import read_text, walk
from fleettui.engine.loading.files import NOT_RULES, is_test_file
from fleettui.engine.rule import STATUSES, as_reason
from fleettui.model.errors import InputError
from fleettui.model.times import format_instant, parse_instant

Warn = Callable[[str], None]

_CASE_FIELDS = ("inputPath", "healthStatus", "now", "rule", "clusterLabels", "relatedPaths")
_STATUS_FIELDS = ("status", "message", "reason", "since", "degradedAfter", "openEnded")


@dataclass(frozen=True, slots=True)
class Case:
    """One rule test case: a fixture, and the health status expected for it."""

    file: Path
    line: int
    fixture: Path
    expected: dict[str, object]  # the status, empty for no verdict; the message; what else it names
    now: float | None
    rule: str
    cluster_labels: dict[str, str] | None
    related: list[Path]  # the files with all the other objects that a lookup can find


def find_test_files(path: Path) -> list[Path]:
    if path.is_dir():
        return [file for file in walk(path, skip=NOT_RULES) if is_test_file(file)]
    if not path.exists():
        raise InputError(f"cannot read {path}: No such file or directory")
    if is_test_file(path):
        return [path]
    own = sorted(filter(is_test_file, path.parent.iterdir()))
    named = [file for file in own if file.stem == f"{path.stem}_test"]
    return named or [file for file in own if file.stem == "health_test"]


def read_cases(file: Path, warn: Warn) -> Iterator[Case]:
    for piece in split_documents(read_text(file), str(file)):
        # Argo CD lets the last of a repeated key win.
        for document in piece.parse(with_lines=True):
            root = _known_keys(Field.root(document), ("tests", "now"), warn)
            for item in root["tests"].required().items():
                case = _known_keys(item, _CASE_FIELDS, warn)
                labels = {
                    key: _text(value) for key, value in case["clusterLabels"].entries().items()
                }
                yield Case(
                    file=file,
                    line=item.line,
                    fixture=file.parent / case["inputPath"].required().text(),
                    expected=_expected(case["healthStatus"], warn),
                    now=_instant(case["now"] if case["now"].present else root["now"]),
                    rule=case["rule"].text(),
                    cluster_labels=labels if case["clusterLabels"].present else None,
                    related=[file.parent / path for path in case["relatedPaths"].texts()],
                )


def _expected(health: Field, warn: Warn) -> dict[str, object]:
    health = _known_keys(health.required(), _STATUS_FIELDS, warn)
    status = health["status"].text()
    if status and status not in STATUSES:
        raise health["status"].error(f"must be one of {', '.join(STATUSES)}")
    if "status" not in health.value and health.value.keys() - {"message"}:
        raise health["status"].error('is required: write "" to expect no verdict')
    expected: dict[str, object] = {"status": status, "message": _text(health["message"])}
    if (reason := health["reason"]).present:
        if reason.value == as_reason(reason.value):
            expected["reason"] = reason.value
        else:
            # No verdict can have it, and a case that has free text here must go on passing.
            warn(str(reason.error("not a CamelCase code, ignored")))
    if (since := _instant(health["since"])) is not None:
        expected["since"] = format_instant(since)
    if (wait := health["degradedAfter"]).present:
        expected["degradedAfter"] = wait.value if type(wait.value) is int else wait.duration(0)
    if health["openEnded"].present:
        expected["openEnded"] = health["openEnded"].flag()
    return expected


def _known_keys(mapping: Field, known: Sequence[str], warn: Warn) -> Field:
    """Returns the mapping with its known keys in their usual spelling.

    Argo CD matches keys in any case and passes over unknown ones, so only a likely typo is refused.
    """
    spelling = {key.lower(): key for key in known}
    entries = mapping.entries()
    absent = spelling.keys() - {key.lower() for key in entries}
    for key, entry in entries.items():
        if key.lower() in spelling:
            continue
        if close := get_close_matches(key.lower()[:200], absent, n=1, cutoff=0.8):
            raise entry.error(f"unknown field (did you mean {spelling[close[0]]}?)")
        warn(str(entry.error(f"unknown field, ignored (known: {', '.join(known)})")))
    value = {spelling.get(key.lower(), key): entry.value for key, entry in entries.items()}
    return replace(mapping, value=value)


def _text(field: Field) -> str:
    """Returns a field as text, even an unquoted number or boolean, as Go's reader does."""
    return json.dumps(field.value) if isinstance(field.value, int | float) else field.text()


def _instant(field: Field) -> float | None:
    instant = parse_instant(field.value)
    if field.present and instant is None:
        raise field.error("must be a time such as 2026-01-01T03:00:00Z")
    return instant
