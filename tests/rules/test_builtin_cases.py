"""Every built-in rule passes the cases beside it."""

import time

import pytest

from fleettui.engine.cases import run_case
from fleettui.engine.library import RuleLibrary
from fleettui.engine.loading.cases import read_cases
from fleettui.engine.loading.compiler import builtin_tree
from fleettui.outputs.cases import format_results

FOLDERS = sorted(folder for folder in builtin_tree().glob("*/*") if folder.is_dir())


@pytest.fixture(scope="module")
def library():
    return RuleLibrary()


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda f: f"{f.parent.name}/{f.name}")
def test_a_rule_has_cases_and_passes_them(folder, library):
    [rule] = [rule for rule in library.rules.rules if rule.file == str(folder / "health.lua")]
    runs_before = rule.runs.count
    files = sorted(folder.glob("*_test.yaml"))
    cases = [case for file in files for case in read_cases(file, pytest.fail)]
    results = [run_case(case, library, time.time()) for case in cases]
    assert rule.runs.count > runs_before, "no case reaches this rule"
    assert all(result.passed for result in results), format_results(results)
