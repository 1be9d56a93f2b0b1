"""Runs exec credential plugins: one run at a time for each identity, away from the terminal."""

import asyncio
import contextlib
import math
import os
import re
import signal
import time
from dataclasses import dataclass
from pathlib import Path

import msgspec

from fleettui.documents.documents import parse_documents
from fleettui.kube.access import ExecConfig
from fleettui.kube.errors import AccessError, truncate
from fleettui.kube.timing import Backoff
from fleettui.model.errors import InputError
from fleettui.model.objects import text_at
from fleettui.model.secrets import redact
from fleettui.model.times import parse_instant

_MAX_STDOUT_BYTES = 2**20
_MAX_STDERR_BYTES = 8192
_MAX_PROMPT_LENGTH = 2000  # a login link is long, and of no use if cut
_NON_INTERACTIVE_RETRY = 300.0
# A plugin that hands out a token which is refused, or already expired, is not rerun at once.
_MIN_CREDENTIAL_SECONDS = 2.0
_LOGIN_PROMPT = re.compile(
    r"browser|visit|device.?(?:code|login)|enter (?:the |your )?\w*\s?code|password|passphrase"
    r"|username|\bmfa\b|\botp\b|touch your|\b(?:sign|log).?in\b(?!\.\w)|open .{0,40}https?://",
    re.IGNORECASE,
)
# Some plugins advise logging in after any failure, and one of the network passes by itself.
_OFFLINE = re.compile(
    r"no such host|name resolution|failed to (?:resolve|establish)|network is unreachable",
    re.IGNORECASE,
)
_SECRET_NAME = re.compile("secret|token|password|key", re.IGNORECASE)

_running_plugins: set[int] = set()  # process groups


def kill_plugins() -> None:
    """Kills every running plugin. Each has its own session, so Ctrl-C does not reach it."""
    for group in _running_plugins:
        with contextlib.suppress(OSError):
            os.killpg(group, signal.SIGKILL)


@dataclass(frozen=True, slots=True, repr=False)
class Credential:
    """A bearer token, a client certificate with its key, or both."""

    token: str = ""
    certificate: bytes | None = None
    key: bytes | None = None


class ExecAuthenticator:
    """The runner of one exec plugin, which caches its credential until expiry or a 401."""

    def __init__(self, plugin: ExecConfig, timeout: float, interactive: bool) -> None:
        self._plugin = plugin
        self._name = Path(plugin.command).name
        self._timeout = timeout
        self._interactive = interactive
        self._credential: Credential | None = None
        self._issued = 0.0
        self._expires = 0.0
        self._run: asyncio.Task[None] | None = None
        self._stderr = b""
        self._failure = ""
        self._retry_at = 0.0
        self._backoff = Backoff(4, _NON_INTERACTIVE_RETRY)
        self._rejection_backoff = Backoff(_MIN_CREDENTIAL_SECONDS * 2, 60)
        self._min_age_to_renew = 0.0
        self._rejected_by = ""
        self._accepted_by: set[str] = set()
        self._needed_user = False

    @property
    def renewing(self) -> bool:
        return self._run is not None

    @property
    def waits_for_user(self) -> bool:
        return self.renewing and self._prompted_user()

    @property
    def prompt(self) -> str:
        """What a running plugin has told the user, such as a link to log in at."""
        return (
            f"{self._name}: {self._redacted_stderr()}" if self._run and self._stderr.strip() else ""
        )

    async def credential(self, *, await_renewal: bool = True) -> Credential:
        """Returns the cached credential, and runs the plugin if there is none or it has expired.

        Without `await_renewal`, returns the expired one while the plugin runs.
        """
        if self._credential is None or time.time() >= self._expires:
            if self._run is None and time.monotonic() >= self._retry_at:
                self._stderr = b""
                self._run = asyncio.create_task(self._renew(), name=f"login {self._name}")
            if self._run and (await_renewal or self._credential is None):
                # One impatient caller must not end a login that others wait for.
                await asyncio.shield(self._run)
        if self._credential is None:
            raise AccessError(self._failure)
        return self._credential

    def rejected(self, credential: Credential, server: str) -> None:
        """Records a 401, which expires the credential unless a new one would not help."""
        if credential is not self._credential or self._run:
            return
        # Another login would bring only another browser tab, and the same refusal.
        futile = self._needed_user and server not in self._accepted_by
        if not futile and time.monotonic() - self._issued >= self._min_age_to_renew:
            self._expires, self._rejected_by = 0.0, server
            self._min_age_to_renew = self._rejection_backoff.delay()

    def accepted(self, server: str) -> None:
        """Records that a server took the credential."""
        self._accepted_by.add(server)
        if server == self._rejected_by:
            self._min_age_to_renew = 0.0
            self._rejection_backoff.reset()

    def allow_retry(self) -> None:
        """Lets the next request run the plugin, without waiting out a backoff."""
        self._retry_at = self._min_age_to_renew = 0.0
        self._needed_user = False

    async def close(self) -> None:
        if run := self._run:
            run.cancel()
            await asyncio.wait([run])

    async def _renew(self) -> None:
        try:
            async with asyncio.timeout(self._timeout):
                self._store_credential(await self._execute())
            self._backoff.reset()
        except TimeoutError:
            self._fail(f"gave no answer in {self._timeout:g} s", needs_user=True)
        except AccessError as error:
            needs_user = self._prompted_user() or self._plugin.needs_terminal
            stderr = self._redacted_stderr()
            offline = _OFFLINE.search(stderr) and "browser" not in stderr.lower()
            self._fail(str(error), needs_user=needs_user and not offline)
        finally:
            self._run = None

    def _fail(self, what: str, *, needs_user: bool) -> None:
        stderr, self._credential = self._redacted_stderr(), None
        self._failure = f"credential plugin {self._name} {what}" + (f": {stderr}" if stderr else "")
        wait = self._backoff.delay()
        if needs_user:
            wait = math.inf if self._interactive else _NON_INTERACTIVE_RETRY
            then = ", then press r" if self._interactive else ""
            self._failure = f"login needed (log in with kubectl{then}): {self._failure}"
        self._retry_at = time.monotonic() + wait

    def _prompted_user(self) -> bool:
        return bool(_LOGIN_PROMPT.search(self._redacted_stderr()))

    def _redacted_stderr(self) -> str:
        plugin = self._plugin
        known = [value for name, value in plugin.environment if _SECRET_NAME.search(name)]
        for flag, following in zip(plugin.arguments, (*plugin.arguments[1:], ""), strict=False):
            name, equals, value = flag.partition("=")
            if name.startswith("-") and _SECRET_NAME.search(name):
                known.append(value if equals else following)
        known += [self._credential.token] if self._credential else []
        stderr = redact(self._stderr.decode(errors="replace"), known)
        return truncate(" ".join(stderr.split()), _MAX_PROMPT_LENGTH)

    async def _execute(self) -> bytes:
        plugin = self._plugin
        spec: dict[str, object] = {"interactive": False}
        if plugin.cluster_info:
            spec["cluster"] = msgspec.Raw(plugin.cluster_info)
        info = {"kind": "ExecCredential", "apiVersion": plugin.api_version, "spec": spec}
        environment = os.environ | dict(plugin.environment)
        environment["KUBERNETES_EXEC_INFO"] = msgspec.json.encode(info).decode()
        try:
            process = await asyncio.create_subprocess_exec(
                plugin.command,
                *plugin.arguments,
                env=environment,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.PIPE,
                # With no controlling terminal it cannot open /dev/tty and take the user's keys.
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            reason = error.strerror if isinstance(error, OSError) else "bad arguments"
            hint = f". {plugin.install_hint}" if plugin.install_hint else ""
            raise AccessError(f"cannot be run: {reason}{hint}") from None
        _running_plugins.add(process.pid)
        assert process.stdout and process.stderr
        reading_stderr = asyncio.create_task(self._read_stderr(process.stderr))
        try:
            output = b""
            while chunk := await process.stdout.read(2**16):
                output += chunk
                if len(output) > _MAX_STDOUT_BYTES:
                    raise AccessError("printed more than 1 MiB")
            # A browser that the plugin started may hold its stderr open for good.
            while process.returncode is None:
                await asyncio.sleep(0.01)
            await asyncio.wait([reading_stderr], timeout=0.2)
        finally:
            reading_stderr.cancel()
            if process.returncode is None:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
            _running_plugins.discard(process.pid)
            if process.returncode is None:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(process.communicate(), 0.5)
        if process.returncode:
            raise AccessError(f"exited with {process.returncode}")
        return output

    async def _read_stderr(self, stream: asyncio.StreamReader) -> None:
        while chunk := await stream.read(2**16):
            self._stderr = (self._stderr + chunk)[:_MAX_STDERR_BYTES]

    def _store_credential(self, output: bytes) -> None:
        try:
            # Not always JSON: kubectl takes YAML as well.
            [answer] = parse_documents(output.decode(), self._name)
            status = answer.value["status"]
        except (InputError, ValueError, KeyError, TypeError):
            raise AccessError("printed something other than an ExecCredential") from None
        credential = Credential(
            token=text_at(status, "token").strip(),
            certificate=text_at(status, "clientCertificateData").encode() or None,
            key=text_at(status, "clientKeyData").encode() or None,
        )
        if not credential.token and not (credential.certificate and credential.key):
            raise AccessError("gave neither a token nor a certificate with its key")
        expires = parse_instant(text_at(status, "expirationTimestamp")) or math.inf
        self._credential, self._issued = credential, time.monotonic()
        self._needed_user, self._accepted_by = self._prompted_user(), set()
        self._expires = max(expires, time.time() + _MIN_CREDENTIAL_SECONDS)


class ExecCredentialCache:
    """The authenticators of all contexts, one for each distinct exec configuration.

    `interactive` says that a person can press a key to try a failed login again.
    """

    def __init__(self, timeout: float, *, interactive: bool) -> None:
        self._timeout = timeout
        self._interactive = interactive
        self._authenticators: dict[ExecConfig, ExecAuthenticator] = {}

    def __getitem__(self, plugin: ExecConfig) -> ExecAuthenticator:
        if plugin not in self._authenticators:
            self._authenticators[plugin] = ExecAuthenticator(
                plugin, self._timeout, self._interactive
            )
        return self._authenticators[plugin]

    def allow_retry(self) -> None:
        for authenticator in self._authenticators.values():
            authenticator.allow_retry()

    async def close(self) -> None:
        await asyncio.gather(*(each.close() for each in self._authenticators.values()))
