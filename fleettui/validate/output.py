"""The validator's output, in kubeconform's five formats.

Whatever came from a manifest stays plain text.
"""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from xml.etree import ElementTree

from fleettui.model.secrets import redact_strings
from fleettui.model.text import printable
from fleettui.validate.results import Problem, Result, Status

_MARKS = {
    Status.VALID: ("\u2714", 32),
    Status.INVALID: ("\u2716", 31),
    Status.ERROR: ("\u2716", 31),
    Status.SKIPPED: ("-", 33),
}
_JUNIT_TAGS = {Status.INVALID: "failure", Status.ERROR: "error", Status.SKIPPED: "skipped"}


@dataclass(frozen=True, slots=True)
class Report:
    """The results of one run, with the options that decide how much of them is printed."""

    results: Sequence[Result]
    summary: bool
    verbose: bool
    from_stdin: bool
    seconds: float

    def listed(self) -> list[Result]:
        return [result for result in self.results if self.verbose or result.failed]


def render(report: Report, output_format: str) -> str:
    return "".join(f"{line}\n" for line in _FORMATS[output_format](report))


def _totals(results: Sequence[Result]) -> dict[str, int]:
    counts = Counter(result.status for result in results)
    return {
        "valid": counts[Status.VALID],
        "invalid": counts[Status.INVALID],
        "errors": counts[Status.ERROR],
        "skipped": counts[Status.SKIPPED],
    }


def _summary(report: Report) -> Iterator[str]:
    if not report.summary:
        return
    totals = _totals(report.results)
    found, files = sum(totals.values()), len({result.file for result in report.results})
    file_noun = "files" if files > 1 else "file"
    resource_noun = "resources" if found > 1 else "resource"
    where = "parsing stdin" if report.from_stdin else f"in {files} {file_noun}"
    counts = ", ".join(f"{name.title()}: {count}" for name, count in totals.items())
    yield f"Summary: {found} {resource_noun} found {where} - {counts}"


def _describe(result: Result) -> str:
    subject = f"{result.kind} {result.name}"
    if result.status is Status.VALID:
        return f"{subject} is valid"
    if result.status is Status.INVALID:
        return f"{subject} is invalid: {result.message}"
    if result.status is Status.SKIPPED:
        return f"{result.name} {result.kind} skipped"
    known = f"{subject} " if result.kind and result.name else ""
    return f"{known}failed validation: {result.message}"


def _text(report: Report) -> Iterator[str]:
    for result in report.listed():
        if result.status is not Status.EMPTY:
            yield printable(f"{result.file} - {_describe(result)}")
    yield from _summary(report)


def _pretty(report: Report) -> Iterator[str]:
    for result in report.listed():
        if result.status is Status.EMPTY:
            continue
        mark, colour = _MARKS[result.status]
        on, off = ("", "") if os.environ.get("NO_COLOR") else (f"\x1b[{colour}m", "\x1b[0m")
        yield f"{on}{mark}{off} {printable(result.file)}: {on}{printable(_describe(result))}{off}"
    yield from _summary(report)


def _json(report: Report) -> Iterator[str]:
    document: dict[str, object] = {"resources": [_json_entry(one) for one in report.listed()]}
    if report.summary:
        document["summary"] = _totals(report.results)
    yield json.dumps(redact_strings(document), indent=2)


def _json_entry(result: Result) -> dict[str, object]:
    entry: dict[str, object] = {
        "filename": result.file,
        "kind": result.kind,
        "name": result.name,
        "version": result.api_version,
        "status": result.status.value,
        "msg": result.message,
    }
    if result.problems:
        entry["validationErrors"] = [_json_problem(problem) for problem in result.problems]
    return entry


def _json_problem(problem: Problem) -> dict[str, object]:
    entry = {"path": problem.pointer, "msg": problem.message, "line": problem.line}
    return entry | {"clusters": problem.clusters} if problem.clusters else entry


def _tap(report: Report) -> Iterator[str]:
    yield "TAP version 13"
    for number, result in enumerate(report.results, 1):
        identity = f"{result.api_version}/{result.kind}/{result.namespace}/{result.name}"
        text = result.file
        if result.status is not Status.ERROR:
            text += " (empty)" if result.status is Status.EMPTY else f" ({identity})"
        if result.failed:
            text += f": {result.message}"
        # An unescaped "# TODO" would turn a failure into a pass.
        text = printable(text).replace("\\", "\\\\").replace("#", "\\#")
        directive = " # skip" if result.status is Status.SKIPPED else ""
        yield f"{'not ok' if result.failed else 'ok'} {number} - {text}{directive}"
    yield f"1..{len(report.results)}"


def _junit(report: Report) -> Iterator[str]:
    by_file: dict[str, list[Result]] = {}
    for result in report.results:
        by_file.setdefault(result.file, []).append(result)
    time = f"{report.seconds:.3f}"
    root = _element(None, "testsuites", name="kubeconform", time=time, **_counts(report.results))
    for number, (file, results) in enumerate(by_file.items(), 1):
        counts = _counts(results)
        suite = _element(
            root, "testsuite", name=file, id=number, **counts, skipped=counts["disabled"]
        )
        for result in results:
            if result.status is Status.EMPTY:
                continue
            name = f"{result.namespace}/{result.name}" if result.namespace else result.name
            kind = f"{result.kind}@{result.api_version}"
            case = _element(suite, "testcase", name=name, classname=kind, time=0)
            if tag := _JUNIT_TAGS.get(result.status):
                _element(case, tag, message=result.message)
    ElementTree.indent(root)
    yield ElementTree.tostring(root, encoding="us-ascii", xml_declaration=False).decode()


def _counts(results: Sequence[Result]) -> dict[str, int]:
    totals = _totals(results)
    return {
        "tests": sum(totals.values()),
        "failures": totals["invalid"],
        "disabled": totals["skipped"],
        "errors": totals["errors"],
    }


def _element(parent: ElementTree.Element | None, tag: str, **values: object) -> ElementTree.Element:
    # XML has no way to write these two, or most control characters.
    not_xml = {0xFFFE: "\\ufffe", 0xFFFF: "\\uffff"}
    attributes = {name: printable(str(value)).translate(not_xml) for name, value in values.items()}
    element = ElementTree.Element(tag, attributes)
    if parent is not None:
        parent.append(element)
    return element


_FORMATS: dict[str, Callable[[Report], Iterator[str]]] = {
    "text": _text,
    "json": _json,
    "junit": _junit,
    "tap": _tap,
    "pretty": _pretty,
}
