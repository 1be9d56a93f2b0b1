"""Random objects over a few names, so that they keep replacing and orphaning each other."""

import copy

from fleettui.model.objects import GroupVersionKind
from tests.nodes import builders
from tests.support import objects, senders, staging, sveltos
from tests.support.objects import ago, condition, warning
from tests.support.staging import aged, owned_by, resource

APPS = ("api", "web")
NODES = ("n1", "n2")
CLUSTERS = ("edge", "far")
NO_CLAIM = "0/2 nodes are available: pod has unbound immediate PersistentVolumeClaims."
EVENTS = (
    ("Unhealthy", "Readiness probe failed: refused"),
    ("Unhealthy", "Liveness probe failed: timeout"),
    ("FailedMount", 'MountVolume.SetUp failed for volume "conf" : configmap "conf" not found'),
    ("Failed", 'Failed to pull image "registry.test/app:1": manifest unknown'),
    ("FailedCreate", 'pods "x" is forbidden: exceeded quota: small'),
    ("ProvisioningFailed", 'storageclass "fast" not found'),
)


def pod_status(rng):
    ended = {"terminated": {"exitCode": 1, "reason": "Error"}}
    return rng.choice(
        [
            objects.running(),
            objects.running(),
            objects.running(ready=False),
            objects.crashing(),
            objects.crashing(137, "OOMKilled"),
            objects.waiting("ContainerCreating"),
            objects.waiting("ImagePullBackOff"),
            objects.pull_failure("registry.test/app:2"),
            objects.pod_status("Failed", ended),
            staging.unschedulable("0/2 nodes are available: 2 Insufficient cpu."),
            staging.unschedulable(NO_CLAIM),
        ]
    )


def deployment(rng, app):
    statuses = [pod_status(rng) for _ in range(rng.randrange(4))]
    volume = {"name": "data", "persistentVolumeClaim": {"claimName": app}}
    rolling_for = rng.choice([None, 20, 900])
    group = staging.workload(app, *statuses, rolling_for=rolling_for, volumes=[volume])
    for pod in group[2:]:
        aged(pod, rng.choice([5, 200, 3600]))
        if len(pod["status"]["conditions"]) > 1:
            pod["spec"]["nodeName"] = rng.choice(NODES)
    if rng.random() < 0.3:
        owned_by(group[0], operated(rng, app)[0])
    return group


def operated(rng, app):
    ready = condition("Ready", rng.choice(["True", "False"]), reason=rng.choice(["A", "B"]))
    return [resource("example.test/v1", "Stack", app, status={"conditions": [ready]})]


def stateful_set(rng, app):
    ledger = aged(resource("apps/v1", "StatefulSet", app, spec={"replicas": 1}), 20, generation=1)
    return [ledger | {"status": {"observedGeneration": 1, "replicas": 0}}]


def runs(rng, app):
    schedule = resource("batch/v1", "CronJob", app, spec={"schedule": "0 0 1 1 *"})
    schedule["status"] = {
        "lastScheduleTime": ago(600),
        "lastSuccessfulTime": ago(rng.choice([50, 900])),
    }
    number, outcome = rng.randrange(2), rng.choice(["Complete", "Failed", None])
    status = {
        "startTime": ago(rng.choice([700, 700, 43_000])),
        "active": int(outcome is None),
        "conditions": [condition(outcome, "True", 300)] if outcome else [],
    }
    template = {"template": {"metadata": {"labels": {"app": app}}}}
    job = resource("batch/v1", "Job", f"{app}-{number}", spec=template, status=status)
    pod = objects.pod(f"{app}-{number}-{rng.randrange(2)}", "shop", pod_status(rng))
    age = 700 - 100 * number
    return [
        schedule,
        aged(owned_by(job, schedule), age),
        aged(owned_by(pod, job), rng.choice([age, 60])),
    ]


def service(rng, app):
    pods = staging.workload(app, *[objects.running()] * rng.randrange(3))[2:]
    front, endpoints = staging.service(app, *pods, ready=rng.random() < 0.3)
    front["spec"]["ports"] = [{"port": 80, "targetPort": rng.choice([80, 8080])}]
    if rng.random() < 0.3:
        front["spec"]["type"] = "LoadBalancer"
    return [aged(front, rng.choice([5, 3600])), endpoints]


def routes(rng, app):
    backend, port = rng.choice(APPS), rng.choice([80, 80, 8080, 81])
    made = [senders.ingress(app, (backend, port)), senders.http_route(app, backend, port)]
    return [*(aged(each, rng.choice([5, 3600])) for each in made), senders.ingress_class("other")]


def extensions(rng, app):
    hook = senders.webhook(app, port=80, failurePolicy=rng.choice(["Fail", "Fail", "Ignore"]))
    api = senders.api_service(app, available=rng.random() < 0.4)
    return [aged(hook, rng.choice([5, 3600])), api, senders.held_namespace("shop")]


def quota(rng, app):
    status = {"hard": {"pods": "10"}, "used": {"pods": rng.choice(["3", "9", "10"])}}
    return [resource("v1", "ResourceQuota", app, status=status)]


def selecting(rng, app):
    budget = resource("policy/v1", "PodDisruptionBudget", app)
    budget["spec"] = {"selector": {"matchLabels": {"app": app}}}
    budget["status"] = {
        "currentHealthy": rng.choice([0, 2]),
        "desiredHealthy": 2,
        "expectedPods": 2,
    }
    target = {"scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": app}}
    autoscaler = resource("autoscaling/v2", "HorizontalPodAutoscaler", app, spec=target)
    active = condition(
        "ScalingActive", rng.choice(["True", "False"]), reason="FailedGetResourceMetric"
    )
    limited = condition("ScalingLimited", "True", rng.choice([880, 3600]), reason="TooManyReplicas")
    autoscaler["spec"] |= {"minReplicas": rng.randrange(3), "maxReplicas": 2}
    status = {"currentReplicas": rng.choice([1, 2]), "conditions": [active, limited]}
    return [budget, autoscaler | {"status": status}]


def claim(rng, app):
    status = {"phase": rng.choice(["Bound", "Pending", "Pending"])}
    found = resource(
        "v1", "PersistentVolumeClaim", app, spec={"storageClassName": "x"}, status=status
    )
    return [aged(found, rng.choice([200, 3600]))]


def nodes(rng, _):
    ready, since = rng.choice(["True", "True", "False", "Unknown"]), rng.choice([30, 3600])
    node = builders.node(rng.choice(NODES), ready, since, now=objects.time.time())
    node["metadata"].setdefault("labels", {})["topology.kubernetes.io/zone"] = rng.choice("ab")
    if rng.random() < 0.2:
        node["spec"] = {"taints": [{"key": "ToBeDeletedByClusterAutoscaler"}]}
    elif rng.random() < 0.4:
        node["spec"] = {"unschedulable": True}
    for each in node["status"]["conditions"] if rng.random() < 0.5 else ():
        each["message"] = "container runtime network not ready"
    return [node, *([builders.nhc(minHealthy=rng.choice([1, 2]))] if rng.random() < 0.4 else [])]


def leases(rng, _):
    name = rng.choice(["kube-scheduler", "kube-controller-manager", "other"])
    return [staging.lease(name, rng.choice([1, 1, 50, 900]))]


def storage(rng, app):
    binding = rng.choice(["Immediate", "WaitForFirstConsumer"])
    maker = rng.choice(["kubernetes.io/no-provisioner", "disk.test"])
    spec = {"storageClassName": rng.choice("xy"), "capacity": {"storage": "1Gi"}}
    status = {"phase": rng.choice(["Available", "Released"])}
    drivers = {"drivers": [{"name": "disk.test"}] * rng.randrange(2)}
    return [
        resource(
            "storage.k8s.io/v1",
            "StorageClass",
            "x",
            "",
            provisioner=maker,
            volumeBindingMode=binding,
        ),
        resource("v1", "PersistentVolume", app, "", spec=spec, status=status),
        resource("storage.k8s.io/v1", "CSINode", rng.choice(NODES), "", spec=drivers),
    ]


def profiles(rng, cluster):
    """What the management cluster says of one cluster."""
    rollouts = [
        sveltos.Rollout(
            app,
            cluster,
            releases=[("shop", app)] if rng.random() < 0.3 else (),
            resources=[sveltos.listed(objects.deployment(rng.choice(APPS), "shop"))],
            dependsOn=["api"] if app == "web" else [],
            validateHealths=[two_replicas()] if rng.random() < 0.3 else [],
        )
        for app in APPS
    ]
    states = [
        ("Provisioned", {}),
        ("Provisioned", {}),
        (None, {}),
        ("Failed", {"failureMessage": "no"}),
    ]
    summaries = [each.summary(s, **more) for each in rollouts for s, more in [rng.choice(states)]]
    return [*(each.profile() for each in rollouts), *summaries, sveltos.configuration(*rollouts)]


def two_replicas():
    rule = {"name": "two", "rule": "resource.spec.replicas >= 2"}
    return sveltos.check("two", "Resources", evaluateCEL=[rule])


MAKERS = [deployment] * 5 + [nodes] * 2 + [operated, stateful_set, runs, service, selecting, claim]
MAKERS += [leases, storage]
MAKERS += [service, routes, extensions, quota]


def some_objects(rng):
    """A cluster, and some of the objects of one thing there."""
    cluster = rng.choice(CLUSTERS)
    if rng.random() < 0.15:
        cluster, made = "hub", profiles(rng, cluster)
    else:
        made = rng.choice(MAKERS)(rng, rng.choice(APPS))
    made = [copy.deepcopy(obj) for obj in made if rng.random() < 0.8]
    rng.shuffle(made)
    for obj in made:
        obj["metadata"]["uid"] = rng.choice(["first"] * 9 + ["second"])
        if rng.random() < 0.03:
            obj["metadata"]["deletionTimestamp"] = ago(rng.choice([10, 4000]))
    return cluster, made


def some_warning(rng, obj):
    event = warning(obj, *rng.choice(EVENTS), count=rng.choice([1, 5]))
    return event | {"lastTimestamp": ago(rng.choice([1, 25, 2000]))}


def every_kind(rng):
    return sorted({GroupVersionKind.of(obj) for _ in range(400) for obj in some_objects(rng)[1]})
