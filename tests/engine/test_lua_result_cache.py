"""A script that picks keys from lists runs once for objects that look the same to it."""

import copy
import random

import pytest

from fleettui.engine.library import RuleLibrary
from fleettui.engine.lua.sandbox import Sandbox
from fleettui.engine.scripts import KindPattern, ScriptRule
from fleettui.model import kinds
from tests.support import objects
from tests.support.binaries import ROOT

PICKS = 'local parts = field("parts", "state")\n'
MODULES = {"naming": "return obj.name"}


class CountingSandbox(Sandbox):
    runs = 0

    def run(self, *arguments):
        self.runs += 1
        return super().run(*arguments)


def rule_of(source, find_module=MODULES.get, sandbox=None):
    sandbox = sandbox or Sandbox()
    script = sandbox.compile(source, find_module)
    return ScriptRule(KindPattern("Pod"), script, sandbox, file="", line=0, origin="file")


def saying(expression):
    return f'{PICKS} return {{status = "Healthy", message = tostring({expression})}}'


def machine(name, *states):
    return {"name": name, "parts": [{"state": state, "serial": name} for state in states]}


def test_items_have_only_the_keys_asked_for():
    rule = rule_of("local whole = obj " + saying('require("json").encode(parts)'))
    found = rule.run({"parts": [{"state": "on", "serial": 1}, "odd", {"state": False}]}, 0)
    assert found.verdict.message == '[{"state":"on"},"odd",{"state":false}]'


def test_objects_that_look_the_same_cost_one_run():
    sandbox = CountingSandbox()
    rule = rule_of(saying("parts[1].state"), sandbox=sandbox)
    states = ["on", "off", "on", "on", "off"]
    said = [rule.run(machine(str(n), each), 0).verdict.message for n, each in enumerate(states)]
    assert (said, sandbox.runs, rule.runs.count) == (states, 2, 5)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ('require("naming")', ["a", "b"]),
        ('select(2, pcall(function() return require("naming") end))', ["a", "b"]),
        ("now", ["100", "200"]),
        ("os.time()", ["100", "200"]),
        ('require("os").date("%S")', ["40", "20"]),
        ("_G['n' .. 'ow']", ["100", "200"]),
    ],
)
def test_an_answer_that_rests_on_more_is_not_reused(expression, expected):
    rule = rule_of(saying(expression))
    outcomes = [rule.run(machine(name, "on"), now) for name, now in (("a", 100), ("b", 200))]
    assert [outcome.verdict.message for outcome in outcomes] == expected
    assert not rule.runs.limit_hits


def test_a_recheck_that_has_passed_is_not_asked_for_again():
    rule = rule_of("recheckAt(150) " + saying("1"))
    assert [rule.run(machine("a", "on"), now).recheck_at for now in (100, 200)] == [150, None]


def test_a_failure_is_reported_for_each_object():
    rule = rule_of(saying("parts[2].state"))
    verdicts = [rule.run(machine(name, "on"), 0).verdict for name in "ab"]
    assert all(verdict.failed for verdict in verdicts)
    assert rule.runs.errors == 2


def leaves(value):
    for key, child in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(child, dict | list):
            yield from leaves(child)


def test_random_pods_get_the_verdicts_of_a_full_run():
    def module(name):
        return (ROOT / f"rules/lib/{name}.lua").read_text(encoding="utf-8")

    builtin = RuleLibrary((), builtin=True).rules.base_check(kinds.POD)
    in_full = rule_of(f"local whole = obj {builtin.text}", module)
    odd = [None, True, False, 0, 1, 2, "True", "False", "Ready", "Running", "Pending", [], {}]
    rng, statuses = random.Random(5), set()
    for _ in range(1500):
        pod = objects.pod("web", "shop", rng.choice([objects.running, objects.crashing])())
        pod["metadata"]["generation"], pod["status"]["observedGeneration"] = 2, 2
        for parent, key in rng.sample(list(leaves(pod["status"])), rng.randint(0, 2)):
            parent[key] = copy.copy(rng.choice(odd))
        ours, full = (rule.run(pod, 2e9).verdict for rule in (builtin, in_full))
        assert ours.status == full.status, pod
        assert full.failed or ours.message == full.message, pod
        statuses.add(ours.status)
    assert len(statuses) >= 3
