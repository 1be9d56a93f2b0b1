"""A config file with every section means today what it meant to the released program."""

import json

import pytest

from fleettui.demo.server import SimulatedFleet
from tests.released.program import FILES, output_of
from tests.support import objects, staging
from tests.support.command import COMMAND, entry
from tests.support.terminal import Terminal


@pytest.fixture(params=["today", "released"])
def command(request):
    return COMMAND if request.param == "today" else request.getfixturevalue("released")


@pytest.fixture
def options(tmp_path):
    with SimulatedFleet() as fleet:
        for name in ("prod", "staging", "dev"):
            staging.stock(fleet.add_cluster(name), staging.workload("web", objects.running()))
        for pool in ("spot", "steady"):
            for number in range(10):
                labels = {"karpenter.sh/nodepool": pool}
                fleet.clusters["prod"].put(objects.node(f"{pool}-{number}", labels=labels))
        kubeconfig = staging.save_kubeconfig(fleet, tmp_path)[:2]
        yield [*kubeconfig, "--config", FILES / "config.yaml"]


def test_its_contexts_rules_and_labels_apply(command, options):
    items = json.loads(output_of(command, "report", "-o", "json", *options))["items"]
    verdicts = {i["spec"]["clusterName"]: entry(i, "Deployment", "web")["status"] for i in items}
    assert verdicts == {"prod": "Degraded", "staging": "Healthy"}


def test_its_node_budgets_apply(command, options):
    groups = json.loads(output_of(command, "nodes", "-o", "json", *options))["groups"]
    assert {group["name"]: group["requiredHealthy"] for group in groups} == {"spot": 8, "steady": 6}


def test_its_keys_apply(command, options):
    with Terminal(*options, size=(160, 45), command=command) as screen:
        screen.settles_on("shop/web", "L logs", "8 Clusters")
        assert "staging" not in screen.prose
        screen.press("8")
        screen.sees_row("staging", "Live")
