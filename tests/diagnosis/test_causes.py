"""Each cause is one row on the first screen, and is proved one Enter later."""

import pytest

from fleettui.demo.server import SimulatedFleet
from tests.support import objects, staging
from tests.support.command import entry, fleettui, report
from tests.support.objects import ago, condition, running, warning
from tests.support.staging import owned_by, resource, workload
from tests.support.terminal import Terminal

EVICTED = {"phase": "Failed", "reason": "Evicted", "message": "The node was low on memory."}
NO_CPU = "0/3 nodes are available: 3 Insufficient cpu."
NO_CLAIM = "0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims."
QUOTA = 'create Pod ledger-0 failed error: pods "ledger-0" is forbidden: exceeded quota: small'


def missing_volume_source():
    group = workload("mounter", objects.waiting("ContainerCreating"), rolling_for=90, nodeName="n1")
    told = 'MountVolume.SetUp failed for volume "conf" : configmap "settings" not found'
    return [*group, warning(group[-1], "FailedMount", told)]


def unbound_claim():
    volume = {"name": "data", "persistentVolumeClaim": {"claimName": "data"}}
    group = workload("store", staging.unschedulable(NO_CLAIM), rolling_for=200, volumes=[volume])
    claim = resource("v1", "PersistentVolumeClaim", "data", spec={"storageClassName": "fast"})
    claim["metadata"]["annotations"] = {"volume.kubernetes.io/storage-provisioner": "csi.test"}
    claim["status"] = {"phase": "Pending"}
    return [*group, claim, warning(claim, "ProvisioningFailed", 'storageclass "fast" not found')]


def failing_probe():
    group = workload("probed", running(ready=False))
    return [*group, warning(group[-1], "Unhealthy", "Readiness probe failed: HTTP statuscode: 503")]


def killed_by_probe():
    group = workload("hung", objects.crashing(137))
    return [*group, warning(group[-1], "Unhealthy", "Liveness probe failed: timeout")]


def refused_by_quota():
    ledger = resource("apps/v1", "StatefulSet", "ledger", spec={"replicas": 1})
    staging.aged(ledger, 20, generation=1)["status"] = {"observedGeneration": 1, "replicas": 0}
    return [ledger, warning(ledger, "FailedCreate", QUOTA)]


def refused_by_admission():
    deployment, replica_set, _ = workload("guarded", running(ready=False), rolling_for=30)
    denial = 'admission webhook "policy.test" denied the request: no latest tag'
    for each in (deployment, replica_set):
        refusal = condition("ReplicaFailure", "True", reason="FailedCreate", message=denial)
        each["status"] |= {"replicas": 0, "conditions": [refusal]}
    return [deployment, replica_set]


def held_by_finalizer():
    claim = resource("v1", "PersistentVolumeClaim", "old", status={"phase": "Bound"})
    claim["metadata"] |= {"deletionTimestamp": ago(4000), "finalizers": ["backup.test/keep"]}
    return [claim]


def crashing_behind_service_and_autoscaler():
    group = workload("api", objects.crashing(2), objects.crashing(2))
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "api"}
    autoscaler = resource(
        "autoscaling/v2", "HorizontalPodAutoscaler", "api", spec={"scaleTargetRef": target}
    )
    failing = condition("ScalingActive", "False", reason="FailedGetResourceMetric", message="none")
    autoscaler["status"] = {"conditions": [failing]}
    return [*group, *staging.service("api", *group[2:]), autoscaler]


def history():
    nightly = resource("batch/v1", "CronJob", "nightly", spec={"schedule": "0 0 1 1 *"})
    nightly["status"] = {"lastScheduleTime": ago(100), "lastSuccessfulTime": ago(50)}
    failed = {
        "failed": 1,
        "conditions": [condition("Failed", "True", reason="BackoffLimitExceeded")],
    }
    job = owned_by(resource("batch/v1", "Job", "nightly-1", spec={}, status=failed), nightly)
    ended = objects.pod_status("Failed", {"terminated": {"exitCode": 1, "reason": "Error"}})
    attempt = owned_by(objects.pod("nightly-1-a", "shop", ended), job)
    return [*workload("steady", running(), EVICTED, ended), nightly, job, attempt]


def scaled_to_zero():
    return [*workload("parked"), *staging.service("parked")]


STAGED = [
    workload("puller", objects.pull_failure("registry.test/app:9"), rolling_for=20),
    workload("hog", running(), objects.crashing(137, "OOMKilled")),
    workload("greedy", staging.unschedulable(NO_CPU), rolling_for=200),
    workload("configured", objects.waiting("CreateContainerConfigError", 'secret "db" not found')),
    workload("slow", objects.waiting("ContainerCreating"), rolling_for=1800)[0],
    missing_volume_source(),
    unbound_claim(),
    failing_probe(),
    killed_by_probe(),
    refused_by_quota(),
    refused_by_admission(),
    held_by_finalizer(),
    crashing_behind_service_and_autoscaler(),
    staging.service("typo"),
    history(),
    scaled_to_zero(),
]
# The row's status, its subject, its cause, and the selected line of its drill-down.
CAUSES = [
    ("Degraded", "deploy shop/puller", "image app:9 not found", "container app ErrImagePull"),
    ("Degraded", "deploy shop/hog", "OOM-killed", "OOMKilled (exit 137)"),
    ("Degraded", "deploy shop/api", "crash-loops, exit 2", "container app CrashLoopBackOff"),
    ("Degraded", "deploy shop/greedy", "3 Insufficient cpu", "pod greedy-7d9-0"),
    ("Degraded", "deploy shop/configured", "secret db not found", "CreateContainerConfigError"),
    ("Degraded", "deploy shop/mounter", "configmap settings not found", "pod mounter-7d9-0"),
    ("Degraded", "deploy shop/store", "claim data not bound: storage class fast", "pvc data"),
    ("Degraded", "deploy shop/probed", "readiness probe of app fails: HTTP", "running, not ready"),
    ("Degraded", "deploy shop/hung", "liveness probe of app fails: timeout", "container app"),
    (
        "Degraded",
        "resourcequota shop/small",
        "quota small refuses the pods",
        "StatefulSet shop/ledger",
    ),
    ("Degraded", "deploy shop/guarded", "refuses the pods", "rs guarded-7d9"),
    ("Degraded", "svc shop/typo", "no ready endpoints: no pod matches app=typo", "Service"),
    ("Progressing", "pvc shop/old", "stuck: Pending deletion, held by backup.test/keep", "old"),
    ("Progressing", "deploy shop/slow", "stuck: rolling out", "Deployment shop/slow"),
]


@pytest.fixture(scope="module")
def options(tmp_path_factory):
    with SimulatedFleet() as fleet:
        staging.stock(fleet.add_cluster("prod"), *STAGED)
        yield staging.save_kubeconfig(fleet, tmp_path_factory.mktemp("causes"))


@pytest.fixture(scope="module")
def screen(options, tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("home"))
    env = {"XDG_CONFIG_HOME": folder, "XDG_STATE_HOME": folder}
    with Terminal(*options, size=(170, 40), env=env) as terminal:
        terminal.settles_on("problems")
        yield terminal


def test_there_is_one_row_for_each_cause_and_none_for_symptoms_or_history(screen):
    screen.sees(f"1 of {len(CAUSES)} ")
    assert [screen.row(status, what, "prod") is not None for status, what, *_ in CAUSES] == [
        True
    ] * len(CAUSES)
    statuses = [line.split()[0] for line in screen.lines if " shop/" in line and line[0] == " "]
    assert statuses == sorted(statuses), "worst first"


@pytest.mark.parametrize(("status", "what", "cause", "culprit"), CAUSES, ids=[c[1] for c in CAUSES])
def test_a_cause_is_named_and_proved(screen, status, what, cause, culprit):
    screen.press("1", "/", f'"{what}"', "enter")
    screen.sees("1 of 1 ")
    screen.sees_row(status, what, cause)
    screen.press("enter")
    # A quota has no verdict, so its row opens the workload that it refuses.
    opened = "sts shop/ledger" if what.startswith("resourcequota") else what
    screen.sees(f"Problems › {opened} @prod", "Cause:", cause.removeprefix("stuck: "))
    screen.until(lambda: culprit in screen.selected)
    screen.press("escape", "escape")
    screen.loses("›")


def test_a_rollout_with_failing_pods_is_degraded_in_every_output(options):
    [cluster] = report(*options).values()
    puller = entry(cluster, "Deployment", "puller")
    assert (puller["status"], puller["globalHealthValidationName"]) == (
        "Degraded",
        "builtin/diagnosis",
    )
    assert entry(cluster, "Deployment", "slow")["stuck"] is True
    assert entry(cluster, "Service", "api")["status"] == "Degraded"
    assert entry(cluster, "Service", "parked")["status"] == "Suspended"
    assert entry(cluster, "Job", "nightly-1")["message"].startswith("replaced since: ")
    assert entry(cluster, "Deployment", "steady")["status"] == "Healthy"


@pytest.mark.parametrize("target", ["svc/api", "hpa/api", "deployments.apps/shop/api"])
def test_why_follows_links_down_to_the_container(options, target):
    done = fleettui("why", target, "-n", "shop", *options)
    assert done.returncode == 0
    assert "Cause:  container app crash-loops, exit 2\n" in done.stdout
    [culprit] = [line for line in done.stdout.splitlines() if line.endswith("<- culprit")]
    assert "container app  CrashLoopBackOff, 5 restarts, last Error (exit 2)" in culprit
    assert done.stdout.isascii()


@pytest.mark.parametrize(
    ("target", "said"),
    [
        ("deploy/pullr", "deploy/pullr not found (did you mean puller?)"),
        ("deplyo/puller", "no kind is called deplyo (did you mean deploy?)"),
        ("puller", "'puller' is not KIND/NAME"),
    ],
)
def test_why_explains_a_bad_target(options, target, said):
    done = fleettui("why", target, *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr
