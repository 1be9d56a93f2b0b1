"""Healthy workloads that have warnings, restarts or pods that are not ready."""

from tests.node.scenario import Change, Moment, Scenario
from tests.node.states import both, container, event, phase, ready
from tests.node.workloads import (
    IDLE,
    PORTS,
    SERVE,
    deployment,
    job,
    mount,
    probe,
    program,
    roll_out,
    volume,
)

READY = Moment("ready", ready())
WARMS_UP = [Moment("starting", event("Unhealthy", 3)), READY]
SLOW = f"sleep 30; {SERVE}"

LOOK_ALIKES = [
    Scenario(
        [deployment("slow-start", program(SLOW, ports=PORTS, readinessProbe=probe()))], WARMS_UP
    ),
    Scenario(
        [
            deployment(
                "startup-probe",
                program(SLOW, startupProbe=probe(failureThreshold=30), livenessProbe=probe()),
            )
        ],
        WARMS_UP,
    ),
    Scenario(
        [
            deployment(
                "init-and-sidecar",
                program(),
                initContainers=[
                    program(name="proxy", restartPolicy="Always"),
                    program("sleep 10", "migrate"),
                ],
            )
        ],
        [Moment("migrated", container("terminated", reason="Completed"))],
    ),
    Scenario(
        [
            job(
                "job-with-sidecar",
                program("sleep 3"),
                initContainers=[program(name="proxy", restartPolicy="Always")],
                terminationGracePeriodSeconds=2,
            )
        ],
        [
            Moment("stopping", container("terminated", reason="Error")),
            Moment("done", phase("Succeeded")),
        ],
    ),
    Scenario(
        [
            deployment(
                "optional-parts",
                program(
                    f"touch /data/db && {IDLE}",
                    imagePullPolicy="Always",
                    envFrom=[{"configMapRef": {"name": "overrides", "optional": True}}],
                    volumeMounts=mount("/data"),
                ),
                imagePullSecrets=[{"name": "unneeded"}],
                securityContext={"runAsUser": 1000},
                volumes=volume(emptyDir={"sizeLimit": "1Mi"}),
            )
        ],
        [Moment("ready", both(ready(), container("running", seconds=10)))],
    ),
    Scenario(
        [
            deployment(
                "rolling-update",
                program(SERVE, readinessProbe=probe()),
            )
        ],
        [
            Change(ready(), roll_out(program(f"sleep 10; {SERVE}", readinessProbe=probe()))),
            Moment("surging", phase("Running", 2)),
        ],
    ),
]
