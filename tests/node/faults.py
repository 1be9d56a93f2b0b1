"""The faults that are staged on the node."""

from tests.node.scenario import Change, Moment, Scenario
from tests.node.states import both, container, deleted, event, failed_over, phase, ready, waiting
from tests.node.workloads import (
    IDLE,
    PORTS,
    SERVE,
    config_map,
    deployment,
    job,
    mount,
    probe,
    program,
    roll_out,
    stateful_set,
    volume,
)

BACKS_OFF = [Moment("waiting", waiting("CrashLoopBackOff", 1))]
RESTARTED = [Moment("running", container("running", 2))]
LOOPS = [Moment("terminated", container("terminated", 1)), *BACKS_OFF, *RESTARTED]
PULLS = [Moment("failed", waiting("ErrImagePull")), Moment("waiting", waiting("ImagePullBackOff"))]
UNCONFIGURED = [Moment("waiting", waiting("CreateContainerConfigError"))]
UNMOUNTED = [Moment("waiting", event("FailedMount", 3))]
FROM_LOGS = {"terminationMessagePolicy": "FallbackToLogsOnError"}
CRASH = "echo starting; sleep 8; echo 'FATAL: table orders does not exist'; exit 3"
EXIT_3 = "(, exit 3|$)"  # the kubelet sometimes loses the last run
MISSING_IMAGE = "registry.test/shop:2"


def fault(workload, steps, reason, says, *others, **more):
    return Scenario([workload, *others], steps, reason, says, **more)


def pull(name, image, reason, says, steps=PULLS, registry=False, **spec):
    culprit = ("Registry", image.partition("/")[0]) if registry else ()
    return fault(
        deployment(name, program(image=image), **spec), steps, reason, says, culprit=culprit
    )


def delete_held_pod(cluster, workload):
    name = workload["metadata"]["name"]
    [pod] = cluster.api.list("v1", "Pod", name)
    cluster.api.patch(pod, {"metadata": {"finalizers": ["backup.example.com/snapshot"]}})
    cluster.api.request("DELETE", cluster.api.path_of(pod))


PROBES = [
    fault(
        deployment("liveness-port", program(SERVE, ports=PORTS, livenessProbe=probe(8081))),
        RESTARTED,
        "LivenessProbeFailed",
        "wrong port: 8081, but the pod declares 8080",
    ),
    fault(
        deployment(
            "liveness-clean-exit",
            program(f"trap 'exit 0' TERM; ({SERVE}) & wait", livenessProbe=probe(path="/live")),
        ),
        [*RESTARTED, Moment("running-again", container("running", 3))],
        "LivenessProbeFailed",
        "/live answers HTTP 404",
    ),
    fault(
        deployment(
            "startup-too-short", program(f"sleep 90; {SERVE}", ports=PORTS, startupProbe=probe())
        ),
        [Moment("running", container("running", 1))],
        "StartupProbeFailed",
        "too early: port 8080 is not open within 15s",
    ),
    fault(
        deployment(
            "readiness-port",
            program(SERVE, ports=PORTS, readinessProbe=probe(80), livenessProbe=probe()),
        ),
        [Moment("running", container("running", seconds=65))],
        "ReadinessProbeFailed",
        "wrong port: 80, but the pod declares 8080",
    ),
]

CRASHES = [
    fault(
        deployment("crash", program(CRASH)),
        LOOPS,
        "ContainerCrashed",
        "container app crash-loops" + EXIT_3,
        logged="table orders does not exist",
    ),
    fault(
        deployment("command-ends", program("sleep 8")),
        LOOPS,
        "ContainerCrashed",
        "crash-loops(, exit 0: its command ends|$)",
    ),
    fault(
        deployment("init-loop", program(), initContainers=[program(CRASH, "migrate")]),
        LOOPS,
        "ContainerCrashed",
        "init container migrate crash-loops",
        logged="table orders does not exist",
    ),
    fault(
        deployment(
            "sidecar-loop",
            program(),
            initContainers=[program(CRASH, "proxy", restartPolicy="Always")],
        ),
        LOOPS,
        "ContainerCrashed",
        "container proxy crash-loops",
    ),
    fault(
        deployment(
            "out-of-memory",
            program(
                "sleep 8; exec dd if=/dev/zero of=/dev/null bs=64M",
                resources={"limits": {"memory": "32Mi"}},
            ),
        ),
        LOOPS,
        "OutOfMemory",
        "OOM-killed at its 32Mi limit",
    ),
    fault(
        deployment("wrong-architecture", program(command=["/bin/arm-server"])),
        BACKS_OFF,
        "ContainerCrashed",
        "container app crash-loops",
        logged="exec format error",
    ),
    fault(
        deployment(
            "volume-permission",
            program("touch /data/db", volumeMounts=mount("/data"), **FROM_LOGS),
            securityContext={"runAsUser": 1000},
            volumes=volume(hostPath={"path": "/srv/data", "type": "DirectoryOrCreate"}),
        ),
        BACKS_OFF,
        "ContainerCrashed",
        "permission denied on volume data, at /data",
    ),
    fault(
        deployment(
            "config-is-read-only",
            program("touch /etc/app/lock", volumeMounts=mount("/etc/app"), **FROM_LOGS),
            volumes=volume(configMap={"name": "settings"}),
        ),
        BACKS_OFF,
        "ContainerCrashed",
        "/etc/app, as volume data is mounted read-only",
        config_map("config-is-read-only", mode="fast"),
    ),
    fault(
        job("job-fails", program("echo no input >/dev/termination-log; exit 2"), retries=1),
        [Moment("failed", container("terminated"))],
        "ContainerCrashed",
        "exit 2: no input",
    ),
]

STARTS = [
    fault(
        deployment("command-not-found", program(command=["uvicorn"])),
        [Moment("failed", waiting("RunContainerError")), *BACKS_OFF],
        "ContainerCannotStart",
        "command uvicorn not found",
    ),
    fault(
        deployment("not-executable", program(command=["/www/healthz"])),
        BACKS_OFF,
        "ContainerCannotStart",
        "command /www/healthz is not executable",
    ),
    fault(
        deployment(
            "mount-over-file",
            program(volumeMounts=mount("/www/healthz")),
            volumes=volume(emptyDir={}),
        ),
        [Moment("failed", waiting("RunContainerError", 1))],
        "ContainerCannotStart",
        "mount at /www/healthz mixes up a file and a directory",
    ),
    fault(
        deployment(
            "hook-fails",
            program(lifecycle={"postStart": {"exec": {"command": ["sh", "-c", "cat /seed.sql"]}}}),
        ),
        [Moment("failed", waiting("PostStartHookError")), *BACKS_OFF],
        "PostStartHookFailed",
        "postStart hook of app fails",
    ),
    fault(
        deployment("runs-as-root", program(securityContext={"runAsNonRoot": True})),
        UNCONFIGURED,
        "ContainerCannotStart",
        "runAsNonRoot is set, but its image runs as root",
    ),
    fault(
        deployment("no-config-map", program(envFrom=[{"configMapRef": {"name": "settings"}}])),
        UNCONFIGURED,
        "ConfigMissing",
        "configmap settings not found",
    ),
    fault(
        deployment(
            "no-key",
            program(
                env=[
                    {
                        "name": "REGION",
                        "valueFrom": {"configMapKeyRef": {"name": "settings", "key": "region"}},
                    }
                ]
            ),
        ),
        UNCONFIGURED,
        "ConfigMissing",
        "configmap settings has no key region",
        config_map("no-key", mode="fast"),
    ),
    fault(
        deployment(
            "no-key-for-volume",
            program(volumeMounts=mount("/data")),
            volumes=volume(configMap={"name": "settings", "items": [{"key": "zone", "path": "z"}]}),
        ),
        UNMOUNTED,
        "ConfigMissing",
        "configmap settings has no key zone",
        config_map("no-key-for-volume", mode="fast"),
    ),
    fault(
        deployment(
            "no-secret",
            program(volumeMounts=mount("/data")),
            volumes=volume(secret={"secretName": "certificate"}),
        ),
        UNMOUNTED,
        "ConfigMissing",
        "secret certificate not found",
    ),
    fault(
        deployment(
            "no-host-path",
            program(volumeMounts=mount("/data")),
            volumes=volume(hostPath={"path": "/srv/absent", "type": "Directory"}),
        ),
        UNMOUNTED,
        "HostPathInvalid",
        "/srv/absent is not a directory",
    ),
]

IMAGES = [
    pull("no-tag", MISSING_IMAGE, "ImageNotFound", "image shop:2 not found"),
    pull("arm-only", "registry.test/arm-only:1", "ImageWrongPlatform", "linux/amd64"),
    pull("no-login", "private.test/shop:1", "ImageAccessDenied", "has no pull secret"),
    pull(
        "lost-pull-secret",
        "hub.test/shop:1",
        "ImageAccessDenied",
        "pull secret hub is missing",
        imagePullSecrets=[{"name": "hub"}],
    ),
    pull("rate-limit", "limited.test/shop:1", "ImageRateLimited", "rate-limits", registry=True),
    pull("no-host", "absent.test/shop:1", "RegistryDNSFailed", "no such host", registry=True),
    pull("closed-port", "closed.test/shop:1", "RegistryUnreachable", "refused", registry=True),
    pull(
        "certificate", "untrusted.test/shop:1", "RegistryTLSFailed", "is valid for", registry=True
    ),
    pull(
        "invalid-name",
        "registry.test/Shop:1",
        "ImageUnusable",
        "not a valid name",
        [Moment("waiting", waiting("InvalidImageName"))],
    ),
    fault(
        deployment("never-pull", program(image=MISSING_IMAGE, imagePullPolicy="Never")),
        [Moment("waiting", waiting("ErrImageNeverPull"))],
        "ImageUnusable",
        "not on the node",
    ),
]

REPLACEMENTS = [
    fault(
        deployment(
            "evicted",
            program(f"head -c 3000000 /dev/zero >/data/cache; {IDLE}", volumeMounts=mount("/data")),
            volumes=volume(emptyDir={"sizeLimit": "1Mi"}),
        ),
        [Moment("replaced", both(phase("Failed", 3), phase("Running")))],
        "PodsEvicted",
        "emptyDir data is over its 1Mi limit",
    ),
    fault(
        stateful_set("finalizer", program()),
        [Change(ready(), delete_held_pod), Moment("held", both(phase("Failed"), deleted(35)))],
        "DeletionBlocked",
        "held by finalizer backup.example.com/snapshot, so it is not replaced",
        options=("--stuck-after", "30s"),
    ),
    fault(
        deployment("stuck-rollout", program()),
        [Change(ready(), roll_out(program(image=MISSING_IMAGE))), *PULLS],
        "ImageNotFound",
        "image shop:2 not found",
    ),
    fault(
        stateful_set("old-revision", program(image=MISSING_IMAGE)),
        [
            Change(waiting("ErrImagePull"), roll_out(program())),
            Moment("waiting", waiting("ImagePullBackOff")),
        ],
        "StuckOnOldRevision",
        "old-revision-0 is stuck on an old revision: image shop:2 not found$",
    ),
]

# Each of these disturbs other pods, and so has the node to itself.
ALONE = [
    fault(
        deployment("rejected", program(resources={"requests": {"cpu": "4"}}), nodeName="worker"),
        [Moment("replaced", failed_over(5))],
        "PodsRejected",
        "not enough cpu free for 4000m",
    ),
    fault(
        deployment("kubelet-stopped", program()),
        [
            Change(ready(), lambda cluster, _: cluster.on_node("kill $(cat /run/kubelet.pid)")),
            Moment("silent", ready(status="False")),
        ],
        "KubeletSilent",
        "kubelet silent",
        culprit=("Node", "worker"),
    ),
]

FAULTS = [*REPLACEMENTS, *IMAGES, *PROBES, *CRASHES, *STARTS]
