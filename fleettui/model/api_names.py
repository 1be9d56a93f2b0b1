"""The spelling of API groups, versions, kinds and namespaces, and the mistakes made in it."""

import re
from collections.abc import Collection

from fleettui.model.groups import is_custom_group
from fleettui.model.kinds import aliases
from fleettui.model.objects import GroupKind, GroupVersionKind
from fleettui.model.spelling import is_misspelling

_LABEL = r"[a-z0-9]([-a-z0-9]*[a-z0-9])?"
GROUP_NAME = re.compile(rf"({_LABEL}(\.{_LABEL})*)?")
VERSION_NAME = re.compile(r"([a-z]([-a-z0-9]*[a-z0-9])?)?")

_KINDS_BY_GROUP = {
    "": """ConfigMap Endpoints Event LimitRange Namespace Node PersistentVolume
        PersistentVolumeClaim Pod PodTemplate ReplicationController ResourceQuota Secret Service
        ServiceAccount""",
    "admissionregistration.k8s.io": "MutatingWebhookConfiguration ValidatingWebhookConfiguration",
    "apiextensions.k8s.io": "CustomResourceDefinition",
    "apiregistration.k8s.io": "APIService",
    "apps": "ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet",
    "autoscaling": "HorizontalPodAutoscaler",
    "batch": "CronJob Job",
    "certificates.k8s.io": "CertificateSigningRequest",
    "coordination.k8s.io": "Lease",
    "discovery.k8s.io": "EndpointSlice",
    "events.k8s.io": "Event",
    "networking.k8s.io": "Ingress IngressClass NetworkPolicy",
    "policy": "PodDisruptionBudget",
    "rbac.authorization.k8s.io": "ClusterRole ClusterRoleBinding Role RoleBinding",
    "storage.k8s.io": "CSIDriver CSINode StorageClass VolumeAttachment",
}
BUILT_IN_KINDS = tuple(
    GroupKind(group, kind) for group, names in _KINDS_BY_GROUP.items() for kind in names.split()
)
_RETIRED_GROUP = "extensions"  # old clusters served Deployments and Ingresses there


def meant_kind(kind: GroupKind, custom: Collection[GroupKind] = ()) -> GroupKind | None:
    """The kind of which this one is a misspelling, if any. `custom` are other kinds that exist."""
    group = kind.group.lower()
    if kind in BUILT_IN_KINDS or group == _RETIRED_GROUP:
        return None
    if kind in custom and is_custom_group(group):
        return None
    # Only case tells for a custom kind, as real siblings can be one letter apart.
    for known in custom if is_custom_group(group) else ():
        if (known.group, known.kind.lower()) == (group, kind.kind.lower()):
            return known
    alike = (known for known in BUILT_IN_KINDS if _is_slip(kind.kind, known))
    if not is_custom_group(group):
        return min(alike, key=lambda known: known.group != group, default=None)
    if group.endswith(".x-k8s.io"):
        return None
    return next((known for known in alike if is_misspelling(group, known.group)), None)


def _is_slip(word: str, known: GroupKind) -> bool:
    shuffled = sorted(word.lower()) == sorted(known.kind.lower())
    return shuffled or word.lower() in aliases(known) or is_misspelling(word, known.kind)


def type_mistake(kind: GroupVersionKind, custom: Collection[GroupKind] = ()) -> str:
    """What is misspelt in an object's apiVersion and kind, or nothing."""
    meant = meant_kind(kind.group_kind, custom)
    if meant and meant.kind != kind.kind:
        hint = meant.kind if meant.group == kind.group else f"{meant.kind}, in {_group(meant)}"
        return f"{kind.api_version} has no kind {kind.kind!r} (did you mean {hint}?)"
    if meant:
        return f"apiVersion {kind.api_version!r} has no {kind.kind} (did you mean {_group(meant)}?)"
    if not (GROUP_NAME.fullmatch(kind.group) and VERSION_NAME.fullmatch(kind.version)):
        return f"{kind.api_version!r} is not an apiVersion: write it in lower case, like apps/v1"
    return ""


def _group(kind: GroupKind) -> str:
    return f"group {kind.group}" if kind.group else "plain v1"
