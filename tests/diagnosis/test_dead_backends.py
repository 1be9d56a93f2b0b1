"""Routes, webhooks and aggregated APIs whose Service cannot answer, and healthy look-alikes."""

import json

import pytest

from fleettui.sources.files import FileSource
from fleettui.sources.settings import Settings
from tests.diagnosis.test_services_and_admission import app, caller, refused
from tests.support.command import entry, fleettui, report
from tests.support.monitoring import monitor_over
from tests.support.objects import ago, condition, crashing
from tests.support.senders import (
    api_service,
    held_namespace,
    http_route,
    ingress,
    ingress_class,
    webhook,
)
from tests.support.staging import aged, owned_by, resource, service, workload

NGINX = "nginx.ingress.kubernetes.io"


@pytest.fixture
def dump(tmp_path):
    def save(*groups):
        path = tmp_path / "dump.json"
        listed = [o for group in groups for o in (group if isinstance(group, list) else [group])]
        path.write_text(json.dumps(listed))
        return path

    return save


@pytest.fixture
def problems(dump):
    return lambda *groups: monitor_over(FileSource([dump(*groups)], Settings())).fleet.problems


@pytest.fixture
def rows(problems):
    return lambda *groups: [f"{p.impact} {p.culprit.name}: {p.summary}" for p in problems(*groups)]


def stopped(name, **metadata):
    deployment, replica_set = workload(name)
    return [aged(deployment, **metadata), replica_set, *service(name)]


def crashed(name):
    group = workload(name, crashing())
    return [*group, *service(name, group[2])]


def names(problem):
    return sorted(each.key.name for each in problem.affected)


@pytest.mark.parametrize(
    ("route", "row"),
    [
        (ingress("site", ("kart", 80)), "Down site: backend Service kart does not exist"),
        (ingress("site", ("cart", 81)), "Down site: backend Service cart has no port 81, only 80"),
        (ingress("site", ("cart", "web")), "Down site: backend Service cart has no port web"),
        (ingress("site", ("cart", 80), ("gone", 80)), "Impaired site: backend Service gone"),
        (http_route("site", "kart", 80), "Down site: backend Service kart does not exist"),
        (http_route("site", "kart", 80, "False"), "Down site: backend Service kart does not"),
        (http_route("site", "cart", 8080), "Down site: backend Service cart has no port 8080"),
    ],
)
def test_a_route_to_nothing(rows, route, row):
    [found] = rows(app("cart"), route)
    assert found.startswith(row)


def test_it_is_degraded_holds_a_gate_and_shows_its_path(dump):
    path = dump(app("cart"), ingress("site", ("kart", 80)))
    assert entry(report("-f", path)["files"], "Ingress", "site")["status"] == "Degraded"
    assert fleettui("gate", "-f", path).returncode == 1
    assert "shop.test/kart goes to kart:80" in fleettui("why", "ing/site", "-f", path).stdout


@pytest.mark.parametrize(
    "route",
    [
        ingress("site", ("cart", 80)),
        ingress("site", ("ssl-redirect", "use-annotation")),
        ingress("site", ("outside", 443)),
        ingress(
            "site", ("none", 80), annotations={f"{NGINX}/permanent-redirect": "https://a.test"}
        ),
        ingress("site", ("none", 80), annotations={f"{NGINX}/server-snippet": "return 403;"}),
        ingress("site", ("none", 80), annotations={f"{NGINX}/canary": "true"}),
        http_route("site", "none", 80, weight=0),
        http_route("site", "none", 80, group="multicluster.x-k8s.io", kind="ServiceImport"),
        http_route("site", "none", 80, namespace="unsaved"),
    ],
)
def test_routes_that_only_look_dead(rows, route):
    outside = resource("v1", "Service", "outside", status={})
    outside["spec"] = {"type": "ExternalName", "externalName": "a.test", "ports": [{"port": 80}]}
    assert rows(app("cart"), outside, route) == []


def test_a_service_has_time_to_follow_what_was_applied_with_it(rows):
    assert rows(app("cart"), aged(ingress("site", ("none", 80)), 0), aged(webhook("none"), 0)) == []


def test_files_without_services_prove_none_missing(rows):
    assert rows(ingress("site", ("cart", 80)), webhook("guard")) == []


def test_a_target_port_is_a_fault_only_where_the_controller_is_known_to_refuse_it(rows):
    route = ingress("site", ("cart", 8080))
    for known, impact in (([], "AtRisk"), (["ingress-nginx"], "AtRisk"), (["strict"], "Down")):
        [found] = rows(app("cart"), route, *map(ingress_class, known))
        assert found.startswith(f"{impact} site: backend Service cart has no port 8080")


def test_an_absent_class_only_explains_the_lack_of_an_address(rows):
    route, other = ingress("site", ("cart", 80)), ingress_class("any", "inner")
    assert rows(app("cart"), route, other) == []
    [found] = rows(app("cart"), route | {"status": {"loadBalancer": {}}}, other)
    assert found.endswith("likely because IngressClass edge does not exist")


def test_routes_fold_into_the_workload_that_fails(problems):
    [found] = problems(crashed("cart"), ingress("site", ("cart", 80)), http_route("gw", "cart", 80))
    assert (found.reason, names(found)) == ("ContainerCrashed", ["cart", "cart", "gw", "site"])


def test_a_workload_scaled_to_zero_behind_a_route(problems):
    plain = {"scaleTargetRef": {"name": "cart"}, "minReplicas": 1}
    works = {"conditions": [condition("AbleToScale", "True")]}
    hpa = resource("autoscaling/v2", "HorizontalPodAutoscaler", "cart", spec=plain, status=works)
    [found] = problems(stopped("cart"), hpa, ingress("site", ("cart", 80)))
    assert (found.impact, found.reason, found.title) == ("Down", "ScaledToZero", "deploy shop/cart")
    assert found.summary == "Deployment cart is scaled to zero, but Ingress site still routes to it"
    assert names(found) == ["cart", "site"]


def test_what_is_scaled_to_zero_on_purpose(rows):
    route, ready = ingress("site", ("cart", 80)), {"conditions": [condition("Ready", "True")]}
    target = {"scaleTargetRef": {"name": "cart"}}
    keda = resource("keda.sh/v1alpha1", "ScaledObject", "wake", spec=target, status=ready)
    operated = stopped("cart")
    owned_by(operated[0], resource("example.test/v1", "Notebook", "cart"))
    assert rows(stopped("cart")) == []
    assert rows(stopped("cart"), keda, route) == []
    assert rows(stopped("cart", labels={"serving.knative.dev/revision": "a"}), route) == []
    assert rows(stopped("cart", annotations={"downscaler/original-replicas": "2"}), route) == []
    assert rows(operated, route) == []


def test_what_is_only_inferred_holds_no_gate(rows, dump):
    calling = caller("CART_ADDR", "cart:80")
    [found] = rows(stopped("cart"), calling)
    assert found.startswith("AtRisk cart: Deployment cart is scaled to zero, but the env of")
    for groups in ((stopped("cart"), calling), (app("cart"), caller("CART_ADDR", "cart:81"))):
        assert len(rows(*groups)) == 1
        assert fleettui("gate", "-f", dump(*groups)).returncode == 0


def test_a_headless_service_for_a_hidden_control_plane(rows):
    def scraped(namespace):
        front, endpoints = service("etcd")
        front["spec"]["clusterIP"] = "None"
        return [aged(each, namespace=namespace) for each in (front, endpoints)]

    assert rows(scraped("kube-system")) == []
    assert len(rows(scraped("shop"))) == 1


@pytest.mark.parametrize(
    ("backend", "summary"),
    [
        (app("cart"), "fails closed, and Service shop/guard does not exist"),
        (app("guard", ports=[{"port": 8080}]), "fails closed, and Service shop/guard has no port"),
        (stopped("guard"), "Deployment guard is scaled to zero"),
        (crashed("guard"), "container app crash-loops"),
    ],
)
def test_a_dead_webhook_is_one_row_before_and_after_it_refuses(problems, backend, summary):
    call = 'failed calling webhook "check.policy.test": Post "https://guard.shop.svc:80/": refused'
    [before] = problems(backend, webhook("guard"))
    [after] = problems(backend, webhook("guard"), refused("web", call))
    assert (before.impact, before.status, before.id) == ("Down", "Degraded", after.id)
    for found in (before, after):
        assert found.summary.startswith("webhook check.policy.test")
        assert summary in found.summary
    assert "web" in names(after)


@pytest.mark.parametrize(
    "hook",
    [
        webhook("cart"),
        webhook("guard", failurePolicy="Ignore"),
        webhook("guard", rules=[]),
        webhook("guard", clientConfig={"url": "https://policy.test"}),
        webhook("guard", namespace="unsaved"),
    ],
)
def test_webhooks_that_block_nothing(rows, hook):
    assert rows(app("cart"), hook) == []


def blind_autoscaler():
    blind = condition("ScalingActive", "False", reason="FailedGetResourceMetric")
    status = {"conditions": [blind]}
    return resource("autoscaling/v2", "HorizontalPodAutoscaler", "web", status=status)


@pytest.mark.parametrize(
    ("backend", "culprit", "cause"),
    [
        ([], "v1beta1.metrics.k8s.io", "no ready pod behind it"),
        (crashed("usage"), "usage", "container app crash-loops"),
        (stopped("usage"), "usage", "Deployment usage is scaled to zero"),
    ],
)
def test_a_dead_api_and_all_that_waits_for_it_are_one_row(problems, backend, culprit, cause):
    [found] = problems(backend, api_service("usage"), held_namespace("old"), blind_autoscaler())
    assert found.culprit.name == culprit
    headline = "API metrics.k8s.io/v1beta1 is down, holds namespace old"
    assert found.summary.startswith(f"{headline}: {cause}")
    assert {"old", "web", "v1beta1.metrics.k8s.io"} <= set(names(found))


def test_a_namespace_names_the_api_unless_that_is_back_or_has_only_just_gone(rows):
    [found] = rows(held_namespace("old", 60))
    assert found.endswith("metrics.k8s.io/v1beta1 is down, and holds namespace old in Terminating")
    assert rows(held_namespace("old", 5)) == []
    assert rows(held_namespace("old", 60), api_service("usage", available=True)) == []


def test_a_namespace_that_finalizers_hold(problems):
    message = "Some content in the namespace has finalizers remaining: a.test/keep in 1 resource"
    namespace = held_namespace("shop", kind="NamespaceFinalizersRemaining", message=message)
    [alone] = problems(namespace)
    assert "a.test/keep" in alone.summary
    held = resource("example.test/v1", "Bucket", "photos")
    [found] = problems(
        namespace, aged(held, deletionTimestamp=ago(900), finalizers=["a.test/keep"])
    )
    assert (found.culprit.name, names(found)) == ("photos", ["photos", "shop"])
