"""Plays a scenario on the real cluster, and notes what fleettui says meanwhile."""

import functools
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from tests.node import recording
from tests.node.scenario import Change
from tests.node.states import Seen
from tests.support.waiting import wait_for

_PATIENCE_SECONDS = 420
_POLL_SECONDS = 1
_LAG_SECONDS = 2  # a shared scrape is up to a second old, and a change takes a moment to reach it


@dataclass
class Outcome:
    answers: dict = field(default_factory=dict)  # of `fleettui problems`, by moment
    reached: dict = field(default_factory=dict)  # when each moment came
    # The ids and reasons that `fleettui serve` had, each time they changed, and the moment before.
    timeline: list = field(default_factory=list)

    def note(self, rows):
        due = [name for name, at in self.reached.items() if time.monotonic() - at >= _LAG_SECONDS]
        entry = due[-1] if due else "", rows
        if self.timeline[-1:] != [entry]:
            self.timeline.append(entry)


def play(scenario, cluster, exporter, folder):
    """Saves a dump in the folder at each moment."""
    api, outcome, asked = cluster.api, Outcome(), {}
    source = "--kubeconfig", api.kubeconfig, "-n", api.namespace(scenario.name)
    for obj in reversed(scenario.objects):
        api.apply(obj)
    try:
        # A moment can be over before fleettui has answered, so the next is awaited meanwhile.
        with ThreadPoolExecutor() as askers:
            for step in scenario.steps:
                seen = _await(step, scenario, cluster, exporter, outcome)
                if isinstance(step, Change):
                    step.make(cluster, scenario.objects[0])
                else:
                    asked[step.name] = askers.submit(scenario.ask, *source)
                    outcome.reached[step.name] = time.monotonic()
                    text = recording.dump(cluster, scenario.name, seen)
                    recording.path_of(scenario, step.name, folder).write_text(text)
        outcome.answers = {moment: answer.result() for moment, answer in asked.items()}
        wait_for(lambda: time.monotonic() >= max(outcome.reached.values()) + _LAG_SECONDS)
        outcome.note(_rows(scenario, exporter))
    finally:
        api.request("DELETE", api.path_of(scenario.objects[0]), {"propagationPolicy": "Background"})
    return outcome


def _await(step, scenario, cluster, exporter, outcome):
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        seen = Seen(*(cluster.api.list("v1", kind, scenario.name) for kind in ("Pod", "Event")))
        outcome.note(_rows(scenario, exporter))
        if step.reached(seen):
            return seen
        assert time.monotonic() < deadline, recording.dump(cluster, scenario.name, seen)
        time.sleep(_POLL_SECONDS)


@functools.lru_cache(maxsize=1)
def _problems(exporter, _second):
    """One scrape a second serves all scenarios."""
    return [each.labels for each in exporter.samples() if each.name == "fleettui_problem"]


def _rows(scenario, exporter):
    problems = _problems(exporter, int(time.monotonic()))
    return sorted(
        (problem["id"], problem["reason"])
        for problem in problems
        if problem["namespace"] == scenario.name
        or (problem["kind"], problem["name"]) == scenario.blamed
    )
