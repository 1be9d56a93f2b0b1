"""Workloads that the node can run. Its one image is busybox, so each program is a shell script."""

from tests.support import objects

IMAGE = "registry.test/busybox:1"
IDLE = "exec sleep 86400"
SERVE = "exec httpd -f -p 8080 -h /www"
PORTS = [{"containerPort": 8080}]


def program(script=IDLE, name="app", **fields):
    return {"name": name, "image": IMAGE, "command": ["sh", "-c", script]} | fields


def probe(port=8080, path="/healthz", scheme="HTTP", **timing):
    # An emulated machine can take seconds to answer.
    request = {"httpGet": {"port": port, "path": path, "scheme": scheme}}
    return request | {"periodSeconds": 5, "timeoutSeconds": 5} | timing


def mount(path, **fields):
    return [{"name": "data", "mountPath": path} | fields]


def volume(**source):
    return [{"name": "data"} | source]


def deployment(name, *containers, **spec):
    # Setting up a pod's network is slow under emulation, and only probes need it.
    probed = any(key.endswith("Probe") for each in containers for key in each)
    usual = {"hostNetwork": not probed, "terminationGracePeriodSeconds": 2}
    spec = usual | {"containers": list(containers)} | spec
    return objects.deployment(name, name, replicas=1, **spec)


def stateful_set(name, *containers, **spec):
    return deployment(name, *containers, **spec) | {"kind": "StatefulSet"}


def job(name, *containers, retries=0, **spec):
    pod = {"containers": list(containers), "restartPolicy": "Never", "hostNetwork": True} | spec
    return {
        "apiVersion": "batch/v1",
        "kind": "Job",
        "metadata": {"name": name, "namespace": name},
        "spec": {"backoffLimit": retries, "template": {"spec": pod}},
    }


def config_map(namespace, **data):
    metadata = {"name": "settings", "namespace": namespace}
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data}


def roll_out(*containers):
    patch = {"spec": {"template": {"spec": {"containers": list(containers)}}}}
    return lambda cluster, workload: cluster.api.patch(workload, patch)
