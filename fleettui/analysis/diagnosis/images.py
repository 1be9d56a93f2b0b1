"""Images that cannot be pulled."""

import re

from fleettui.analysis.diagnosis.base import Explainer, evidence, with_detail
from fleettui.analysis.diagnosis.containers import containers_of, suspect
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.messages.pulls import PullFailure, parse_pull_failure
from fleettui.model.messages.wording import innermost_error
from fleettui.model.objects import Object, text_at
from fleettui.model.reasons import Reason
from fleettui.store.records import Record

_PULLING = ("ErrImagePull", "ImagePullBackOff", "RegistryUnavailable")
_UNUSABLE = {
    "ImageInspectError": "cannot be read",
    "SignatureValidationFailed": "has a bad signature",
    "ErrImageNeverPull": "not on the node",
    "InvalidImageName": "is not a valid name",
}
_WORDS = {
    Reason.IMAGE_NOT_FOUND: "not found",
    Reason.IMAGE_ACCESS_DENIED: "access denied",
    Reason.IMAGE_RATE_LIMITED: "rate-limited",
    Reason.IMAGE_WRONG_PLATFORM: "not built for this node",
    Reason.REGISTRY_UNREACHABLE: "registry unreachable",
}
_DIGEST = re.compile(r"@sha256:([0-9a-f]{7})[0-9a-f]*")


def explain_pull(view: ClusterView, pod: Record, obj: Object) -> Cause | None:
    container = suspect(containers_of(obj))
    if container is None or container.waiting_for not in (*_PULLING, *_UNUSABLE):
        return None
    # Older kubelets say why only in an event, and only that they back off in the status.
    events = (e for e in view.warnings(pod) if e.container in ("", container.name))
    event = next((e for e in events if isinstance(e.meaning, PullFailure)), None)
    said, told = container.waiting_message, event.message if event else ""
    image = text_at(container.status, "image") or container.image
    reason = parse_pull_failure(said).reason
    if reason is Reason.IMAGE_PULL_FAILED and event and isinstance(event.meaning, PullFailure):
        reason = event.meaning.reason
    if container.waiting_for in _UNUSABLE:
        reason, words = Reason.IMAGE_UNUSABLE, _UNUSABLE[container.waiting_for]
    else:
        words = _WORDS.get(reason) or with_detail("cannot be pulled", innermost_error(told or said))
    short_name = _DIGEST.sub(r"@\1", image.rpartition("/")[2])
    return Cause(
        reason,
        f"image {short_name} {words}",
        (pod.key,),
        qualifier=image,
        container=container.name,
        evidence=evidence(("spec", f"image {image}"), ("condition", said), ("event", told)),
        vague=reason is Reason.IMAGE_PULL_FAILED,
    )


PULL_FAILURE = Explainer(kinds={kinds.POD}, run=explain_pull, reads={kinds.EVENT})
