"""Simulated claims, and the volumes that a CSI driver provisions for them."""

from fleettui.demo.controllers.cluster import DemoCluster, reference_to
from fleettui.model.objects import Object

_DRIVER = "block.csi.example.com"
_SIZE = {"storage": "100Gi"}


def storage_class(cluster: DemoCluster, name: str) -> Object:
    return cluster.new(
        "storage.k8s.io/v1",
        "StorageClass",
        name,
        generation=None,
        provisioner=_DRIVER,
        reclaimPolicy="Delete",
        volumeBindingMode="Immediate",
    )


def claim_spec(class_name: str) -> Object:
    return {
        "accessModes": ["ReadWriteOnce"],
        "resources": {"requests": _SIZE},
        "storageClassName": class_name,
        "volumeMode": "Filesystem",
    }


def claim_volumes(claim_name: str) -> list[Object]:
    return [{"name": "data", "persistentVolumeClaim": {"claimName": claim_name}}]


def new_claim(cluster: DemoCluster, path: str, class_name: str, labels: dict[str, str]) -> Object:
    claim = cluster.new(
        "v1",
        "PersistentVolumeClaim",
        path,
        labels=labels,
        generation=None,
        spec=claim_spec(class_name),
        status={"phase": "Pending"},
    )
    claim["metadata"]["finalizers"] = ["kubernetes.io/pvc-protection"]
    return claim


def bind(cluster: DemoCluster, claim: Object) -> Object:
    """Publishes the claim with a new volume, and returns the volume."""
    name = f"pvc-{claim['metadata']['uid']}"
    shape = {"accessModes": claim["spec"]["accessModes"], "capacity": _SIZE}
    spec = shape | {
        "claimRef": reference_to(claim),
        "csi": {"driver": _DRIVER, "volumeHandle": f"vol-{cluster.suffix(12)}"},
        "persistentVolumeReclaimPolicy": "Delete",
        "storageClassName": claim["spec"]["storageClassName"],
        "volumeMode": "Filesystem",
    }
    status = {"phase": "Bound", "lastPhaseTransitionTime": cluster.timestamp}
    volume = cluster.new("v1", "PersistentVolume", name, generation=None, spec=spec, status=status)
    claim["spec"]["volumeName"] = name
    claim["status"] = {"phase": "Bound", **shape}
    cluster.put(volume, claim)
    return volume
