"""`fleettui serve` as a process: its probes, its log, its start and its end."""

import json
import signal
import socket

import pytest
import yaml

from fleettui.demo.server import SimulatedFleet
from fleettui.store.shards import Shard
from tests.support import objects
from tests.support.command import fleettui
from tests.support.control_plane import TOKENS, free_port
from tests.support.exporter import Exporter

RULE = """
apiVersion: fleettui.io/v1alpha1
kind: GlobalHealthValidation
metadata: {name: strict}
spec:
  resourceSelector: {group: "", version: v1, kind: Pod}
  script: %s
"""


def test_it_survives_a_broken_reload_logs_json_and_stops_cleanly(east, tmp_path):
    namespace, rule = east.namespace(), tmp_path / "rule.yaml"
    east.apply(objects.pod("web", namespace))
    rule.write_text(RULE % "return {healthy = false}")
    options = ["--kubeconfig", east.kubeconfig, "-n", namespace, "--rules", rule]
    with Exporter(*options, env={"PYTHONPROFILEIMPORTTIME": "1"}) as exporter:
        assert exporter.ready().get("/healthz") == (200, "ok\n")
        assert exporter.values("resource_health", rule="strict", status="Degraded") == [1]

        rule.write_text(RULE % "return return")
        exporter.until(lambda: "rule.yaml" in exporter.output)
        assert exporter.values("rule_load_errors") == [1]
        assert exporter.values("resource_health", rule="strict", status="Degraded") == [1]

        rule.write_text(RULE % "error('no')")
        exporter.until(lambda: exporter.values("rule_failed_objects", rule="strict") == [1])
        assert exporter.values("resources", kind="Pod", status="Unknown") == [1]
        assert exporter.values("rule_load_errors") == [0]

        exporter.process.send_signal(signal.SIGTERM)
        assert exporter.process.wait(30) == 0
        lines = exporter.output.splitlines()
    imported = {line.split("|")[-1].strip() for line in lines if line.startswith("import time:")}
    assert "aiohttp" in imported
    assert "textual" not in imported
    log = [json.loads(line) for line in lines if not line.startswith("import time:")]
    assert all({"time", "level", "logger", "message"} <= line.keys() for line in log)
    assert any(line.get("cluster") == "east" and line["state"] == "Live" for line in log)
    assert any(line["level"] == "error" and "rule.yaml" in line["message"] for line in log)
    assert log[-1]["message"] == "stopped"
    assert TOKENS["admin"] not in str(lines)


def test_with_no_cluster_to_read_it_is_alive_but_not_ready(tmp_path):
    server = f"https://someone:hunter2-secret@127.0.0.1:{free_port()}"
    config = {
        "current-context": "dead",
        "clusters": [{"name": "dead", "cluster": {"server": server}}],
        "contexts": [{"name": "dead", "context": {"cluster": "dead"}}],
    }
    (tmp_path / "config").write_text(yaml.safe_dump(config))
    with Exporter("--kubeconfig", tmp_path / "config") as exporter:
        exporter.until(lambda: any(line.get("state") == "Unreachable" for line in exporter.log))
        status, text = exporter.get("/readyz")
        assert (status, text.startswith("dead is Unreachable")) == (503, True)
        assert exporter.get("/healthz")[0] == 200
        assert "hunter2" not in exporter.output + text


def test_a_shard_that_cannot_learn_its_clusters_says_so(tmp_path):
    shard = next(Shard(index, 2) for index in range(2) if not Shard(index, 2).owns("mgmt"))
    with SimulatedFleet() as fleet:
        management = fleet.add_cluster("mgmt")
        management.outage("down")
        (tmp_path / "config").write_text(json.dumps(fleet.kubeconfig()))
        options = ["--kubeconfig", tmp_path / "config", f"--shard={shard}", "--kind=pod"]
        with Exporter(*options, "--kind=podz") as exporter:
            exporter.until(lambda: any(line.get("state") == "Unreachable" for line in exporter.log))
            assert exporter.values("cluster_up") == []
            assert exporter.values("inventory_up", shard=str(shard.index)) == [0]

            management.outage(None)
            assert exporter.ready().values("inventory_up") == [1]
            exporter.until(lambda: "mgmt: it serves no kind called podz" in exporter.output)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--rules", "broken.yaml"], "broken.yaml:"),
        (["--shard", "3/3"], "there is no shard 3"),
        (["--publish-reports"], "cannot be written to"),
        (["--report-namespace", "Ops_1"], "is not the name of a namespace"),
        (["--report-heartbeat", "0s"], "longer than zero"),
        (["--metrics-address", "127.0.0.1:{taken}"], "already in use"),
    ],
)
def test_a_mistake_at_the_start_is_one_line_and_exit_2(arguments, said, tmp_path):
    (tmp_path / "broken.yaml").write_text(RULE % "return return")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        arguments = [each.format(taken=taken.getsockname()[1]) for each in arguments]
        done = fleettui(
            "serve", "--demo", "--metrics-address=127.0.0.1:0", *arguments, cwd=tmp_path
        )
    [line] = done.stderr.splitlines()
    assert (done.returncode, said in line) == (2, True), line
