"""The syntax of names and labels, which lives in the API server's code and not in its schemas."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from fleettui.model.kinds import SERVICE
from fleettui.model.objects import GroupVersionKind, Object
from fleettui.validate.results import Problem, quoted

MOST_ANNOTATION_BYTES = 256 * 1024

_LABEL = r"[a-z0-9](?:[-a-z0-9]*[a-z0-9])?"
_SUBDOMAIN = rf"{_LABEL}(?:\.{_LABEL})*"
_PART = r"[A-Za-z0-9](?:[-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?"
_ENDS = "starting and ending with a letter or digit"
_KEY_RULE = f"an optional domain and '/', then up to 63 letters, digits, '-', '_' and '.', {_ENDS}"


class Syntax:
    def __init__(self, noun: str, pattern: str, longest: int, rule: str) -> None:
        self._noun, self._rule = noun, rule.format(longest)
        syntax = re.compile(pattern, re.DOTALL)
        # The same few labels are on every object.
        self.allows = lru_cache(4096)(lambda s: len(s) <= longest and bool(syntax.fullmatch(s)))

    def check(self, value: Any) -> Iterator[Problem]:
        """Empty text stands for an absent field."""
        if value and isinstance(value, str) and not self.allows(value):
            yield Problem(self.complaint(value))

    def check_keys(self, mapping: Any) -> Iterator[Problem]:
        for key in mapping if isinstance(mapping, dict) else ():
            if not self.allows(key):
                yield Problem(self.complaint(key), key=key)

    def complaint(self, text: str) -> str:
        return f"{quoted(text)} is not a valid {self._noun}: use {self._rule}"


_SUBDOMAIN_RULE = f"up to {{}} lower-case letters, digits, '-' and '.', {_ENDS}"
SUBDOMAIN = Syntax("name", _SUBDOMAIN, 253, _SUBDOMAIN_RULE)
DNS_LABEL = Syntax("name", _LABEL, 63, f"up to 63 lower-case letters, digits and '-', {_ENDS}")
PATH_SEGMENT = Syntax("name", r"(?!\.\.?\Z)[^/%]*", 2**20, "no '/' or '%', and not '.' or '..'")
PORT_NAME = Syntax(
    "port name",
    rf"(?=.*[a-z])(?!.*--){_LABEL}",
    15,
    f"up to 15 lower-case letters, digits and single '-', with one letter or more, {_ENDS}",
)
DATA_KEY = Syntax(
    "key", r"(?!\.\.|\.\Z)[-._A-Za-z0-9]+", 253, "up to 253 letters, digits, '-', '_' and '.'"
)
ENV_NAME = Syntax("variable name", r"[ -<>-~]+", 2**20, "printable ASCII other than '='")
LABEL_KEY = Syntax("label key", rf"(?:(?=[^/]{{1,253}}/){_SUBDOMAIN}/)?{_PART}", 317, _KEY_RULE)
LABEL_VALUE = Syntax(
    "label value", rf"(?:{_PART})?", 63, f"up to 63 letters, digits, '-', '_' and '.', {_ENDS}"
)
_ANNOTATION_KEY = Syntax(
    "annotation key", rf"(?i)(?:(?=[^/]{{1,253}}/){_SUBDOMAIN}/)?{_PART}", 317, _KEY_RULE
)

_WITH_SUBDOMAIN_NAMES = """
    CSIDriver CSINode CSIStorageCapacity ConfigMap ControllerRevision CustomResourceDefinition
    DaemonSet Deployment DeviceClass EndpointSlice Endpoints FlowSchema HorizontalPodAutoscaler
    Ingress IngressClass Job Lease LimitRange MutatingWebhookConfiguration NetworkPolicy Node
    PersistentVolume PersistentVolumeClaim Pod PodTemplate PriorityClass
    PriorityLevelConfiguration ReplicaSet ReplicationController ResourceClaim
    ResourceClaimTemplate ResourceQuota ResourceSlice RuntimeClass Secret ServiceAccount
    ServiceCIDR StorageClass ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding
    ValidatingWebhookConfiguration VolumeAttachment VolumeAttributesClass
"""
_BUILTIN_NAMES = dict.fromkeys(_WITH_SUBDOMAIN_NAMES.split(), SUBDOMAIN) | {
    "CronJob": Syntax("name", _SUBDOMAIN, 52, _SUBDOMAIN_RULE),
    "Namespace": DNS_LABEL,
    "StatefulSet": DNS_LABEL,
    "Service": Syntax(
        "name",
        rf"(?=[a-z]){_LABEL}",
        63,
        "up to 63 lower-case letters, digits and '-', starting with a letter and not ending in '-'",
    ),
}


def builtin_name_syntax(kind: GroupVersionKind, *, is_bundled: bool) -> Syntax | None:
    """None for a kind that is a question to the server, and so has no name."""
    if kind.kind.endswith("Review"):
        return None
    if kind.group_kind == SERVICE and not is_bundled:
        return DNS_LABEL  # from 1.36 it may start with a digit, and a schema does not say which
    is_builtin = "." not in kind.group or kind.group.endswith(".k8s.io")
    return _BUILTIN_NAMES.get(kind.kind, PATH_SEGMENT) if is_builtin else PATH_SEGMENT


def check_labels(labels: Any) -> Iterator[Problem]:
    for key, value in labels.items() if isinstance(labels, dict) else ():
        if not LABEL_KEY.allows(key):
            yield Problem(LABEL_KEY.complaint(key), key=key)
        if isinstance(value, str) and not LABEL_VALUE.allows(value):
            yield Problem(LABEL_VALUE.complaint(value), (key,))


def check_labels_and_annotations(metadata: Any) -> Iterator[Problem]:
    if not isinstance(metadata, dict):
        return
    for problem in check_labels(metadata.get("labels")):
        yield problem.under(("labels",))
    if isinstance(annotations := metadata.get("annotations"), dict):
        for problem in _ANNOTATION_KEY.check_keys(annotations):
            yield problem.under(("annotations",))
        texts = (text for pair in annotations.items() for text in pair if isinstance(text, str))
        if (size := sum(len(text.encode()) for text in texts)) > MOST_ANNOTATION_BYTES:
            limit = f"the limit is {MOST_ANNOTATION_BYTES:,}"
            yield Problem(f"annotations take {size:,} bytes, and {limit}", ("annotations",))


def check_metadata(obj: Object, syntax: Syntax | None, namespaced: bool) -> Iterator[Problem]:
    metadata = {} if obj.get("metadata") is None else obj["metadata"]
    if not isinstance(metadata, dict):
        return
    if syntax and (metadata.get("name") or not _names_itself(obj)):
        yield from check_name(metadata, syntax)
    # The server clears the namespace of a cluster-scoped object.
    for problem in DNS_LABEL.check(metadata.get("namespace")) if namespaced else ():
        yield problem.under(("metadata", "namespace"))
    for problem in check_labels_and_annotations(metadata):
        yield problem.under(("metadata",))


def _names_itself(obj: Object) -> bool:
    return (obj["apiVersion"], obj["kind"]) == ("v1", "LimitRange")


def check_name(metadata: Object, syntax: Syntax) -> Iterator[Problem]:
    name, prefix = metadata.get("name"), metadata.get("generateName")
    if name not in (None, ""):
        for problem in syntax.check(name):
            yield problem.under(("metadata", "name"))
    elif not prefix:
        yield Problem("missing property 'name' or 'generateName'", ("metadata",))
    elif isinstance(prefix, str) and not syntax.allows(generated_name(prefix)):
        yield Problem(syntax.complaint(prefix), ("metadata", "generateName"))


def generated_name(prefix: str) -> str:
    return prefix[:58] + "xxxxx"
