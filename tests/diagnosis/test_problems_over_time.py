"""A problem keeps its id, its cause and its age while things change around it."""

import time

from fleettui.model.objects import GroupVersionKind
from fleettui.store.warnings import MOST_OBJECTS
from tests.support import objects, staging
from tests.support.monitoring import ScriptedSource, catch_up, monitor_over
from tests.support.objects import ago, crashing, running
from tests.support.staging import workload

KINDS = [GroupVersionKind.of(obj) for obj in workload("any", running())]


def watching(*clusters, **options):
    source = ScriptedSource(*clusters, kinds=KINDS)
    return source, monitor_over(source, **options)


def rows(monitor):
    catch_up(monitor)
    return [(str(problem.impact), problem.reason) for problem in monitor.fleet.problems]


def test_a_flood_of_warnings_does_not_take_a_failing_pods_cause():
    source, monitor = watching("prod")
    pod = staging.aged(objects.pod("api", status=objects.waiting("ContainerCreating")), 60)
    said = 'MountVolume.SetUp failed for volume "tls" : secret "tls" not found'
    source.put("prod", pod, objects.warning(pod, "FailedMount", said))
    assert rows(monitor) == [("Down", "ConfigMissing")]
    for number in range(MOST_OBJECTS + 200):
        source.put("prod", objects.warning(objects.pod(f"gone-{number}"), "BackOff", "noise"))
    assert rows(monitor) == [("Down", "ConfigMissing")]
    assert len(monitor.fleet.clusters["prod"].warnings) == MOST_OBJECTS + 1


def test_two_probes_that_fail_in_turn_are_one_cause():
    source, monitor = watching("prod")
    group = workload("api", running(ready=False))
    source.put("prod", *group)
    for age, probe in zip((40, 30, 20, 10), ("Readiness", "Liveness") * 2, strict=True):
        event = objects.warning(group[2], "Unhealthy", f"{probe} probe failed: 503")
        source.put("prod", event | {"lastTimestamp": ago(age)})
        assert rows(monitor) == [("Down", "ReadinessProbeFailed")]


def test_a_row_for_several_clusters_has_the_age_of_its_culprit():
    now = [time.time()]
    source, monitor = watching("near", "far", clock=lambda: now[0])
    source.put("near", *workload("api", running(), crashing()))
    source.put("far", *workload("api", running()))
    catch_up(monitor)
    now[0] += 86400
    source.put("far", *workload("api", crashing()))
    assert rows(monitor) == [("Down", "ContainerCrashed")]
    [problem] = monitor.fleet.problems
    assert problem.clusters == ("far", "near")
    assert problem.since == monitor.fleet.find(problem.culprit).since


def test_what_was_stuck_stays_a_row_when_its_cluster_is_lost_and_nothing_else_becomes_one():
    now = [time.time()]
    source, monitor = watching("prod", clock=lambda: now[0])
    for name in ("long", "brief"):
        now[0] += 700
        source.put("prod", objects.pod(name, status={"phase": "Pending"}))
        catch_up(monitor)
    assert [each.culprit.name for each in monitor.fleet.problems] == ["long"]
    source.set_outage("prod", "down")
    now[0] += 3600
    assert [impact for impact, _ in rows(monitor)] == ["Unknown", "Unknown"]
    assert [each.culprit.name for each in monitor.fleet.problems] == ["prod", "long"]
