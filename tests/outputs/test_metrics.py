"""The series say what is known, and nothing else."""

import json

from prometheus_client.parser import text_string_to_metric_families

from fleettui.demo.server import SimulatedFleet
from fleettui.outputs.metrics.exposition import Exposition
from fleettui.outputs.metrics.gauge import Gauge
from tests.support import objects
from tests.support.exporter import Exporter

DEPLOYED = {
    "projectsveltos.io/owner-kind": "ClusterProfile",
    "projectsveltos.io/owner-name": "shop",
}


def labelled(exporter, metric):
    return [(s.labels, s.value) for s in exporter.samples() if s.name == f"fleettui_{metric}"]


def counts(exporter, **labels):
    found = labelled(exporter, "resources")
    return {each["status"]: value for each, value in found if labels.items() <= each.items()}


def test_series_have_the_promised_labels_and_end_with_their_object(east):
    namespace = east.namespace()
    bad = objects.pod("bad", namespace, objects.crashing())
    bad["metadata"]["annotations"] = DEPLOYED
    east.apply(bad)
    east.apply(objects.pod("fine", namespace))
    with Exporter("--kubeconfig", east.kubeconfig, "-n", namespace) as exporter:
        assert labelled(exporter.ready(), "cluster_up") == [({"cluster": "east"}, 1)]
        pods = {"cluster": "east", "group": "", "kind": "Pod"}
        for status, count in (("Degraded", 1), ("Healthy", 1), ("Unknown", 0)):
            assert (pods | {"status": status}, count) in labelled(exporter, "resources")
        profile = {"cluster": "east", "profile": "ClusterProfile/shop", "status": "Degraded"}
        assert (profile, 1) in labelled(exporter, "profile_resources")
        own = {"namespace": namespace, "name": "bad", "status": "Degraded", "rule": "builtin/Pod"}
        assert labelled(exporter, "resource_health") == [
            (pods | own | {"deployed_by": "ClusterProfile/shop"}, 1)
        ]

        east.delete(bad)
        exporter.until(lambda: not exporter.values("resource_health"))
        assert exporter.values("resources", status="Degraded") == [0]
        assert exporter.values("profile_resources") == []


def test_loading_stale_and_forbidden_are_never_healthy_or_zero(tmp_path):
    with SimulatedFleet() as fleet:
        for name in ("lost", "partial", "silent"):
            fleet.add_cluster(name).put(objects.pod("web"))
        lost, partial, silent = fleet.clusters.values()
        partial.fail("pods", 403)
        silent.outage("freeze")
        (tmp_path / "config").write_text(json.dumps(fleet.kubeconfig()))
        with Exporter("--kubeconfig", tmp_path / "config", "--all-contexts") as exporter:
            about_silent = {s.name for s in exporter.samples() if "silent" in s.labels.values()}
            assert about_silent == {
                "fleettui_cluster_up",
                "fleettui_cluster_connection",
                "fleettui_watch_restarts_total",
            }
            assert exporter.values("cluster_up", cluster="silent") == [0]

            # Counts come once a cluster is diagnosed, which is a moment after it is up.
            exporter.until(lambda: len(exporter.values("problems")) == 2)
            assert exporter.values("cluster_up") == [1, 1, 0]
            assert counts(exporter, cluster="partial", kind="Pod") == {}
            assert exporter.values("unreadable_kind", kind="Pod", reason="forbidden") == [1]
            assert exporter.values("problems", cluster="partial") == [1]
            assert counts(exporter, cluster="lost")["Healthy"] == 1

            lost.outage("down")
            exporter.until(lambda: exporter.values("cluster_up", cluster="lost") == [0])
            assert counts(exporter, cluster="lost") == {"Unknown": 1}
            assert exporter.values("resource_health", name="web", status="Unknown") == [1]
            assert exporter.values("problems", cluster="lost") == []
            assert exporter.values("cluster_data_age_seconds", cluster="lost")[0] > 0


def test_a_blocked_node_group_is_one_of_the_problems(tmp_path):
    nodes = [objects.node("up"), objects.node("down-1", "False"), objects.node("down-2", "False")]
    (tmp_path / "nodes.yaml").write_text("\n---\n".join(map(json.dumps, nodes)))
    with Exporter("-f", tmp_path / "nodes.yaml") as exporter:
        assert exporter.ready().values("node_group_blocked") == [1]
        assert exporter.values("problems") == [3]


def test_the_bound_keeps_the_worst_and_says_how_many_it_dropped(tmp_path):
    pods = [objects.pod(f"fine-{number}") for number in range(5)]
    pods.append(objects.pod('z"\\bad', status=objects.crashing()))
    (tmp_path / "pods.yaml").write_text("\n---\n".join(map(json.dumps, pods)))
    options = ["--metrics-all-objects", "--metrics-max-objects=2"]
    with Exporter("-f", tmp_path / "pods.yaml", *options) as exporter:
        worst, other = (labels for labels, _ in labelled(exporter.ready(), "resource_health"))
        assert (worst["name"], other["status"]) == ('z"\\bad', "Healthy")
        assert exporter.values("resource_health_dropped") == [4]
        assert counts(exporter)["Healthy"] == 5


def test_a_large_family_is_whole_and_current_in_every_scrape():
    exposition = Exposition()

    def scraped(numbers):
        gauge = Gauge("thing", "Things.", "name")
        for number in numbers:
            gauge.add(number % 7, f'line\n"{number}"')
        text = b"".join(exposition.parts([None, gauge])).decode()
        [family] = text_string_to_metric_families(text)
        assert text.count("# TYPE") == 1
        return [(sample.labels["name"], sample.value) for sample in family.samples]

    for numbers in (range(900), range(400, 1500, 3), ()):
        assert scraped(numbers) == [(f'line "{n}"', n % 7) for n in numbers]
