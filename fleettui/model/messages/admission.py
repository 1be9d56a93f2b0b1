"""The API server's messages about objects that it refuses."""

import re
from typing import NamedTuple

from fleettui.model.messages.wording import first_match
from fleettui.model.reasons import Reason

_ABSENT_ACCOUNT = re.compile(r'serviceaccount "([^"]{1,253})" not found')

_REFUSALS = (
    (("exceeded quota", "failed quota"), Reason.QUOTA_EXCEEDED),
    (("violates podsecurity",), Reason.POD_SECURITY_REFUSED),
    (("failed calling webhook",), Reason.WEBHOOK_UNAVAILABLE),
    (("admission webhook", "validatingadmissionpolicy"), Reason.ADMISSION_REFUSED),
)


class Refusal(NamedTuple):
    """Why the API server does not accept a controller's pods."""

    reason: Reason
    detail: str  # without the name of the pod, which differs from try to try
    service_account: str = ""


def parse_refusal(message: str) -> Refusal:
    detail = message.partition(" is forbidden: ")[2] or message.removeprefix("Error creating: ")
    if account := _ABSENT_ACCOUNT.search(message):
        return Refusal(Reason.SERVICE_ACCOUNT_MISSING, detail, account[1])
    return Refusal(first_match(message, _REFUSALS) or Reason.POD_CREATION_FAILED, detail)
