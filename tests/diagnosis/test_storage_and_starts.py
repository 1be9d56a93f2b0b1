"""Claims that do not bind, images that are not pulled and pods that do not start."""

import json

import pytest

from tests.support import objects, staging
from tests.support.command import fleettui
from tests.support.objects import ago, condition, running, warning
from tests.support.staging import aged, resource, workload

UNBOUND = "0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims."
PROVISIONER = "volume.kubernetes.io/storage-provisioner"
DRIVER = "disk.csi.test"


@pytest.fixture
def problems(tmp_path):
    def ask(*items, options=()):
        path = tmp_path / "dump.json"
        path.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": items}))
        done = fleettui("problems", "-f", path, "-o", "json", *options)
        return json.loads(done.stdout)["problems"]

    return ask


def recent(status, seconds):
    for each in status["conditions"]:
        each["lastTransitionTime"] = ago(seconds)
    return status


def claim(name="data", age=60, provisioner="", **spec):
    asks = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    made = resource(
        "v1", "PersistentVolumeClaim", name, spec=asks | spec, status={"phase": "Pending"}
    )
    return aged(made, age, annotations={PROVISIONER: provisioner} if provisioner else {})


def volume(name="disk", phase="Available", **spec):
    offers = {"accessModes": ["ReadWriteOnce"], "capacity": {"storage": "1024Mi"}}
    return resource("v1", "PersistentVolume", name, "", spec=offers | spec, status={"phase": phase})


def storage_class(name, provisioner="kubernetes.io/no-provisioner", mode="Immediate"):
    fields = {"provisioner": provisioner, "volumeBindingMode": mode}
    return resource("storage.k8s.io/v1", "StorageClass", name, "", **fields)


def csi_node(*drivers):
    spec = {"drivers": [{"name": name} for name in drivers]}
    return resource("storage.k8s.io/v1", "CSINode", "n1", "", spec=spec)


def user(name="store", claim_name="data", age=40, message=UNBOUND):
    volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": claim_name}}]
    status = recent(staging.unschedulable(message), age)
    return workload(name, status, rolling_for=age, volumes=volumes)


def taken(name="disk", phase="Bound", by="other"):
    return volume(name, phase, claimRef={"namespace": "shop", "name": by, "uid": "u-1"})


@pytest.mark.parametrize(
    ("asks", "volumes", "reason", "words"),
    [
        ({"storageClassName": "fast"}, [volume()], "StorageClassMissing", "fast does not exist"),
        ({"storageClassName": "local"}, [volume()], "VolumeClassMismatch", "disk has none"),
        (
            {"resources": {"requests": {"storage": "1.5G"}}},
            [volume(), taken("old")],
            "VolumeTooSmall",
            "1.5G, but volume disk holds only 1024Mi",
        ),
        ({"accessModes": ["ReadWriteMany"]}, [volume()], "VolumeModeMismatch", "ReadWriteMany"),
        ({"volumeMode": "Block"}, [volume()], "VolumeModeMismatch", "is Filesystem"),
        ({"selector": {"matchLabels": {"a": "b"}}}, [volume()], "VolumeSelectorMismatch", "a=b"),
        ({}, [taken()], "VolumeTaken", "already bound to shop/other"),
        ({}, [taken(phase="Released", by="data")], "VolumeTaken", "an earlier claim"),
        ({"volumeName": "gone"}, [volume()], "VolumeMissing", "volume gone"),
    ],
)
def test_a_claim_that_cannot_bind_is_its_workloads_problem_at_once(
    problems, asks, volumes, reason, words
):
    [row] = problems(*user(), claim(**asks), storage_class("local"), *volumes)
    assert (row["status"], row["reason"], row["culprit"]["name"]) == ("Degraded", reason, "store")
    assert row["summary"].startswith("claim data not bound: ")
    assert words in row["summary"]


def test_volumes_are_compared_when_only_one_namespace_is_asked_for(problems):
    [row] = problems(*user(), claim(), taken(), options=("-n", "shop"))
    assert row["reason"] == "VolumeTaken"


def test_a_claim_that_nothing_uses_is_only_at_risk(problems):
    [row] = problems(claim(age=4000, storageClassName="fast"), storage_class("local"))
    assert (row["reason"], row["impact"]) == ("StorageClassMissing", "AtRisk")


@pytest.mark.parametrize(
    "stage",  # made when the test runs, as the objects must be young
    [
        pytest.param(lambda: [*user(), claim(), volume(), taken("old")], id="a volume fits"),
        pytest.param(
            lambda: [*user(), claim(storageClassName="fast")], id="classes were not saved"
        ),
        pytest.param(
            lambda: [
                claim(storageClassName="x"),
                volume(storageClassName="x"),
                storage_class("local"),
            ],
            id="a class with volumes needs no object",
        ),
        pytest.param(
            lambda: [
                claim(age=4000, storageClassName="local"),
                storage_class("local", mode="WaitForFirstConsumer"),
                volume(),
            ],
            id="it waits for its first pod",
        ),
        pytest.param(
            lambda: [
                *user(),
                claim(storageClassName="fast", provisioner=DRIVER),
                storage_class("fast", DRIVER),
                csi_node(),
            ],
            id="it is being provisioned",
        ),
        pytest.param(
            lambda: [
                claim(accessModes=7, resources="x", selector=[1]),
                volume(capacity=[], claimRef=None),
            ],
            id="fields of the wrong type",
        ),
    ],
)
def test_a_claim_that_may_yet_bind_is_quiet(problems, stage):
    assert problems(*stage()) == []


def test_a_claim_is_given_time_for_what_was_applied_with_it(problems):
    assert problems(*user(age=1), claim(age=1, storageClassName="x"), storage_class("y")) == []


def test_an_absent_driver_is_one_row_and_a_registered_one_is_not_called_absent(problems):
    items = [
        each
        for name in ("a", "b")
        for each in (*user(name, name, 300), claim(name, 300, DRIVER, storageClassName="fast"))
    ]
    [row] = problems(*items, csi_node("other.csi.test"))
    assert (row["reason"], row["culprit"]["name"]) == ("CSIDriverMissing", DRIVER)
    rows = problems(*items, csi_node(DRIVER))
    assert [(r["reason"], DRIVER in r["summary"]) for r in rows] == [("ClaimNotBound", True)] * 2


def puller(name, error, **spec):
    image = f"reg.test/denied/{name}:1"
    status = objects.waiting("ErrImagePull", error.format(image=image), image)
    return workload(name, status, **spec)


RESOLVE = 'failed to resolve reference "{image}": '
HEAD = RESOLVE + 'failed to do request: Head "https://reg.test/v2/x/manifests/1": '
PING = "initializing source docker://{image}: pinging container registry reg.test: "
MANIFEST = "initializing source docker://{image}: reading manifest 1 in reg.test/denied/x: "
TOKEN = RESOLVE + "failed to authorize: failed to fetch anonymous token: "
PULLS = [
    (RESOLVE + "{image}: not found", "ImageNotFound"),
    (MANIFEST + "manifest unknown", "ImageNotFound"),
    ("(Mirrors also failed: [m.test: dial tcp: i/o timeout]): manifest unknown", "ImageNotFound"),
    (TOKEN + "unexpected status: 403 Forbidden", "ImageAccessDenied"),
    (MANIFEST + "requested access to the resource is denied", "ImageAccessDenied"),
    ("no match for platform in manifest: not found", "ImageWrongPlatform"),
    ('no image found in image index for architecture "arm64"', "ImageWrongPlatform"),
    ("failed to extract layer: write /var/lib/x: no space left on device", "ImageDiskFull"),
    ("failed to extract layer: open /var/lib/x: permission denied", "ImagePullFailed"),
]
REGISTRY_FAULTS = [
    (RESOLVE + "unexpected status: 429 Too Many Requests", "ImageRateLimited"),
    (MANIFEST + "toomanyrequests: slow down", "ImageRateLimited"),
    (HEAD + "dial tcp: lookup reg.test on 10.0.0.2:53: no such host", "RegistryDNSFailed"),
    (
        PING + "tls: failed to verify certificate: x509: certificate has expired",
        "RegistryTLSFailed",
    ),
    (HEAD + "http: server gave HTTP response to HTTPS client", "RegistryTLSFailed"),
    (PING + "dial tcp 10.0.0.9:443: i/o timeout", "RegistryUnreachable"),
    (HEAD + "net/http: TLS handshake timeout", "RegistryUnreachable"),
    (TOKEN + "unexpected status: 503 Service Unavailable", "RegistryUnreachable"),
]


def test_a_fault_of_the_image_is_its_workloads(problems):
    rows = problems(*(each for n, (said, _) in enumerate(PULLS) for each in puller(f"w{n}", said)))
    found = {row["culprit"]["name"]: row["reason"] for row in rows}
    assert found == {f"w{n}": reason for n, (_, reason) in enumerate(PULLS)}


@pytest.mark.parametrize(("error", "reason"), REGISTRY_FAULTS)
def test_a_fault_of_the_registry_is_one_row_beside_a_wrong_tag(problems, error, reason):
    shared, own = problems(*puller("a", error), *puller("b", error), *puller("c", PULLS[0][0]))
    culprit = shared["culprit"]
    assert (shared["reason"], culprit["kind"], culprit["name"]) == (reason, "Registry", "reg.test")
    assert [each["name"] for each in shared["affected"]] == ["a", "b"]
    assert own["culprit"]["name"] == "c"


def test_a_refused_pull_says_what_became_of_the_pull_secret(problems):
    error, secrets = TOKEN + "401 Unauthorized", {"imagePullSecrets": [{"name": "login"}]}
    lost = puller("lost", error, **secrets)
    told = "Unable to retrieve some image pull secrets (login); attempting to pull the image"
    event = warning(lost[-1], "FailedToRetrieveImagePullSecret", told)
    rows = problems(*puller("none", error), *puller("bad", error, **secrets), *lost, event)
    assert sorted(row["summary"] for row in rows) == [
        "image bad:1 access denied: pull secret login does not grant it",
        "image lost:1 access denied: pull secret login is missing",
        "image none:1 access denied: the pod has no pull secret",
    ]


def starter(name, reason, message, age=90, count=5):
    status = recent(objects.waiting("ContainerCreating"), age)
    group = workload(name, status, rolling_for=age, nodeName="n1")
    return [*group, warning(aged(group[-1], age), reason, message, count)]


MOUNT = 'MountVolume.SetUp failed for volume "v" : '
SANDBOX = (
    "Failed to create pod sandbox: rpc error: code = Unknown desc = "
    'failed to setup network for sandbox "0a1b": '
)
NO_DRIVER = MOUNT + f"driver name {DRIVER} not found in the list of registered CSI drivers"
HELD = 'Multi-Attach error for volume "pv-1" Volume is already used by pod(s) old-0'
STARTS = [
    ("FailedMount", MOUNT + "hostPath type check failed: /x is not a file", "HostPathInvalid"),
    ("FailedMount", NO_DRIVER, "CSIDriverMissing"),
    ("FailedMapVolume", "no such device", "VolumeMountFailed"),
    ("NetworkNotReady", "network is not ready: cni plugin not initialized", "NetworkPluginFailed"),
    ("FailedCreatePodSandBox", SANDBOX + "connect: connection refused", "NetworkPluginFailed"),
    ("FailedCreatePodSandBox", SANDBOX + "no IP addresses available", "PodAddressesExhausted"),
    ("FailedCreatePodSandBox", 'no runtime for "kata" is configured', "SandboxFailed"),
    ("FailedCreatePodContainer", "mkdir: cannot allocate memory", "CgroupFailed"),
    ("FailedPrepareDynamicResources", "plugin gpu.test not found", "DeviceNotPrepared"),
    ("FailedSomethingNew", "it will not", "PodStartFailed"),
]


@pytest.mark.parametrize(("event", "message", "reason"), STARTS)
def test_a_start_that_keeps_failing_is_degraded(problems, event, message, reason):
    [row] = problems(*starter("web", event, message))
    assert (row["status"], row["reason"]) == ("Degraded", reason)
    assert "rpc error" not in row["summary"]


def test_multi_attach_names_the_holder_though_timeouts_came_later(problems):
    *group, held = starter("web", "FailedAttachVolume", HELD, count=1)
    held["lastTimestamp"] = ago(80)
    waited = "Unable to attach or mount volumes: timed out waiting for the condition"
    holder = objects.pod("old-0", "shop", running())
    [row] = problems(*group, held, warning(group[-1], "FailedMount", waited), holder)
    assert row["summary"] == "multi-attach: pod old-0 on another node still holds volume pv-1"
    assert "Recreate" in row["next"]


def test_warnings_that_pass_or_stop_nothing_are_quiet(problems):
    pulling = starter("pulling", "FailedMount", MOUNT + "failed to sync secret cache")
    pulling[2]["status"]["conditions"].append(condition("PodReadyToStartContainers", "True", 60))
    quiet = [
        *pulling,
        *starter("detaching", "FailedAttachVolume", HELD, age=60, count=1),
        *starter("new-node", "NetworkNotReady", "cni plugin not initialized", age=20),
        *starter("new-driver", "FailedMount", NO_DRIVER, age=20),
        *starter("placed", "FailedScheduling", "0/3 nodes are available"),
        *starter("dns", "DNSConfigForming", "Nameserver limits were exceeded"),
        *starter("once", "FailedSomethingNew", "it will not", count=1),
    ]
    assert problems(*quiet) == []


def test_a_lone_mount_warning_before_a_slow_pull_is_no_problem(problems):
    said = MOUNT + "failed to sync configmap cache: timed out waiting for the condition"
    assert problems(*starter("web", "FailedMount", said, age=45, count=1)) == []
    assert len(problems(*starter("web", "FailedMount", said, age=45, count=2))) == 1
