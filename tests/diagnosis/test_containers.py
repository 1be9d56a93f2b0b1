"""Why containers fail, and what only looks like it."""

import json

import pytest

from tests.support import objects
from tests.support.command import fleettui
from tests.support.objects import ago, condition, crashing, pod_status, running, warning
from tests.support.staging import aged, owned_by, resource, workload

REFUSED = "probe failed: dial tcp 10.1.0.7:9000: connect: connection refused"
BACK_OFF = "Back-off restarting failed container app in pod web"
RUNC = (
    "failed to create containerd task: failed to create shim task: OCI runtime create failed: "
    "runc create failed: unable to start container process: {}: unknown"
)
NO_MEMORY = RUNC.format("container init was OOM-killed (memory limit too low?)")
BACKING_OFF = {"waiting": {"reason": "CrashLoopBackOff"}}


@pytest.fixture
def problems(tmp_path):
    def look(*found):
        dump = tmp_path / "dump.json"
        dump.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": found}))
        return json.loads(fleettui("problems", "-f", dump, "-o", "json").stdout)["problems"]

    return look


def run(code, lasted=25, ended=10, reason="Error", **more):
    times = {"startedAt": ago(ended + lasted), "finishedAt": ago(ended)}
    return {"terminated": {"exitCode": code, "reason": reason} | times | more}


def up(seconds=5):
    return {"running": {"startedAt": ago(seconds)}}


def restarted(last, state=None, restarts=3):
    ready = state is None or "running" in state
    status = pod_status("Running", state or up(), ready=ready, restarts=restarts, last=last)
    status["conditions"][1]["lastTransitionTime"] = ago(5)
    return status


def starting(seconds):
    status = pod_status("Running", up(seconds))
    status["conditions"][1]["lastTransitionTime"] = ago(seconds)
    return status


def web(status, *events, **container):
    spec = {"name": "app", "image": "registry.test/app:1", "ports": [{"containerPort": 80}]}
    group = workload("web", status, rolling_for=100, containers=[spec | container])
    return [*group, *(warning(group[-1], *event) for event in events)]


def http(port=80, **more):
    return {"httpGet": {"port": port, "path": "/live"}} | more


def moments(last):
    return [restarted(last), restarted(last, last), restarted(last, BACKING_OFF)]


@pytest.mark.parametrize("code", [0, 2, 143])
def test_a_kill_by_a_probe_is_one_problem_through_all_its_moments(problems, code):
    event = "Unhealthy", f"Liveness {REFUSED}", 9
    rows = [problems(*web(each, event, livenessProbe=http(9000))) for each in moments(run(code))]
    assert len({row["id"] for [row] in rows}) == 1
    assert {row["summary"] for [row] in rows} == {
        "liveness probe of app likely has the wrong port: 9000, but the pod declares 80"
    }


@pytest.mark.parametrize(
    ("output", "words"),
    [
        ('probe failed: malformed HTTP response "\\x00"', "port 80 does not speak HTTP"),
        ('probe failed: malformed HTTP response "\\x15\\x03\\x01"', "port 80 expects HTTPS"),
        (REFUSED, "likely kills it too early: port 80 is not open within 30s"),
        ("probe failed: HTTP probe failed with statuscode: 404", "wrong path: /live"),
        ("probe failed: context deadline exceeded", "within its 1s timeout"),
    ],
)
def test_what_is_wrong_with_a_probe(problems, output, words):
    event = "Unhealthy", f"Liveness {output}"
    [row] = problems(*web(restarted(run(0)), event, livenessProbe=http()))
    assert words in row["summary"]


def test_a_kill_keeps_its_id_when_its_events_are_throttled_or_gone(problems):
    *group, event = web(
        restarted(run(137)), ("Unhealthy", f"Liveness {REFUSED}"), livenessProbe=http()
    )
    told = [[event], [event | {"lastTimestamp": ago(400)}], []]
    assert len({row["id"] for events in told for row in problems(*group, *events)}) == 1


def test_a_crash_is_not_put_down_to_the_probe_that_it_fails(problems):
    status = restarted(run(1, lasted=2), BACKING_OFF)
    [row] = problems(*web(status, ("Unhealthy", f"Liveness {REFUSED}", 20), livenessProbe=http()))
    assert row["reason"] == "ContainerCrashed"


@pytest.mark.parametrize(
    "status", [restarted(run(0), restarts=1), restarted(run(0, ended=200), up(195))]
)
def test_one_kill_or_a_run_that_outlasts_the_others_is_no_problem(problems, status):
    events = ("Unhealthy", f"Liveness {REFUSED}"), ("BackOff", BACK_OFF)
    assert problems(*web(status, *events, livenessProbe=http())) == []


def test_a_readiness_probe_on_the_wrong_port_does_not_get_the_time_of_a_slow_start(problems):
    event = "Unhealthy", f"Readiness {REFUSED}"
    probes = {"readinessProbe": http(9000), "livenessProbe": http()}
    [row] = problems(*web(starting(80), event, **probes))
    assert "wrong port: 9000" in row["summary"]
    assert problems(*web(starting(20), event, **probes)) == []
    assert problems(*web(starting(80), event, readinessProbe=http(9000))) == []
    assert problems(*web(starting(80), event, readinessProbe=http())) == []
    agreed = {"readinessProbe": http(9000), "livenessProbe": http(9000)}
    assert problems(*web(starting(80), event, **agreed)) == []


def test_a_command_that_just_ends_is_one_problem_through_all_its_moments(problems):
    rows = [problems(*web(each, ("BackOff", BACK_OFF))) for each in moments(run(0))]
    assert len({(row["id"], row["summary"]) for [row] in rows}) == 1


def test_a_command_that_cannot_start_is_one_problem_through_all_its_moments(problems):
    said = RUNC.format('exec: "serve": executable file not found in $PATH')
    last = run(128, reason="StartError", message=said, startedAt="1970-01-01T00:00:00Z")
    states = BACKING_OFF, last, {"waiting": {"reason": "RunContainerError", "message": said}}
    rows = [problems(*web(restarted(last, state))) for state in states]
    [(_, summary)] = {(row["id"], row["summary"]) for [row] in rows}
    assert summary == "container app cannot start: command serve not found"


def test_a_failing_hook_is_one_problem_while_it_backs_off(problems):
    said = "Exec lifecycle hook ([x]) for Container failed - error: command 'x' exited with 1: no"
    event, hook = ("FailedPostStartHook", "PostStartHook failed"), {"postStart": {"exec": {}}}
    states = {"waiting": {"reason": "PostStartHookError", "message": said}}, BACKING_OFF
    [first], [second] = (
        problems(*web(restarted(run(0), state), event, lifecycle=hook)) for state in states
    )
    assert first["summary"] == "postStart hook of app fails: exited with 1: no"
    assert first["id"] == second["id"]


def test_a_limit_too_low_for_the_sandbox_is_a_lack_of_memory(problems):
    event, limits = ("FailedCreatePodSandBox", NO_MEMORY), {"limits": {"memory": "4Mi"}}
    [row] = problems(*web(objects.waiting("ContainerCreating"), event, resources=limits))
    assert (row["reason"], "4Mi" in row["summary"]) == ("OutOfMemory", True)


@pytest.mark.parametrize(
    ("code", "said", "words"),
    [
        (139, "", "exit 139: segmentation fault (SIGSEGV)"),
        (2, "starting\npanic: no key\n\tmain.go:3 error\nexit\n", "exit 2: panic: no key"),
        (1, "open /data/db: permission denied", "permission denied on volume store, at /data/db"),
        (1, "open /database: permission denied", "exit 1: open /database: permission denied"),
    ],
)
def test_how_a_run_ended(problems, code, said, words):
    mounts = [{"name": "store", "mountPath": "/data"}]
    [row] = problems(*web(restarted(run(code, message=said), BACKING_OFF), volumeMounts=mounts))
    assert row["summary"].endswith(words)


def test_a_sidecar_is_not_blamed_for_being_stopped(problems):
    status = pod_status("Failed", run(3, ended=20))
    status["initContainerStatuses"] = [{"name": "proxy", "state": run(1, ended=18)}]
    sidecar = {"name": "proxy", "restartPolicy": "Always"}
    [row] = problems(objects.pod("once", status=status, initContainers=[sidecar]))
    assert row["summary"] == "container app failed, exit 3"


def losses(reason, message, lives, live=None):
    gone = [
        {"phase": "Failed", "reason": reason, "message": message}
        | {"conditions": [condition("Ready", "False", ended)]}
        for _, ended in lives
    ]
    group = workload("web", live or running(), *gone, rolling_for=20)
    for pod, (created, _) in zip(group[3:], lives, strict=True):
        aged(pod, created)
    return group


def test_evictions_are_a_problem_only_while_replacements_are_evicted_too(problems):
    said = 'Usage of EmptyDir volume "tmp" exceeds the limit "1Gi". '
    [row] = problems(*losses("Evicted", said, [(400, 300), (290, 200), (190, 100)]))
    assert row["summary"] == "pods keep being evicted: emptyDir tmp is over its 1Gi limit"
    assert problems(*losses("Evicted", said, [(900, 100), (800, 90), (700, 80)])) == []
    assert problems(*losses("Evicted", said, [(1400, 1300), (1290, 1200), (1190, 1100)])) == []


def test_rejections_are_a_problem_until_a_pod_is_admitted(problems):
    said, lives = "Pod was rejected: Predicate NodePorts failed", [(9, 9), (7, 7), (5, 5)]
    [row] = problems(*losses("NodePorts", said, lives, objects.waiting("ContainerCreating")))
    assert row["reason"] == "PodsRejected"
    assert problems(*losses("NodePorts", said, lives)) == []


def stateful(status, revision, **spec):
    owner = resource("apps/v1", "StatefulSet", "db", spec={"replicas": 1} | spec)
    aged(owner, generation=1)["status"] = {
        "observedGeneration": 1,
        "replicas": 1,
        "currentRevision": "db-a",
        "updateRevision": "db-a",
    }
    pod = objects.pod("db-0", "shop", status, {"controller-revision-hash": revision})
    return owner, aged(owned_by(pod, owner))


def test_a_stateful_sets_pod_that_keeps_an_old_revision(problems):
    [row] = problems(*stateful(crashing(), "db-b"))
    assert (row["reason"], row["next"][:15]) == ("StuckOnOldRevision", "delete pod db-0")
    held = {"rollingUpdate": {"partition": 1}}
    for group in (stateful(crashing(), "db-a"), stateful(crashing(), "db-b", updateStrategy=held)):
        assert [row["reason"] for row in problems(*group)] == ["ContainerCrashed"]


def test_a_finalizer_that_keeps_a_pod_from_being_replaced(problems):
    owner, pod = stateful(pod_status("Succeeded", run(0)), "db-a")
    pod["metadata"] |= {"deletionTimestamp": ago(900), "finalizers": ["a.test/keep"]}
    [row] = problems(owner, pod)
    assert "db-0 is held by finalizer a.test/keep" in row["summary"]


@pytest.mark.parametrize(("revision", "serves"), [("1", True), ("3", False)])
def test_whether_the_old_version_still_serves(problems, revision, serves):
    deployment, failing, pod = workload("web", crashing(), rolling_for=60)
    _, other, _ = workload("other", running())
    for replica_set, number in ((failing, "2"), (owned_by(other, deployment), revision)):
        replica_set["metadata"]["annotations"] = {"deployment.kubernetes.io/revision": number}
    [row] = problems(deployment, failing, pod, other)
    assert row["summary"].endswith("the old version still serves") is serves
