"""The clusters that Cluster API manages."""

from fleettui.analysis.integration import Inventory
from fleettui.integrations.cluster_api.kinds import CLUSTER, CLUSTER_TYPE
from fleettui.model.clusters import ClusterIdentity, ManagedCluster
from fleettui.model.objects import Object, count_at, labels_of, name_of, text_at, value_at


class ClusterApiInventory(Inventory):
    """Reads Cluster objects."""

    kind = CLUSTER
    cluster_type = CLUSTER_TYPE

    def read(self, obj: Object) -> ManagedCluster:
        namespace, name = name_of(obj)
        address = value_at(obj, "spec", "controlPlaneEndpoint")
        host = text_at(address, "host").lower()
        return ManagedCluster(
            ClusterIdentity(CLUSTER_TYPE, namespace, name),
            labels_of(obj),
            endpoint=(host, count_at(address, "port", default=443)) if host else None,
            secret=f"{name}-kubeconfig",
            secret_key="value",
        )
