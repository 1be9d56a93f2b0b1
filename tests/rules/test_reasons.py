"""A rule may return `reason` beside its status and message."""

import json

import pytest
import yaml

from fleettui.cli.rule_tests import run_tests
from fleettui.engine.library import RuleLibrary
from fleettui.model.objects import GroupKind
from tests.rules.rule_files import thing, validation, write
from tests.support.command import fleettui

SCRIPT = "example.io/Widget/health.lua"
LAGS = "return {status = 'Degraded', message = 'behind', reason = obj.reason}"


def verdict_of(folder, obj):
    library = RuleLibrary([folder], builtin=False)
    library.require_no_errors()
    return library.rules.checks_for(GroupKind("example.io", "Widget"), {}).judge(obj, 0).verdict


@pytest.fixture(params=["health script", "validation"])
def rules(request, tmp_path):
    if request.param == "validation":
        write(tmp_path / "v.yaml", validation("v", script=LAGS))
    else:
        write(tmp_path / SCRIPT, LAGS)
    return tmp_path


@pytest.mark.parametrize("code", ["ReplicationLag", "X", "Http503", "A" * 64])
def test_a_code_is_carried(rules, code):
    assert verdict_of(rules, thing(reason=code)).reason == code


@pytest.mark.parametrize(
    "value",
    [None, "", "It lags", "lag", "5xx", "Lag_1", "Lag\n", "Verzögert", "A" * 65, 7, True, {"a": 1}],
)
def test_anything_else_is_ignored(rules, value):
    verdict = verdict_of(rules, thing(reason=value))
    assert (verdict.status, verdict.message, verdict.reason) == ("Degraded", "behind", "")


def test_the_key_matches_in_any_case(tmp_path):
    write(tmp_path / SCRIPT, "return {Status = 'Degraded', Reason = 'Lag'}")
    assert verdict_of(tmp_path, thing()).reason == "Lag"


@pytest.mark.parametrize(
    ("fields", "cel", "expected"),
    [
        ("healthy = false", None, ("Degraded", "Lag")),
        ("healthy = false", "false", ("Degraded", "Lag")),
        ("healthy = true", None, ("Healthy", "")),
        ("status = 'Progressing'", "true", ("Progressing", "Lag")),
        ("status = 'Progressing'", "false", ("Degraded", "")),
    ],
)
def test_a_validations_reason_goes_with_its_message(tmp_path, fields, cel, expected):
    script = f"function evaluate() return {{{fields}, reason = 'Lag'}} end"
    write(tmp_path / "v.yaml", validation("v", cel, script=script))
    verdict = verdict_of(tmp_path, thing())
    assert (verdict.status, verdict.reason) == expected


def test_a_case_may_assert_it(tmp_path, capsys):
    folder = write(tmp_path / SCRIPT, LAGS).parent
    write(folder / "testdata/lag.yaml", thing(reason="Lag"))
    write(folder / "testdata/none.yaml", thing())
    cases = [
        ("lag", {"reason": "Lag"}, True),
        ("lag", {}, True),
        ("lag", {"reason": "Other"}, False),
        ("lag", {"reason": ""}, False),
        ("none", {"reason": ""}, True),
        ("none", {"reason": "Lag"}, False),
        ("none", {"reason": "free text"}, True),
    ]
    health = {"status": "Degraded", "message": "behind"}
    tests = [
        {"inputPath": f"testdata/{name}.yaml", "healthStatus": health | more}
        for name, more, _ in cases
    ]
    write(folder / "health_test.yaml", {"tests": tests})
    run = run_tests([folder], (), builtin=False, now=0)
    assert [result.passed for result in run.results] == [passes for *_, passes in cases]
    assert capsys.readouterr().err.count("reason: not a CamelCase code, ignored") == 1


@pytest.mark.parametrize(("output", "parse"), [("json", json.loads), ("yaml", yaml.safe_load)])
def test_eval_shows_it_where_there_is_one(tmp_path, output, parse):
    write(tmp_path / SCRIPT, LAGS)
    objects = yaml.safe_dump_all([thing(reason="Lag"), thing()])
    done = fleettui("rules", "eval", "--rules", tmp_path, "-o", output, input=objects)
    lagging, plain = parse(done.stdout)
    assert lagging["reason"] == "Lag"
    assert "reason" not in plain
