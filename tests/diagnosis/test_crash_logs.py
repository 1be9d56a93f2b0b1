"""The line of a crashed container's log that says why."""

import json
import time

import pytest

from fleettui.demo.server import SimulatedFleet
from fleettui.model.messages.logs import failure_line
from tests.outputs.test_problems import problems
from tests.support import staging
from tests.support.command import fleettui
from tests.support.objects import ago, crashing, pod, pod_status, running, warning
from tests.support.staging import workload
from tests.support.terminal import Terminal

SAID = ["starting", "2026-03-04T05:06:07.1Z FATAL login with Plum7Orchard42 was refused", "bye"]
SHOWN = "login with [hidden] was refused"
APP = {"name": "app", "env": [{"name": "DB_PASSWORD", "value": "Plum7Orchard42"}]}


@pytest.mark.parametrize(
    ("log", "line"),
    [
        ("panic: nil map\n\ngoroutine 1:\nmain.failed()\n\t/src/main.go:9 +0x1", "panic: nil map"),
        ("Traceback:\n  File \"a.py\", line 1\n    f()\nKeyError: 'PORT'", "KeyError: 'PORT'"),
        (
            "a.BootException: no bean\n\tat a.B\nCaused by: b.SqlException: no table\n\tat c.Error",
            "Caused by: b.SqlException: no table",
        ),
        ('{"level":"fatal","msg":"no broker","error":"timeout"}', "no broker: timeout"),
        ("exec /app: exec format error", "exec /app: exec format error"),
        (
            "10:00:01 open /data/db: permission denied\n10:00:01 fatal: giving up",
            "open /data/db: permission denied",
        ),
        ("listening on :80\nGET /errors 200\nshutting down", ""),
        ("error: one request failed\n" + "GET / 200\n" * 20, ""),
    ],
)
def test_the_line_that_says_why(log, line):
    assert failure_line(log.split("\n")) == line


@pytest.fixture
def cluster():
    with SimulatedFleet() as fleet:
        cluster = fleet.add_cluster("prod")
        cluster.fleet = fleet
        cluster.logs = lambda pod, container, previous: SAID if previous else []
        staging.stock(cluster, workload("api", crashing(), crashing(), containers=[APP]))
        staging.stock(cluster, workload("web", running()))
        yield cluster


def log_requests(cluster):
    return [each.path for each in cluster.requests if each.path.endswith("/log")]


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        ("panic: nil map", "exit 1: panic: nil map; the old version still serves"),
        ("panic: " + "nil map " * 20, "...; the rollout fails"),
    ],
)
def test_the_summary_of_a_failed_rollout_still_ends_by_saying_so(cluster, tmp_path, line, ending):
    cluster.logs = lambda pod, container, previous: [line]
    deployment, failing, pod = workload("cart", crashing(), rolling_for=60)
    _, old, _ = workload("old", running())
    for replica_set, number in ((failing, "2"), (staging.owned_by(old, deployment), "1")):
        replica_set["metadata"]["annotations"] = {"deployment.kubernetes.io/revision": number}
    staging.stock(cluster, [deployment, failing, pod, old])
    found = problems(*staging.save_kubeconfig(cluster.fleet, tmp_path))["problems"]
    [summary] = (each["summary"] for each in found if each["culprit"]["name"] == "cart")
    assert summary.endswith(ending)


def test_it_is_in_problems_and_why_but_not_in_reports(cluster, tmp_path):
    options = staging.save_kubeconfig(cluster.fleet, tmp_path)
    assert "refused" not in fleettui("report", "-o", "json", *options).stdout
    assert log_requests(cluster) == []
    [found] = problems(*options)["problems"]
    assert found["summary"].endswith(f": {SHOWN}")
    assert found["evidence"][0] == {"source": "log", "text": SHOWN}
    assert len(log_requests(cluster)) == 1
    assert SHOWN in fleettui("why", "deploy/api", *options).stdout

    cluster.fail("pods", 403, verbs=["get"])
    document = problems(*options)
    [unread] = document["problems"]
    assert (unread["id"], "refused" in unread["summary"]) == (found["id"], False)
    assert "logs" in [each["check"] for each in document["notChecked"]]
    assert document["clusters"][0]["state"] == "Live"


def test_the_screen_reads_it_once_for_each_run(cluster, tmp_path):
    with Terminal(*staging.save_kubeconfig(cluster.fleet, tmp_path), size=(200, 24)) as screen:
        screen.sees(SHOWN)
        time.sleep(2.5)
        assert len(log_requests(cluster)) == 1
        cluster.logs = lambda *_: ["panic: another thing"]
        again = crashing()
        again["containerStatuses"][0]["lastState"]["terminated"]["finishedAt"] = ago(1)
        staging.stock(cluster, workload("api", again, again, containers=[APP])[2:])
        screen.sees("panic: another thing")


def test_a_secret_is_hidden_though_json_has_escaped_it(cluster, tmp_path):
    cluster.logs = lambda *_: [r'{"level":"fatal","msg":"Plum7\u004frchard42 was refused"}']
    [found] = problems(*staging.save_kubeconfig(cluster.fleet, tmp_path))["problems"]
    assert found["summary"].endswith(": [hidden] was refused")


def test_it_is_read_from_a_dump_folder(tmp_path):
    group = workload("api", crashing(), containers=[APP])
    folder = tmp_path / "dump/shop" / (pod := group[2]["metadata"]["name"])
    folder.mkdir(parents=True)
    (folder.parent / "pods.json").write_text(json.dumps({"kind": "List", "items": group}))
    (folder / "logs.txt").write_text(
        "".join(
            f"==== START logs for container {name} of pod shop/{pod} ====\n{text}\n"
            f"==== END logs for container {name} of pod shop/{pod} ====\n"
            for name, text in (("app", "\n".join(SAID)), ("proxy", "panic: not this one"))
        )
    )
    [found] = problems("-f", tmp_path / "dump")["problems"]
    assert found["summary"].endswith(f": {SHOWN}")


def test_a_termination_message_that_may_come_from_the_log_is_log_text(tmp_path):
    status = crashing()
    status["containerStatuses"][0]["lastState"]["terminated"]["message"] = "\n".join(SAID)
    app = APP | {"terminationMessagePolicy": "FallbackToLogsOnError"}
    (path := tmp_path / "dump.json").write_text(
        json.dumps(workload("api", status, containers=[app]))
    )
    [found] = problems("-f", path)["problems"]
    assert found["summary"].endswith(SHOWN)
    reported = fleettui("report", "-f", path, "-o", "json").stdout
    assert "crash-loops, exit 1" in reported
    assert "was refused" not in reported


def test_a_loop_that_only_its_events_show_is_found_in_one_reading(east):
    namespace = east.namespace()
    run = {"exitCode": 1, "reason": "Error", "startedAt": ago(130), "finishedAt": ago(30)}
    state = {"running": {"startedAt": ago(5)}}
    status = pod_status("Running", state, ready=True, restarts=2, last={"terminated": run})
    looping = east.apply(pod("looping", namespace, status))
    east.apply(warning(looping, "BackOff", "Back-off restarting failed container app"))
    found = problems("--kubeconfig", east.kubeconfig, "-n", namespace)["problems"]
    assert [each["summary"] for each in found] == ["container app crash-loops, exit 1"]
