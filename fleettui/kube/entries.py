"""Turns a kubeconfig's context, cluster and user entries into an Access.

Errors name fields and never quote their values.
"""

import base64
import binascii
import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import SplitResult, quote, unquote, urlsplit

import msgspec

from fleettui.kube.access import Access, ExecConfig, Pem, read_pem
from fleettui.kube.errors import AccessError
from fleettui.model.objects import Object, mappings_at, text_at, value_at

_LOCAL_USER_FIELDS = ("exec", "auth-provider", "tokenFile", "client-certificate", "client-key")


@dataclass(frozen=True, slots=True, repr=False)
class Entry:
    """One context, cluster or user of a kubeconfig, with the file that defines it."""

    fields: Object
    file: Path | None  # None for a kubeconfig that came from a cluster

    def text(self, *path: str) -> str:
        value = value_at(self.fields, *path)
        return str(value) if type(value) is int else text_at(self.fields, *path)

    def path(self, name: str) -> Path | None:
        text = self.text(name)
        if not (text and self.file):
            return None
        # As in kubectl, `..` undoes a step of the file's path even if that step is a link.
        return Path(os.path.normpath(self.file.absolute().parent / text))

    def pem(self, name: str) -> Pem:
        try:
            return base64.b64decode(self.text(f"{name}-data")) or self.path(name)
        except (binascii.Error, ValueError):
            raise AccessError(f"{name}-data in the kubeconfig is not base64") from None


def build_access(context: Entry, cluster: Entry, user: Entry, hint: str = "") -> Access:
    """Builds a context's Access. `hint` is shown if the server does not authenticate the user."""
    if cluster.file is None:
        _refuse_local(cluster, user)
    authority = cluster.pem("certificate-authority")
    insecure = cluster.fields.get("insecure-skip-tls-verify") is True
    certificate = user.pem("client-certificate")
    key = user.pem("client-key") if certificate else None
    if certificate and not key:
        raise AccessError("the kubeconfig has a client certificate but no client key")
    provider = user.text("auth-provider", "name")
    token = user.text("token").strip() or user.text("auth-provider", "config", "id-token")
    token_file = user.path("tokenFile")
    if provider and not token:
        raise AccessError(
            f"auth-provider {provider} is not supported: use an exec plugin such as kubelogin"
        )
    basic = (user.text("username"), user.text("password")) if user.text("username") else None
    has_credentials = token or token_file or certificate or basic
    url = _server(
        cluster, secure=bool(authority or insecure or has_credentials or user.fields.get("exec"))
    )
    if url.username and not basic:
        basic = unquote(url.username), unquote(url.password or "")
    path = re.sub("/+", "/", url.path).rstrip("/")
    return Access(
        server=f"{url.scheme}://{url.netloc.rpartition('@')[2]}{path}",
        namespace=context.text("namespace") or "default",
        authority=authority,
        insecure=insecure,
        tls_server_name=cluster.text("tls-server-name"),
        proxy=cluster.text("proxy-url"),
        compress=cluster.fields.get("disable-compression") is not True,
        certificate=certificate,
        key=key,
        token=token,
        token_file=token_file,
        basic=basic,
        plugin=_plugin(user, cluster) if user.fields.get("exec") and not has_credentials else None,
        impersonation=_impersonation(user),
        rejection_hint="run any kubectl command to refresh the OIDC token" if provider else hint,
    )


def _refuse_local(cluster: Entry, user: Entry) -> None:
    """Raises AccessError if a kubeconfig from a Secret names a plugin or a local file.

    Whoever can write a Secret must not get to run commands or read files here.
    """
    named = [name for name in _LOCAL_USER_FIELDS if user.fields.get(name)]
    named += ["certificate-authority"] if cluster.fields.get("certificate-authority") else []
    if named:
        raise AccessError(
            f"its kubeconfig uses {named[0]}, and one from a Secret may not run a plugin or name "
            "a local file"
        )


def _server(cluster: Entry, *, secure: bool) -> SplitResult:
    """Parses the server's URL. `secure` decides the scheme of a bare host and port."""
    server = cluster.text("server").strip()
    if not server:
        raise AccessError("the kubeconfig gives the cluster no server")
    try:
        url = urlsplit(server if "://" in server else f"{'https' if secure else 'http'}://{server}")
        if (
            url.scheme in ("http", "https")
            and (url.hostname or "").encode("idna")
            and url.port != 0
        ):
            return url
    except ValueError:
        pass
    raise AccessError("the server in the kubeconfig is not an http or https URL")


def _strings(value: object) -> tuple[str, ...]:
    items = value if isinstance(value, list) else ()
    return tuple("" if item is None else str(item) for item in items)


def _impersonation(user: Entry) -> tuple[tuple[str, str], ...]:
    headers = [("Impersonate-User", user.text("as")), ("Impersonate-Uid", user.text("as-uid"))]
    headers += [("Impersonate-Group", group) for group in _strings(user.fields.get("as-groups"))]
    extras = user.fields.get("as-user-extra")
    for key, values in extras.items() if isinstance(extras, dict) else ():
        headers += [(f"Impersonate-Extra-{quote(key, safe='')}", v) for v in _strings(values)]
    return tuple((name, value) for name, value in headers if value)


def _plugin(user: Entry, cluster: Entry) -> ExecConfig:
    spec = Entry(user.fields["exec"], user.file)
    command = spec.text("command")
    if not command:
        raise AccessError("the kubeconfig's exec plugin has no command")
    variables = [Entry(variable, None) for variable in mappings_at(spec.fields, "env")]
    return ExecConfig(
        command=str(spec.path("command")) if "/" in command else command,
        arguments=_strings(spec.fields.get("args")),
        environment=tuple((entry.text("name"), entry.text("value")) for entry in variables),
        api_version=spec.text("apiVersion") or "client.authentication.k8s.io/v1",
        install_hint=" ".join(spec.text("installHint").split()),
        cluster_info=_cluster_info(cluster) if spec.fields.get("provideClusterInfo") else None,
        needs_terminal=spec.text("interactiveMode") == "Always",
    )


def _cluster_info(cluster: Entry) -> bytes:
    names = ("server", "tls-server-name", "insecure-skip-tls-verify", "proxy-url")
    info = {name: cluster.fields.get(name) for name in (*names, "disable-compression")}
    info["certificate-authority-data"] = read_pem(cluster.pem("certificate-authority"))
    for extension in mappings_at(cluster.fields, "extensions"):
        if extension.get("name") == "client.authentication.k8s.io/exec":
            info["config"] = extension.get("extension")
    return msgspec.json.encode({name: value for name, value in info.items() if value})
