"""Simulated Services, the EndpointSlices that follow their pods, and Ingresses."""

from fleettui.demo.controllers.cluster import omit_empty, reference_to
from fleettui.demo.controllers.pods import Pod
from fleettui.demo.controllers.workloads import Workload
from fleettui.model.objects import Object

_LOAD_BALANCER = {"ingress": [{"ip": "203.0.113.10"}]}


def add_service(workload: Workload, *, headless: bool = False, external: bool = False) -> None:
    cluster = workload.cluster
    address = "None" if headless else cluster.address("10.96")
    port = {"name": "http", "protocol": "TCP", "port": 8080}
    spec = {
        "type": "LoadBalancer" if external else "ClusterIP",
        "clusterIP": address,
        "clusterIPs": [address],
        "selector": workload.labels,
        "ports": [port | {"port": 80, "targetPort": 8080}],
    }
    service = cluster.new(
        "v1",
        "Service",
        workload.path,
        labels=workload.labels,
        generation=None,
        spec=spec,
        status={"loadBalancer": _LOAD_BALANCER if external else {}},
    )
    slice_labels = {
        "kubernetes.io/service-name": workload.name,
        "endpointslice.kubernetes.io/managed-by": "endpointslice-controller.k8s.io",
    }
    endpoint_slice = cluster.new(
        "discovery.k8s.io/v1",
        "EndpointSlice",
        f"{workload.path}-{cluster.suffix()}",
        labels=workload.labels | slice_labels,
        owner=service,
        addressType="IPv4",
        ports=[port],
    )

    def follow_pods() -> None:
        pods = [pod for pod in workload.pods if "podIP" in pod.obj["status"]]
        cluster.put(endpoint_slice | {"endpoints": [_endpoint(pod) for pod in pods] or None})

    cluster.put(service)
    workload.on_publish.append(follow_pods)


def add_ingress(workload: Workload) -> None:
    cluster = workload.cluster
    host = f"{workload.name}.{cluster.name}.example.com"
    backend = {"service": {"name": workload.name, "port": {"name": "http"}}}
    paths = [{"path": "/", "pathType": "Prefix", "backend": backend}]
    spec = {
        "ingressClassName": "nginx",
        "tls": [{"hosts": [host], "secretName": f"{workload.name}-tls"}],
        "rules": [{"host": host, "http": {"paths": paths}}],
    }
    status = {"loadBalancer": _LOAD_BALANCER}
    cluster.put(
        cluster.new("networking.k8s.io/v1", "Ingress", workload.path, spec=spec, status=status)
    )


def _endpoint(pod: Pod) -> Object:
    return omit_empty(
        addresses=[pod.obj["status"]["podIP"]],
        conditions={"ready": pod.ready, "serving": pod.ready, "terminating": False},
        hostname=pod.obj["spec"].get("hostname"),
        nodeName=pod.node_name,
        targetRef=reference_to(pod.obj),
    )
