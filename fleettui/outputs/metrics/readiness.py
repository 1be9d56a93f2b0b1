"""Whether the metrics say anything yet."""

from fleettui.model.clusters import ConnectionState
from fleettui.store.fleet import Fleet


def obstacles(fleet: Fleet) -> list[str]:
    """Why the exporter is not ready. A dead cluster among live ones is no fault of its own."""
    found = [
        f"{cluster.name} is Connecting: {cluster.connection.message}"
        for cluster in fleet.clusters.values()
        if cluster.connection.state is ConnectionState.CONNECTING
    ]
    found += [
        f"{cluster.name} is listed, but not yet analysed"
        for cluster in fleet.clusters.values()
        if cluster.coverage.completed and not cluster.diagnosis.complete
    ]
    # With a management cluster, which shard has the live ones is chance.
    management = fleet.management
    vital = [management] if management else list(fleet.clusters.values())
    if all(cluster.connection.lost for cluster in vital):
        found += [
            f"{each.name} is {each.connection.state}: {each.connection.message}" for each in vital
        ]
    return found
