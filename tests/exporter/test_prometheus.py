"""The metrics, the alerts and the dashboard, held to Prometheus' own programs."""

import json
import re
import shutil
import subprocess
import urllib.request
from pathlib import Path
from urllib.parse import urlencode

import pytest
import yaml

from fleettui.demo.fleet import MANAGEMENT
from fleettui.store.shards import Shard
from tests.support.command import fleettui
from tests.support.control_plane import Process, free_port
from tests.support.exporter import Exporter, prometheus_binary


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    prometheus_binary("prometheus")
    with Exporter("--demo", env={"XDG_CONFIG_HOME": str(tmp_path_factory.mktemp("c"))}) as exporter:
        yield exporter


def promtool(*arguments, input=None):
    command = [prometheus_binary("promtool"), *arguments]
    done = subprocess.run(command, input=input, capture_output=True, text=True, timeout=90)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_alerts_fire_when_they_should_and_only_then(tmp_path):
    (tmp_path / "alerts.yaml").write_text(fleettui("manifests", "alerts", "--plain").stdout)
    promtool("test", "rules", shutil.copy(Path(__file__).parent / "alerts_test.yaml", tmp_path))


def test_prometheus_scrapes_serve_and_answers_every_query_of_the_dashboard(demo, tmp_path):
    port = free_port()
    job = {"job_name": "fleettui", "static_configs": [{"targets": [f"127.0.0.1:{demo.port}"]}]}
    config = {"global": {"scrape_interval": "3s"}, "scrape_configs": [job]}
    (tmp_path / "config").write_text(yaml.safe_dump(config))
    command = [
        prometheus_binary("prometheus"),
        f"--config.file={tmp_path / 'config'}",
        f"--storage.tsdb.path={tmp_path / 'data'}",
        f"--web.listen-address=127.0.0.1:{port}",
    ]

    def answer(query, **variables):
        for name, value in ({"cluster": ".+", "profile": ".+"} | variables).items():
            query = query.replace(f"${name}", value)
        url = f"http://127.0.0.1:{port}/api/v1/query?{urlencode({'query': query})}"
        try:
            with urllib.request.urlopen(url, timeout=30) as response:
                return json.load(response)["data"]["result"]
        except OSError:
            return []

    prometheus = Process(command, tmp_path / "log")
    try:
        dashboard = json.loads(fleettui("manifests", "dashboard").stdout)
        queries = [t["expr"] for panel in dashboard["panels"] for t in panel.get("targets", ())]
        for variable in dashboard["templating"]["list"][1:]:
            series, label = re.fullmatch(r"label_values\((.*), (\w+)\)", variable["query"]).groups()
            queries.append(f"count by ({label}) ({series})")
        assert len(queries) > 10
        for query in queries:
            demo.until(lambda query=query: answer(query))

        # It narrows: a row of the last panel leads to its own cluster and profile alone.
        row = answer(queries[-3])[0]["metric"]
        narrowed = answer(queries[-3], cluster=row["cluster"], profile=row["deployed_by"])
        assert {(r["metric"]["cluster"], r["metric"]["deployed_by"]) for r in narrowed} == {
            (row["cluster"], row["deployed_by"])
        }
    finally:
        prometheus.kill()


def test_promtool_finds_no_fault_and_the_alerts_use_series_that_exist(demo):
    text = demo.ready().get("/metrics")[1]
    promtool("check", "metrics", input=text)
    used = set(re.findall(r"fleettui_\w+", fleettui("manifests", "alerts").stdout))
    # That one needs --publish-reports.
    assert used - set(re.findall(r"# TYPE (\w+)", text)) == {"fleettui_report_current"}


def test_a_shard_exports_its_share_of_the_profiles_and_node_groups_and_no_more(demo):
    shard = next(Shard(index, 2) for index in range(2) if not Shard(index, 2).owns(MANAGEMENT))

    def subjects(exporter):
        return {
            (s.labels["cluster"], s.name, s.labels.get("profile"), s.labels.get("name"))
            for s in exporter.ready().samples()
            if s.name.removeprefix("fleettui_")
            in ("cluster_up", "profile_state", "node_group_status")
        }

    share = {subject for subject in subjects(demo) if shard.owns(subject[0])}
    assert len({series for _, series, _, _ in share}) == 3
    with Exporter("--demo", f"--shard={shard}") as exporter:
        exporter.until(lambda: subjects(exporter) == share)
