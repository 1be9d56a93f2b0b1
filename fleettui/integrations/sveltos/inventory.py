"""The clusters that are registered with Sveltos."""

from fleettui.analysis.integration import Inventory
from fleettui.integrations.sveltos.kinds import CLUSTER_TYPE, SVELTOS_CLUSTER
from fleettui.model.clusters import ClusterIdentity, ManagedCluster, endpoint_of
from fleettui.model.objects import Object, labels_of, name_of, text_at, value_at

# Where Sveltos registers the cluster that it runs in, unless it is told otherwise.
_ITSELF = ("mgmt", "mgmt")


class SveltosInventory(Inventory):
    """Reads SveltosCluster objects."""

    kind = SVELTOS_CLUSTER
    cluster_type = CLUSTER_TYPE

    def read(self, obj: Object) -> ManagedCluster:
        (namespace, name), spec = name_of(obj), obj.get("spec")
        no_secret = ""
        if value_at(spec, "pullMode") is True:
            no_secret = "it is in pull mode, so the management cluster has no way in"
        elif value_at(spec, "workloadIdentity"):
            no_secret = "it uses workload identity, so there is no kubeconfig Secret"
        secret = text_at(spec, "kubeconfigName") or f"{name}-sveltos-kubeconfig"
        return ManagedCluster(
            ClusterIdentity(CLUSTER_TYPE, namespace, name),
            labels_of(obj),
            endpoint=endpoint_of(text_at(spec, "workloadIdentity", "endpoint")),
            secret="" if no_secret else secret,
            secret_key=text_at(spec, "kubeconfigKeyName"),
            no_secret=no_secret,
            secret_key_field="spec.kubeconfigKeyName",
            is_management=(namespace, name) == _ITSELF,
        )
