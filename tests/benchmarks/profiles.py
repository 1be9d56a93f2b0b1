"""What profiles cost in a large fleet. Run with `python -m tests.benchmarks.profiles`."""

import time

import msgspec

from fleettui.analysis.applications.status import standings
from fleettui.engine.library import RuleLibrary
from fleettui.model.bodies import pack
from fleettui.model.objects import GroupVersionKind, name_of
from fleettui.model.verdict import Judgement, Status, Verdict
from fleettui.monitor.management import Management
from fleettui.sources.settings import Scope
from fleettui.store.cluster import NO_JUDGEMENT, ClusterIdentity
from fleettui.store.fleet import Fleet
from tests.support import objects, sveltos

CLUSTERS, PROFILES, RESOURCES = 100, 30, 20
HEALTHY = Judgement((Verdict(Status.HEALTHY, "", "benchmark"),))


def put(cluster, obj, judgement=NO_JUDGEMENT):
    cluster.put(
        GroupVersionKind.of(obj), name_of(obj), obj, pack(msgspec.json.encode(obj)), judgement, 0
    )


def add_cluster(fleet, name):
    cluster = fleet.add_cluster(name, 0)
    cluster.coverage.discovered = True
    cluster.coverage_changed(0)
    return cluster


def timed(label, work):
    started = time.process_time()
    work()
    print(f"{label}: {1000 * (time.process_time() - started):.0f} ms")


def main():
    fleet = Fleet()
    hub, fleet.management = add_cluster(fleet, "hub"), "hub"
    apps = {
        f"p{p}": [objects.deployment(f"d{r}", f"p{p}") for r in range(RESOURCES)]
        for p in range(PROFILES)
    }
    for name in (f"c{number}" for number in range(CLUSTERS)):
        cluster = add_cluster(fleet, name)
        fleet.members[ClusterIdentity("Sveltos", "fleet", name)] = name
        rollouts = [sveltos.Rollout(p, name, (), map(sveltos.listed, apps[p])) for p in apps]
        for obj in sveltos.provisioned(*rollouts):
            put(hub, obj)
        for obj in (obj for deployed in apps.values() for obj in deployed):
            put(cluster, obj, HEALTHY)
    management = Management(fleet, RuleLibrary(builtin=False), Scope())
    print(f"{CLUSTERS} clusters, {PROFILES} profiles of {RESOURCES} resources; CPU time")
    timed("first reading", lambda: management.follow(hub))
    timed("first standings", lambda: standings(fleet, 0))
    timed("standings, nothing changed", lambda: standings(fleet, 0))
    put(hub, rollouts[0].summary("Failed"))
    timed("reading, one ClusterSummary changed", lambda: management.follow(hub))
    timed("standings after that", lambda: standings(fleet, 0))
    for cluster in fleet.clusters.values():
        put(cluster, objects.pod("new"), HEALTHY)
    timed("standings, every cluster changed", lambda: standings(fleet, 0))


if __name__ == "__main__":
    main()
