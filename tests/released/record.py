"""`python -m tests.released.record [mutes] [report]` has the released program write its files."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from fleettui.demo.server import SimulatedFleet
from tests.released import scene
from tests.released.program import FILES, output_of, unpack
from tests.support.control_plane import ControlPlanes
from tests.support.exporter import Exporter
from tests.support.installing import install, install_crds
from tests.support.reports import published, state
from tests.support.terminal import Terminal

A_CENTURY = "36500d"


def mute(screen, names):
    for reason, name in names.items():
        screen.press("/", f'"{name}"', "enter")
        screen.sees(f'/"{name}"', "1 of 1 ")
        screen.press("m", f"{A_CENTURY} {reason}", "enter")
        screen.loses("1 of 1 ")
        screen.press("escape")
        screen.loses(f'/"{name}"')


def mutes(released, folder):
    with SimulatedFleet() as fleet:
        options = scene.stage(fleet, folder)
        with Terminal(*options, size=(200, 60), command=released) as screen:
            screen.settles_on(*scene.MUTED.values())
            mute(screen, scene.MUTED)
            fleet.clusters["remote"].outage("down")
            screen.sees("STALE")
            mute(screen, scene.MUTED_WHEN_STALE)
            screen.sees("1 of 1 ", scene.UNMUTED)
    shutil.copyfile(folder / "fleettui/mutes.json", FILES / "mutes.json")


def report(released, folder):
    for name in ("crds", "rbac"):
        (FILES / f"{name}.yaml").write_text(output_of(released, "manifests", name))
    planes = ControlPlanes(folder)
    try:
        [server] = planes.start("prod")
        install_crds(server, (FILES / "crds.yaml").read_text())
        install(server, scene.reported())
        options = ["--kubeconfig", server.kubeconfig, "--publish-reports"]
        with Exporter(*options, command=released) as exporter:
            exporter.until(lambda: [*map(state, published(server).values())] == ["Live"])
        text = server.kubectl("get", "resourcehealthreport", "kubeconfig--prod", "-o", "yaml")
        (FILES / "report.yaml").write_text(text)
    finally:
        planes.close()


if __name__ == "__main__":
    recorders = {"mutes": mutes, "report": report}
    for chosen in sys.argv[1:] or recorders:
        with tempfile.TemporaryDirectory() as source, tempfile.TemporaryDirectory() as scratch:
            os.environ |= {"XDG_CONFIG_HOME": scratch, "XDG_STATE_HOME": scratch}
            recorders[chosen](unpack(source), Path(scratch))
