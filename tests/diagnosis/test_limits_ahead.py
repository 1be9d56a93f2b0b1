"""Autoscalers, budgets, quotas, Jobs and DaemonSets that work now, and will not for long."""

import json

import pytest

from fleettui.sources.files import FileSource
from fleettui.sources.settings import Settings
from tests.diagnosis.test_services_and_admission import OVER_QUOTA, quota, refused
from tests.support import objects
from tests.support.monitoring import monitor_over
from tests.support.objects import ago, condition, running
from tests.support.staging import aged, owned_by, resource, workload


@pytest.fixture
def risks(tmp_path):
    def look(*listed):
        dump = tmp_path / "dump.json"
        dump.write_text(json.dumps(listed))
        found = monitor_over(FileSource([dump], Settings())).fleet.problems
        assert all(each.evidence and each.next_step for each in found)
        return [(each.reason, each.summary) for each in found if each.is_only_a_risk]

    return look


def autoscaler(least=2, reason="TooManyReplicas", limited=3600, scaled=3600):
    def cpu(key, percent):
        measured = {"name": "cpu", key: {"averageUtilization": percent}}
        return [{"type": "Resource", "resource": measured}]

    spec = {"minReplicas": least, "maxReplicas": 6, "metrics": cpu("target", 60)}
    limit = condition("ScalingLimited", "True", limited, reason=reason)
    status = {
        "currentReplicas": 6,
        "lastScaleTime": ago(scaled),
        "currentMetrics": cpu("current", 140),
        "conditions": [condition("ScalingActive", "True"), limit],
    }
    return resource("autoscaling/v2", "HorizontalPodAutoscaler", "web", spec=spec, status=status)


def test_an_autoscaler_that_stays_at_its_maximum(risks):
    summary = "pinned at its maximum of 6 replicas: cpu is at 140%, against 60%"
    assert risks(autoscaler()) == [("AutoscalerAtMaximum", summary)]


@pytest.mark.parametrize(
    "change", [{"least": 6}, {"reason": "TooFewReplicas"}, {"limited": 120}, {"scaled": 120}]
)
def test_a_fixed_size_or_a_peak_is_no_risk(risks, change):
    assert risks(autoscaler(**change)) == []


def drain(cordoned=3600, spent=3600, allowed=0, node="n1", app="db"):
    machine = objects.node("n1")
    if cordoned:
        taint = {"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}
        machine["spec"] = {"unschedulable": True, "taints": [taint | {"timeAdded": ago(cordoned)}]}
    budget = resource("policy/v1", "PodDisruptionBudget", "db")
    budget["spec"] = {"maxUnavailable": allowed, "selector": {"matchLabels": {"app": app}}}
    budget["status"] = {
        "currentHealthy": 1,
        "desiredHealthy": 1 - allowed,
        "expectedPods": 1,
        "disruptionsAllowed": allowed,
        "conditions": [condition("DisruptionAllowed", "False", spent, reason="InsufficientPods")],
    }
    return [machine, budget, *workload("db", running(), nodeName=node)]


def test_a_budget_that_blocks_a_drain(risks):
    [(reason, summary)] = risks(*drain())
    assert reason == "DrainBlocked"
    assert summary.startswith("blocks the drain of node n1")
    assert "maxUnavailable 0" in summary


@pytest.mark.parametrize(
    "change",
    [
        {"cordoned": 0},
        {"cordoned": 60},
        {"spent": 60},
        {"allowed": 1},
        {"node": "n2"},
        {"app": "x"},
    ],
)
def test_a_strict_budget_or_a_drain_under_way_is_no_risk(risks, change):
    assert risks(*drain(**change)) == []


@pytest.mark.parametrize(
    ("usage", "summary"),
    [
        (("requests.cpu", "1900m", "2"), "is 95% used: requests.cpu 1900m of 2 used"),
        (("pods", "3", "3"), "is used up: pods 3 of 3 used"),
        (("count/secrets", "52", "50"), "is used up: count/secrets 52 of 50 used"),
        (("limits.memory", "7Gi", "8Gi"), None),
        (("services.nodeports", "0", "0"), None),
        (("pods", "2", "0"), None),
        (("services.loadbalancers", "1", "1"), None),
    ],
)
def test_a_quota_that_is_nearly_used(risks, usage, summary):
    assert risks(*quota(*usage)) == [("QuotaNearlyUsed", f"quota team {summary}")] * bool(summary)


def test_a_quota_that_already_refuses_has_only_that_row(risks):
    assert risks(*quota("requests.cpu", "1800m", "2"), *refused("web", OVER_QUOTA)) == []


def test_a_job_that_runs_for_long_without_a_deadline(risks):
    def job(hours, **spec):
        status = {"startTime": ago(hours * 3600), "active": 1, "ready": 1}
        return resource("batch/v1", "Job", "load", spec=spec, status=status)

    assert [reason for reason, _ in risks(job(13))] == ["JobRunsLong"]
    assert risks(job(11)) == risks(job(13, activeDeadlineSeconds=90_000)) == []
    assert risks(owned_by(job(13), resource("example.test/v1", "Training", "a"))) == []


@pytest.mark.parametrize(
    ("taint", "reasons"),
    [("dedicated", ["DaemonSetMisscheduled"]), ("ToBeDeletedByClusterAutoscaler", [])],
)
def test_a_daemon_set_s_pod_on_a_node_that_was_tainted_later(risks, taint, reasons):
    node = objects.node("n1") | {"spec": {"taints": [{"key": taint, "effect": "NoSchedule"}]}}
    status = {"observedGeneration": 1, "desiredNumberScheduled": 0, "numberMisscheduled": 1}
    agent = aged(resource("apps/v1", "DaemonSet", "agent", spec={}, status=status), generation=1)
    pod = owned_by(objects.pod("agent-x", "shop", nodeName="n1"), agent)
    assert [reason for reason, _ in risks(node, agent, pod)] == reasons
