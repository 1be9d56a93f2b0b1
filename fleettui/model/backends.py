"""The Services that Ingresses, routes, webhooks and aggregated APIs send to."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fleettui.model.objects import Object, count_at, mappings_at, text_at, value_at

# The AWS Load Balancer Controller takes such a backend's action from an annotation.
_ALB_ACTION = "use-annotation"
_REDIRECTS = re.compile(
    r"/(?:(?:permanent|temporal|request|http)-redirect|redirect-to|skipper-routes)$"
)
# A rewrite counts only if its pattern takes every path, as `^` and `^/(.*)$` do.
_RETURNS = re.compile(r"\b(?:return\s+\d{3}|rewrite\s+[\^/().*?$\"']+\s+[\"']?https?://)")
_COMMENT = re.compile(r"(?:^|(?<=[\s;]))#.*")
_CANARY = "nginx.ingress.kubernetes.io/canary"


class Backend(NamedTuple):
    """A port of a Service, and what is sent there."""

    namespace: str
    service: str
    port: int | str  # 0 where none is given
    sender: str = ""  # a host and path, a route's rule, or a webhook's name


def route_backends(route: Object) -> list[Backend]:
    """The Services to which an Ingress or a route sends any traffic."""
    namespace = text_at(route, "metadata", "namespace")
    readers = {"Ingress": _of_ingress, "Route": _of_openshift_route}
    read = readers.get(text_at(route, "kind"), _of_gateway_route)
    return [each for each in read(route, namespace) if each.service and each.port != _ALB_ACTION]


def _of_ingress(ingress: Object, namespace: str) -> Iterator[Backend]:
    if _sends_nothing(value_at(ingress, "metadata", "annotations")):
        return
    paths = [
        (path.get("backend"), text_at(rule, "host") + (text_at(path, "path") or "/"))
        for rule in mappings_at(ingress, "spec", "rules")
        for path in mappings_at(rule, "http", "paths")
    ]
    for backend, sender in (*paths, (value_at(ingress, "spec", "defaultBackend"), "the default")):
        service = value_at(backend, "service")
        port = text_at(service, "port", "name") or count_at(service, "port", "number")
        yield Backend(namespace, text_at(service, "name"), port, sender)


def _sends_nothing(annotations: object) -> bool:
    """Whether the controller answers by itself, or it is a canary that gets no request."""
    if not isinstance(annotations, dict):
        return False
    if annotations.get(_CANARY) == "true" and annotations.get(f"{_CANARY}-weight", "0") == "0":
        return not any(key.startswith(f"{_CANARY}-by-") for key in annotations)
    return any(
        _REDIRECTS.search(key) or (key.endswith("-snippet") and _always_returns(str(value)))
        for key, value in annotations.items()
    )


def _always_returns(snippet: str) -> bool:
    # Within a block, such as an `if` or a `location`, it answers only some requests.
    return bool(_RETURNS.search(_COMMENT.sub("", snippet).partition("{")[0]))


def _of_gateway_route(route: Object, namespace: str) -> Iterator[Backend]:
    for number, rule in enumerate(mappings_at(route, "spec", "rules"), 1):
        for each in mappings_at(rule, "backendRefs"):
            kind = text_at(each, "group"), text_at(each, "kind") or "Service"
            if kind in (("", "Service"), ("core", "Service")) and each.get("weight") != 0:
                where, name = text_at(each, "namespace") or namespace, text_at(each, "name")
                yield Backend(where, name, count_at(each, "port"), f"rule {number}")


def _of_openshift_route(route: Object, namespace: str) -> Iterator[Backend]:
    spec = route.get("spec")
    # A number is a port of the pods, which a Service may know only by its name.
    port = value_at(spec, "port", "targetPort")
    named = port if isinstance(port, str) and not port.isdigit() else 0
    sender = text_at(spec, "host") + (text_at(spec, "path") or "/")
    for each in (value_at(spec, "to"), *mappings_at(spec, "alternateBackends")):
        if value_at(each, "weight") != 0:
            yield Backend(namespace, text_at(each, "name"), named, sender)


def called_backend(reference: object, caller: str) -> Backend | None:
    """The Service in a webhook's or an APIService's reference, if the API server calls one."""
    name, port = text_at(reference, "name"), count_at(reference, "port", default=443)
    return Backend(text_at(reference, "namespace"), name, port, caller) if name else None
