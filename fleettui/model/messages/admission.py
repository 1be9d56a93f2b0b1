"""The API server's messages about objects that it refuses."""

import re
from typing import NamedTuple

from fleettui.model.messages.webhooks import WebhookCall, parse_webhook_call
from fleettui.model.reasons import Reason

_DENIAL = re.compile(
    r'admission (webhook) "([^"]{1,253})" denied the request:?'
    r"|ValidatingAdmission(Policy) '([^']{1,253})'(?: with binding '[^']{0,253}')? denied request:?"
)
_ABSENT_ACCOUNT = re.compile(r'serviceaccount "([^"]{1,253})" not found')
_ABSENT_CLAIM = re.compile(r'persistentvolumeclaim "([^"]{1,253})" not found')
_QUOTA = re.compile(r"(?:exceeded|failed) quota: ([\w.-]{1,253})[,:]? ?")
_AMOUNTS = re.compile(r"requested: (\S+), used: (\S+), limited: ([^\s\]]+)")
_POD_SECURITY = re.compile(r'violates PodSecurity "([^"]{1,64})":? ?')
_LIMIT_RANGE = re.compile(
    r"(?:m(?:in|ax)imum \S{1,253} usage|\S{1,253} max limit to request ratio) per \w+ is "
)
_ASIDE = re.compile(r" \([^()]*\)")


class Excess(NamedTuple):
    """A request for more of a resource than a quota has left."""

    resource: str
    requested: str
    used: str
    limit: str


class Refusal(NamedTuple):
    """Why the API server does not accept a controller's pods."""

    reason: Reason
    detail: str  # without the name of the pod, which differs from try to try
    name: str = ""  # of the quota, service account, webhook, policy or Pod Security level
    excesses: tuple[Excess, ...] = ()
    by_policy: bool = False  # a ValidatingAdmissionPolicy, and not a webhook
    call: WebhookCall | None = None  # to a webhook that does not answer


def parse_refusal(message: str) -> Refusal:
    detail = message.partition(" is forbidden: ")[2] or message.removeprefix("Error creating: ")
    # These two come first, as they quote another program, which may say anything.
    if "failed calling webhook" in message:
        return Refusal(Reason.WEBHOOK_UNAVAILABLE, detail, call=parse_webhook_call(message))
    if found := _DENIAL.search(message):
        said = " ".join(message[found.end() :].split())
        return Refusal(Reason.ADMISSION_REFUSED, said, found[2] or found[4], (), bool(found[3]))
    if found := _ABSENT_ACCOUNT.search(message):
        return Refusal(Reason.SERVICE_ACCOUNT_MISSING, detail, found[1])
    if found := _QUOTA.search(message):
        rest = message[found.end() :]
        return Refusal(Reason.QUOTA_EXCEEDED, rest, found[1], _excesses(rest))
    if found := _POD_SECURITY.search(message):
        checks = _ASIDE.sub("", message[found.end() :])
        return Refusal(Reason.POD_SECURITY_REFUSED, checks, found[1].removesuffix(":latest"))
    if found := _LIMIT_RANGE.search(detail.lstrip("[")):
        return Refusal(Reason.LIMIT_RANGE_REFUSED, " ".join(detail.strip("[]").split()))
    if "admission webhook" in message or "ValidatingAdmissionPolicy" in message:
        return Refusal(Reason.ADMISSION_REFUSED, detail)
    return Refusal(Reason.POD_CREATION_FAILED, detail)


def _excesses(text: str) -> tuple[Excess, ...]:
    if (found := _AMOUNTS.match(text)) is None:
        return ()
    requested, used, limits = (
        dict(pair.partition("=")[::2] for pair in amounts.split(",")) for amounts in found.groups()
    )
    return tuple(
        Excess(resource, amount, used.get(resource, "0"), limits[resource])
        for resource, amount in requested.items()
        if resource in limits
    )


def parse_absent_claim(message: str) -> str:
    """The name of the claim that the scheduler says was never created, if any."""
    return found[1] if (found := _ABSENT_CLAIM.search(message)) else ""
