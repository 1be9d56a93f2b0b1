"""The settings for reaching one API server. They have no repr, as most hold credentials."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from fleettui.kube.errors import AccessError

Pem = bytes | Path | None  # given inline, or in a file that may be rotated


@dataclass(frozen=True, slots=True, repr=False)
class ExecConfig:
    """A kubeconfig's `exec` section. Contexts with equal ones share one login."""

    command: str
    arguments: tuple[str, ...]
    environment: tuple[tuple[str, str], ...]
    api_version: str
    install_hint: str
    cluster_info: bytes | None  # JSON, if the plugin asks for it
    needs_terminal: bool


@dataclass(frozen=True, slots=True, repr=False)
class Access:
    """A server's address, TLS settings and credentials, like client-go's `rest.Config`."""

    server: str
    namespace: str = "default"
    authority: Pem = None
    insecure: bool = False
    tls_server_name: str = ""
    proxy: str = ""
    compress: bool = True
    certificate: Pem = None
    key: Pem = None
    token: str = ""
    token_file: Path | None = None
    basic: tuple[str, str] | None = None
    plugin: ExecConfig | None = None
    impersonation: tuple[tuple[str, str], ...] = ()  # headers
    rejection_hint: str = ""


class AccessSource(Protocol):
    """A provider of a cluster's Access, asked before each request so that changes take effect."""

    async def current(self) -> Access: ...

    def rejected(self) -> None:
        """Tells the source that the server answered 401."""


def read_pem(pem: Pem) -> bytes | None:
    """Returns inline data as it is, or the present content of the file."""
    if not isinstance(pem, Path):
        return pem
    try:
        return pem.read_bytes()
    except OSError as error:
        raise AccessError(f"cannot read {pem}: {error.strerror}") from None


def read_token(access: Access) -> str:
    """Returns the bearer token. The token file wins, as it is the one that is rotated."""
    try:
        token = (read_pem(access.token_file) or b"").decode(errors="replace").strip()
        if access.token_file and not token:
            raise AccessError(f"the token file {access.token_file} is empty")
    except AccessError:
        if not access.token:
            raise
        return access.token
    return token or access.token
