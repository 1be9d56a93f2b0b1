"""What profiles cost in a large fleet. Run with `python -m tests.benchmarks.profiles`."""

import time

from fleettui.model.objects import GroupVersionKind
from tests.support import objects, sveltos
from tests.support.monitoring import ScriptedSource, catch_up, monitor_over

CLUSTERS, PROFILES, RESOURCES = 100, 30, 20


def timed(label, monitor):
    started = time.process_time()
    longest, last = 0.0, started
    for _ in monitor.round():
        longest, last = max(longest, time.process_time() - last), time.process_time()
    total = time.process_time() - started
    print(f"{label}: {1000 * total:.0f} ms, of which the longest step {1000 * longest:.0f} ms")


def main():
    names = [f"c{number}" for number in range(CLUSTERS)]
    apps = {
        f"p{p}": [objects.deployment(f"d{r}", f"p{p}", replicas=0) for r in range(RESOURCES)]
        for p in range(PROFILES)
    }
    source = ScriptedSource("hub", *names, kinds=[GroupVersionKind.of(apps["p0"][0])])
    monitor = monitor_over(source)
    for name in names:
        source.put(name, *(obj for deployed in apps.values() for obj in deployed))
    catch_up(monitor)
    for name in names:
        rollouts = [sveltos.Rollout(p, name, (), map(sveltos.listed, apps[p])) for p in apps]
        source.put("hub", *sveltos.provisioned(*rollouts))
    print(f"{CLUSTERS} clusters, {PROFILES} profiles of {RESOURCES} resources; CPU time")
    timed("first reading", monitor)
    timed("nothing changed", monitor)
    source.put("hub", rollouts[0].summary("Failed"))
    timed("one ClusterSummary changed", monitor)
    for name in names:
        source.put(name, objects.pod("new"))
    timed("every cluster changed", monitor)


if __name__ == "__main__":
    main()
