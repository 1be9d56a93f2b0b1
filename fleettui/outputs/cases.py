"""The results of rule tests, as text."""

from collections.abc import Iterator, Sequence

from fleettui.engine.cases import Result
from fleettui.model.text import printable


def format_results(results: Sequence[Result]) -> str:
    failures = [result for result in results if not result.passed]
    lines = [printable(line) for result in failures for line in _failure(result)]
    lines.append(f"{len(results) - len(failures)} passed, {len(failures)} failed")
    return "\n".join(lines) + "\n"


def _failure(result: Result) -> Iterator[str]:
    case = result.case
    yield f"FAIL {case.file}:{case.line}: {case.fixture}"
    if result.error:
        yield f"    {result.error}"
    else:
        for key, expected in case.expected.items():
            yield from _difference(key, _shown(key, expected), _shown(key, result.found[key]))
    yield ""


def _shown(key: str, value: object) -> str:
    if key == "message":
        return repr(value)  # quoted, because it must match to the last space
    if isinstance(value, bool | float):
        return str(value).lower().removesuffix(".0")
    return str(value or "(none)")


def _difference(name: str, expected: str, found: str) -> Iterator[str]:
    if expected == found:
        yield f"    {name}: {found}"
    else:
        yield f"  - {name}: {expected}  (expected)"
        yield f"  + {name}: {found}  (got)"
