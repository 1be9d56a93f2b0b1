"""Which context reaches which managed cluster."""

import pytest

from fleettui.sources.inventory import ManagedCluster, leads_back
from fleettui.sources.settings import ClusterSettings, Settings
from fleettui.sources.targets import resolve_clusters
from fleettui.store.cluster import Cluster, ClusterIdentity
from fleettui.store.timeline import Timeline
from tests.support.command import fleettui, report
from tests.support.sveltos import resource

HUB = "https://hub.test"


def member(name, namespace="fleet", type="Sveltos", endpoint=None):
    return ManagedCluster(ClusterIdentity(type, namespace, name), {}, endpoint, "secret", "")


def seats(members, servers, **settings):
    """Beside the hub's: a context, or the reason why there is none."""
    found = resolve_clusters(["hub"], members, {"hub": HUB} | servers, "hub", Settings(**settings))
    return {name: seat.context or seat.unreachable for name, seat in found.items() if name != "hub"}


@pytest.mark.parametrize("context", ["eu", "kind-eu", "admin@eu"])
def test_a_context_is_found_by_name(context):
    servers = {context: "https://a.test", "eu-2": "https://b.test"}
    assert seats([member("eu")], servers) == {context: context}


def test_the_mapping_comes_before_the_name_and_the_name_before_the_endpoint():
    eu = [member("eu", endpoint=("a.test", 6443))]
    servers = {"at": "https://a.test:6443", "eu": "https://b.test", "mine": "https://c.test"}
    mapping = {"mine": ClusterSettings(managed="fleet/eu")}
    assert list(seats(eu, servers, clusters=mapping)) == ["mine"]
    assert list(seats(eu, servers)) == ["eu"]
    assert list(seats(eu, {"at": servers["at"]})) == ["at"]


def test_an_ambiguous_match_is_reported_unless_the_secret_settles_it():
    servers = {"kind-eu": "https://a.test", "admin@eu": "https://b.test"}
    assert "ambiguous: contexts kind-eu, admin@eu" in seats([member("eu")], servers)["fleet/eu"]
    assert seats([member("eu")], servers, use_cluster_secrets=True) == {"fleet/eu": ""}


def test_namesakes_do_not_share_a_context():
    found = seats([member("eu"), member("eu", type="Capi")], {"eu": "https://a.test"})
    assert set(found) == {"Sveltos/fleet/eu", "Capi/fleet/eu"}
    assert all(reason.startswith("ambiguous") for reason in found.values())


def test_the_management_cluster_has_one_seat_under_any_name():
    members = [member("mgmt", "mgmt"), member("alias")]
    assert seats(members, {"mgmt": "https://other.test", "alias": HUB}) == {}


def test_clusters_behind_the_management_clusters_gateway_are_not_taken_for_it():
    assert seats([member("eu"), member("us")], {"eu": HUB, "us": HUB}) == {"eu": "eu", "us": "us"}
    mapping = {"gateway-eu": ClusterSettings(managed="eu")}
    assert list(seats([member("eu")], {"gateway-eu": HUB}, clusters=mapping)) == ["gateway-eu"]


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
    hub, reached = (Cluster(name, Timeline(), 0) for name in ("hub", "reached"))
    hub.server, reached.server = HUB, server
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
