"""Ports and addresses that lead nowhere, refused pods, and what only looks like them."""

import copy
import json

import pytest

from fleettui.sources.files import FileSource
from fleettui.sources.settings import Settings
from tests.support import objects
from tests.support.monitoring import monitor_over
from tests.support.objects import condition, running, warning
from tests.support.staging import aged, owned_by, resource, service, unschedulable, workload

HTTP = {"name": "http", "containerPort": 8080}
PROBED = {"ports": [HTTP], "readinessProbe": {"httpGet": {"port": "http"}}}
NO_ACCOUNT = 'pods "x-" is forbidden: error looking up shop/robot: serviceaccount "robot" not found'
OVER_QUOTA = (
    'pods "x-1" is forbidden: exceeded quota: team, requested: requests.cpu=500m, '
    "used: requests.cpu=1800m, limited: requests.cpu=2"
)


@pytest.fixture
def rows(tmp_path):
    def look(*groups):
        dump = tmp_path / "dump.json"
        dump.write_text(json.dumps([obj for group in groups for obj in group]))
        found = monitor_over(FileSource([dump], Settings())).fleet.problems
        return [f"{each.impact} {each.culprit.name}: {each.summary}" for each in found]

    return look


def app(name, container=PROBED, ports=({"port": 80, "targetPort": 8080},), **spec):
    """A Deployment, its ReplicaSet, its pod, its Service and its EndpointSlice."""
    deployment, replica_set, pod = workload(name, running())
    for pod_spec in (deployment["spec"]["template"]["spec"], pod["spec"]):
        pod_spec["containers"] = [{"name": "app", "image": "app:1", **copy.deepcopy(container)}]
    front, endpoints = service(name, pod, ready=True)
    front["spec"] |= {"ports": list(ports), **spec}
    return [deployment, replica_set, pod, front, endpoints]


def caller(variable, value):
    return app("web", PROBED | {"env": [{"name": variable, "value": value}]})


def quota(name, used, limit):
    status = {"hard": {name: limit}, "used": {name: used}}
    return [resource("v1", "ResourceQuota", "team", spec={"hard": {name: limit}}, status=status)]


def refused(name, message):
    deployment, replica_set, _ = workload(name, running(ready=False))
    failure = condition("ReplicaFailure", "True", 600, reason="FailedCreate", message=message)
    for each in (deployment, replica_set):
        each["status"] |= {"replicas": 0, "conditions": [failure]}
    return [deployment, replica_set]


@pytest.mark.parametrize(
    ("port", "row"),
    [
        ({"targetPort": "web"}, "Down cart: targetPort web is wrong: its pods declare 8080 (http)"),
        ({"targetPort": 8081}, "AtRisk cart: targetPort 8081 is likely wrong"),
        ({"targetPort": 8080, "protocol": "UDP"}, "AtRisk cart: protocol UDP of port 80 is likely"),
    ],
)
def test_a_port_that_the_pods_do_not_have(rows, port, row):
    [found] = rows(app("cart", ports=[{"port": 80} | port]))
    assert found.startswith(row)


@pytest.mark.parametrize(
    ("container", "ports", "spec"),
    [
        ({}, [{"port": 80}], {}),
        ({"ports": [{"containerPort": 80}]}, [{"port": 80, "targetPort": 3000}], {}),
        (PROBED | {"args": ["--listen=:9000"]}, [{"port": 9000}], {}),
        (PROBED, [{"port": 80, "targetPort": "http"}, {"port": 9000}], {}),
        (PROBED, [{"port": 80, "targetPort": "http"}, {"port": 81, "targetPort": "extra"}], {}),
        (PROBED, [{"name": "metrics", "port": 9090}], {}),
        (PROBED, [{"port": 1234}], {"clusterIP": "None"}),
        (PROBED, [{"port": 1234}], {"type": "ExternalName"}),
        (PROBED, [{"name": "a", "port": 8080}, {"name": "b", "port": 8080, "protocol": "UDP"}], {}),
        ({"ports": [{"containerPort": 8125}]}, [{"port": 8125, "protocol": "UDP"}], {}),
        ({"ports": "many", "env": [3]}, [{"port": [], "targetPort": {}}, None], {}),
    ],
)
def test_ports_that_only_look_wrong(rows, container, ports, spec):
    assert rows(app("cart", container, ports, **spec)) == []


def test_an_injected_sidecar_may_have_the_port(rows):
    cart = app("cart", ports=[{"port": 443, "targetPort": "proxy"}])
    ports = [{"name": "proxy", "containerPort": 4143}]
    cart[2]["spec"]["initContainers"] = [
        {"name": "mesh", "restartPolicy": "Always", "ports": ports}
    ]
    assert rows(cart) == []


def test_a_selector_that_nearly_matches(rows):
    assert rows(workload("checkout", running()), service("check-out")) == [
        "Down check-out: selector app=check-out matches no pod: "
        "checkout, likely meant, has app=checkout"
    ]
    [row] = rows(workload("shard-1", running()), service("shard-2"))
    assert "likely" not in row


@pytest.mark.parametrize(
    ("variable", "value", "says"),
    [
        (
            "DB_URL",
            "postgres://me:hunter2@orders:81/db",
            "has the wrong port 81: Service orders has 80",
        ),
        ("API_HOST", "ordres.shop.svc", "names no Service: ordres, likely for orders"),
        ("ORDERS_ADDR", "orders-old:80", "names no Service: orders-old, likely for orders"),
    ],
)
def test_an_address_that_leads_nowhere(rows, variable, value, says):
    assert rows(caller(variable, value), app("orders")) == [f"AtRisk web: env {variable} {says}"]


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("ORDERS_ADDR", "orders:80"),
        ("TRACING_ADDR", "collector:4317"),
        ("ORDERS_URL", "https://orders.com:8443"),
        ("ORDERS_URL", "http://orders.other.svc:81"),
        ("ORDERS_ADDR", "localhost:80"),
        ("ORDERS_REPLICA_ADDR", "orders-replica:80"),
        ("NEXT_ADDR", "orders2:80"),
        ("ORDERS_IMAGE", "orders:7"),
        ("ORDERS_ADDR", "$(HOST):81"),
    ],
)
def test_addresses_that_only_look_wrong(rows, variable, value):
    assert rows(caller(variable, value), app("orders"), quota("services", "2", "2")) == []


def test_a_workload_that_is_called_and_has_no_service(rows):
    both = caller("ORDERS_ADDR", "orders:80"), app("orders")[:3]
    [row] = rows(*both, quota("services", "1", "5"))
    assert row.endswith("orders runs, but its Service is missing")
    assert rows(*both, quota("services", "1", "1")) == [
        "AtRisk team: quota team likely refused Service orders: services 1 of 1 used"
    ]


def test_a_quota_is_the_one_culprit_of_all_that_it_refuses(rows):
    both = refused("a", OVER_QUOTA), refused("b", OVER_QUOTA)
    row = "Down team: quota team exceeded: requests.cpu 1800m of 2 used, 500m more asked"
    assert rows(*both) == rows(*both, quota("requests.cpu", "1800m", "2")) == [row]
    [raised] = rows(both[0], quota("requests.cpu", "1800m", "4"))
    assert raised.endswith("quota team no longer refuses them")


def test_a_stale_condition_gives_way(rows):
    stale = refused("a", NO_ACCOUNT)
    assert rows(stale) == ["Down a: service account robot not found"]
    [row] = rows(stale, [warning(stale[1], "FailedCreate", f"Error creating: {OVER_QUOTA}")])
    assert "quota team exceeded" in row
    [row] = rows(stale, [resource("v1", "ServiceAccount", "robot")], quota("pods", "3", "3"))
    assert row == "Down team: quota team likely refuses the pods: pods 3 of 3 used"


@pytest.mark.parametrize(
    ("message", "says"),
    [
        (
            "[maximum cpu usage per Container is 1, but limit is 2]",
            "a LimitRange refuses the pods: maximum cpu",
        ),
        (
            "failed quota: team: must specify limits.cpu for: app",
            "quota team refuses the pods: must specify",
        ),
        (
            'violates PodSecurity "baseline:latest": host namespaces (hostPID=true), '
            'privileged (container "app")',
            "baseline refuses the pods: host namespaces, privileged",
        ),
        (
            'admission webhook "v.test" denied the request: exceeded quota: x',
            "webhook v.test refuses the pods",
        ),
        (
            "ValidatingAdmissionPolicy 'p' with binding 'b' denied request: no",
            "policy p refuses the pods: no",
        ),
    ],
)
def test_who_refuses(rows, message, says):
    [row] = rows(refused("a", f'pods "a-1" is forbidden: {message}'))
    assert says in row


def test_an_absent_claim_is_put_down_to_a_quota_only_if_that_is_spent(rows):
    status = unschedulable('0/3 nodes are available: persistentvolumeclaim "data" not found.')
    pod = aged(objects.pod("db", "shop", status))
    pod["spec"]["volumes"] = [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]
    [row] = rows([pod], quota("requests.storage", "50Gi", "50Gi"))
    assert "team: claim data not found, likely refused by quota team" in row
    assert "quota" not in str(rows([pod], quota("requests.storage", "5Gi", "50Gi")))


@pytest.mark.parametrize("value", ["http://web:3000", "azblob://orders:81/x"])
def test_a_workloads_own_address_and_a_bucket_are_not_called(rows, value):
    assert rows(app("orders"), caller("ROOT_URL", value)) == []


def test_ports_whose_names_show_another_purpose_are_no_mistake(rows):
    assert rows(app("web", ports=[{"name": "grpc", "port": 9000, "targetPort": 9000}])) == []
    quic = {"name": "quic", "port": 443, "targetPort": 8080, "protocol": "UDP"}
    assert rows(app("web", ports=[quic])) == []


@pytest.mark.parametrize(("pod_age", "is_refused"), [(20, False), (40, True)])
def test_a_refusal_is_over_once_a_pod_is_made_if_only_in_the_same_second(rows, pod_age, is_refused):
    spec = objects.deployment("db", replicas=3)["spec"]
    owner = aged(resource("apps/v1", "StatefulSet", "db", spec=spec), 60, generation=1)
    owner["status"] = {"observedGeneration": 1, "replicas": 1, "updatedReplicas": 1}
    pod = objects.pod("db-0", "shop", objects.waiting("ContainerCreating"))
    pod["status"]["conditions"] = [condition("PodScheduled", "True", pod_age)]
    aged(owned_by(pod, owner), pod_age)
    said = 'Operation cannot be fulfilled on resourcequotas "team": the object has been modified'
    refused_at = objects.ago(20) if is_refused else pod["metadata"]["creationTimestamp"]
    event = warning(owner, "FailedCreate", said, 1) | {"lastTimestamp": refused_at}
    assert any("cannot create" in row for row in rows([owner, pod, event])) is is_refused
