"""With no time to spare, the screen diagnoses one cluster a turn, and still tells no lie."""

import random

import msgspec
import pytest

from fleettui.analysis.problems import find_problems
from fleettui.engine.library import RuleLibrary
from fleettui.model import kinds
from fleettui.model.objects import GroupVersionKind, name_of
from fleettui.monitor.evaluator import Evaluator
from fleettui.monitor.settling import settle, settle_for_a_screen
from fleettui.sources.settings import Scope
from fleettui.store.fleet import Fleet
from tests.support import objects

NAMES = [f"c{number}" for number in range(6)]
NOW = 2e9
OF_PROFILE = {"projectsveltos.io/owner-kind": "ClusterProfile", "projectsveltos.io/owner-name": "p"}


class World:
    def __init__(self):
        self.fleet, self.now = Fleet(), NOW
        self._judge = Evaluator(RuleLibrary((), builtin=True), Scope())
        for name in NAMES:
            self.fleet.add_cluster(name, NOW)
            self.put(name, "web", objects.running())
        settle(self.fleet, NOW)

    def put(self, cluster, name, status, annotations=None):
        pod = objects.pod(name, status=status)
        pod["metadata"]["annotations"] = annotations
        text = msgspec.json.encode(pod)
        self._judge.stock(
            self.fleet.clusters[cluster], GroupVersionKind.of(pod), name_of(pod), pod, text
        )

    def churn(self):
        for name in NAMES:
            self.put(name, "steady", objects.running())

    def remove(self, cluster, name):
        found = self.fleet.clusters[cluster]
        found.remove(found.relations.find(kinds.POD, "default", name), self.now)

    def turn(self, managed_only=False):
        self.now += 0.01
        settle_for_a_screen(self.fleet, self.now, -1, managed_only=managed_only)
        problems = find_problems(self.fleet, self.now, managed_only=managed_only)
        return {p.what: p.clusters for p in problems}


@pytest.fixture
def outage():
    world = World()
    for name in NAMES:
        world.put(name, "web", objects.crashing())
    for _ in range(2 * len(NAMES)):
        world.churn()
        world.turn()
    world.churn()
    return world


def test_the_first_failure_is_never_postponed():
    world = World()
    world.churn()
    world.put(NAMES[-1], "web", objects.crashing())
    assert world.turn() == {"pod default/web": (NAMES[-1],)}


def test_every_cluster_gets_its_turn_under_constant_change(outage):
    assert outage.turn() == {"pod default/web": tuple(NAMES)}
    assert sum(cluster.lagging for cluster in outage.fleet.clusters.values()) == len(NAMES) - 1


@pytest.mark.parametrize("name", NAMES)
def test_a_new_failure_goes_before_mere_changes(outage, name):
    outage.put(name, "api", objects.crashing())
    assert outage.turn()["pod default/api"] == (name,)


def test_deleted_objects_and_lost_clusters_show_at_once(outage):
    for cluster in outage.fleet.clusters.values():
        outage.remove(cluster.name, "web")
        cluster.coverage.outage = "no answer"
        cluster.coverage_changed(outage.now)
    assert set(outage.turn()) == {f"cluster {name}" for name in NAMES}


@pytest.mark.parametrize("managed_only", [False, True])
def test_no_cluster_with_a_problem_ever_shows_none(managed_only):
    rng, world, failing, postponed = random.Random(1), World(), set(), 0
    for _ in range(200):
        world.churn()
        for _ in range(rng.randrange(4)):
            pod = cluster, name = rng.choice(NAMES), rng.choice(["ours", "also-ours", "theirs"])
            marks = OF_PROFILE if "ours" in name else None
            if pod not in failing:
                world.put(cluster, name, objects.crashing(), marks)
            elif rng.random() < 0.5:
                world.put(cluster, name, objects.running(), marks)
            else:
                world.remove(cluster, name)
            failing ^= {pod}
        shown = {cluster for where in world.turn(managed_only).values() for cluster in where}
        assert shown >= {cluster for cluster, name in failing if "ours" in name or not managed_only}
        postponed += any(cluster.lagging for cluster in world.fleet.clusters.values())
    assert postponed > 100
