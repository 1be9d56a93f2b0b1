"""Situations that resemble a known cause, or hide one."""

import json

import pytest

from fleettui.sources.files import FileSource
from fleettui.sources.settings import Settings
from tests.support import objects, staging
from tests.support.monitoring import monitor_over
from tests.support.objects import ago, condition, crashing, running, warning
from tests.support.staging import aged, owned_by, resource, workload

ENDED = objects.pod_status("Failed", {"terminated": {"exitCode": 1, "reason": "Error"}})


@pytest.fixture
def rows(tmp_path):
    def look(*groups):
        dump = tmp_path / "dump.json"
        dump.write_text(json.dumps([obj for group in groups for obj in group]))
        found = monitor_over(FileSource([dump], Settings())).fleet.problems
        return sorted((problem.title, problem.summary.partition(": ")[0]) for problem in found)

    return look


def job(name, age, outcome=None, since=0, **status):
    template = {"metadata": {"labels": {"app": name}}}
    conditions = [condition(outcome, "True", since)] if outcome else []
    status |= {"startTime": ago(age), "conditions": conditions}
    return aged(resource("batch/v1", "Job", name, spec={"template": template}, status=status), age)


def pod_of(owner, name, status, age):
    return aged(owned_by(objects.pod(name, "shop", status), owner), age)


def test_an_earlier_run_that_ends_later_does_not_make_up_for_a_failure(rows):
    schedule = resource("batch/v1", "CronJob", "sync", spec={"schedule": "0 0 1 1 *"})
    schedule["status"] = {"lastScheduleTime": ago(600), "lastSuccessfulTime": ago(300)}
    runs = [job("sync-1", 1200, "Complete", 300), job("sync-2", 600, "Failed", 100)]
    [(what, _)] = rows([schedule, *(owned_by(run, schedule) for run in runs)])
    assert what == "cj shop/sync"


def test_failed_attempts_of_a_job_that_goes_on_or_completes_are_history(rows):
    retrying, complete = (
        job("retry", 300, active=1, failed=1),
        job("some", 300, "Complete", succeeded=1),
    )
    complete["spec"]["completions"] = 3
    pods = [
        pod_of(retrying, "retry-a", ENDED, 200),
        pod_of(retrying, "retry-b", running(), 100),
        pod_of(complete, "some-a", ENDED, 200),
    ]
    assert rows([retrying, complete], pods) == []
    assert rows([retrying], pods[:1]) == [("job shop/retry", "container app failed, exit 1")]


def test_an_old_failed_pod_does_not_make_a_scale_up_a_problem(rows):
    starting = objects.waiting("ContainerCreating")
    starting["conditions"] = [condition("PodScheduled", "True", 2)]
    assert rows(workload("web", running(), starting, ENDED, rolling_for=2)) == []


def test_a_slow_scale_up_is_no_problem_while_its_new_pod_is_starting(rows):
    starting = objects.waiting("ContainerCreating")
    starting["conditions"] = [condition("PodScheduled", "True", 90)]
    deployment, *rest = workload("web", running(), running(), starting)
    deployment["status"]["conditions"].append(condition("Available", "False", 90))
    aged(rest[0], generation=2)["status"]["observedGeneration"] = 2
    assert rows([deployment], rest) == [("deploy shop/web", "2 of 3 pods available")]
    aged(rest[-1], 90)
    assert rows([deployment], rest) == []


def test_an_old_probe_failure_is_not_the_cause_of_a_later_crash(rows):
    group = workload("web", crashing(0, "Completed"))
    old = warning(group[-1], "Unhealthy", "Liveness probe failed: slow") | {
        "lastTimestamp": ago(3000)
    }
    assert rows(group, [old]) == [("deploy shop/web", "container app crash-loops, exit 0")]


def test_a_probe_failure_is_put_down_to_its_own_container(rows):
    group = workload("web", running(ready=False))
    statuses = group[-1]["status"]["containerStatuses"]
    statuses.append(statuses[0] | {"name": "side"})
    event = warning(group[-1], "Unhealthy", "Readiness probe failed: refused")
    event["involvedObject"]["fieldPath"] = "spec.containers{side}"
    assert rows(group, [event]) == [("deploy shop/web", "readiness probe of side fails")]


def test_different_faults_under_one_owner_each_get_a_row(rows):
    failing = {"conditions": [condition("Ready", "False", reason="Failed", message="down")]}
    stack = resource("example.test/v1", "Stack", "stack", status=failing)
    first = workload("a", crashing(), staging.unschedulable("1 Insufficient cpu."))
    second = workload("b", objects.pull_failure("registry.test/b:9"))
    for group in (first, second):
        owned_by(group[0], stack)
    assert rows([stack], first, second) == [
        ("deploy shop/a", "container app crash-loops, exit 1"),
        ("deploy shop/a", "unschedulable, not enough cpu"),
        ("deploy shop/b", "image b:9 not found"),
    ]


def test_an_autoscaler_with_a_fault_of_its_own_is_not_put_down_to_its_target(rows):
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
    autoscaler = resource(
        "autoscaling/v2", "HorizontalPodAutoscaler", "web", spec={"scaleTargetRef": target}
    )
    autoscaler["status"] = {
        "conditions": [condition("ScalingActive", "False", reason="InvalidSelector")]
    }
    found = rows(workload("web", crashing()), [autoscaler])
    assert [what for what, _ in found] == ["deploy shop/web", "hpa shop/web"]


def test_a_pod_that_keeps_its_node_from_being_ready_is_not_hidden_by_it(rows):
    plugin = workload("cni", objects.pull_failure("registry.test/cni:9"), nodeName="n1")
    waiting = workload("web", running(ready=False), nodeName="n1")
    found = rows([objects.node("n1", "False"), objects.node("n2")], plugin, waiting)
    assert [what for what, _ in found] == ["deploy shop/cni", "node n1"]


def test_a_claim_that_only_waits_for_its_pod_is_not_a_second_row(rows):
    volume = {"name": "data", "persistentVolumeClaim": {"claimName": "data"}}
    group = workload("web", staging.unschedulable("1 Insufficient cpu."), volumes=[volume])
    claim = resource("v1", "PersistentVolumeClaim", "data", spec={"storageClassName": "x"})
    claim["status"] = {"phase": "Pending"}
    aged(claim, 200)
    assert rows(group, [claim]) == [("deploy shop/web", "unschedulable, not enough cpu")]


def test_what_selects_a_workload_at_rest_raises_no_alarm(rows):
    budget = resource("policy/v1", "PodDisruptionBudget", "parked")
    budget["spec"] = {"selector": {"matchLabels": {"app": "parked"}}}
    budget["status"] = {"currentHealthy": 0, "desiredHealthy": 2, "expectedPods": 0}
    bookkeeping = staging.service("leader")
    del bookkeeping[0]["spec"]["selector"]
    done = [job("done", 900, "Complete", succeeded=1), *staging.service("done")]
    assert rows(workload("parked"), [budget], bookkeeping, done) == []
    assert rows([budget]) == [("pdb shop/parked", "no pod matches, 2 required")]
