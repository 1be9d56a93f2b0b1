"""Calls the pure functions with plain objects."""

from fleettui.integrations.cluster_api import machine_health_checks as cluster_api
from fleettui.integrations.medik8s import node_health_checks as medik8s
from fleettui.model.nodes.members import State
from fleettui.model.nodes.targets import HealthCheckTarget
from tests.nodes import builders
from tests.nodes.builders import NOW


def by_medik8s(nodes, now=NOW, **spec):
    return medik8s.assess(builders.nhc(**spec), map(HealthCheckTarget.of, nodes), now)


def by_cluster_api(nodes, machines=None, *, check=None, cluster=None, now=NOW, **settings):
    machines = builders.machines_for(nodes) if machines is None else machines
    return cluster_api.assess(
        check or builders.mhc(**settings),
        map(HealthCheckTarget.of, machines),
        {facts.name: facts for facts in map(HealthCheckTarget.of, nodes)},
        cluster or builders.cluster(),
        now,
    )


def counts(group):
    return tuple(group.count(state) for state in (State.HEALTHY, State.PENDING, State.UNHEALTHY))
