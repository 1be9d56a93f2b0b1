"""What a scenario is made of, and what fleettui must say of it."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass

from tests.support.command import fleettui


@dataclass
class Moment:
    """A state of the scenario's pods in which fleettui is asked, and a dump is recorded."""

    name: str
    reached: Callable


@dataclass
class Change:
    """Something that is done to the cluster, once the scenario's pods are in a state."""

    reached: Callable
    make: Callable


@dataclass
class Scenario:
    """Objects in a namespace of their own. The first is the workload, and names the scenario."""

    objects: list
    steps: list
    reason: str = ""  # empty for a healthy look-alike
    says: str = ""  # a pattern for the summary
    culprit: tuple = ()  # its kind and name, where that is not the workload
    logged: str = ""  # the line that a live cluster's log adds
    options: tuple = ()

    @property
    def name(self):
        return self.objects[0]["metadata"]["name"]

    @property
    def moments(self):
        return [step.name for step in self.steps if isinstance(step, Moment)]

    @property
    def blamed(self):
        return self.culprit or (self.objects[0]["kind"], self.name)

    def ask(self, *source):
        done = fleettui("problems", "-o", "json", *self.options, *source)
        assert done.returncode in (0, 1), done.stderr
        return json.loads(done.stdout)["problems"]

    def check(self, answers):
        """`answers` holds the problems that were reported at each moment."""
        assert list(answers) == self.moments
        expected = [(self.reason, *self.blamed)] if self.reason else []
        for moment, problems in answers.items():
            seen = [(p["reason"], p["culprit"]["kind"], p["culprit"]["name"]) for p in problems]
            summaries = [problem["summary"] for problem in problems]
            assert seen == expected, f"{moment}: {seen} {summaries}"
            assert all(re.search(self.says, each) for each in summaries), f"{moment}: {summaries}"
        ids = {problem["id"] for problems in answers.values() for problem in problems}
        assert len(ids) == len(expected), ids
