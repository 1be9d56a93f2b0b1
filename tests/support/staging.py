"""Incidents on a simulated cluster: objects as the controllers and kubelets would leave them."""

import copy

import yaml

from tests.support import objects
from tests.support.objects import ago, condition


def owned_by(child, owner):
    reference = {key: owner[key] for key in ("apiVersion", "kind")}
    child["metadata"]["ownerReferences"] = [
        reference | {"name": owner["metadata"]["name"], "controller": True}
    ]
    return child


def aged(obj, seconds=3600, **metadata):
    obj["metadata"] |= {"creationTimestamp": ago(seconds)} | metadata
    return obj


def resource(api_version, kind, name, namespace="shop", **fields):
    metadata = {"name": name} | ({"namespace": namespace} if namespace else {})
    return aged({"apiVersion": api_version, "kind": kind, "metadata": metadata} | fields)


def workload(name, *statuses, rolling_for=None, **spec):
    """A Deployment, its ReplicaSet, and a pod for each status."""
    ready = sum(any(c["ready"] for c in s.get("containerStatuses", ())) for s in statuses)
    wanted = sum(status["phase"] != "Failed" for status in statuses)
    counts = {"replicas": wanted, "readyReplicas": ready, "availableReplicas": ready}
    deployment = aged(objects.deployment(name, "shop", wanted, **spec), generation=2)
    reason = "NewReplicaSetAvailable" if rolling_for is None else "ReplicaSetUpdated"
    progress = condition("Progressing", "True", reason=reason, lastUpdateTime=ago(rolling_for or 0))
    deployment["status"] = counts | {
        "observedGeneration": 2,
        "updatedReplicas": wanted,
        "unavailableReplicas": wanted - ready,
        "conditions": [progress],
    }
    replica_set = resource(
        "apps/v1", "ReplicaSet", f"{name}-7d9", spec=copy.deepcopy(deployment["spec"])
    )
    replica_set["status"] = counts | {"observedGeneration": 1}
    aged(owned_by(replica_set, deployment), rolling_for or 3600, generation=1)
    pods = [
        aged(
            owned_by(
                objects.pod(f"{name}-7d9-{index}", "shop", status, {"app": name}, **spec),
                replica_set,
            )
        )
        for index, status in enumerate(statuses)
    ]
    return [deployment, replica_set, *pods]


def unschedulable(message):
    waiting = condition("PodScheduled", "False", reason="Unschedulable", message=message)
    return {"phase": "Pending", "conditions": [waiting]}


def service(name, *pods, ready=False):
    spec = {"selector": {"app": name}, "type": "ClusterIP"}
    front = resource("v1", "Service", name, spec=spec, status={"loadBalancer": {}})
    endpoints = [
        {
            "conditions": {"ready": ready},
            "targetRef": {"kind": "Pod", "name": pod["metadata"]["name"]},
        }
        for pod in pods
    ]
    part = resource(
        "discovery.k8s.io/v1", "EndpointSlice", f"{name}-x", endpoints=endpoints or None
    )
    part["metadata"]["labels"] = {"kubernetes.io/service-name": name}
    return [front, part]


def lease(name, renewed_ago, namespace="kube-system"):
    renewed = ago(renewed_ago).replace("Z", ".000000Z")
    spec = {"holderIdentity": "head_1", "leaseDurationSeconds": 15, "renewTime": renewed}
    return resource("coordination.k8s.io/v1", "Lease", name, namespace, spec=spec)


def stock(cluster, *groups):
    for group in groups:
        for obj in group if isinstance(group, list) else [group]:
            cluster.put(obj)


def save_kubeconfig(fleet, folder):
    """Returns the options that watch the whole simulated fleet."""
    path = folder / "kubeconfig"
    path.write_text(yaml.safe_dump(fleet.kubeconfig()))
    return ["--kubeconfig", path, "--all-contexts"]
