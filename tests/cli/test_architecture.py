"""What the layers promise, beyond the imports that import-linter checks."""

import ast
import asyncio
import re
from pathlib import Path

import pytest

from fleettui.outputs.metrics.series import Detail, fleet_series
from fleettui.ui.controller import Controller
from fleettui.ui.mutes import Mutes
from fleettui.ui.preferences import Preferences
from fleettui.ui.session import Session
from fleettui.ui.views import build_keymap
from tests.diagnosis.test_causes import STAGED
from tests.support import objects
from tests.support.monitoring import ScriptedSource, catch_up, monitor_over

SOURCE = Path(__file__).parents[2] / "fleettui"
LOWER = [
    "model",
    "documents",
    "store",
    "engine",
    "kube",
    "analysis",
    "query",
    "validate",
    "sources",
]


def code_in(*layers):
    found = [
        p for layer in layers for p in (SOURCE / layer).rglob("*") if p.suffix in (".py", ".lua")
    ]
    assert found
    return found


@pytest.mark.parametrize("layer", [*LOWER, "monitor"])
def test_nothing_below_the_integrations_knows_their_names(layer):
    names = re.compile(r"sveltos|cluster[ _-]?api|\bcapi\b|cluster\.x-k8s|medik8s|cozystack", re.I)
    assert [p.name for p in code_in(layer) if names.search(p.name + p.read_text())] == []


def test_the_store_and_analysis_read_no_clock():
    clocks = re.compile(r"^(import time|from time |from datetime |import datetime)", re.MULTILINE)
    layers = ("store", "analysis", "query", "integrations")
    assert [p.name for p in code_in(*layers) if clocks.search(p.read_text())] == []


def test_every_module_and_class_says_what_it_is():
    unexplained = [
        f"{path.name} {getattr(node, 'name', '')}"
        for path in SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Module | ast.ClassDef) and not ast.get_docstring(node)
    ]
    assert unexplained == []


class Screen:
    """Stands in for the Textual app."""

    def start(self, work):
        return asyncio.create_task(work).cancel

    def copy_to_clipboard(self, text):
        pass


async def test_keys_and_scrapes_neither_write_nor_analyse(tmp_path):
    source = ScriptedSource("prod")
    monitor = monitor_over(source)
    source.put(
        "prod", *(o for group in STAGED for o in (group if isinstance(group, list) else [group]))
    )
    catch_up(monitor)
    source.put("prod", objects.pod("latest", status=objects.crashing()))
    fleet, tracker = monitor.fleet, monitor.analyzer.tracker
    before = fleet.revision, tracker.runs

    session = Session(
        monitor, Preferences(Mutes(tmp_path / "mutes.json"), build_keymap(None)), Screen()
    )
    controller, shown = Controller(session), set()
    for key in [k for view in "1234567" for k in (view, "s", "enter", "y", "Y", "escape", "e")]:
        controller.press(key)
        shown |= {text.strip() for line in controller.lines(160, 40) for text, _ in line}
    assert list(fleet_series(monitor, Detail(), monitor.clock()))

    assert "Cause:" in shown
    assert (fleet.revision, tracker.runs) == before
    assert "latest" not in [problem.culprit.name for problem in fleet.problems]
    catch_up(monitor)
    assert "latest" in [problem.culprit.name for problem in fleet.problems]
