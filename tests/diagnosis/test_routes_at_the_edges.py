"""Routes and webhooks beyond the plain cases: OpenShift, lost Gateways, thin dumps, teardowns."""

import pytest

from tests.diagnosis.test_dead_backends import NGINX, crashed, dump, names, problems, rows, stopped
from tests.diagnosis.test_services_and_admission import app
from tests.support.objects import ago, condition, running
from tests.support.senders import http_route, ingress, webhook
from tests.support.staging import aged, resource, workload

__all__ = ["dump", "problems", "rows"]

SITE = ingress("site", ("cart", 80))


def openshift_route(service, **spec):
    spec["to"] = {"kind": "Service", "name": service, "weight": 100}
    status = {"ingress": [{"routerName": "default", "conditions": [condition("Admitted", "True")]}]}
    return resource("route.openshift.io/v1", "Route", "site", spec=spec, status=status)


def without_slices(group):
    return [each for each in group if each["kind"] != "EndpointSlice"]


@pytest.mark.parametrize(
    ("route", "expected"),
    [
        (openshift_route("cart"), []),
        (openshift_route("cart", port={"targetPort": 8080}), []),
        (openshift_route("cart", alternateBackends=[{"name": "next", "weight": 0}]), []),
        (openshift_route("kart"), ["Down site: backend Service kart does not exist"]),
        (
            openshift_route("cart", alternateBackends=[{"name": "next", "weight": 5}]),
            ["Impaired site: backend Service next does not exist"],
        ),
        (
            openshift_route("cart", port={"targetPort": "web"}),
            ["Down site: backend Service cart has no port web, only 80"],
        ),
    ],
)
def test_an_openshift_route(rows, route, expected):
    assert rows(app("cart"), route) == expected


def test_a_route_keeps_its_status_when_its_gateway_is_deleted(rows):
    def gateway(name, namespace="shop"):
        status = {"conditions": [condition("Accepted", "True"), condition("Programmed", "True")]}
        return resource("gateway.networking.k8s.io/v1", "Gateway", name, namespace, status=status)

    route = http_route("site", "cart", 80)
    assert rows(app("cart"), route, gateway("inner")) == [
        "Down site: its Gateway shop/edge does not exist"
    ]
    assert rows(app("cart"), route, gateway("edge")) == []
    assert rows(app("cart"), route) == []
    route["spec"]["parentRefs"][0]["namespace"] = "unsaved"
    route["status"]["parents"][0]["parentRef"]["namespace"] = "unsaved"
    assert rows(app("cart"), route, gateway("inner")) == []


@pytest.mark.parametrize(
    ("snippet", "dead"),
    [
        ("# return 301 https://a.test;\nexpires 1h;", True),
        ("rewrite ^/old/(.*)$ https://a.test/$1 permanent;", True),
        ("rewrite ^/(.*)$ https://a.test/$1 permanent;", False),
        ("rewrite ^ https://a.test$request_uri permanent;", False),
        ("# moved {for good}\nreturn 301 https://a.test;", False),
    ],
)
def test_only_a_snippet_that_answers_every_request_needs_no_backend(rows, snippet, dead):
    annotations = {f"{NGINX}/configuration-snippet": snippet}
    assert bool(rows(app("cart"), ingress("site", ("none", 80), annotations=annotations))) == dead


def test_a_webhook_that_is_switched_off_needs_no_backend(rows):
    never = {"matchLabels": {"istio.io/deactivated": "never-match"}}
    assert rows(app("cart"), webhook("old", objectSelector=never)) == []
    assert rows(app("cart"), webhook("old", matchConditions=[{"expression": "false"}])) == []
    assert rows(app("cart"), webhook("old", objectSelector={"matchLabels": {"inject": "yes"}}))


def test_a_dump_without_endpoint_slices_goes_by_the_pods(problems):
    for sender in (SITE, webhook("cart")):
        [found] = problems(without_slices(stopped("cart")), sender)
        assert (found.reason, found.culprit.name) == ("ScaledToZero", "cart")
        [found] = problems(without_slices(crashed("cart")), sender)
        assert found.reason == "ContainerCrashed"
        assert sender["metadata"]["name"] in names(found)
        assert not problems(without_slices(app("cart")), sender)
        # Something else has taken over its pods, as a Rollout does.
        taken_over = workload("cart", running())[2]
        del taken_over["metadata"]["ownerReferences"]
        assert not problems(without_slices(stopped("cart")), taken_over, sender)


@pytest.mark.parametrize(
    ("spec", "annotations", "on_purpose"),
    [
        ({"minReplicaCount": 2}, {}, False),
        ({"minReplicaCount": 2, "idleReplicaCount": 0}, {}, True),
        ({"minReplicaCount": 2}, {"autoscaling.keda.sh/paused-replicas": "0"}, True),
    ],
)
def test_keda_excuses_zero_only_where_it_may_go_there(rows, spec, annotations, on_purpose):
    target = {"scaleTargetRef": {"name": "cart"}}
    ready = {"conditions": [condition("Ready", "True")]}
    keda = resource("keda.sh/v1alpha1", "ScaledObject", "cart", spec=spec | target, status=ready)
    labels = {"scaledobject.keda.sh/name": "cart"}
    hpa = resource("autoscaling/v2", "HorizontalPodAutoscaler", "keda-hpa", spec=target)
    hpa["status"] = {"conditions": [condition("AbleToScale", "True")]}
    found = rows(
        stopped("cart"), aged(keda, annotations=annotations), aged(hpa, labels=labels), SITE
    )
    assert (not found) == on_purpose


def test_a_namespace_that_kube_green_has_put_to_sleep(rows):
    def schedule(operation, namespace="shop"):
        status = {"operation": operation}
        return resource("kube-green.com/v1alpha1", "SleepInfo", "night", namespace, status=status)

    assert rows(stopped("cart"), SITE, schedule("SLEEP")) == []
    assert rows(stopped("cart"), SITE, schedule("WAKE_UP"))
    assert rows(stopped("cart"), SITE, schedule("SLEEP", "other"))


def emptied(since):
    """A namespace whose pods are deleted first, while their Deployment and Service remain."""
    deployment, replica_set, _, *front = crashed("cart")
    front[1]["endpoints"] = None
    namespace = resource("v1", "Namespace", "shop", "", status={"phase": "Terminating"})
    return [aged(namespace, deletionTimestamp=ago(since)), deployment, replica_set, *front]


def test_what_goes_with_its_namespace_is_no_problem_for_a_while(rows):
    routes = [SITE, ingress("old", ("gone", 80))]
    assert rows(emptied(20), routes) == []
    assert rows(emptied(400), routes)
    assert rows(emptied(20)[1:], routes)


def test_a_webhook_is_dead_at_once_when_its_backend_goes_with_its_namespace(rows):
    [found] = rows(emptied(20), webhook("cart"))
    assert "webhook check.policy.test" in found
