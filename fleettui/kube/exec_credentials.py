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
from fleettui.kube.access import Plugin
from fleettui.kube.errors import AccessError, shorten
from fleettui.kube.timing import Backoff
from fleettui.model.errors import InputError
from fleettui.model.objects import text_at
from fleettui.model.secrets import redact
from fleettui.model.times import parse_instant

_MOST_OUTPUT = 2**20
_MOST_PROMPT = 8192
_LONGEST_PROMPT = 2000  # a login link is long, and of no use if cut
_UNATTENDED_RETRY = 300.0
# A plugin that hands out a token which is refused, or already expired, is not rerun at once.
_SHORTEST_LIFE = 2.0
_ASKS_A_PERSON = re.compile(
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
    token: str = ""
    certificate: bytes | None = None
    key: bytes | None = None


class Login:
    def __init__(self, plugin: Plugin, timeout: float, interactive: bool) -> None:
        self._plugin = plugin
        self._name = Path(plugin.command).name
        self._timeout = timeout
        self._attended = interactive
        self._credential: Credential | None = None
        self._issued = 0.0
        self._expires = 0.0
        self._run: asyncio.Task[None] | None = None
        self._stderr = b""
        self._failure = ""
        self._retry_at = 0.0
        self._backoff = Backoff(4, _UNATTENDED_RETRY)
        self._refusals = Backoff(_SHORTEST_LIFE * 2, 60)
        self._keep_for = 0.0
        self._refused_by = ""
        self._accepted_by: set[str] = set()
        self._took_a_person = False

    @property
    def renewing(self) -> bool:
        return self._run is not None

    @property
    def waits_for_a_person(self) -> bool:
        return self.renewing and self._asked_a_person()

    @property
    def prompt(self) -> str:
        """What a running plugin has told the user, such as a link to log in at."""
        return f"{self._name}: {self._said()}" if self._run and self._stderr.strip() else ""

    async def credential(self, *, await_renewal: bool = True) -> Credential:
        """Without `await_renewal`, the old one while the plugin works on the next."""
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
        if credential is not self._credential or self._run:
            return
        # Another login would bring only another browser tab, and the same refusal.
        futile = self._took_a_person and server not in self._accepted_by
        if not futile and time.monotonic() - self._issued >= self._keep_for:
            self._expires, self._refused_by = 0.0, server
            self._keep_for = self._refusals.delay()

    def accepted(self, server: str) -> None:
        self._accepted_by.add(server)
        if server == self._refused_by:
            self._keep_for = 0.0
            self._refusals.reset()

    def allow_retry(self) -> None:
        self._retry_at = self._keep_for = 0.0
        self._took_a_person = False

    async def close(self) -> None:
        if run := self._run:
            run.cancel()
            await asyncio.wait([run])

    async def _renew(self) -> None:
        try:
            async with asyncio.timeout(self._timeout):
                self._accept(await self._execute())
            self._backoff.reset()
        except TimeoutError:
            self._fail(f"gave no answer in {self._timeout:g} s", needs_person=True)
        except AccessError as error:
            needs_person = self._asked_a_person() or self._plugin.needs_terminal
            offline = _OFFLINE.search(said := self._said()) and "browser" not in said.lower()
            self._fail(str(error), needs_person=needs_person and not offline)
        finally:
            self._run = None

    def _fail(self, what: str, *, needs_person: bool) -> None:
        said, self._credential = self._said(), None
        self._failure = f"credential plugin {self._name} {what}" + (f": {said}" if said else "")
        wait = self._backoff.delay()
        if needs_person:
            wait = math.inf if self._attended else _UNATTENDED_RETRY
            then = ", then press r" if self._attended else ""
            self._failure = f"login needed (log in with kubectl{then}): {self._failure}"
        self._retry_at = time.monotonic() + wait

    def _asked_a_person(self) -> bool:
        return bool(_ASKS_A_PERSON.search(self._said()))

    def _said(self) -> str:
        plugin = self._plugin
        known = [value for name, value in plugin.environment if _SECRET_NAME.search(name)]
        for flag, following in zip(plugin.arguments, (*plugin.arguments[1:], ""), strict=False):
            name, equals, value = flag.partition("=")
            if name.startswith("-") and _SECRET_NAME.search(name):
                known.append(value if equals else following)
        known += [self._credential.token] if self._credential else []
        said = redact(self._stderr.decode(errors="replace"), known)
        return shorten(" ".join(said.split()), _LONGEST_PROMPT)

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
        listening = asyncio.create_task(self._listen(process.stderr))
        try:
            output = b""
            while chunk := await process.stdout.read(2**16):
                output += chunk
                if len(output) > _MOST_OUTPUT:
                    raise AccessError("printed more than 1 MiB")
            # A browser that the plugin started may hold its stderr open for good.
            while process.returncode is None:
                await asyncio.sleep(0.01)
            await asyncio.wait([listening], timeout=0.2)
        finally:
            listening.cancel()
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

    async def _listen(self, stream: asyncio.StreamReader) -> None:
        while chunk := await stream.read(2**16):
            self._stderr = (self._stderr + chunk)[:_MOST_PROMPT]

    def _accept(self, output: bytes) -> None:
        try:
            # Not always JSON: kubectl takes YAML as well.
            [answer] = parse_documents(output.decode(), self._name)
            status = answer.value["status"]
        except (InputError, ValueError, KeyError, TypeError):
            raise AccessError("printed something other than an ExecCredential") from None
        credential = Credential(
            text_at(status, "token").strip(),
            text_at(status, "clientCertificateData").encode() or None,
            text_at(status, "clientKeyData").encode() or None,
        )
        if not credential.token and not (credential.certificate and credential.key):
            raise AccessError("gave neither a token nor a certificate with its key")
        expires = parse_instant(text_at(status, "expirationTimestamp")) or math.inf
        self._credential, self._issued = credential, time.monotonic()
        self._took_a_person, self._accepted_by = self._asked_a_person(), set()
        self._expires = max(expires, time.time() + _SHORTEST_LIFE)


class ExecCredentialCache:
    """`attended` says that a person can press a key to try a failed login again."""

    def __init__(self, timeout: float, *, interactive: bool) -> None:
        self._timeout = timeout
        self._attended = interactive
        self._logins: dict[Plugin, Login] = {}

    def __getitem__(self, plugin: Plugin) -> Login:
        if plugin not in self._logins:
            self._logins[plugin] = Login(plugin, self._timeout, self._attended)
        return self._logins[plugin]

    def allow_retry(self) -> None:
        for login in self._logins.values():
            login.allow_retry()

    async def close(self) -> None:
        await asyncio.gather(*(login.close() for login in self._logins.values()))
