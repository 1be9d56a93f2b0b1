"""The demo's node incidents, through the real client."""

import json
import time

from fleettui.demo.fleet import MANAGEMENT, populate
from fleettui.demo.server import SimulatedFleet
from tests.support.command import fleettui


def test_the_demo_counts_down_escalates_blocks_and_heals(tmp_path):
    def groups_at(second):
        with SimulatedFleet() as fleet:
            now = int(time.time())
            populate(fleet, now - second).advance(now)
            kubeconfig = tmp_path / "kubeconfig"
            kubeconfig.write_text(json.dumps(fleet.kubeconfig()))
            kinds = "--kind=node,nhc,mhc,machine,cluster"
            options = ("--kubeconfig", kubeconfig, "--management", MANAGEMENT, kinds)
            done = fleettui("nodes", "-o", "json", *options)
        assert done.returncode == 0, done.stderr
        return {(g["cluster"], g["name"]): g for g in json.loads(done.stdout)["groups"]}

    def unhealthy(groups):
        return {key: g["reason"] for key, g in groups.items() if g["status"] != "Healthy"}

    def dead_node(groups):
        return next(n for n in groups["prod-eu", "workers"]["nodes"] if n["name"] == "worker-3")

    opening, worst = groups_at(0), groups_at(120)
    assert unhealthy(opening) == {("prod-eu", "workers"): "can lose 2 more"}
    assert dead_node(opening)["reason"].startswith("unhealthy in ")
    assert opening["prod-ap", "prod-ap-general"]["healthy"] == 6
    assert unhealthy(worst) == {
        ("prod-eu", "workers"): "remediation allowed; can lose 2 more",
        ("prod-us", "pci"): "blocked: 1 of 3 healthy, needs 2",
    }
    assert dead_node(worst)["remediation"].startswith("step 2/2 FenceAgentsRemediation, ")
    assert unhealthy(groups_at(170)) == {}
