"""Objects that send requests to a Service: routes, webhooks and aggregated APIs."""

from tests.support.objects import ago, condition
from tests.support.staging import aged, resource

METRICS = "v1beta1.metrics.k8s.io"


def ingress(name, *backends, namespace="shop", annotations=None):
    paths = [
        {
            "path": f"/{service}",
            "pathType": "Prefix",
            "backend": {
                "service": {
                    "name": service,
                    "port": {"name" if isinstance(port, str) else "number": port},
                }
            },
        }
        for service, port in backends
    ]
    spec = {"ingressClassName": "edge", "rules": [{"host": "shop.test", "http": {"paths": paths}}]}
    status = {"loadBalancer": {"ingress": [{"hostname": "lb.test"}]}}
    made = resource("networking.k8s.io/v1", "Ingress", name, namespace, spec=spec, status=status)
    return aged(made, annotations=annotations or {})


def ingress_class(controller, name="edge"):
    spec = {"controller": f"example.test/{controller}"}
    return resource("networking.k8s.io/v1", "IngressClass", name, "", spec=spec)


def http_route(name, service, port, resolved="True", **reference):
    backend = {"name": service, "port": port} | reference
    spec = {"parentRefs": [{"name": "edge"}], "rules": [{"backendRefs": [backend]}]}
    reason = "ResolvedRefs" if resolved == "True" else "BackendNotFound"
    conditions = [condition("Accepted", "True"), condition("ResolvedRefs", resolved, reason=reason)]
    status = {"parents": [{"parentRef": {"name": "edge"}, "conditions": conditions}]}
    return resource("gateway.networking.k8s.io/v1", "HTTPRoute", name, spec=spec, status=status)


def webhook(service, namespace="shop", port=80, group="", resources="pods", **more):
    rule = {"operations": ["CREATE"], "apiGroups": [group], "apiVersions": ["v1"]}
    hook = {
        "name": "check.policy.test",
        "clientConfig": {"service": {"namespace": namespace, "name": service, "port": port}},
        "rules": [rule | {"resources": [resources]}],
        "sideEffects": "None",
        "admissionReviewVersions": ["v1"],
    }
    version, kind = "admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration"
    return resource(version, kind, f"{service}-hooks", "", webhooks=[hook | more])


def api_service(service, namespace="shop", *, available=False):
    spec = {
        "service": {"namespace": namespace, "name": service, "port": 80},
        "group": "metrics.k8s.io",
        "version": "v1beta1",
        "groupPriorityMinimum": 100,
        "versionPriority": 100,
    }
    reason = "Passed" if available else "MissingEndpoints"
    status = {"conditions": [condition("Available", str(available), reason=reason)]}
    version = "apiregistration.k8s.io/v1"
    return resource(version, "APIService", METRICS, "", spec=spec, status=status)


def held_namespace(name, since=900, kind="NamespaceDeletionDiscoveryFailure", message=""):
    message = message or (
        "Discovery failed for some groups, 1 failing: unable to retrieve the complete list of "
        "server APIs: metrics.k8s.io/v1beta1: the server is currently unable to handle the request"
    )
    status = {
        "phase": "Terminating",
        "conditions": [condition(kind, "True", since, message=message)],
    }
    return aged(resource("v1", "Namespace", name, "", status=status), deletionTimestamp=ago(since))
