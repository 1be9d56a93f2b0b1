"""The demo's management cluster, which deploys the profiles to all the others."""

from fleettui.demo.baseline import (
    CLUSTERS,
    ClusterLayout,
    add_deployment,
    add_namespaces,
    add_nodes,
)
from fleettui.demo.controllers import sveltos
from fleettui.demo.controllers.cluster import DAY, DemoCluster
from fleettui.demo.controllers.extensions import CustomKind, add_extensions
from fleettui.demo.profiles import PROFILES
from fleettui.model.objects import Object

MANAGEMENT = "mgmt"

_RULES = "fleettui.io/v1alpha1"
_PROVISIONED_BY_CLUSTER_API = ("prod-ap",)
_KINDS: tuple[CustomKind, ...] = (
    (sveltos.LIB, "SveltosCluster", "sveltosclusters", "Namespaced", []),
    (sveltos.CAPI, "Cluster", "clusters", "Namespaced", ["cl"]),
    (sveltos.CONFIG, "ClusterProfile", "clusterprofiles", "Cluster", []),
    (sveltos.CONFIG, "Profile", "profiles", "Namespaced", []),
    (sveltos.CONFIG, "ClusterSummary", "clustersummaries", "Namespaced", []),
    (sveltos.CONFIG, "ClusterConfiguration", "clusterconfigurations", "Namespaced", []),
    (_RULES, "GlobalHealthValidation", "globalhealthvalidations", "Cluster", ["ghv"]),
)
_TWO_REPLICAS = {
    "resourceSelector": {"group": "apps", "version": "v1", "kind": "Deployment"},
    "clusterSelector": {"matchLabels": {"env": "prod"}},
    "namespace": "shop",
    "evaluateCEL": [{"name": "enough", "rule": "resource.spec.replicas >= 2"}],
}


def build_management(management: DemoCluster) -> None:
    with management.backdated(400 * DAY):
        add_namespaces(management, "default", "kube-system", "projectsveltos", "mgmt", "fleet")
        add_extensions(management, _KINDS)
        sveltos.add_sveltos_cluster(management, "mgmt/mgmt", {})
        clusters = [_register(management, name, layout.region) for name, layout in CLUSTERS.items()]
    add_nodes(management, ClusterLayout("eu-west-1", workers=3, max_replicas=0))
    for controller in ("addon-controller", "sc-manager"):
        add_deployment(management, "projectsveltos", controller, replicas=1)
    with management.backdated(9 * DAY):
        for profile in PROFILES:
            sveltos.add_profile(management, profile, clusters)
        for cluster in clusters:
            sveltos.add_configuration(management, cluster, PROFILES)
        management.put(
            management.new(_RULES, "GlobalHealthValidation", "two-replicas", spec=_TWO_REPLICAS)
        )


def _register(management: DemoCluster, name: str, region: str) -> Object:
    path, labels = f"fleet/{name}", {"env": name.partition("-")[0], "region": region}
    if name in _PROVISIONED_BY_CLUSTER_API:
        return sveltos.add_capi_cluster(management, path, labels)
    return sveltos.add_sveltos_cluster(management, path, labels)
