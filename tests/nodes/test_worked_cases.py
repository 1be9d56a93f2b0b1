"""Twenty-eight cases in which the controllers' arithmetic is easy to get wrong."""

import pytest

from fleettui.integrations.cozystack.rendering import render
from fleettui.model.nodes.members import State
from fleettui.model.nodes.thresholds import Threshold
from fleettui.model.times import format_instant
from fleettui.model.verdict import Status
from tests.nodes.assessing import by_cluster_api, by_medik8s, counts
from tests.nodes.builders import (
    NOW,
    condition,
    cozystack,
    machine,
    machines_for,
    node,
    nodes,
    remediation,
    step,
)

both_versions = pytest.mark.parametrize("version", ["v1beta1", "v1beta2"])


def budget(group):
    return group.required, group.allowed


def test_01_a_rule_fires_only_after_its_duration():
    assert counts(by_medik8s([node("n", "False", 300)], minHealthy=0)) == (0, 1, 0)
    assert counts(by_medik8s([node("n", "False", 301)], minHealthy=0)) == (0, 0, 1)


def test_02_going_from_unknown_to_false_restarts_the_clock():
    [before] = by_medik8s([node("n", "Unknown", 380)], now=NOW - 100, minHealthy=0).members
    [after] = by_medik8s([node("n", "False", 100)], minHealthy=0).members
    assert before.detail.at(NOW - 100) == "unhealthy in 20s: Ready=Unknown"
    assert (after.state, after.detail.at(NOW)) == (State.PENDING, "unhealthy in 3m20s: Ready=False")


def test_03_a_condition_that_is_absent_never_matches():
    assert counts(by_medik8s([node("n", None)], minHealthy=0)) == (1, 0, 0)


def test_04_a_majority_of_two_is_both():
    assert budget(by_medik8s(nodes(3, 1), minHealthy="51%")) == (2, True)
    assert budget(by_medik8s(nodes(2, 1), minHealthy="51%")) == (2, False)


def test_05_a_majority_of_ten_is_six():
    assert budget(by_medik8s(nodes(10, 4), minHealthy="51%")) == (6, True)
    assert budget(by_medik8s(nodes(10, 5), minHealthy="51%")) == (6, False)


def test_06_pending_nodes_use_up_the_budget():
    group = by_medik8s(nodes(5, 1, 2), minHealthy="51%")
    assert (group.status, group.summary) == (Status.DEGRADED, "blocked: 2 of 5 healthy, needs 3")


def test_07_an_exact_percentage_is_not_rounded_up():
    assert budget(by_medik8s(nodes(25, 18), minHealthy="28%")) == (7, True)


def test_08_needing_all_never_remediates_and_needing_none_always_does():
    assert budget(by_medik8s(nodes(4, 1), minHealthy="100%")) == (4, False)
    assert budget(by_medik8s(nodes(4, 4), minHealthy=0)) == (0, True)


def test_09_medik8s_rounds_max_unhealthy_up():
    assert budget(by_medik8s(nodes(3, 2), maxUnhealthy="50%")) == (1, True)


def test_10_any_percentage_above_zero_allows_one():
    assert budget(by_medik8s(nodes(10, 1), maxUnhealthy="1%")) == (9, True)
    assert budget(by_medik8s(nodes(10, 1), maxUnhealthy="0%")) == (10, False)


def test_11_thresholds_that_make_the_controller_fail():
    too_many = by_medik8s(nodes(3, 1), maxUnhealthy=5)
    quoted = by_medik8s(nodes(5, 1), minHealthy="2")
    assert [(g.status, g.allowed) for g in (too_many, quoted)] == [(Status.DEGRADED, False)] * 2
    assert "maxUnhealthy: 5 is more than the 3 selected" in too_many.summary
    assert "minHealthy: '2' is text without a %" in quoted.summary


def test_12_an_excluded_node_still_counts_as_unhealthy():
    four = nodes(4, 2)
    four[0]["metadata"]["labels"]["remediation.medik8s.io/exclude-from-remediation"] = "true"
    group = by_medik8s(four, maxUnhealthy=1)
    assert group.summary == "blocked: 2 of 4 healthy, needs 3"
    assert [member.excluded for member in group.members] == [True, False, False, False]


def test_13_a_negative_delay_keeps_a_recovered_node_out_of_the_count():
    status = {"unhealthyNodes": [{"name": "a-3", "remediations": [remediation("Reboot", 9000)]}]}
    group = by_medik8s(nodes(4, 1), minHealthy=3, healthyDelay="-1s", status=status)
    assert (counts(group), group.allowed) == ((2, 1, 1), False)


def test_14_a_paused_check_reports_nothing_but_its_nodes_are_still_counted():
    status = {"phase": "Paused", "observedNodes": 0, "healthyNodes": 0}
    group = by_medik8s(nodes(5, 1), minHealthy="51%", pauseRequests=["move"], status=status)
    assert (group.phase, group.status, group.allowed) == ("Paused", Status.SUSPENDED, False)
    assert group.summary == "paused: move; 4 of 5 healthy"


def test_15_a_cooldown_ends_on_the_second():
    def cooling_for(seconds):
        storm = [
            condition(name, "True", seconds) for name in ("StormActive", "StormCooldownActive")
        ]
        status = {"conditions": storm}
        return by_medik8s(nodes(5, 1), minHealthy=3, stormCooldownDuration="2m", status=status)

    assert cooling_for(119).reason(NOW) == "blocked: cooling down after a storm; ends in 1s"
    assert (cooling_for(119).allowed, cooling_for(120).allowed) == (False, True)


def test_16_steps_follow_their_order_and_not_their_position():
    def after(seconds):
        steps = [step(7, "Fence", "5m"), step(2, "Reboot", "60s")]
        listed = [{"name": "a-0", "remediations": [remediation("Reboot", seconds)]}]
        status = {"unhealthyNodes": listed}
        group = by_medik8s(nodes(3, 1), minHealthy=1, escalatingRemediations=steps, status=status)
        return group.members[0].remediation.at(NOW)

    assert after(60) == "step 1/2 Reboot, 0s left, then Fence"
    assert after(61) == "step 2/2 Fence is due"


@both_versions
def test_17_a_machine_rule_also_fires_only_after_its_duration(version):
    assert counts(by_cluster_api([node("n", "False", 300)], version=version)) == (0, 1, 0)
    assert counts(by_cluster_api([node("n", "False", 301)], version=version)) == (0, 0, 1)


@both_versions
def test_18_cluster_api_rounds_down_and_no_headroom_is_not_blocked(version):
    one, two = (by_cluster_api(nodes(3, down), most="50%", version=version) for down in (1, 2))
    assert (one.tolerated, one.allowed, one.headroom) == (1, True, 0)
    assert two.summary == "blocked: 1 of 3 healthy, needs 2"


@both_versions
def test_19_half_of_one_machine_is_none(version):
    group = by_cluster_api(nodes(1, 1), most="50%", version=version)
    assert (group.tolerated, group.blocked) == (0, True)


@both_versions
def test_20_an_exact_percentage_is_not_rounded_down(version):
    group = by_cluster_api(nodes(50, 29), most="58%", version=version)
    assert (group.tolerated, group.allowed) == (29, True)


@both_versions
def test_21_starting_and_deleting_machines_use_up_the_budget(version):
    four = nodes(4, 1)
    five = [*machines_for(four), machine("new", creationTimestamp=format_instant(NOW - 5))]
    five[1]["metadata"]["deletionTimestamp"] = format_instant(NOW)
    group = by_cluster_api(four, five, most="40%", version=version)
    assert (counts(group), group.tolerated, group.blocked) == ((2, 2, 1), 2, True)


@both_versions
def test_22_a_skipped_machine_is_left_out_of_the_total(version):
    four = nodes(4, 2)
    machines = machines_for(four)
    machines[2]["metadata"]["annotations"] = {"cluster.x-k8s.io/skip-remediation": "false"}
    group = by_cluster_api(four, machines, most="50%", version=version)
    assert (group.count(), group.tolerated, group.blocked) == (3, 1, True)


@both_versions
def test_23_a_range_overrides_the_maximum_and_has_a_lower_end(version):
    groups = [
        by_cluster_api(nodes(9, down), most=0, between="[2-4]", version=version)
        for down in (1, 2, 4, 5)
    ]
    assert [group.allowed for group in groups] == [False, True, True, False]
    assert [group.can_lose for group in groups[1:3]] == [2, 0]
    assert groups[0].summary == "blocked: its range starts at 2 unhealthy"


@both_versions
def test_24_with_no_threshold_every_machine_may_fail(version):
    group = by_cluster_api(nodes(3, 3), version=version)
    assert (group.allowed, group.headroom) == (True, 0)


@both_versions
def test_25_the_startup_clock_runs_from_the_latest_milestone(version):
    provisioned = condition("InfrastructureReady", "True", age=-240)
    new = [machine("m", conditions=[provisioned], creationTimestamp=format_instant(NOW))]
    assert counts(by_cluster_api([], new, now=NOW + 840, version=version)) == (0, 1, 0)
    assert counts(by_cluster_api([], new, now=NOW + 841, version=version)) == (0, 0, 1)


@both_versions
def test_26_with_no_startup_timeout_a_machine_stays_pending(version):
    lost = [machine("m", creationTimestamp=format_instant(NOW - 86_400))]
    group = by_cluster_api([], lost, startup=0, most=1, version=version)
    assert (counts(group), group.headroom) == ((0, 1, 0), 0)
    assert group.next_change(NOW) == float("inf")


def rendered(**overrides):
    shared = {"maxUnhealthy": "40%", "nodeStartupTimeout": "15m"}
    [rendering] = render(cozystack({"gpu": overrides}, nodeHealthCheck=shared))
    return rendering


def test_27_each_cozystack_field_falls_back_on_its_own_and_zero_is_a_value():
    rendering = rendered(maxUnhealthy="0")
    assert rendering.values == {"maxUnhealthy": Threshold(0), "nodeStartupTimeout": 900}
    assert [setting.origin for setting in rendering.settings] == [
        "from nodeGroups.gpu",
        "from the cluster's nodeHealthCheck",
    ]


def test_28_to_cozystack_empty_text_is_not_an_absent_key():
    [mistake] = rendered(maxUnhealthy="").mistakes
    assert "nodeGroups.gpu.maxUnhealthy" in mistake
    assert rendered(nodeStartupTimeout="").values == {
        "maxUnhealthy": Threshold(40, percent=True),
        "nodeStartupTimeout": 600,
    }
