"""Kubelets' CertificateSigningRequests that nobody approves.

A kubelet asks again every 15 minutes, and its earlier requests stay pending for a day.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from fleettui.analysis.diagnosis.base import ClusterRisk, evidence
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.objects import ObjectKey
from fleettui.model.problem import CONTROL_PLANE
from fleettui.model.reasons import Reason
from fleettui.model.text import counted
from fleettui.model.times import format_instant
from fleettui.store.facts import SigningRequestFacts
from fleettui.store.records import Record

_APPROVAL_SECONDS = 600  # an approver may wait until it can verify the machine
_MOST_NAMED = 3
_NODE_USER = "system:node:"
_SERVING = "kubernetes.io/kubelet-serving"
_CLIENT = "kubernetes.io/kube-apiserver-client-kubelet"


class _Wait(NamedTuple):
    """One requester's pending requests to one signer."""

    since: float
    requester: str
    signer: str
    waiter: ObjectKey  # its node or, before it has joined, its first request
    requests: list[str]

    @property
    def consequence(self) -> str:
        if self.signer == _SERVING:
            return "logs and exec need them"
        joined = self.requester.startswith(_NODE_USER)
        return "nodes drop out when theirs expire" if joined else "new nodes cannot join"


def _waits(view: ClusterView) -> Iterator[_Wait]:
    pending: dict[tuple[str, str], list[Record]] = defaultdict(list)
    requests = map(view.track, view.records_of(kinds.SIGNING_REQUEST))
    for request in sorted(requests, key=lambda each: each.created or 0):
        facts = request.facts
        if isinstance(facts, SigningRequestFacts) and facts.signer in (_SERVING, _CLIENT):
            if facts.approved:
                pending.pop((facts.requester, facts.signer), None)
            elif facts.pending and request.created and request.in_scope:
                pending[facts.requester, facts.signer].append(request)
    for (requester, signer), asked in pending.items():
        since, waiter = asked[0].created or 0, asked[0].key
        if not view.has_passed(since + _APPROVAL_SECONDS):
            continue
        if requester.startswith(_NODE_USER):
            name = requester.removeprefix(_NODE_USER)
            if view.exists(kinds.NODE, "", name):
                waiter = ObjectKey(view.name, *kinds.NODE, "", name)
            elif view.coverage.is_complete(kinds.NODE):
                continue  # the node is gone
        yield _Wait(since, requester, signer, waiter, [each.name for each in asked])


def unapproved_requests(view: ClusterView) -> Cause | None:
    # A client certificate matters more, so it leads.
    waits = sorted(_waits(view), key=lambda wait: (wait.signer != _CLIENT, wait))
    if not waits:
        return None
    requests = counted(sum(len(wait.requests) for wait in waits), "certificate request")
    kubelets = counted(len({wait.requester for wait in waits}), "kubelet")
    named = (
        f"{wait.requester} has asked {wait.signer} since {format_instant(wait.since)}: "
        f"{len(wait.requests):,} pending, the last {wait.requests[-1]}"
        for wait in waits[:_MOST_NAMED]
    )
    return Cause(
        Reason.KUBELET_CERTIFICATE_UNAPPROVED,
        f"nobody approves {requests} of {kubelets}: {waits[0].consequence}",
        tuple(dict.fromkeys(wait.waiter for wait in waits)),
        evidence=evidence(*(("condition", text) for text in named)),
        culprit=ObjectKey(view.name, "", CONTROL_PLANE, "", "csr-approver"),
        since=min(wait.since for wait in waits),
    )


UNAPPROVED = ClusterRisk(kinds={kinds.NODE}, run=unapproved_requests, reads={kinds.SIGNING_REQUEST})
