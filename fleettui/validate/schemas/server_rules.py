"""The differences between the API server's code and its published schemas for built-in kinds.

A field is written as `Type.field`, with the last part of the definition's name.
"""

import re
from collections.abc import Iterator
from typing import Any

from fleettui.model.objects import Object, mappings_at, name_of, value_at
from fleettui.validate.results import Problem, Stage, quoted
from fleettui.validate.schemas import formats, names
from fleettui.validate.schemas.messages import wrong_type
from fleettui.validate.schemas.schema import Check

_QUANTITY = re.compile(r"(?=.)[-+]?[0-9]*+\.?+[0-9]*+(?:[KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]++)?")

# Published as required, but the server has a default or takes Go's zero value.
NOT_REQUIRED = frozenset(
    {
        "CSIDriver.spec",
        "CSINode.spec",
        "CSINodeSpec.drivers",
        "ControllerRevision.revision",
        "CustomResourceDefinitionVersion.served",
        "CustomResourceDefinitionVersion.storage",
        "DeviceCapacity.value",
        "DeviceClass.spec",
        "EndpointSlice.endpoints",
        "Event.involvedObject",
        "ForZone.name",
        "GRPCAction.service",
        "HTTPHeader.value",
        "HTTPIngressPath.path",
        "ISCSIPersistentVolumeSource.lun",
        "ISCSIVolumeSource.lun",
        "LimitRangeSpec.limits",
        "PodFailurePolicy.rules",
        "PodFailurePolicyOnPodConditionsPattern.status",
        "PodFailurePolicyRule.onPodConditions",
        "PreferredSchedulingTerm.preference",
        "PriorityClass.value",
        "ResourceClaim.spec",
        "ResourceClaimTemplate.spec",
        "ResourceClaimTemplateSpec.spec",
        "ResourcePool.generation",
        "RoleRef.apiGroup",
        "ScaleIOPersistentVolumeSource.secretRef",
        "ScaleIOVolumeSource.secretRef",
        "SleepAction.seconds",
        "StatefulSetSpec.serviceName",
        "Sysctl.value",
        "TokenRequest.audience",
    }
)

# The server takes any text here, or drops the field while its feature is off.
NOT_ENUMERATED = frozenset({"Lifecycle.stopSignal", "SecurityContext.procMount"})

# The server decodes these, but looks no further, or drops them while their feature is off.
_UNVALIDATED = frozenset(
    {
        "Container.restartPolicyRules",
        "Device.consumesCounters",
        "Device.taints",
        "DeviceCapacity.requestPolicy",
        "MetricIdentifier.selector",
        "Node.status",
        "PersistentVolumeClaim.status",
        "PersistentVolumeClaimSpec.dataSource",
        "ResourceSliceSpec.sharedCounters",
        "VolumeProjection.clusterTrustBundle",
        "VolumeProjection.podCertificate",
    }
)

_PORT, _PORT_OR_NONE = ({"minimum": least, "maximum": 65535} for least in (1, 0))
BOUNDS = {
    "ContainerPort.containerPort": _PORT,
    "ContainerPort.hostPort": _PORT_OR_NONE,
    "ServiceBackendPort.number": _PORT_OR_NONE,
    "ServicePort.port": _PORT,
} | {f"{kind}Spec.replicas": {"minimum": 0} for kind in ("Deployment", "ReplicaSet", "StatefulSet")}

# In other lists the server accepts a repeated key, at most with a warning.
MUST_BE_UNIQUE = frozenset(
    {
        "CSINodeSpec.drivers",
        "Container.volumeDevices",
        "Container.volumeMounts",
        "MutatingWebhook.matchConditions",
        "MutatingWebhookConfiguration.webhooks",
        "PodSpec.containers",
        "PodSpec.initContainers",
        "PodSpec.resourceClaims",
        "PodSpec.schedulingGates",
        "PodSpec.topologySpreadConstraints",
        "PodSpec.volumes",
        "ResourceRequirements.claims",
        "ServiceSpec.ports",
        "ValidatingAdmissionPolicyBindingSpec.validationActions",
        "ValidatingAdmissionPolicySpec.matchConditions",
        "ValidatingWebhook.matchConditions",
        "ValidatingWebhookConfiguration.webhooks",
    }
)

FIELD_CHECKS: dict[str, Check] = {
    "ConfigMap.binaryData": names.DATA_KEY.check_keys,
    "ConfigMap.data": names.DATA_KEY.check_keys,
    "Container.name": names.DNS_LABEL.check,
    "ContainerPort.name": names.PORT_NAME.check,
    "EnvVar.name": names.ENV_NAME.check,
    "LabelSelector.matchLabels": names.check_labels,
    "LabelSelectorRequirement.key": names.LABEL_KEY.check,
    "PodSpec.nodeSelector": names.check_labels,
    "PodSpec.serviceAccountName": names.SUBDOMAIN.check,
    "PodTemplateSpec.metadata": names.check_labels_and_annotations,
    "Secret.data": names.DATA_KEY.check_keys,
    "Secret.stringData": names.DATA_KEY.check_keys,
    "ServicePort.name": names.DNS_LABEL.check,
    "ServiceSpec.selector": names.check_labels,
    "Volume.name": names.DNS_LABEL.check,
}

check_time = formats.text_check(formats.is_go_time, "date-time", Stage.DECODING)
_check_base64 = formats.text_check(formats.is_base64, "byte", Stage.DECODING)


def is_unvalidated(go_field: str, value: Any, obj: Object) -> bool:
    if go_field == "ObjectMeta.ownerReferences" and isinstance(value, list):
        return value is not value_at(obj, "metadata", "ownerReferences")  # a template's
    if go_field == "PodSpec.volumes" and isinstance(value, dict):
        # A claim template replaces the volume of its name, and image volumes are off by default.
        claims = mappings_at(obj, "spec", "volumeClaimTemplates")
        is_replaced = any(name_of(claim)[1] == value.get("name") for claim in claims)
        return is_replaced or value.get("image") is not None
    return go_field in _UNVALIDATED


def check_bytes(value: Any) -> Iterator[Problem]:
    if isinstance(value, str):
        yield from _check_base64(value)
    elif isinstance(value, list) and all(type(item) is int and 0 <= item < 256 for item in value):
        return  # Go reads this as bytes too
    elif value is not None:
        yield wrong_type(value, ("null", "string"))


def check_quantity(value: Any) -> Iterator[Problem]:
    if isinstance(value, str) and not _QUANTITY.fullmatch(value.strip(" ")):
        message = f"{quoted(value)} is not a quantity: write it like 500m, 2, 128Mi or 1G"
        yield Problem(message, stage=Stage.DECODING)
