"""Why no node fits a pod, and when that is a problem."""

import json

import pytest

from fleettui.model.objects import GroupVersionKind
from fleettui.model.quantities import parse_millis
from tests.support import objects
from tests.support.command import fleettui
from tests.support.monitoring import ScriptedSource, catch_up, monitor_over
from tests.support.objects import ago, condition, running
from tests.support.staging import aged, resource, workload
from tests.support.sveltos import validation

REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
LABELS = "2 node(s) didn't match Pod's node affinity/selector"
NO_CPU = "2 Insufficient cpu"
PEERS = {REQUIRED: [{"labelSelector": {"matchLabels": {"app": "db"}}, "topologyKey": "rack"}]}


@pytest.fixture
def rows(tmp_path):
    def look(*groups):
        (tmp_path / "dump.json").write_text(json.dumps([obj for group in groups for obj in group]))
        done = fleettui("problems", "-o", "json", "-f", tmp_path / "dump.json")
        return json.loads(done.stdout)["problems"]

    return look


def node(name, labels=None, **spec):
    found = aged(objects.node(name, labels=labels)) | {"spec": spec}
    found["status"]["allocatable"] = {"cpu": "4", "memory": "8Gi", "pods": "110"}
    return found


def nodes(**spec):
    reserved = {"key": "node-role.kubernetes.io/control-plane", "effect": "NoSchedule"}
    workers = [node(name, {"disk": "hdd", "zone": name}, **spec) for name in "ab"]
    return [node("head", taints=[reserved]), *workers]


def waiting(name, clause, age=5, **spec):
    message = (
        f"0/3 nodes are available: 1 node(s) had untolerated taint(s), {clause}. "
        "preemption: 0/3 nodes are available: 3 Insufficient memory."
    )
    refusal = condition("PodScheduled", "False", age, reason="Unschedulable", message=message)
    return workload(name, {"phase": "Pending", "conditions": [refusal]}, rolling_for=age, **spec)


def asking(**requests):
    return {"containers": [{"name": "app", "image": "app:1", "resources": {"requests": requests}}]}


def needing(key, operator, *values):
    term = {"matchExpressions": [{"key": key, "operator": operator, "values": values}]}
    return {"affinity": {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": [term]}}}}


def tenants():
    return [objects.pod(f"on-{n}", "shop", running(), nodeName=n, **asking(cpu="3")) for n in "ab"]


def told(group, reason, message, age=5):
    event = objects.warning(group[-1], reason, message)
    return [*group, event | {"type": "Normal", "lastTimestamp": ago(age)}]


def causes(found):
    return {
        row["culprit"]["name"]: (row["reason"], row["summary"].removeprefix("unschedulable, "))
        for row in found
    }


def test_what_no_node_can_meet_is_a_problem_at_once(rows):
    found = rows(
        nodes(),
        waiting("selector", LABELS, nodeSelector={"zone": "a", "disk": "ssd"}),
        waiting("affinity", LABELS, **needing("zone", "In", "c", "d")),
        waiting("avoids", LABELS, **needing("disk", "NotIn", "hdd")),
        waiting("huge", "2 Insufficient cpu, 2 Insufficient memory", **asking(cpu=2, memory="9Gi")),
    )
    assert causes(found) == {
        "selector": ("NodeSelectorUnmatched", "node selector disk=ssd matches no node"),
        "affinity": ("NodeAffinityUnmatched", "node affinity zone in (c,d) matches no node"),
        "avoids": (
            "NodeAffinityUnmatched",
            "node affinity disk!=hdd matches no node outside the control plane",
        ),
        "huge": (
            "InsufficientResources",
            "not enough memory: needs 9Gi, and the largest usable node has 8Gi",
        ),
    }


def test_a_sound_selector_leads_to_the_cordon_or_the_taint(rows):
    head, a, b = nodes()
    a["spec"] = {"unschedulable": True}
    b["spec"] = {"taints": [{"key": "team", "value": "ml", "effect": "NoSchedule"}]}
    found = rows(
        [head, a, b],
        waiting("one", "1 node(s) were unschedulable", nodeSelector={"zone": "a"}),
        waiting("two", "1 node(s) were unschedulable", nodeSelector={"zone": "b"}),
        waiting("fine", LABELS, tolerations=[{"key": "team", "operator": "Exists"}]),
    )
    assert causes(found) == {
        "one": ("NodesCordoned", "node a is cordoned, and it needs zone=a"),
        "two": (
            "TaintNotTolerated",
            "taint team=ml:NoSchedule on node b is not tolerated, and it needs zone=b",
        ),
    }


def test_other_pods_in_the_way(rows):
    port = {"containers": [{"name": "app", "image": "app:1", "ports": [{"hostPort": 80}]}]}
    spread = [{"topologyKey": "topology.kubernetes.io/zone", "maxSkew": 1}]
    found = rows(
        nodes(),
        tenants(),
        waiting("cpu", NO_CPU, 60, **asking(cpu="1500m")),
        waiting("port", "2 node(s) didn't have free ports for the requested pod ports", 60, **port),
        waiting(
            "apart",
            "2 node(s) didn't match pod anti-affinity rules",
            60,
            affinity={"podAntiAffinity": PEERS},
        ),
        waiting(
            "near", "2 node(s) didn't match pod affinity rules", 60, affinity={"podAffinity": PEERS}
        ),
        waiting(
            "even",
            "2 node(s) didn't match pod topology spread constraints",
            60,
            topologySpreadConstraints=spread,
        ),
    )
    assert {name: text for name, (_, text) in causes(found).items()} == {
        "cpu": "not enough cpu: needs 1.5, and at most 1 is free on a usable node",
        "port": "host port in use: 80/TCP",
        "apart": "pod anti-affinity: every usable rack has a pod with app=db",
        "near": "pod affinity: no usable rack has a pod with app=db",
        "even": "topology spread: skew by zone would exceed 1",
    }


def test_a_wait_that_may_pass_is_no_problem_yet(rows):
    short = waiting("web", NO_CPU, 60, **asking(cpu="2"))
    leaving = tenants()
    leaving[0]["metadata"]["deletionTimestamp"] = ago(-20)
    starting = [{"key": "node.kubernetes.io/not-ready", "effect": "NoSchedule"}]
    assert rows(nodes(), tenants(), waiting("web", NO_CPU, **asking(cpu="2"))) == []
    assert rows(nodes(), leaving, short) == []
    assert rows(nodes(providerID="cloud://machine"), tenants(), short) == []
    assert rows(nodes(taints=starting), waiting("web", "2 node(s) had untolerated taint(s)")) == []
    # The node that has the label may be one that was not saved.
    assert rows(nodes()[:2], waiting("web", LABELS, nodeSelector={"zone": "b"})) == []


def test_a_volume_ties_a_pod_to_its_zone(rows):
    reach = needing("zone", "In", "c")["affinity"]["nodeAffinity"][REQUIRED]
    bound = {"status": {"phase": "Bound"}}
    claim = resource("v1", "PersistentVolumeClaim", "data", spec={"volumeName": "pv"}, **bound)
    spec = {"nodeAffinity": {"required": reach}}
    volume = resource("v1", "PersistentVolume", "pv", "", spec=spec, **bound)
    mounts = [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]
    group = waiting("db", "2 node(s) had volume node affinity conflict", volumes=mounts)
    assert causes(rows(nodes(), [claim, volume], group)) == {
        "db": ("VolumeOutOfReach", "volume of claim data is out of reach: no node has zone=c")
    }


def test_without_nodes_the_message_tells(rows):
    clauses = {
        "VolumeLimitReached": "2 node(s) exceed max volume count",
        "InsufficientStorage": "2 node(s) did not have enough free storage",
        "DevicesUnavailable": "2 cannot allocate all claims",
        "Unschedulable": "2 node(s) failed a plugin of our own",
    }
    found = rows(*(waiting(name.lower(), clause, 300) for name, clause in clauses.items()))
    assert {name: reason for name, (reason, _) in causes(found).items()} == {
        reason.lower(): reason for reason in clauses
    }


def test_a_gate_is_named_once_a_replica_has_waited_too_long(rows):
    def gated(age):
        held = condition("PodScheduled", "False", age, reason="SchedulingGated")
        status, gates = {"phase": "Pending", "conditions": [held]}, [{"name": "example.com/quota"}]
        return workload("web", status, rolling_for=age, schedulingGates=gates)

    assert rows(gated(20)) == []
    [row] = rows(gated(900))
    assert row["reason"] == "SchedulingGated"
    assert row["summary"].endswith("held by a scheduling gate: example.com/quota")


def test_an_autoscaler_at_its_maximum_is_one_row_for_those_that_a_node_would_help(rows):
    full = "NotTriggerScaleUp", "pod didn't trigger scale-up: 1 max node group size reached"
    found = rows(
        nodes(),
        *(told(waiting(name, NO_CPU, 40, **asking(cpu="2")), *full) for name in ("web", "api")),
        told(waiting("typo", LABELS, nodeSelector={"disk": "sdd"}), *full),
    )
    assert {row["reason"]: len(row["affected"]) for row in found} == {
        "NodeGroupAtMaximum": 2,
        "NodeSelectorUnmatched": 1,
    }


def test_a_node_that_is_being_added_has_time_to_join(rows):
    def scaled(age):
        group = waiting("web", LABELS, age, nodeSelector={"disk": "ssd"})
        return told(group, "TriggeredScaleUp", "pod triggered scale-up: [{ssd 0->1 (max: 3)}]", age)

    assert rows(nodes(), scaled(200)) == []
    [row] = rows(nodes(), scaled(700))
    assert (row["reason"], row["culprit"]["name"]) == ("NodeNeverJoined", "ssd")


def test_a_node_claim_that_never_joins_is_one_row(rows):
    def scene(age):
        steps = [condition("Launched", "True", age)]
        steps += [condition(step, "Unknown", age) for step in ("Registered", "Ready")]
        claim = resource("karpenter.sh/v1", "NodeClaim", "main-x", "", status={"conditions": steps})
        nominated = "Nominated", "Pod should schedule on: nodeclaim/main-x"
        groups = [told(waiting(name, NO_CPU, age), *nominated) for name in ("web", "api")]
        return nodes(), [aged(claim, age, labels={"karpenter.sh/nodepool": "main"})], *groups

    assert rows(*scene(200)) == []
    [row] = rows(*scene(700))
    assert (row["reason"], row["culprit"]["name"]) == ("NodeNeverJoined", "main")
    assert {"web", "api"} <= {each["name"] for each in row["affected"]}


def test_fields_of_the_wrong_type_do_no_harm(rows):
    odd = {"nodeSelector": [1], "tolerations": [{"key": 1}], "overhead": {"cpu": [], "x": "1e999"}}
    found = rows(nodes(taints=7), waiting("web", NO_CPU, 300, **odd, **needing("disk", "Gt")))
    assert len(found) == 1


def test_a_heartbeat_or_a_restart_does_not_reach_the_pods_that_wait():
    groups = [waiting(f"app{n}", NO_CPU, 300, **asking(cpu="2")) for n in range(100)]
    everything = [*nodes(), *tenants(), *(obj for group in groups for obj in group)]
    source = ScriptedSource("prod", kinds={GroupVersionKind.of(obj) for obj in everything})
    monitor = monitor_over(source)
    source.put("prod", *everything)
    catch_up(monitor)
    catch_up(monitor)
    assert all("at most 1 is free" in problem.summary for problem in monitor.fleet.problems)
    beating, restarted = nodes()[1], tenants()[0]
    beating["status"]["conditions"][0]["lastHeartbeatTime"] = ago(0)
    restarted["status"]["containerStatuses"][0]["restartCount"] = 1
    source.put("prod", beating, restarted)
    assert 0 < catch_up(monitor) < 30


@pytest.mark.parametrize(
    ("text", "millis"),
    [("250m", 250), (0.1, 100), ("1Ki", 1024000), ("1e3", 10**6), ("1E", 10**21), ("1n", 1)],
)
def test_quantities(text, millis):
    assert parse_millis(text) == millis
    assert parse_millis(f"{text} ") is None


def test_the_taint_of_an_agent_that_is_starting_is_no_problem_yet(rows):
    starting = nodes(taints=[{"key": "net.test/agent-not-ready", "effect": "NoSchedule"}])
    assert rows(starting, waiting("web", "2 node(s) had untolerated taint(s)")) == []


def test_a_node_that_is_being_added_excuses_nothing_that_a_team_rule_objects_to(tmp_path):
    group = waiting("web", NO_CPU, 200)
    group = told(group, "TriggeredScaleUp", "pod triggered scale-up: [{ssd 0->1 (max: 3)}]")
    rule = validation("owned", "false", resourceSelector={"version": "v1", "kind": "Pod"})
    (tmp_path / "dump.json").write_text(json.dumps(group))
    (tmp_path / "rule.yaml").write_text(json.dumps(rule))
    options = "problems", "-f", tmp_path / "dump.json"
    assert fleettui(*options).stdout.startswith("No problems")
    assert "Degraded" in fleettui(*options, "--rules", tmp_path / "rule.yaml").stdout
