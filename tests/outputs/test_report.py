"""`fleettui report`: its three formats, its names and its exit codes."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml

from fleettui.demo.server import SimulatedFleet
from fleettui.model.clusters import ClusterIdentity
from fleettui.outputs.documents import report_name
from fleettui.outputs.install.texts import crds
from tests.support import objects
from tests.support.command import entry, fleettui, report
from tests.support.waiting import wait_for

TIME = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ"
RULE = """
apiVersion: fleettui.io/v1alpha1
kind: GlobalHealthValidation
metadata: {name: labelled}
spec:
  resourceSelector: {group: "", version: v1, kind: Pod}
  script: 'return {healthy = obj.metadata.name ~= "odd", message = "no \\27[2J [red]"}'
"""


def test_the_three_formats_tell_the_same_story(east, tmp_path):
    namespace = east.namespace()
    for name in ("a-fine", "odd"):
        east.apply(objects.pod(name, namespace))
    (tmp_path / "rule.yaml").write_text(RULE)
    options = ["--kubeconfig", east.kubeconfig, "-n", namespace, "--rules", tmp_path / "rule.yaml"]
    texts = {}
    for output in ("json", "yaml", "table"):
        done = fleettui("report", "-o", output, *options, "--report-namespace=ops")
        assert (done.returncode, done.stderr) == (0, "")
        assert "\x1b" not in done.stdout
        texts[output] = re.sub(TIME, "TIME", done.stdout)

    document = json.loads(texts["json"])
    assert document == yaml.safe_load(texts["yaml"])
    [item] = document.pop("items")
    assert document == {"apiVersion": "v1", "kind": "List"}
    worst, fine = item["status"].pop("resourceStatuses")
    zeros = ("unknown", "progressing", "suspended", "missing")
    assert item == {
        "apiVersion": "fleettui.io/v1alpha1",
        "kind": "ResourceHealthReport",
        "metadata": {"name": "kubeconfig--east", "namespace": "ops"},
        "spec": {"clusterNamespace": "", "clusterName": "east", "clusterType": "Kubeconfig"},
        "status": {
            "connection": {"state": "Live", "message": ""},
            "lastEvaluationTime": "TIME",
            "summary": {"totalResources": 2, "healthyResources": 1, "degradedResources": 1}
            | {f"{name}Resources": 0 for name in zeros},
        },
    }
    pod = {"group": "", "version": "v1", "kind": "Pod", "namespace": namespace, "name": "odd"}
    assert {key: value for key, value in worst.items() if key != "since"} == {
        "resource": pod,
        "globalHealthValidationName": "labelled",
        "healthy": False,
        "status": "Degraded",
        "message": "no \x1b[2J [red]",
        "lastEvaluationTime": "TIME",
    }
    assert (fine["healthy"], fine["globalHealthValidationName"]) == (True, "builtin/Pod")

    rows = [line.split() for line in texts["table"].splitlines()]
    assert {"Degraded", "east", "odd", "[red]"} <= set(rows[1])
    assert {"Healthy", "a-fine"} <= set(rows[2])
    assert dict(zip(rows[-2], rows[-1], strict=True)).items() >= {
        ("STATE", "Live"),
        ("DEGRADED", "1"),
        ("HEALTHY", "1"),
    }


def test_partial_is_a_warning_and_unreachable_is_exit_3_with_the_rest_printed(tmp_path):
    with SimulatedFleet() as fleet:
        for name in ("fine", "partial", "dead", "slow"):
            fleet.add_cluster(name).put(objects.pod("web"))
        fleet.clusters["partial"].fail("deployments", 403)
        fleet.clusters["dead"].outage("down")
        fleet.clusters["slow"].outage("freeze")
        (tmp_path / "config").write_text(json.dumps(fleet.kubeconfig()))
        options = ["--kubeconfig", tmp_path / "config"]

        done = fleettui("report", "-o", "json", *options, "--context=partial")
        assert (done.returncode, "forbidden: Deployment" in done.stderr) == (0, True)
        [gap] = json.loads(done.stdout)["items"][0]["status"]["unreadable"]
        assert (gap["group"], gap["kind"]) == ("apps", "Deployment")

        items = report(*options, "--context=fine", "--context=dead", code=3)
        assert entry(items["fine"], "Pod", "web")["status"] == "Healthy"
        assert items["dead"]["status"]["connection"]["state"] == "Unreachable"
        assert "summary" not in items["dead"]["status"]

        done = fleettui("report", *options, "--context=slow", "--timeout=1s")
        assert done.returncode == 3
        assert done.stdout.splitlines()[1].split()[2:8] == ["-"] * 6


def test_a_timeout_before_a_late_rule_has_judged_everything_is_exit_3(tmp_path):
    slow = yaml.safe_load(RULE)
    slow["spec"]["script"] = "for i = 1, 4000000 do end return {healthy = false}"
    rules = [slow | {"metadata": {"name": f"slow-{number}"}} for number in range(4)]
    with SimulatedFleet() as fleet, ThreadPoolExecutor() as pool:
        management, managed = fleet.add_cluster("mgmt"), fleet.add_cluster("prod")
        for number in range(450):
            managed.put(objects.pod(f"web-{number}"))
        for each in (*yaml.safe_load_all(crds()), *rules):
            management.put(each)
        (tmp_path / "config").write_text(json.dumps(fleet.kubeconfig()))
        options = ["--kubeconfig", tmp_path / "config", "--all-contexts", "--management=mgmt"]
        management.outage("freeze")
        reading = pool.submit(fleettui, "report", *options, "--kind=pod", "--timeout=6s")
        wait_for(lambda: reading.done() or any("/pods" in str(r) for r in managed.requests))
        management.outage(None)
        done = reading.result()
    assert (done.returncode, "raise --timeout" in done.stderr) == (3, True), done.stderr


def test_saved_manifests_are_a_cluster_called_files_and_degraded_is_still_exit_0():
    done = fleettui(
        "report",
        "-o",
        "json",
        "-f",
        "-",
        input=json.dumps(objects.pod("p", status=objects.crashing())),
    )
    [item] = json.loads(done.stdout)["items"]
    assert (done.returncode, item["spec"]["clusterName"]) == (0, "files")
    assert item["status"]["summary"]["degradedResources"] == 1


@pytest.mark.parametrize(
    "arguments",
    [["-o", "xml"], ["--timeout", "soon"], ["-f", "absent.yaml"], ["--demo", "--from-reports"]],
)
def test_bad_usage_is_exit_2_with_nothing_on_stdout(arguments):
    done = fleettui("report", *arguments)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)


def test_names_are_valid_and_stay_distinct():
    assert report_name(ClusterIdentity("Sveltos", "fleet", "prod-eu")) == "sveltos--prod-eu"
    assert report_name(ClusterIdentity("Capi", "fleet", "a.b")) == "capi--a.b"
    awkward = ["arn:aws:eks:eu:1:cluster/a", "a@b", "a_b", "A-b", "a-b", "a..b", "-", "é", "x."]
    awkward += ["x" * 300, "x" * 301]
    names = {report_name(ClusterIdentity("Kubeconfig", "", name)) for name in awkward}
    assert len(names) == len(awkward)
    part = "[a-z0-9]([-a-z0-9]*[a-z0-9])?"
    assert all(len(name) <= 253 and re.fullmatch(rf"{part}(\.{part})*", name) for name in names)


def test_a_mistyped_namespace_is_pointed_out(east):
    east.apply(objects.pod("web", namespace := east.namespace()))
    done = fleettui("report", "--kubeconfig", east.kubeconfig, "-n", namespace, "-n", "shpo")
    assert done.returncode == 0
    assert re.findall(r"-n (\S+): nothing there", done.stderr) == ["shpo"]
