"""Published reports give the same problems as a direct connection."""

import json
from datetime import datetime

import pytest

from tests.support import objects, staging
from tests.support.command import fleettui, report
from tests.support.control_plane import write_kubeconfig
from tests.support.exporter import PATIENCE, Exporter
from tests.support.installing import install, install_crds
from tests.support.objects import condition, crashing, running
from tests.support.reports import published, state
from tests.support.staging import workload
from tests.support.waiting import wait_for

NO_CPU = "0/3 nodes are available: 3 Insufficient cpu."
CULPRITS = {
    ("Deployment", "api"): ["eu"],
    ("Deployment", "cart"): ["eu", "us"],
    ("Deployment", "puller"): ["eu"],
    ("Deployment", "greedy"): ["us"],
    ("Node", "worker"): ["us"],
}


def behind_a_service_and_an_autoscaler():
    group = workload("api", crashing(2), crashing(2))
    service, endpoint_slice = staging.service("api", *group[2:])
    service["spec"]["ports"] = [{"port": 80}]
    endpoint_slice["addressType"] = "IPv4"
    for number, endpoint in enumerate(endpoint_slice["endpoints"], 1):
        endpoint["addresses"] = [f"10.1.0.{number}"]
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "api"}
    failing = condition("ScalingActive", "False", reason="FailedGetResourceMetric", message="none")
    autoscaler = staging.resource(
        "autoscaling/v2",
        "HorizontalPodAutoscaler",
        "api",
        spec={"scaleTargetRef": target, "maxReplicas": 4},
        status={"desiredReplicas": 2, "conditions": [failing]},
    )
    return [*group, service, endpoint_slice, autoscaler]


def on_a_dead_node():
    return [
        objects.node("worker", "Unknown"),
        *(objects.node(f"spare-{number}") for number in range(2)),
        *workload("stranded", running(ready=False), nodeName="worker"),
    ]


@pytest.fixture(scope="module")
def servers(planes):
    """Two real clusters with no controllers, so that nothing changes between two readings."""
    eu, us = planes.start("eu", "us")
    install_crds(eu, fleettui("manifests", "crds").stdout)
    for server in (eu, us):
        install(server, workload("cart", running(), crashing(137, "OOMKilled")))
        install(server, workload("web", running()))
    install(eu, behind_a_service_and_an_autoscaler())
    install(eu, workload("puller", objects.pull_failure("registry.test/app:9")))
    install(us, [*workload("greedy", staging.unschedulable(NO_CPU)), *on_a_dead_node()])
    yield eu, us
    eu.stop()
    us.stop()


def problems(*arguments):
    done = fleettui("problems", "-o", "json", *arguments)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def undated(answer):
    return [problem | {"since": None} for problem in answer["problems"]]


def dates(answer):
    return [datetime.fromisoformat(problem["since"]).timestamp() for problem in answer["problems"]]


def test_reports_give_the_problems_of_a_direct_connection(servers, tmp_path):
    eu = servers[0]
    kubeconfig = write_kubeconfig(tmp_path / "config", *servers)
    directly = ["--kubeconfig", kubeconfig, "--all-contexts", "--management=eu"]
    readings = {}

    def agree():
        """A verdict may change as a young object's grace ends, and its report follows."""
        readings["direct"] = problems(*directly)
        readings["reported"] = problems("--kubeconfig", eu.kubeconfig, "--from-reports")
        return undated(readings["direct"]) == undated(readings["reported"])

    with Exporter(*directly, "--publish-reports") as exporter:
        exporter.until(lambda: [*map(state, published(eu).values())] == ["Live"] * 2)
        unwell = {
            each["resource"]["kind"]
            for each in report(*directly)["eu"]["status"]["resourceStatuses"]
            if each["resource"]["name"] == "api" and not each["healthy"]
        }
        assert unwell == {"Deployment", "Service", "HorizontalPodAutoscaler"}
        wait_for(agree, PATIENCE / 2, lambda: json.dumps(readings, indent=1))
        of_pods = problems("--kubeconfig", eu.kubeconfig, "--from-reports", "--kind", "pods")

    # No culprit is a pod, and yet pods that fail must not read as no problems.
    assert len(of_pods["problems"]) >= 4
    assert "problems" in {gap["check"] for gap in of_pods["notChecked"]}

    direct, reported = readings["direct"], readings["reported"]
    assert dates(reported) == pytest.approx(dates(direct), abs=2, rel=0)
    assert reported["clusters"] == direct["clusters"]
    assert "problems" not in {gap["check"] for gap in reported["notChecked"]}
    # The Service and the autoscaler have no row of their own, and `cart` has one for both clusters.
    assert sorted(
        ((each["culprit"]["kind"], each["culprit"]["name"]), sorted(each["clusters"]))
        for each in reported["problems"]
    ) == sorted(CULPRITS.items())
