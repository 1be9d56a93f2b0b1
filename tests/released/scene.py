"""The objects that the released program was shown when it wrote the files in this folder."""

from fleettui.demo.server import SimulatedFleet
from tests.management.conftest import KINDS, definition
from tests.support import objects, staging, sveltos
from tests.support.objects import ago, condition, crashing, running, warning
from tests.support.staging import resource, workload

NO_CPU = "0/3 nodes are available: 3 Insufficient cpu."
NO_CLAIM = "0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims."
QUOTA = 'create Pod ledger-0 failed error: pods "ledger-0" is forbidden: exceeded quota: small'
WIDGETS = definition("example.test/v1", "Widget", "widgets", "Namespaced")
WIDGETS["spec"]["versions"][0]["subresources"] = {"status": {}}

# For each mute, a name that its row shows and no other row does.
MUTED = {
    "crash loop, in two clusters": "shop/crasher",
    "OOM": "shop/hog",
    "image pull": "shop/puller",
    "unschedulable": "shop/greedy",
    "failing probe": "shop/probed",
    "missing ConfigMap": "shop/mounter",
    "unbound claim": "shop/store",
    "quota": "shop/small",
    "Service without endpoints": "shop/typo",
    "stuck deletion": "shop/leftover",
    "stuck rollout": "shop/slow",
    "custom resource": "shop/gadget",
    "silent node": "worker-1",
    "node that is not ready": "worker-2",
    "blocked advisory node group": "spot",
    "unreachable cluster": "offline",
    "Partial cluster": "restricted",
    "failed profile": "ingress",
    "profile whose check matches nothing": "monitoring",
    "object that a profile deployed is missing": "shop/vanished",
    "refused rule": "unfinished",
}
# These appear once the cluster `remote` has been read and then lost.
MUTED_WHEN_STALE = {"stale row": "shop/outpost", "stale cluster": "cluster remote"}
UNMUTED = "shop/loud"


def widget(message="the flux capacitor has 3 cracks"):
    ready = condition("Ready", "False", 3000, reason="Failed", message=message)
    return resource("example.test/v1", "Widget", "gadget", spec={}, status={"conditions": [ready]})


def _missing_config_map():
    group = workload("mounter", objects.waiting("ContainerCreating"), rolling_for=90, nodeName="n1")
    told = 'MountVolume.SetUp failed for volume "conf" : configmap "settings" not found'
    return [*group, warning(group[-1], "FailedMount", told)]


def _unbound_claim():
    volume = {"name": "data", "persistentVolumeClaim": {"claimName": "store-data"}}
    group = workload("store", staging.unschedulable(NO_CLAIM), rolling_for=200, volumes=[volume])
    claim = resource("v1", "PersistentVolumeClaim", "store-data", spec={"storageClassName": "fast"})
    claim["metadata"]["annotations"] = {"volume.kubernetes.io/storage-provisioner": "csi.test"}
    claim["status"] = {"phase": "Pending"}
    return [*group, claim, warning(claim, "ProvisioningFailed", 'storageclass "fast" not found')]


def _failing_probe():
    group = workload("probed", running(ready=False))
    return [*group, warning(group[-1], "Unhealthy", "Readiness probe failed: HTTP statuscode: 503")]


def _refused_by_quota():
    ledger = resource("apps/v1", "StatefulSet", "ledger", spec={"replicas": 1})
    staging.aged(ledger, 20, generation=1)["status"] = {"observedGeneration": 1, "replicas": 0}
    return [ledger, warning(ledger, "FailedCreate", QUOTA)]


def _held_by_finalizer():
    claim = resource("v1", "PersistentVolumeClaim", "leftover", status={"phase": "Bound"})
    claim["metadata"] |= {"deletionTimestamp": ago(4000), "finalizers": ["backup.test/keep"]}
    return claim


def _dead_pool():
    pool = {"karpenter.sh/nodepool": "spot"}
    return [
        objects.node("worker-1", "Unknown", labels=pool),
        objects.node("worker-2", "False", labels=pool),
        objects.pod("stranded", "shop", running(ready=False), nodeName="worker-1"),
    ]


def _management():
    ingress = sveltos.Rollout("ingress", "edge", resources=[])
    agent = sveltos.check("agent", "Resources", namespace="nowhere", script="return {}")
    monitoring = sveltos.Rollout("monitoring", "edge", resources=[], validateHealths=[agent])
    vanished = sveltos.listed(objects.deployment("vanished", "shop"))
    web = sveltos.Rollout("web", "edge", resources=[vanished])
    return [
        *(definition(*kind) for kind in KINDS),
        sveltos.sveltos_cluster("edge"),
        ingress.profile(),
        ingress.summary("Failed", failureMessage="chart version 4.11.9 is not in the repository"),
        *sveltos.provisioned(monitoring, web),
        sveltos.validation("unfinished", "resource.spec.replicas >"),
    ]


def stage(fleet: SimulatedFleet, folder):
    """Returns the options that watch it all."""
    hub, _, prod, staged, remote, restricted, offline = map(
        fleet.add_cluster, ("hub", "edge", "prod", "staging", "remote", "restricted", "offline")
    )
    staging.stock(hub, _management())
    staging.stock(
        prod,
        workload("crasher", crashing()),
        workload("hog", crashing(137, "OOMKilled")),
        workload("puller", objects.pull_failure("registry.test/app:9"), rolling_for=20),
        workload("greedy", staging.unschedulable(NO_CPU), rolling_for=200),
        _failing_probe(),
        _missing_config_map(),
        _unbound_claim(),
        _refused_by_quota(),
        staging.service("typo"),
        _held_by_finalizer(),
        workload("slow", objects.waiting("ContainerCreating"), rolling_for=1800)[0],
        [WIDGETS, widget()],
        _dead_pool(),
        workload("loud", crashing()),
    )
    staging.stock(staged, workload("crasher", crashing()), WIDGETS)
    staging.stock(remote, workload("outpost", crashing()))
    restricted.fail("jobs", 403)
    offline.outage("down")
    return [*staging.save_kubeconfig(fleet, folder), "--management=hub"]


def reported():
    """What was in the cluster of `report.yaml`."""
    return [
        *workload("api", crashing(2), crashing(2)),
        *workload("web", running()),
        objects.node("worker", "Unknown"),
        *(objects.node(f"spare-{number}") for number in range(2)),
        *(objects.pod(name, "shop", running(ready=False), nodeName="worker") for name in "ab"),
    ]
