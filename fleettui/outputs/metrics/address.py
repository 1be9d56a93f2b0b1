"""Opens the metrics port early, so that a mistake is a line of text and not a broken screen."""

import errno
import socket

from fleettui.model.errors import InputError

_HIGHEST_PORT = 65535


def listen(address: str) -> socket.socket:
    host, colon, port = address.rpartition(":")
    if not (
        colon and port.isascii() and port.isdigit() and len(port) < 6 and int(port) <= _HIGHEST_PORT
    ):
        raise InputError(f"{address!r} is not an address: write it like 127.0.0.1:9797")
    host = host.strip("[]")
    try:
        return socket.create_server(
            (host, int(port)), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, TypeError, UnicodeError) as error:
        in_use = getattr(error, "errno", 0) == errno.EADDRINUSE
        cause = "the port is already in use" if in_use else str(getattr(error, "strerror", error))
        cause = cause.partition(" (while")[0]
        raise InputError(
            f"cannot serve metrics on {address}: {cause}: choose another with --metrics-address"
        ) from None
