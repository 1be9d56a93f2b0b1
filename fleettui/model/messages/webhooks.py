"""The API server's messages about webhooks that it cannot call."""

import re
from typing import NamedTuple

_WEBHOOK = re.compile(r'failed calling webhook "([^"]{1,253})"')
_SERVICE = re.compile(r"https://([a-z\d-]{1,63})\.([a-z\d-]{1,63})\.svc[:/]")


class WebhookCall(NamedTuple):
    """A call that failed. A webhook that is reached by a URL has no Service."""

    webhook: str
    error: str
    namespace: str = ""
    service: str = ""


def parse_webhook_call(message: str) -> WebhookCall | None:
    if not (webhook := _WEBHOOK.search(message)):
        return None
    service = _SERVICE.search(message, webhook.end())
    error = message.rpartition('": ')[2]
    return WebhookCall(webhook[1], error, *((service[2], service[1]) if service else ()))
