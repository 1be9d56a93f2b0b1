"""Mutes of version 1, which name a problem in the released program's words."""

import contextlib
import json
import shutil

import pytest

from fleettui.demo.server import SimulatedFleet
from tests.released import scene
from tests.released.program import FILES
from tests.support import objects, staging
from tests.support.terminal import Terminal

MUTED = scene.MUTED | scene.MUTED_WHEN_STALE


@pytest.fixture
def fleet():
    with SimulatedFleet() as simulated:
        yield simulated


@pytest.fixture
def options(fleet, tmp_path, home):
    (home / "state/fleettui").mkdir(parents=True)
    shutil.copy(FILES / "mutes.json", home / "state/fleettui")
    return scene.stage(fleet, tmp_path)


@contextlib.contextmanager
def watching(fleet, options, first_sight=scene.UNMUTED):
    """The TUI, once it has read everything and then lost the cluster `remote`."""
    fleet.clusters["remote"].outage(None)
    with Terminal(*options, size=(220, 70)) as screen:
        screen.settles_on(first_sight)
        fleet.clusters["remote"].outage("down")
        screen.sees("STALE")
        yield screen


def shown(screen):
    text = screen.prose
    return {shape for shape, name in MUTED.items() if name in text}


def shows_only_the_unmuted_problem(screen):
    screen.until(lambda: not shown(screen) and " 1 of 1 " in screen.prose)
    assert screen.row(scene.UNMUTED, "prod")


def test_every_mute_hides_its_problem_and_no_other(fleet, options):
    written = json.loads((FILES / "mutes.json").read_text())
    assert (written["version"], {each["reason"] for each in written["mutes"]}) == (1, set(MUTED))
    with watching(fleet, options) as screen:
        shows_only_the_unmuted_problem(screen)
        screen.press("M")
        screen.until(lambda: shown(screen) == set(MUTED))
        screen.sees(*(f"({reason})" for reason in MUTED))


def test_the_old_mutes_outlast_a_new_one(fleet, options):
    with watching(fleet, options) as screen:
        shows_only_the_unmuted_problem(screen)
        screen.press("m", "2h known", "enter")
        screen.sees("No new problems")
    staging.stock(fleet.clusters["prod"], staging.workload("fresh", objects.crashing()))
    with watching(fleet, options, "shop/fresh") as screen:
        screen.until(lambda: not shown(screen) and " 1 of 1 " in screen.prose)
        assert screen.row("shop/fresh", "prod")


def test_a_mute_of_a_known_cause_does_not_hide_another_cause(fleet, options):
    with watching(fleet, options) as screen:
        shows_only_the_unmuted_problem(screen)
        failure = objects.pull_failure("registry.test/app:7")
        staging.stock(fleet.clusters["prod"], staging.workload("crasher", failure))
        screen.sees_row("shop/crasher", "prod", "app:7")
        screen.sees(" of 2 ")
        assert not screen.row("shop/crasher", "staging")


def test_a_mute_in_unknown_words_hides_any_problem_of_its_object(fleet, options):
    with watching(fleet, options) as screen:
        screen.press("M")
        screen.sees("flux capacitor")
        fleet.clusters["prod"].put(scene.widget("the gasket leaks"))
        screen.sees_row("shop/gadget", "the gasket leaks")
        screen.press("M")
        shows_only_the_unmuted_problem(screen)


def test_a_mute_in_unknown_words_does_not_reach_another_cluster(fleet, options):
    with watching(fleet, options) as screen:
        shows_only_the_unmuted_problem(screen)
        fleet.clusters["staging"].put(scene.widget())
        screen.sees("shop/gadget")
        assert shown(screen) == {"custom resource"}
