"""Which context reaches which managed cluster."""

import pytest
from msgspec.structs import replace

from fleettui.integrations.sveltos.inventory import SveltosInventory
from fleettui.model.clusters import ClusterIdentity
from fleettui.sources.inventory import leads_back
from fleettui.sources.settings import ClusterSettings, Settings
from fleettui.sources.targets import resolve_clusters
from fleettui.store.cluster import Cluster, ClusterInfo, Connection
from tests.support.command import fleettui, report
from tests.support.sveltos import resource

HUB = "https://hub.test"


def member(name, namespace="fleet", type="Sveltos", endpoint=None):
    found = SveltosInventory().read({"metadata": {"namespace": namespace, "name": name}})
    return replace(found, identity=ClusterIdentity(type, namespace, name), endpoint=endpoint)


def targets(members, servers, **settings):
    """Beside the hub's: a context, or the reason why there is none."""
    found = resolve_clusters(["hub"], members, {"hub": HUB} | servers, "hub", Settings(**settings))
    return {
        name: target.context or target.unreachable
        for name, target in found.items()
        if name != "hub"
    }


@pytest.mark.parametrize("context", ["eu", "kind-eu", "admin@eu"])
def test_a_context_is_found_by_name(context):
    servers = {context: "https://a.test", "eu-2": "https://b.test"}
    assert targets([member("eu")], servers) == {context: context}


def test_the_mapping_comes_before_the_name_and_the_name_before_the_endpoint():
    eu = [member("eu", endpoint=("a.test", 6443))]
    servers = {"at": "https://a.test:6443", "eu": "https://b.test", "mine": "https://c.test"}
    mapping = {"mine": ClusterSettings(managed="fleet/eu")}
    assert list(targets(eu, servers, clusters=mapping)) == ["mine"]
    assert list(targets(eu, servers)) == ["eu"]
    assert list(targets(eu, {"at": servers["at"]})) == ["at"]


def test_an_ambiguous_match_is_reported_unless_the_secret_settles_it():
    servers = {"kind-eu": "https://a.test", "admin@eu": "https://b.test"}
    assert "ambiguous: contexts kind-eu, admin@eu" in targets([member("eu")], servers)["fleet/eu"]
    assert targets([member("eu")], servers, use_cluster_secrets=True) == {"fleet/eu": ""}


def test_namesakes_do_not_share_a_context():
    found = targets([member("eu"), member("eu", type="Capi")], {"eu": "https://a.test"})
    assert set(found) == {"Sveltos/fleet/eu", "Capi/fleet/eu"}
    assert all(reason.startswith("ambiguous") for reason in found.values())


def test_the_management_cluster_has_one_seat_under_any_name():
    members = [member("mgmt", "mgmt"), member("alias")]
    assert targets(members, {"mgmt": "https://other.test", "alias": HUB}) == {}


def test_clusters_behind_the_management_clusters_gateway_are_not_taken_for_it():
    assert targets([member("eu"), member("us")], {"eu": HUB, "us": HUB}) == {"eu": "eu", "us": "us"}
    mapping = {"gateway-eu": ClusterSettings(managed="eu")}
    assert list(targets([member("eu")], {"gateway-eu": HUB}, clusters=mapping)) == ["gateway-eu"]


@pytest.mark.parametrize(
    ("server", "same"),
    [
        (f"{HUB}/", True),
        ("https://kubernetes.default.svc:443", True),
        ("https://kubernetes.example.test", False),
        (f"{HUB}/clusters/eu", False),
    ],
)
def test_a_secret_may_lead_back_to_the_management_cluster(server, same):
    info = ClusterInfo(ClusterIdentity.of_context("any"))
    hub, reached = (Cluster(name, info, 0) for name in ("hub", "reached"))
    hub.connection, reached.connection = (Connection(since=0, server=s) for s in (HUB, server))
    assert leads_back(reached, hub) is same


def test_an_older_cluster_api_is_read_and_a_cluster_without_a_way_in_says_what_to_do(world):
    world.record(resource("cluster.x-k8s.io/v1beta1", "Cluster", "old", "fleet"))
    reports = report("--kubeconfig", world.kubeconfig, code=3)
    assert reports["old"]["spec"]["clusterType"] == "Capi"
    assert "add a kubeconfig context named old" in reports["old"]["status"]["connection"]["message"]
    assert reports["edge"]["status"]["connection"]["state"] == "Live"


def test_a_management_cluster_without_sveltos_says_so(world):
    done = fleettui("report", "--kubeconfig", world.kubeconfig, "--management", "edge")
    assert (done.returncode, "edge: it serves no Sveltos" in done.stderr) == (0, True)
