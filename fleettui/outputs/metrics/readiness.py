"""Whether the metrics say anything yet."""

from fleettui.store.coverage import ConnectionState
from fleettui.store.fleet import Fleet


def obstacles(fleet: Fleet) -> list[str]:
    """None when ready. A dead cluster among live ones is news, and no fault of the exporter."""
    found = [
        f"{cluster.name} is Connecting: {cluster.connection_message}"
        for cluster in fleet.clusters.values()
        if cluster.connection is ConnectionState.CONNECTING
    ]
    # With a management cluster, which shard has the live ones is chance.
    management = fleet.clusters.get(fleet.management)
    vital = [management] if management else list(fleet.clusters.values())
    if all(cluster.connection.lost for cluster in vital):
        found += [f"{each.name} is {each.connection}: {each.connection_message}" for each in vital]
    return found
