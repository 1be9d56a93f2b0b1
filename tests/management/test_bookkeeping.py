"""When Sveltos' "Provisioned" can be believed, and what it is taken to cover."""

import copy

import pytest

from fleettui.query.applications import application_statuses
from tests.management.shop import OF_RELEASE, RELEASES, SETTINGS, assert_ends, shop, web
from tests.support.gating import monitor_of
from tests.support.sveltos import CONFIG, Rollout, configuration, provisioned, resource


async def test_a_spec_that_sveltos_has_only_respelled_is_not_outdated(world):
    world.deploy(web(OF_RELEASE))
    rollout = Rollout("shop", "edge", RELEASES)
    rollout.spec["helmCharts"][0] |= {"values": "", "options": {"timeout": "5m"}}
    world.record(copy.deepcopy(rollout.profile()), configuration(rollout))
    del rollout.spec["helmCharts"][0]["values"]
    defaults = {"installOptions": {"replace": True}, "upgradeOptions": {"maxHistory": 2}}
    rollout.spec["helmCharts"][0]["options"] = {"timeout": "5m0s"} | defaults
    world.record(rollout.summary())
    assert_ends(await world.gate("shop"), 0)


@pytest.mark.parametrize(
    "edit",
    [
        {"patches": [{"patch": "[]"}]},
        {"clusterSelector": {"matchLabels": {"env": "prod"}}},
        {"helmCharts": []},
    ],
)
async def test_an_edit_that_has_not_reached_the_summary_holds_the_gate(world, edit):
    world.deploy(web(OF_RELEASE), SETTINGS)
    rollout = shop(SETTINGS, releases=RELEASES, clusterSelector={"matchLabels": {"env": "test"}})
    world.record(*provisioned(rollout), rollout.profile() | {"spec": rollout.spec | edit})
    assert_ends(await world.gate("shop"), 1, "is Provisioning")


@pytest.mark.parametrize(
    ("status", "code", "text"),
    [
        ({"dependencies": "All dependencies deployed"}, 0, "passed"),
        ({"dependencies": "ClusterProfile base is not fully deployed yet"}, 1, "waits on Cluster"),
        ({"reconciliationSuspended": True}, 1, "is Paused"),
    ],
)
async def test_provisioned_is_old_news_while_sveltos_holds_back(healthy, status, code, text):
    rollout = shop(web(), SETTINGS, dependsOn=["base"])
    healthy.record(rollout.profile(), rollout.summary(status=status))
    assert_ends(await healthy.gate("shop"), code, text)


async def test_a_cluster_that_got_no_summary_shows_why(healthy):
    edge = {"kind": "SveltosCluster", "namespace": "fleet", "name": "edge"}
    failed = [{"clusterRef": edge, "failureMessage": "quota exceeded"}]
    status = {"matchingClusters": [edge], "failedClusters": failed}
    healthy.record(resource(CONFIG, "ClusterProfile", "late", status=status))
    assert "is Failed, not Provisioned: quota exceeded" in (await healthy.gate("late")).text


async def test_a_release_that_only_the_spec_names_is_still_judged(world):
    world.deploy(web(OF_RELEASE, ready=0), SETTINGS)
    rollout = shop(SETTINGS, releases=RELEASES)
    rollout.releases, rollout.features[0]["charts"] = [], []
    world.record(*provisioned(rollout))
    assert_ends(await world.gate("shop"), 1, "deploy shop/web")
    rollout.spec["helmCharts"][0]["releaseName"] = "{{ .Cluster.metadata.name }}"
    world.record(*provisioned(rollout))
    assert_ends(await world.gate("shop"), 3, "which Helm releases")


async def test_a_release_that_is_to_be_uninstalled_need_leave_nothing(world):
    world.deploy(web(OF_RELEASE))
    rollout = Rollout("shop", "edge", [*RELEASES, ("shop", "old")])
    rollout.spec["helmCharts"][1]["helmChartAction"] = "Uninstall"
    world.record(*provisioned(rollout))
    assert_ends(await world.gate("shop"), 0, "note: Sveltos does not list a Helm release's objects")


async def test_a_contested_release_belongs_to_the_profile_that_manages_it(world):
    world.deploy(web(OF_RELEASE))
    winner, loser = (Rollout(name, "edge", RELEASES) for name in ("shop", "zoo"))
    lost = [loser.releases[0] | {"status": "Conflict"}]
    world.record(*provisioned(winner, loser), loser.summary(status={"helmReleaseSummaries": lost}))
    assert_ends(await world.gate("shop"), 0)


@pytest.mark.parametrize(
    ("plural", "kind", "state"),
    [
        ("clustersummaries", "ClusterSummary", "Unknown"),
        ("clusterconfigurations", "ClusterConfiguration", "Provisioned"),
    ],
)
async def test_a_row_says_when_the_bookkeeping_cannot_be_read(world, plural, kind, state):
    world.deploy(web(OF_RELEASE))
    world.record(*provisioned(Rollout("shop", "edge", RELEASES)))
    world.hub.fail(plural, 403)
    with monitor_of(world.kubeconfig) as monitor:
        async with monitor.running():
            assert await monitor.until_idle(30)
            [row] = application_statuses(monitor.fleet)
    assert (row.state, row.health, row.note) == (state, "Unknown", f"hub: forbidden: {kind}")
