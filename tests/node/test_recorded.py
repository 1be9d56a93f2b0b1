"""Replays what a real kubelet wrote in `make test-node`."""

import json
import re

import pytest

from tests.node.faults import ALONE, FAULTS
from tests.node.look_alikes import LOOK_ALIKES
from tests.node.recording import RECORDED, path_of
from tests.support.control_plane import TOKENS

SCENARIOS = [*FAULTS, *LOOK_ALIKES, *ALONE]


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda each: each.name)
def test_a_recorded_scenario(scenario):
    answers = {}
    for moment in scenario.moments:
        path = path_of(scenario, moment)
        answers[moment] = scenario.ask("-f", path, "--now", json.loads(path.read_text())["savedAt"])
    scenario.check(answers)


def test_each_dump_has_a_scenario_and_nothing_of_the_machine_that_recorded_it():
    paths = {path_of(each, moment) for each in SCENARIOS for moment in each.moments}
    assert set(RECORDED.iterdir()) == paths
    private = re.compile("|".join(["/tmp/", "/home/", "pytest", "-----BEGIN", *TOKENS.values()]))
    assert [path.name for path in paths if private.search(path.read_text())] == []
