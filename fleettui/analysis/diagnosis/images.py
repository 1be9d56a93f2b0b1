"""Images that cannot be pulled, and registries that fail all who pull from them."""

from msgspec.structs import replace

from fleettui.analysis.diagnosis.base import Explainer, evidence, with_detail
from fleettui.analysis.diagnosis.containers import containers_of, suspect
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.images import registry_of, short_name
from fleettui.model.messages.pulls import PullFailure, parse_lost_pull_secrets, parse_pull_failure
from fleettui.model.messages.wording import innermost_error
from fleettui.model.objects import Object, ObjectKey, mappings_at, text_at
from fleettui.model.problem import REGISTRY
from fleettui.model.reasons import Reason
from fleettui.store.records import Record
from fleettui.store.warnings import Event

_PULLING = ("ErrImagePull", "ImagePullBackOff", "RegistryUnavailable")
_UNUSABLE = {
    "ImageInspectError": "cannot be read",
    "SignatureValidationFailed": "has a bad signature",
    "ErrImageNeverPull": "not on the node",
    "InvalidImageName": "is not a valid name",
}
# These fail whatever image is asked for, so the registry is the thing to fix.
_REGISTRY_FAULTS = {
    Reason.IMAGE_RATE_LIMITED: "rate-limits image pulls",
    Reason.REGISTRY_UNREACHABLE: "is unreachable for image pulls",
    Reason.REGISTRY_DNS_FAILED: "fails its DNS lookup for image pulls",
    Reason.REGISTRY_TLS_FAILED: "fails TLS for image pulls",
}


def explain_pull(view: ClusterView, pod: Record, obj: Object) -> Cause | None:
    container = suspect(containers_of(obj))
    if container is None or container.waiting_for not in (*_PULLING, *_UNUSABLE):
        return None
    # Older kubelets say why only in an event, and only that they back off in the status.
    events = [e for e in view.warnings(pod) if e.container in ("", container.name)]
    event = next((e for e in events if isinstance(e.meaning, PullFailure)), None)
    said, told = container.waiting_message, event.message if event else ""
    image = text_at(container.status, "image") or container.image
    failure = parse_pull_failure(said)
    if failure.reason is Reason.IMAGE_PULL_FAILED and event:
        failure = event.meaning if isinstance(event.meaning, PullFailure) else failure
    if container.waiting_for in _UNUSABLE:
        failure = PullFailure(Reason.IMAGE_UNUSABLE)
    elif container.waiting_for == "RegistryUnavailable" and not failure.detail:
        failure = PullFailure(Reason.REGISTRY_UNREACHABLE)
    cause = Cause(
        failure.reason,
        f"image {short_name(image)}",
        (pod.key,),
        qualifier=image,
        container=container.name,
        evidence=evidence(("spec", f"image {image}"), ("condition", said), ("event", told)),
        vague=failure.reason is Reason.IMAGE_PULL_FAILED,
    )
    match failure.reason:
        case reason if reason in _REGISTRY_FAULTS:
            return _blame_registry(view, cause, registry_of(image), failure)
        case Reason.IMAGE_ACCESS_DENIED:
            return _blame_credentials(cause, obj, events)
        case Reason.IMAGE_UNUSABLE:
            words = _UNUSABLE[container.waiting_for]
        case Reason.IMAGE_NOT_FOUND:
            words = "not found"
        case Reason.IMAGE_WRONG_PLATFORM:
            words = f"is not built for the node's platform {view.memo(_platform, pod.node)}"
        case Reason.IMAGE_DISK_FULL:
            words = f"cannot be pulled: no disk space left on node {pod.node}"
        case _:
            words = with_detail("cannot be pulled", innermost_error(told or said))
    return replace(cause, text=f"{cause.text} {words}".rstrip())


def _blame_registry(view: ClusterView, cause: Cause, host: str, failure: PullFailure) -> Cause:
    return replace(
        cause,
        text=with_detail(f"registry {host} {_REGISTRY_FAULTS[failure.reason]}", failure.detail),
        qualifier="",
        culprit=ObjectKey(view.name, "", REGISTRY, "", host),
    )


def _blame_credentials(cause: Cause, pod: Object, events: list[Event]) -> Cause:
    # Admission has copied the service account's pull secrets into the pod.
    names = ", ".join(
        text_at(each, "name") for each in mappings_at(pod, "spec", "imagePullSecrets")
    )
    told = next((e.message for e in events if parse_lost_pull_secrets(e.message)), "")
    if lost := parse_lost_pull_secrets(told):
        words = f"pull secret {lost} is missing"
        step = "create the pull secret in the pod's namespace, or correct its name"
    elif names:
        words = f"pull secret {names} does not grant it"
        step = "check the image's name, and that the pull secret is valid for this registry"
    else:
        words = "the pod has no pull secret"
        step = "check the image's name; if it is private, add imagePullSecrets to the pod"
    observed = evidence(("event", told), ("spec", f"imagePullSecrets: {names or 'none'}"))
    return replace(
        cause,
        text=f"{cause.text} access denied: {words}",
        evidence=(*cause.evidence, *observed),
        next_step=step,
        secret=lost.partition(",")[0],
    )


def _platform(view: ClusterView, node_name: str) -> str:
    """Such as linux/arm64. Empty if the node cannot be seen."""
    node = view.find(kinds.NODE, "", node_name)
    labels = node.labels if node else {}
    return "/".join(filter(None, map(labels.get, ("kubernetes.io/os", "kubernetes.io/arch"))))


PULL_FAILURE = Explainer(kinds={kinds.POD}, run=explain_pull, reads={kinds.EVENT, kinds.NODE})
