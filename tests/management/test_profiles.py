"""Profiles beside real health, and the export of global rules, on simulated clusters."""

import pytest
import yaml

from fleettui.query.applications import application_statuses
from fleettui.query.problems import problems_of
from tests.management.shop import shop, web
from tests.support import objects
from tests.support.command import entry, fleettui, report
from tests.support.gating import monitor_of
from tests.support.sveltos import (
    CONFIG,
    Rollout,
    check,
    listed,
    provisioned,
    resource,
    sveltos_cluster,
    validation,
)
from tests.support.terminal import Terminal
from tests.support.waiting import eventually

WEB = objects.deployment("web", "shop")


def test_a_namespaced_profile_is_traced_by_its_marks_and_by_older_owner_references(world):
    marks = {"projectsveltos.io/owner-kind": "Profile", "projectsveltos.io/owner-name": "team"}
    owner = {"apiVersion": CONFIG, "kind": "Profile", "name": "team", "uid": "1"}
    world.record(resource(CONFIG, "Profile", "team", "fleet"), Rollout("team", "edge").profile())
    for name, metadata in (("new", {"annotations": marks}), ("old", {"ownerReferences": [owner]})):
        pod = objects.pod(name, "shop")
        world.deploy(pod | {"metadata": pod["metadata"] | metadata})
    world.deploy(objects.pod("stray", "shop"))
    edge = report("--kubeconfig", world.kubeconfig, "--managed-only")["edge"]
    traced = {entry(edge, "Pod", name)["deployedBy"] for name in ("new", "old")}
    assert (traced, entry(edge, "Pod", "stray")) == ({"Profile/fleet/team"}, None)
    ambiguous = fleettui("gate", "--kubeconfig", world.kubeconfig, "--profile", "team")
    assert ambiguous.returncode == 2
    assert "ClusterProfile/team or Profile/fleet/team" in ambiguous.stderr


async def test_a_profiles_health_follows_its_objects_and_its_cluster(world):
    settings = resource("v1", "ConfigMap", "settings", "shop")
    world.record(*provisioned(Rollout("shop", "edge", resources=[listed(settings)])))
    with monitor_of(world.kubeconfig) as monitor:

        async def becomes(health):
            def seen():
                return [each.health for each in application_statuses(monitor.fleet)]

            await eventually(lambda: seen() == [health], explain=seen)

        async with monitor.running():
            await becomes("Missing")
            world.deploy(settings)
            await becomes("Healthy")
            world.edge.delete(settings)
            await becomes("Missing")
            world.deploy(settings)
            await becomes("Healthy")
            world.edge.outage("down")
            await becomes("Unknown")


async def test_one_failure_is_one_problem_however_many_clusters_and_profiles_it_holds(world):
    world.record(sveltos_cluster("hub"))
    for cluster in ("edge", "hub"):
        base = Rollout("base", cluster, releases=[("base", "base")])
        apps = Rollout("apps", cluster, resources=[], dependsOn=["base"])
        failed = base.summary("Failed", failureMessage="no such chart")
        world.record(base.profile(), failed, apps.profile(), apps.summary(None))
    with monitor_of(world.kubeconfig, stuck_after="1ms") as monitor:
        async with monitor.running():
            assert await monitor.until_idle(30)
            await monitor.synced()
            [problem] = problems_of(monitor.fleet, managed_only=True)
    assert (problem.title, sorted(problem.clusters)) == ("profile base", ["edge", "hub"])
    assert problem.summary.endswith("no such chart; holds up apps")


def test_an_export_keeps_the_profiles_checks_and_warns_of_differences(world):
    own = check("ready", "Resources", script="function evaluate() return {healthy = true} end")
    world.deploy(WEB)
    world.record(
        *provisioned(Rollout("shop", "edge", resources=[listed(WEB)], validateHealths=[own])),
        validation("ready", "true", script='return {healthy = field("spec") ~= nil}'),
        validation("prod", "true", clusterSelector={"matchLabels": {"env": "prod"}}),
    )
    command = ["rules", "export", "--kubeconfig", world.kubeconfig, "--profile", "shop"]
    done = fleettui(*command, "--include-rule", "ready", "--include-rule", "prod")
    kept, added = yaml.safe_load(done.stdout)["spec"]["validateHealths"]
    assert (kept, added["name"], added["featureID"]) == (own, "ready-global", "Resources")
    assert "ready: its script uses field, which Sveltos does not have" in done.stderr
    assert "prod: left out" in done.stderr

    world.hub.fail("clusterconfigurations", 403)
    blind = fleettui(*command, "--include-rule", "ready")
    assert (blind.returncode, blind.stdout) == (3, "")
    assert "forbidden: ClusterConfiguration" in blind.stderr


def test_a_rule_for_what_a_workload_owns_is_exported_for_the_workloads_feature(world):
    marks = {"projectsveltos.io/owner-kind": "ClusterProfile", "projectsveltos.io/owner-name": "kz"}
    owner = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
    copied = {"annotations": marks, "ownerReferences": [owner]}
    world.deploy(WEB, resource("apps/v1", "ReplicaSet", "web-1", "shop", copied))
    rollout = Rollout("kz", "edge", resources=[listed(WEB)])
    rollout.features[0]["featureID"] = "Kustomize"
    sets = validation("sets", "true", resourceSelector={"group": "apps", "kind": "ReplicaSet"})
    world.record(*provisioned(rollout), sets)
    command = ["rules", "export", "--kubeconfig", world.kubeconfig, "--profile", "kz"]
    entries = yaml.safe_load(fleettui(*command, "--include-rule", "sets").stdout)["spec"]
    assert [each["featureID"] for each in entries["validateHealths"]] == ["Kustomize"]


@pytest.mark.parametrize(
    ("script", "wrapped"),
    [
        ("-- no function evaluate here\nreturn {healthy = true}", True),
        ("local function evaluate() return {healthy = true} end\nreturn evaluate()", True),
        ("local dashes = '--'; function evaluate() return {healthy = true} end", False),
    ],
)
def test_an_exported_script_defines_the_global_function_that_sveltos_calls(world, script, wrapped):
    world.deploy(WEB)
    rollout = Rollout("shop", "edge", resources=[listed(WEB)])
    world.record(*provisioned(rollout), validation("lua", "true", script=script))
    command = ["rules", "export", "--kubeconfig", world.kubeconfig, "--profile", "shop"]
    patch = yaml.safe_load(fleettui(*command, "--include-rule", "lua").stdout)
    expected = f"function evaluate()\n{script}\nend\n" if wrapped else script
    assert patch["spec"]["validateHealths"][0]["script"] == expected


async def test_what_is_wrong_for_want_of_an_object_is_a_problem_too(world):
    rollout = Rollout("shop", "edge", [("shop", "web")], validateHealths=[check("web")])
    world.record(*provisioned(rollout))
    with monitor_of(world.kubeconfig) as monitor:
        async with monitor.running():
            assert await monitor.until_idle(30)
            problems = monitor.fleet.problems
    assert [(each.status, each.title, each.summary) for each in problems] == [
        ("Unknown", "profile shop", "no object of Helm release shop/web is found"),
        ("Degraded", "profile shop", "check web: no Deployment matches"),
    ]
    for managed_only, expected in ((False, 1), (True, 3)):
        code, text = await world.gate(managed_only=managed_only)
        assert (code, all(each.summary in text for each in problems)) == (expected, True)


def test_enter_on_such_a_problem_opens_the_profile(world):
    world.record(*provisioned(Rollout("shop", "edge", [("shop", "web")])))
    with Terminal("--kubeconfig", world.kubeconfig) as screen:
        screen.settles_on("profile shop")
        screen.press("enter")
        screen.sees("ClusterProfile/shop @edge", "Provisioned")


def test_a_check_for_a_version_that_is_not_served_spoils_only_its_own_profile(world):
    ours, theirs = web(), web() | {"metadata": {**web()["metadata"], "name": "other"}}
    world.deploy(ours, theirs)
    rule = [{"name": "any", "rule": "true"}]
    own = check("own", "Resources", evaluateCEL=rule) | {"version": "v2"}
    world.record(*provisioned(shop(ours, validateHealths=[own])))
    edge = report("--kubeconfig", world.kubeconfig)["edge"]
    statuses = [entry(edge, "Deployment", name)["status"] for name in ("web", "other")]
    assert statuses == ["Unknown", "Healthy"]


@pytest.mark.parametrize(("namespace", "code"), [("shop", 1), ("elsewhere", 3)])
def test_a_gate_does_not_wait_for_a_file_to_change(tmp_path, namespace, code):
    pod = objects.pod("web", "shop", objects.crashing())
    (tmp_path / "dump.yaml").write_text(yaml.safe_dump(pod))
    assert fleettui("gate", "-f", tmp_path / "dump.yaml", "-n", namespace).returncode == code
