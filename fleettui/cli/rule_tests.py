"""Pairs test files with the rules that they test."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from fleettui.cli.output import warn
from fleettui.cli.validation_aliases import VALIDATION_ALIASES
from fleettui.engine.cases import Result, is_builtin, rules_under_test, run_case
from fleettui.engine.library import RuleLibrary
from fleettui.engine.loading.cases import Case, find_test_files, read_cases
from fleettui.engine.loading.compiler import builtin_tree
from fleettui.model.errors import InputError


@dataclass(slots=True)
class Run:
    """The outcome of all the cases."""

    results: list[Result] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # files that do not load; the rest still ran


def run_tests(
    paths: Sequence[Path], more_rules: Sequence[Path], *, builtin: bool, now: float
) -> Run:
    """Runs the cases under the paths. With none, those of the user's or the built-in rules."""
    run = Run()
    wanted = paths or more_rules or [builtin_tree()]
    for path in wanted:
        files = find_test_files(path)
        cases = [case for file in files for case in _cases(file, run.errors)]
        if not cases:
            if paths and not run.errors:
                run.errors.append(_no_cases(path))
            continue
        if is_builtin(path):
            library = RuleLibrary()
        else:
            sources = [*rules_under_test(path, cases), *more_rules]
            library = RuleLibrary(
                sources, builtin=builtin, may_be_empty=True, validation_aliases=VALIDATION_ALIASES
            )
        run.errors += [error for error in library.errors if error not in run.errors]
        run.results += [run_case(case, library, now) for case in cases]
    if not run.results:
        raise InputError(*run.errors or map(_no_cases, wanted))
    return run


def _no_cases(path: Path) -> str:
    return f"{path}: no test cases found: expected a health_test.yaml or NAME_test.yaml"


def _cases(file: Path, errors: list[str]) -> list[Case]:
    try:
        return list(read_cases(file, warn))
    except InputError as error:
        errors.append(str(error))
        return []
