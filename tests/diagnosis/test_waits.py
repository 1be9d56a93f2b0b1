"""What an object waits for, from its warnings, its finalizers and its Normal events."""

import json

import pytest

from tests.outputs.test_problems import flat, problems
from tests.support import objects, staging
from tests.support.objects import ago, condition, warning
from tests.support.staging import aged, resource, workload
from tests.support.terminal import Terminal


@pytest.fixture
def rows(tmp_path):
    def judge(*groups):
        (tmp_path / "dump.json").write_text(json.dumps(flat(*groups)))
        return problems("-f", tmp_path / "dump.json")["problems"]

    return judge


def normal(about, reason, message):
    return warning(about, reason, message) | {"type": "Normal"}


def balancer(age, **status):
    spec = {"type": "LoadBalancer", "ports": [{"port": 80}]}
    return aged(resource("v1", "Service", "edge", spec=spec, status={"loadBalancer": status}), age)


def refusal(count, last=5):
    said = "Error syncing load balancer: no subnet has a free address"
    return warning(balancer(0), "SyncLoadBalancerFailed", said, count) | {
        "lastTimestamp": ago(last)
    }


def test_repeated_refusals_make_a_wait_degraded(rows):
    [found] = rows([balancer(180), refusal(6)])
    assert (found["status"], found["reason"]) == ("Degraded", "ReconcileFailing")
    assert "no subnet has a free address" in found["summary"]


def test_first_retries_and_refusals_that_were_overcome_are_quiet(rows):
    assert rows([balancer(20), refusal(6)]) == []
    assert rows([balancer(180), refusal(1)]) == []
    assert rows([balancer(180, ingress=[{"ip": "192.0.2.1"}]), refusal(6)]) == []


def test_other_warnings_neither_hide_a_refusal_nor_change_its_id(rows):
    [alone] = rows([balancer(180), refusal(6, last=30)])
    once = warning(balancer(0), "UnAvailableLoadBalancer", "there are no available nodes", 1)
    audit = warning(balancer(0), "PolicyViolation", "policy require-labels fail", 9)
    for other in (once, once | {"count": 6}, audit):
        [found] = rows([balancer(180), refusal(6, last=30), other])
        assert (found["id"], found["status"]) == (alone["id"], "Degraded")
    assert rows([balancer(180), audit]) == []


def test_a_long_wait_quotes_its_only_warning(rows):
    [found] = rows([balancer(900), refusal(1)])
    assert "no subnet has a free address" in found["summary"]


def test_a_deletion_says_what_its_finalizer_waits_for(rows):
    claim = resource("v1", "PersistentVolumeClaim", "data", status={"phase": "Bound"})
    aged(claim, deletionTimestamp=ago(3000), finalizers=["kubernetes.io/pvc-protection"])
    [found] = rows([claim])
    assert found["reason"] == "DeletionBlocked"
    assert "a pod still uses it" in found["summary"]


def test_a_resize_that_keeps_failing(rows):
    status = {"phase": "Bound", "conditions": [condition("Resizing", "True", 200)]}
    claim = resource("v1", "PersistentVolumeClaim", "data", status=status)
    [found] = rows([claim, warning(claim, "VolumeResizeFailed", "the pool is full")])
    assert found["status"] == "Degraded"
    assert "the pool is full" in found["summary"]


def test_a_replacement_tells_of_the_preemption(rows):
    group = workload("web", staging.unschedulable("0/1 nodes are available: 1 Insufficient cpu."))
    aged(group[2], 200)
    victim = objects.pod("web-7d9-gone", "shop")
    preempted = normal(victim, "Preempted", "Preempted by pod 3f2a on node a")
    [found] = rows(group, [preempted | {"lastTimestamp": ago(201)}])
    assert any("replaces pod web-7d9-gone: Preempted by" in e["text"] for e in found["evidence"])
    [found] = rows(group, [preempted | {"lastTimestamp": ago(3000)}])
    assert "Preempted" not in json.dumps(found)


def test_normal_events_of_a_real_server_reach_the_screen_once_a_pod_is_unwell(east):
    namespace = east.namespace()
    with Terminal("--kubeconfig", east.kubeconfig, "-n", namespace) as screen:
        screen.sees("Nothing was checked")
        pod = objects.pod("api", namespace, objects.crashing(137))
        east.apply(normal(pod, "Pulled", "a routine line"))
        east.apply(normal(pod, "SandboxChanged", "Pod sandbox changed, it will be killed"))
        east.apply(pod)
        screen.sees("1 problem ")
        screen.press("enter")
        screen.sees("Pod sandbox changed")
    [found] = problems("--kubeconfig", east.kubeconfig, "-n", namespace)["problems"]
    assert "Pod sandbox changed" in json.dumps(found["evidence"])
    assert "a routine line" not in json.dumps(found)
