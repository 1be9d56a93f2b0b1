"""One cause is one row, and faults that only coincide stay apart."""

import json

import pytest

from tests.outputs.test_problems import flat, problems
from tests.support import objects, staging
from tests.support.command import entry, report
from tests.support.objects import condition, crashing, running
from tests.support.staging import aged, owned_by, resource, workload

ZONE, POOL = "topology.kubernetes.io/zone", "karpenter.sh/nodepool"
NO_NETWORK = "container runtime network not ready: NetworkReady=false"


@pytest.fixture
def rows(tmp_path):
    def judge(*groups):
        (tmp_path / "dump.json").write_text(json.dumps(flat(*groups)))
        found = problems("-f", tmp_path / "dump.json")["problems"]
        return [each for each in found if each["impact"] != "AtRisk"]

    return judge


def culprits(found):
    return sorted(f"{each['culprit']['kind']}/{each['culprit']['name']}" for each in found)


def affected(problem):
    return {each["name"] for each in problem["affected"]}


def node(name, ready="True", since=600, message="", **labels):
    made = aged(objects.node(name, ready, since, labels), 86400)
    made["status"]["conditions"][0]["message"] = message
    return made


def grid(is_down, since=lambda _: 600):
    """Nine nodes: `a1` is in zone a and pool 1."""
    names = [zone + pool for zone in "abc" for pool in "123"]
    return [
        node(n, "Unknown" if is_down(n) else "True", since(n), **{ZONE: n[0], POOL: n[1]})
        for n in names
    ]


@pytest.mark.parametrize(
    ("down", "expected"),
    [
        ("b1 b2 b3", ["Zone/b"]),
        ("a2 b2 c2", ["NodeGroup/2"]),
        ("a1 a2 a3 b1 b2 b3 c1 c2 c3", ["Cluster/files"]),
        ("b1 b2 b3 c1", ["Node/c1", "Zone/b"]),
        ("a1 a2 a3 b1 b2 b3 c1 c2", ["Cluster/files"]),
        ("a1 a2 a3 b1 b2 b3", ["Zone/a", "Zone/b"]),
        ("b1 b2", ["Node/b1", "Node/b2"]),
        ("a1 b2 c3", ["Node/a1", "Node/b2", "Node/c3"]),
    ],
)
def test_nodes_fold_by_the_place_that_failed(rows, down, expected):
    assert culprits(rows(grid(lambda name: name in down.split()))) == expected


@pytest.mark.parametrize(
    ("sizes", "down", "expected"),
    [
        ((30, 30, 30), (12, 0, 0), ["Zone/a"]),
        ((30, 30, 30), (12, 0, 1), ["Node/c0", "Zone/a"]),
        ((30, 30, 30), (5, 4, 4), ["Cluster/files"]),
        ((6, 2, 2), (6, 0, 1), ["Node/c0", "Zone/a"]),
        ((30, 30, 30), (2, 0, 1), ["Node/a0", "Node/a1", "Node/c0"]),
    ],
)
def test_many_nodes_that_fail_at_once_fold_though_most_are_well(rows, sizes, down, expected):
    nodes = [
        node(f"{zone}{index}", "Unknown" if index < failed else "True", **{ZONE: zone})
        for zone, size, failed in zip("abc", sizes, down, strict=True)
        for index in range(size)
    ]
    assert culprits(rows(nodes)) == expected


def test_nodes_that_failed_hours_apart_do_not_fold(rows):
    found = rows(grid(lambda name: name[0] == "b", since=lambda name: 7200 * int(name[1])))
    assert culprits(found) == ["Node/b1", "Node/b2", "Node/b3"]


def test_a_zone_holds_its_workloads_but_no_fault_of_their_own(rows):
    own, zone = rows(
        grid(lambda name: name[0] == "b"),
        workload("stranded", running(), nodeName="b2"),
        workload("broken", crashing(), nodeName="a1"),
    )
    assert zone["summary"] == "kubelet silent on 3 of 3 nodes, 1 pod in doubt"
    assert affected(zone) == {"stranded", "b1", "b2", "b3"}
    assert own["culprit"]["name"] == "broken"


def daemon_set(name, statuses, **spec):
    """`statuses` are by node."""
    ready = sum(each["containerStatuses"][0]["ready"] for each in statuses.values())
    made = resource("apps/v1", "DaemonSet", name, spec=objects.deployment(name)["spec"])
    wanted = ("desiredNumberScheduled", "currentNumberScheduled", "updatedNumberScheduled")
    aged(made, generation=1)["status"] = dict.fromkeys(wanted, len(statuses)) | {
        "observedGeneration": 1,
        "numberReady": ready,
        "numberAvailable": ready,
    }
    pods = [
        objects.pod(f"{name}-{host}", "shop", status, nodeName=host, **spec)
        for host, status in statuses.items()
    ]
    return [made, *(aged(owned_by(pod, made)) for pod in pods)]


def test_a_failing_network_plugin_is_the_cause_of_its_nodes(rows):
    nodes = [node(name, "False", message=NO_NETWORK) for name in "ab"]
    failing = {name: crashing() for name in "ab"}
    files = [{"name": "conf", "hostPath": {"path": "/etc/cni/net.d"}}]
    exporter = daemon_set("exporter", failing, hostNetwork=True)
    homeless = workload("web", staging.unschedulable("0/2 nodes are available"))

    plugin = daemon_set("net", failing, hostNetwork=True, volumes=files)
    first, second = rows(nodes, plugin, exporter, homeless)
    assert first["summary"].startswith("the network plugin is down, blocks 1 workload: ")
    assert (affected(first), affected(second)) == ({"net", "web", "a", "b"}, {"exporter"})

    plugin = daemon_set("net", {name: running() for name in "ab"}, hostNetwork=True, volumes=files)
    assert culprits(rows(nodes, plugin, exporter)) == ["Cluster/files", "DaemonSet/exporter"]


@pytest.mark.parametrize(("namespace", "path"), [("shop", ""), ("kube-system", "/proc")])
def test_another_agent_on_the_host_is_not_taken_for_the_network_plugin(rows, namespace, path):
    volumes = [{"name": "host", "hostPath": {"path": path}}] if path else []
    exporter = daemon_set("exporter", {"a": crashing()}, hostNetwork=True, volumes=volumes)
    for each in exporter:
        each["metadata"]["namespace"] = namespace
    found = rows(node("a", "False", message=NO_NETWORK), node("b"), exporter)
    assert culprits(found) == ["DaemonSet/exporter", "Node/a"]


def refused(name, url="https://guard.shop.svc:443/check"):
    said = f'Internal error occurred: failed calling webhook "guard.test": Post "{url}": EOF'
    deployment, replica_set, _ = workload(name, running(ready=False))
    for each in (deployment, replica_set):
        failure = condition("ReplicaFailure", "True", reason="FailedCreate", message=said)
        each["status"].setdefault("conditions", []).append(failure)
    return [deployment, replica_set]


def test_a_dead_webhook_is_one_row_for_its_backend(rows):
    guard = workload("guard", crashing())
    [found] = rows(guard, staging.service("guard", guard[2]), refused("a"), refused("b"))
    assert (culprits([found]), affected(found)) == (["Deployment/guard"], {"guard", "a", "b"})
    assert found["summary"].startswith("webhook guard.test is down, blocks 2 workloads: ")


def test_a_dead_webhook_is_one_row_where_no_backend_fails(rows):
    guard = workload("guard", running())
    [found] = rows(
        guard, staging.service("guard", guard[2], ready=True), refused("a"), refused("b")
    )
    assert (culprits([found]), affected(found)) == (["Service/guard"], {"a", "b"})
    assert found["summary"] == "webhook guard.test does not answer: EOF"
    outside = [refused(name, "https://guard.test/check") for name in "ab"]
    assert culprits(rows(*outside)) == ["Cluster/files"]


def test_a_webhook_that_refuses_its_own_backend_is_one_row(rows):
    [found] = rows(refused("guard"), staging.service("guard"), refused("a"))
    assert (found["reason"], affected(found)) == ("WebhookUnavailable", {"guard", "a"})


def test_cluster_dns_comes_before_what_fails_after_it(rows):
    dns = workload("kube-dns", crashing())
    dns += staging.service("kube-dns", dns[2])
    for each in dns:
        each["metadata"]["namespace"] = "kube-system"
    web = workload("web", *[crashing()] * 3)
    first, _ = rows(dns, web, staging.service("web", *web[2:]))
    assert first["summary"].startswith("cluster DNS is down: ")


def unseen(name, age=120, **spec):
    return aged(objects.pod(name, status={"phase": "Pending"}, **spec), age)


def test_pods_that_no_scheduler_answers_are_one_row(rows):
    master = node("head", **{"node-role.kubernetes.io/control-plane": ""})
    [found] = rows(master, node("w"), unseen("a"), unseen("b"))
    assert (found["reason"], culprits([found])) == ("SchedulerDown", ["ControlPlane/head"])
    assert affected(found) == {"a", "b"}
    held = unseen("held", schedulingGates=[{"name": "example.test/quota"}])
    assert rows(master, unseen("new", age=5), unseen("queued", schedulerName="batch"), held) == []


def test_a_drained_node_that_is_being_removed_is_no_outage(rows, tmp_path):
    def leaving(since):
        made = node("old", "Unknown", since)
        made["spec"] = {"taints": [{"key": "ToBeDeletedByClusterAutoscaler"}]}
        return [node("a"), made]

    agents = daemon_set("agent", {"a": running(), "old": running()})
    agents[0]["status"] |= {"numberReady": 1, "numberAvailable": 1}
    assert rows(leaving(60), agents) == []
    assert culprits(rows(leaving(3600), agents)) == ["Node/old"]
    assert culprits(rows(leaving(60))) == ["Node/old"], "with no pods saved, it may not be drained"
    for misscheduled, healthy in ((1, False), (0, True)):
        agents[0]["status"]["numberMisscheduled"] = misscheduled
        rows(leaving(60), agents)
        verdict = entry(report("-f", tmp_path / "dump.json")["files"], "DaemonSet", "agent")
        assert verdict["healthy"] is healthy
    left_behind = workload("db", running(), nodeName="old")
    assert culprits(rows(leaving(60), agents, left_behind)) == ["Node/old"]


def test_a_replacement_that_finds_no_room_belongs_to_the_node_that_failed(rows):
    full = staging.unschedulable("0/2 nodes are available: 1 Insufficient cpu.")
    group = workload("web", running(), full)
    group[2]["spec"]["nodeName"] = "a"
    nodes = [node("a", "Unknown", since=900), node("b")]
    aged(group[3], 600)
    assert culprits(rows(nodes, group)) == ["Node/a"]
    aged(group[3], 3000)
    assert culprits(rows(nodes, group)) == ["Deployment/web", "Node/a"], "it waited before"


def test_a_secret_store_that_fails_is_one_row(rows):
    def stated(kind, name, ready, message="", namespace="shop", **spec):
        status = {"conditions": [condition("Ready", ready, reason="Error", message=message)]}
        return resource("external-secrets.io/v1", kind, name, namespace, spec=spec, status=status)

    reference = {"kind": "ClusterSecretStore", "name": "vault"}
    secrets = [
        stated("ExternalSecret", name, "False", "could not get data", secretStoreRef=reference)
        for name in ("db", "mail")
    ]
    user = workload("api", objects.waiting("CreateContainerConfigError", 'secret "db" not found'))
    other = workload("web", objects.waiting("CreateContainerConfigError", 'secret "x" not found'))
    store = stated("ClusterSecretStore", "vault", "False", "permission denied", namespace="")
    found = {culprits([each])[0]: each for each in rows([store], secrets, user, other)}
    assert found.keys() == {"ClusterSecretStore/vault", "Deployment/web"}
    assert affected(found["ClusterSecretStore/vault"]) == {"vault", "db", "mail", "api"}
    assert "permission denied" in found["ClusterSecretStore/vault"]["summary"]
    puller = workload("cron", objects.waiting("ErrImagePull", "401 Unauthorized"))
    lost = "Unable to retrieve some image pull secrets (db); attempting to pull the image may fail"
    event = objects.warning(puller[2], "FailedToRetrieveImagePullSecret", lost)
    assert culprits(rows([store], secrets, puller, event)) == ["ClusterSecretStore/vault"]
    store = stated("ClusterSecretStore", "vault", "True", namespace="")
    assert culprits(rows([store], secrets, user)) == ["ExternalSecret/db", "ExternalSecret/mail"]


def test_a_pod_with_a_fault_of_its_own_is_not_hidden_under_nodes_that_are_down(rows):
    puller = workload("puller", objects.pull_failure("registry.test/app:7"))
    assert culprits(rows(node("a", "Unknown"), puller)) == ["Deployment/puller", "Node/a"]


@pytest.mark.parametrize(
    ("unready_for", "expected"), [(7200, ["Deployment/api", "Node/a"]), (200, ["Node/a"])]
)
@pytest.mark.parametrize("status", [crashing, lambda: objects.pull_failure("registry.test/app:7")])
def test_a_fault_that_is_older_than_its_nodes_silence_keeps_its_row(
    rows, status, unready_for, expected
):
    group = workload("api", status(), nodeName="a")
    group[2]["status"]["conditions"][1] = condition("Ready", "False", unready_for)
    assert culprits(rows(node("a", "Unknown", since=120), node("b"), group)) == expected
