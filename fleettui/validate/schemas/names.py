"""The syntax of names and labels, which lives in the API server's code and not in its schemas."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from fleettui.model.kinds import SERVICE
from fleettui.model.objects import GroupVersionKind, Object
from fleettui.validate.results import Problem, quoted

MAX_ANNOTATION_BYTES = 256 * 1024

_LABEL = r"[a-z0-9](?:[-a-z0-9]*[a-z0-9])?"
_SUBDOMAIN = rf"{_LABEL}(?:\.{_LABEL})*"
_PART = r"[A-Za-z0-9](?:[-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?"
_ENDS = "starting and ending with a letter or digit"
_KEY_RULE = f"an optional domain and '/', then up to 63 letters, digits, '-', '_' and '.', {_ENDS}"


class NameSyntax:
    """The syntax of one sort of name or key, with the message for text that breaks it."""

    def __init__(self, noun: str, pattern: str, max_length: int, rule: str) -> None:
        self._noun, self._rule = noun, rule.format(max_length)
        syntax = re.compile(pattern, re.DOTALL)
        # The same few labels are on every object.
        self.allows = lru_cache(4096)(lambda s: len(s) <= max_length and bool(syntax.fullmatch(s)))

    def check(self, value: Any) -> Iterator[Problem]:
        """Yields a problem if the text is not valid. Empty text stands for an absent field."""
        if value and isinstance(value, str) and not self.allows(value):
            yield Problem(self.error_message(value))

    def check_keys(self, mapping: Any) -> Iterator[Problem]:
        for key in mapping if isinstance(mapping, dict) else ():
            if not self.allows(key):
                yield Problem(self.error_message(key), key=key)

    def error_message(self, text: str) -> str:
        return f"{quoted(text)} is not a valid {self._noun}: use {self._rule}"


_SUBDOMAIN_RULE = f"up to {{}} lower-case letters, digits, '-' and '.', {_ENDS}"
SUBDOMAIN = NameSyntax("name", pattern=_SUBDOMAIN, max_length=253, rule=_SUBDOMAIN_RULE)
DNS_LABEL = NameSyntax(
    "name",
    pattern=_LABEL,
    max_length=63,
    rule=f"up to 63 lower-case letters, digits and '-', {_ENDS}",
)
PATH_SEGMENT = NameSyntax(
    "name",
    pattern=r"(?!\.\.?\Z)[^/%]*",
    max_length=2**20,
    rule="no '/' or '%', and not '.' or '..'",
)
PORT_NAME = NameSyntax(
    "port name",
    pattern=rf"(?=.*[a-z])(?!.*--){_LABEL}",
    max_length=15,
    rule=f"up to 15 lower-case letters, digits and single '-', with one letter or more, {_ENDS}",
)
DATA_KEY = NameSyntax(
    "key",
    pattern=r"(?!\.\.|\.\Z)[-._A-Za-z0-9]+",
    max_length=253,
    rule="up to 253 letters, digits, '-', '_' and '.'",
)
ENV_NAME = NameSyntax(
    "variable name", pattern=r"[ -<>-~]+", max_length=2**20, rule="printable ASCII other than '='"
)
LABEL_KEY = NameSyntax(
    "label key",
    pattern=rf"(?:(?=[^/]{{1,253}}/){_SUBDOMAIN}/)?{_PART}",
    max_length=317,
    rule=_KEY_RULE,
)
LABEL_VALUE = NameSyntax(
    "label value",
    pattern=rf"(?:{_PART})?",
    max_length=63,
    rule=f"up to 63 letters, digits, '-', '_' and '.', {_ENDS}",
)
_ANNOTATION_KEY = NameSyntax(
    "annotation key",
    pattern=rf"(?i)(?:(?=[^/]{{1,253}}/){_SUBDOMAIN}/)?{_PART}",
    max_length=317,
    rule=_KEY_RULE,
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
    "CronJob": NameSyntax("name", pattern=_SUBDOMAIN, max_length=52, rule=_SUBDOMAIN_RULE),
    "Namespace": DNS_LABEL,
    "StatefulSet": DNS_LABEL,
    "Service": NameSyntax(
        "name",
        pattern=rf"(?=[a-z]){_LABEL}",
        max_length=63,
        rule="up to 63 lower-case letters, digits and '-', "
        "starting with a letter and not ending in '-'",
    ),
}


def builtin_name_syntax(kind: GroupVersionKind, *, is_bundled: bool) -> NameSyntax | None:
    """Returns the syntax of a kind's names.

    Returns None for a review, which is a question to the server and so has no name.
    """
    if kind.kind.endswith("Review"):
        return None
    if kind.group_kind == SERVICE and not is_bundled:
        return DNS_LABEL  # from 1.36 it may start with a digit, and a schema does not say which
    is_builtin = "." not in kind.group or kind.group.endswith(".k8s.io")
    return _BUILTIN_NAMES.get(kind.kind, PATH_SEGMENT) if is_builtin else PATH_SEGMENT


def check_labels(labels: Any) -> Iterator[Problem]:
    for key, value in labels.items() if isinstance(labels, dict) else ():
        if not LABEL_KEY.allows(key):
            yield Problem(LABEL_KEY.error_message(key), key=key)
        if isinstance(value, str) and not LABEL_VALUE.allows(value):
            yield Problem(LABEL_VALUE.error_message(value), (key,))


def check_labels_and_annotations(metadata: Any) -> Iterator[Problem]:
    if not isinstance(metadata, dict):
        return
    for problem in check_labels(metadata.get("labels")):
        yield problem.under(("labels",))
    if isinstance(annotations := metadata.get("annotations"), dict):
        for problem in _ANNOTATION_KEY.check_keys(annotations):
            yield problem.under(("annotations",))
        texts = (text for pair in annotations.items() for text in pair if isinstance(text, str))
        if (size := sum(len(text.encode()) for text in texts)) > MAX_ANNOTATION_BYTES:
            limit = f"the limit is {MAX_ANNOTATION_BYTES:,}"
            yield Problem(f"annotations take {size:,} bytes, and {limit}", ("annotations",))


def check_metadata(obj: Object, syntax: NameSyntax | None, namespaced: bool) -> Iterator[Problem]:
    metadata = {} if obj.get("metadata") is None else obj["metadata"]
    if not isinstance(metadata, dict):
        return
    if syntax and (metadata.get("name") or not _has_default_name(obj)):
        yield from check_name(metadata, syntax)
    # The server clears the namespace of a cluster-scoped object.
    for problem in DNS_LABEL.check(metadata.get("namespace")) if namespaced else ():
        yield problem.under(("metadata", "namespace"))
    for problem in check_labels_and_annotations(metadata):
        yield problem.under(("metadata",))


def _has_default_name(obj: Object) -> bool:
    return (obj["apiVersion"], obj["kind"]) == ("v1", "LimitRange")


def check_name(metadata: Object, syntax: NameSyntax) -> Iterator[Problem]:
    name, prefix = metadata.get("name"), metadata.get("generateName")
    if name not in (None, ""):
        for problem in syntax.check(name):
            yield problem.under(("metadata", "name"))
    elif not prefix:
        yield Problem("missing property 'name' or 'generateName'", ("metadata",))
    elif isinstance(prefix, str) and not syntax.allows(generated_name(prefix)):
        yield Problem(syntax.error_message(prefix), ("metadata", "generateName"))


def generated_name(prefix: str) -> str:
    return prefix[:58] + "xxxxx"
