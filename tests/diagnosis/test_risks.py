"""A risk is a problem everywhere that problems show, and changes no verdict or exit code."""

import json

import pytest

from fleettui.model.objects import GroupVersionKind
from tests.diagnosis.test_services_and_admission import app
from tests.support import objects, staging
from tests.support.command import entry, fleettui, report
from tests.support.monitoring import ScriptedSource, catch_up, monitor_over


def suspect():
    return app("cart", ports=[{"port": 80, "targetPort": 8081}])


@pytest.fixture
def dump(tmp_path):
    def save(*groups):
        path = tmp_path / "dump.json"
        path.write_text(json.dumps([obj for group in groups for obj in group]))
        return path

    return save


def test_it_keeps_its_verdict_and_passes_a_gate(dump):
    path = dump(suspect())
    assert entry(report("-f", path)["files"], "Service", "cart")["status"] == "Healthy"
    assert fleettui("gate", "-f", path).returncode == 0
    told = fleettui("why", "svc/cart", "-f", path).stdout
    assert "At risk" in told
    assert "targetPort 8081 is likely wrong" in told
    assert "port 80/TCP has targetPort 8081" in told


def test_it_sorts_last(dump):
    path = dump(suspect(), staging.workload("api", objects.crashing()))
    rows = json.loads(fleettui("problems", "-f", path, "-o", "json").stdout)["problems"]
    assert [(p["impact"], p["status"], p["culprit"]["name"]) for p in rows] == [
        ("Down", "Degraded", "api"),
        ("AtRisk", "Healthy", "cart"),
    ]


def test_it_folds_across_clusters_stays_last_when_stale_and_ends_when_mended():
    source = ScriptedSource("eu", "us", kinds=list(map(GroupVersionKind.of, suspect())))
    monitor = monitor_over(source)

    def rows():
        catch_up(monitor)
        catch_up(monitor)
        return [(p.impact, p.clusters, p.stale) for p in monitor.fleet.problems]

    source.put("eu", *suspect())
    source.put("us", *suspect())
    assert rows() == [("AtRisk", ("eu", "us"), False)]
    source.put("eu", *app("cart"))
    source.set_outage("us", "down")
    assert rows() == [("Unknown", ("us",), False), ("AtRisk", ("us",), True)]
    source.set_outage("us", "")
    source.put("us", *app("cart"))
    assert rows() == []
