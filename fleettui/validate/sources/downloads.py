"""The HTTP client that downloads schemas."""

import contextlib
import hashlib
import os
import time
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

import msgspec

from fleettui import __version__
from fleettui.validate.sources.source import SchemaSourceError

MAX_BYTES = 64 * 2**20
TIMEOUT = 20.0
_RETRY_DELAYS = (0.0, 0.2, 0.6)  # before each try


class Downloader:
    """A downloader that fetches each URL at most once, and may keep it in a cache folder."""

    def __init__(self, cache: Path | None, insecure: bool) -> None:
        self._cache, self._insecure = cache, insecure
        self._responses: dict[str, bytes | SchemaSourceError | None] = {}

    def get(self, url: str) -> bytes | None:
        """Returns the JSON at a URL, or None for a 404 and for an answer that is not JSON."""
        if url not in self._responses:
            try:
                self._responses[url] = self._cached(url)
            except SchemaSourceError as failure:
                self._responses[url] = failure
        if isinstance(answer := self._responses[url], SchemaSourceError):
            raise answer
        return answer

    def _cached(self, url: str) -> bytes | None:
        if self._cache is None:
            return _if_json(self._download(url))
        file = self._cache / hashlib.sha256(url.encode()).hexdigest()
        with contextlib.suppress(OSError):
            if data := _if_json(file.read_bytes()):
                return data
        if data := _if_json(self._download(url)):
            # Renamed into place, as pipelines that run side by side share a cache.
            partial = file.with_suffix(f".{os.getpid()}")
            try:
                partial.write_bytes(data)
                partial.replace(file)
            except OSError as error:
                raise SchemaSourceError(
                    f"cannot write to {self._cache}: {error.strerror}"
                ) from None
        return data

    def _download(self, url: str) -> bytes | None:
        # Imported late: most runs need no network.
        import http.client
        import urllib.error

        problem = ""
        for pause in _RETRY_DELAYS:
            time.sleep(pause)
            try:
                return self._request(url)
            except urllib.error.HTTPError as error:
                error.close()
                if error.code == HTTPStatus.NOT_FOUND:
                    return None
                problem = f"received HTTP status {error.code}"
                if error.code < 500 and error.code != HTTPStatus.TOO_MANY_REQUESTS:
                    break
            except (OSError, ValueError, http.client.HTTPException) as error:
                problem = str(getattr(error, "reason", error))
        raise SchemaSourceError(f"failed downloading schema at {redact_url(url)}: {problem}")

    def _request(self, url: str) -> bytes:
        import base64
        import ssl
        import urllib.parse
        import urllib.request

        parts = urlsplit(url)
        login, _, host = parts.netloc.rpartition("@")
        request = urllib.request.Request(parts._replace(netloc=host).geturl())
        request.add_header("User-Agent", f"fleettui/{__version__}")
        if login:
            secret = base64.b64encode(urllib.parse.unquote_to_bytes(login)).decode()
            request.add_unredirected_header("Authorization", f"Basic {secret}")
        tls = ssl.create_default_context()
        if self._insecure:
            tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
        with urllib.request.urlopen(request, timeout=TIMEOUT, context=tls) as response:
            data: bytes = response.read(MAX_BYTES + 1)
            if len(data) > MAX_BYTES:
                limit = f"the limit of {MAX_BYTES // 2**20} MiB"
                raise SchemaSourceError(f"the schema at {redact_url(url)} is larger than {limit}")
            if getattr(response, "length", 0):
                raise ConnectionError("the connection broke off")
        return data


def redact_url(url: str) -> str:
    """Returns a URL without the password or the token that it may hold."""
    scheme, slashes, rest = url.partition("://")
    if not slashes:
        return url
    host, slash, path = rest.partition("/")
    return f"{scheme}://{host.rpartition('@')[2]}{slash}{path}".partition("?")[0]


def _if_json(data: bytes | None) -> bytes | None:
    try:
        msgspec.json.decode(data or b"", type=msgspec.Raw)
    except (msgspec.DecodeError, RecursionError):
        return None
    return data
