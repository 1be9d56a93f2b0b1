"""The forms that a kubeconfig takes, against a real API server."""

import base64
import datetime
import ipaddress
import ssl

import pytest
import trustme
import yaml
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from fleettui.kube.kubeconfig import KubeconfigFiles
from fleettui.kube.transport import environment_proxy
from tests.access.gateway import Gateway, Tunnel, serving_tls
from tests.access.watching import grant, probes, watching, watching_all
from tests.support import objects
from tests.support.control_plane import TOKENS, b64, free_port

ADMIN = {"token": TOKENS["admin"]}


def write(path, contexts, current=""):
    """From a cluster and a user for each name."""
    config = {
        "current-context": current,
        "clusters": [{"name": n, "cluster": cluster} for n, (cluster, _) in contexts.items()],
        "users": [{"name": n, "user": user} for n, (_, user) in contexts.items()],
        "contexts": [{"name": n, "context": {"cluster": n, "user": n}} for n in contexts],
    }
    path.write_text(yaml.safe_dump(config))
    return path


def certificate(server, name="root", group="system:masters"):
    issued = server.planes.ca.issue_cert("client.test", common_name=name, organization_name=group)
    return issued.cert_chain_pems[0].bytes(), issued.private_key_pem.bytes()


async def test_every_form_connects_and_every_bad_one_spoils_only_itself(
    server, namespace, tmp_path, home
):
    entry, (cert, key) = server.cluster_entry(), certificate(server)
    files = {"ca": server.planes.ca.cert_pem.bytes(), "cert": cert, "key": key, "empty": b""}
    for name, content in (files | {"token": f"{TOKENS['admin']}\n".encode()}).items():
        (tmp_path / name).write_bytes(content)
    (home / ".netrc").write_text("default login me password mine\n")
    inline = {"client-certificate-data": b64(cert), "client-key-data": b64(key)}
    stranger = {"certificate-authority-data": b64(trustme.CA().cert_pem.bytes())}
    bundle = b"-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n" + files["ca"]
    closed = f"127.0.0.1:{free_port()}"
    good = {
        "token": (entry, ADMIN),
        "inline-certificate": (entry, inline),
        "relative-paths": (
            {"server": server.url, "certificate-authority": "ca"},
            {"client-certificate": "cert", "client-key": "./key"},
        ),
        "token-file": (entry, {"tokenFile": "token"}),
        "insecure": ({"server": server.url, "insecure-skip-tls-verify": True}, ADMIN),
        "server-name": (entry | {"tls-server-name": "api.test"}, ADMIN),
        "no-scheme": (entry | {"server": f"127.0.0.1:{server.port}/"}, ADMIN),
        "query-and-fragment": (entry | {"server": f"{server.url}//?a=b#c"}, ADMIN),
        "token-and-absent-file": (entry, ADMIN | {"tokenFile": "absent"}),
        "token-and-stray-key": (entry, ADMIN | {"client-key": "absent"}),
        "up-from-nowhere": (entry, {"tokenFile": "absent/../token"}),
        "wide-name": (entry, ADMIN | {"as": "a\u00a0b", "as-groups": ["system:masters"]}),
        "bundle-with-a-bad-one": (entry | {"certificate-authority-data": b64(bundle)}, ADMIN),
        "token-beats-plugin": (entry, ADMIN | {"exec": {"command": "/absent"}}),
        "oidc": (
            entry,
            {"auth-provider": {"name": "oidc", "config": {"id-token": ADMIN["token"]}}},
        ),
    }
    bad = {
        "not trusted: unable to get": (entry | stranger, ADMIN),
        "not trusted": ({"server": server.url}, ADMIN),
        "Hostname mismatch": (entry | {"tls-server-name": "other.test"}, ADMIN),
        "Connection refused": (entry | {"server": f"https://{closed}"}, ADMIN),
        "refused: the proxy": (entry | {"proxy-url": f"http://me:hunter2@{closed}"}, ADMIN),
        "SOCKS proxy": (entry | {"proxy-url": f"socks5://me:hunter2@{closed}"}, ADMIN),
        "proxy's address": (entry | {"proxy-url": "http://me:hunter2/x@127.0.0.1:x"}, ADMIN),
        "rejects the credentials": (entry, {"token": "hunter2"}),
        "line break": (entry, {"token": "hunter2\nmore"}),
        "no server": ({}, ADMIN),
        "not an http or https URL": ({"server": "ftp://me:hunter2@127.0.0.1"}, ADMIN),
        "cannot read": (entry, {"tokenFile": "absent"}),
        "is empty": (entry, {"tokenFile": "empty"}),
        "no client key": (entry, {"client-certificate": "cert", "password": "hunter2"}),
        "not base64": (entry, inline | {"client-key-data": "hunter2"}),
        "not a matching": (entry, inline | {"client-key-data": b64(certificate(server)[1])}),
        "not a PEM": (entry | {"certificate-authority-data": b64(b"hunter2")}, ADMIN),
        "use an exec plugin": (entry, {"auth-provider": {"name": "gcp"}}),
        "no command": (entry, {"exec": "hunter2"}),
        "get it from": (entry, {"exec": {"command": "./absent", "installHint": "get it from us"}}),
    }
    async with watching_all(write(tmp_path / "config", good | bad), namespace) as views:
        for name in good:
            await views[name].shows(web="Healthy")
        for said in bad:
            await views[said].becomes("Unreachable", said)
            assert "hunter2" not in views[said].message


@pytest.mark.parametrize("scheme", ["http", "https", "socks5"])
async def test_a_proxy_with_a_login_and_a_server_name(server, namespace, tmp_path, scheme):
    with Tunnel(server, serving_tls(server.planes) if scheme == "https" else None) as tunnel:
        entry = server.cluster_entry() | {
            "server": "https://inner.invalid:6443",
            "proxy-url": f"{scheme}://me:p%40ss@127.0.0.1:{tunnel.port}",
        }
        contexts = {
            "named": (entry | {"tls-server-name": "api.test."}, ADMIN),
            "unnamed": (entry, ADMIN),
        }
        async with watching_all(write(tmp_path / "config", contexts), namespace) as views:
            await views["named"].shows(web="Healthy")
            server.apply(objects.pod("next", namespace))
            await views["named"].shows(web="Healthy", next="Healthy")
            await views["unnamed"].becomes("Unreachable", "not trusted", "inner.invalid")
    assert (tunnel.destinations, tunnel.logins) == ({"inner.invalid:6443"}, {"me:p@ss"})


@pytest.mark.parametrize(
    ("url", "exempt", "used"),
    [
        ("https://api.corp.test", "", True),
        ("https://127.0.0.1:6443", "", False),
        ("https://localhost", "", False),
        ("https://api.corp.test", "other.test, .corp.test", False),
        ("https://api.notcorp.test", "corp.test", True),
        ("https://api.corp.test:6443", "corp.test:6443", False),
        ("https://10.1.2.3", "10.0.0.0/8", False),
        ("https://api.corp.test", "*", False),
        ("http://api.corp.test", "", False),
    ],
)
def test_which_servers_the_environments_proxy_is_for(monkeypatch, url, exempt, used):
    monkeypatch.setenv("HTTPS_PROXY", "127.0.0.1:3128")
    monkeypatch.setenv("NO_PROXY", exempt)
    assert environment_proxy(url) == ("http://127.0.0.1:3128" if used else "")


async def test_impersonation_and_no_compression(server, namespace, gateway, tmp_path):
    grant(server, "guest", ["pods"], namespace=namespace)
    user = ADMIN | {"as": "guest", "as-uid": 7, "as-groups": ["a", "b"]}
    user["as-user-extra"] = {"example.test/why": ["audit"]}
    entry = gateway.cluster_entry() | {"disable-compression": True}
    config = write(tmp_path / "config", {"guest": (entry, user)})
    async with watching(config, namespace, ("pod", "deployment")) as view:
        await view.becomes("Partial", "forbidden: Deployment")
        await view.shows(web="Healthy")
    headers = gateway.requests[-1].headers
    assert headers.getall("Impersonate-Group") == ["a", "b"]
    assert headers["Impersonate-Uid"] == "7"
    assert headers["Impersonate-Extra-example.test%2Fwhy"] == "audit"
    assert headers["Accept-Encoding"] == "identity"


async def test_a_password_is_sent_over_tls_and_nothing_over_plain_http(gateway, tmp_path):
    login = {"username": "me", "password": "hunter2"}
    async with watching(write(tmp_path / "tls", {"tls": (gateway.cluster_entry(), login)})):
        await probes(gateway, 1)
    assert base64.b64decode(gateway.requests[0].headers["Authorization"][6:]) == b"me:hunter2"
    with Gateway(gateway.server, tls=False) as plain:
        contexts = {
            "basic": (plain.cluster_entry(), login),
            "token": (plain.cluster_entry(), ADMIN),
        }
        async with watching_all(write(tmp_path / "plain", contexts)) as views:
            for view in views.values():
                await view.becomes("Unreachable")
    assert plain.requests
    assert not any("Authorization" in asked.headers for asked in plain.requests)


async def test_rotated_files_are_used_without_breaking_requests_in_flight(
    server, namespace, tmp_path
):
    def rotate(name, group):
        for file, content in zip(("cert", "key"), certificate(server, name, group), strict=True):
            (tmp_path / file).write_bytes(content)

    rotate("nobody", "nobodies")
    (tmp_path / "token").write_text(TOKENS["dave"])
    contexts = {
        "certificate": (
            server.cluster_entry(),
            {"client-certificate": "cert", "client-key": "key"},
        ),
        "token": (server.cluster_entry(), {"tokenFile": "token"}),
    }
    async with watching_all(write(tmp_path / "config", contexts), namespace) as views:
        for view in views.values():
            await view.becomes("Unreachable", "not allowed")
        rotate("first", "system:masters")
        (tmp_path / "token").write_text(TOKENS["admin"])
        for view in views.values():
            await view.shows(web="Healthy")
        client = view.monitor.source.client("certificate")
        path = f"/api/v1/namespaces/{namespace}/pods"
        async with client.open(path, {"watch": "true"}, silence=30) as in_flight:
            assert b"web" in await in_flight.content.readline()
            rotate("second", "system:masters")
            await client.get(path)
            server.apply(objects.pod("next", namespace))
            assert b"next" in await in_flight.content.readline()
        await views["certificate"].shows(web="Healthy", next="Healthy")
        assert views["certificate"].cluster.connection.watch_restarts == 0


async def test_a_rewritten_kubeconfig_is_picked_up(server, west, namespace, tmp_path):
    west.apply(objects.pod("other", west.namespace(namespace)))
    path = write(tmp_path / "config", {"one": (server.cluster_entry(), {"token": "expired"})})
    async with watching(path, namespace) as view:
        await view.becomes("Unreachable", "401")
        write(path, {"one": (server.cluster_entry(), ADMIN)})
        await view.shows(web="Healthy")
        path.write_text("clusters: [{name: half")
        view.monitor.source.kubeconfig.refresh()
        assert view.monitor.source.kubeconfig.config.server("one") == server.url
        write(path, {"one": (west.cluster_entry(), ADMIN)})
        await view.shows(other="Healthy")
        await view.becomes("Live")


async def test_in_cluster_credentials(server, namespace, tmp_path):
    (tmp_path / "token").write_text(TOKENS["admin"])
    (tmp_path / "ca.crt").write_bytes(server.planes.ca.cert_pem.bytes())
    pod = {"KUBERNETES_SERVICE_HOST": "127.0.0.1", "KUBERNETES_SERVICE_PORT": str(server.port)}
    async with watching(KubeconfigFiles.find(None, pod, tmp_path), namespace) as view:
        await view.shows(web="Healthy")
        assert view.cluster.name == "in-cluster"


async def test_an_old_authority_with_a_short_key_and_no_key_identifiers_is_trusted(
    server, namespace, tmp_path
):
    key, now = rsa.generate_private_key(65537, 1024), datetime.datetime.now(datetime.UTC)

    def issue(subject, extension):
        names = [x509.Name.from_rfc4514_string(f"CN={name}") for name in ("old", subject)]
        dates = now - datetime.timedelta(1), now + datetime.timedelta(1)
        builder = x509.CertificateBuilder(*names, key.public_key(), len(subject), *dates)
        signed = builder.add_extension(extension, critical=False).sign(key, hashes.SHA256())
        return signed.public_bytes(serialization.Encoding.PEM)

    authority = issue("old", x509.BasicConstraints(ca=True, path_length=None))
    address = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    unlocked = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    pair = issue("server", address) + key.private_bytes(serialization.Encoding.PEM, *unlocked)
    (tmp_path / "pair").write_bytes(pair)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.set_ciphers("DEFAULT:@SECLEVEL=1")
    tls.load_cert_chain(tmp_path / "pair")
    with Gateway(server, tls) as old:
        entry = old.cluster_entry() | {"certificate-authority-data": b64(authority)}
        async with watching(write(tmp_path / "config", {"old": (entry, ADMIN)}), namespace) as view:
            await view.shows(web="Healthy")


async def test_a_proxy_that_supplies_the_user_needs_none_in_the_kubeconfig(
    server, namespace, gateway, tmp_path
):
    def log_in(asked):
        asked.headers["Authorization"] = f"Bearer {ADMIN['token']}"

    gateway.intercept = lambda asked: log_in(asked) if "Authorization" in asked.headers else None
    with Gateway(server, tls=False) as plain:
        plain.intercept = log_in
        gated = gateway.cluster_entry()
        clusters = {
            "bare": {"server": plain.cluster_entry()["server"].removeprefix("http://")},
            "login-in-url": gated | {"server": gated["server"].replace("//", "//me:pw@")},
            "direct": server.cluster_entry(),
        }
        config = {
            "clusters": [{"name": name, "cluster": entry} for name, entry in clusters.items()],
            "contexts": [{"name": n, "context": {"cluster": n, "user": "gone"}} for n in clusters],
        }
        (tmp_path / "config").write_text(yaml.safe_dump(config))
        async with watching_all(tmp_path / "config", namespace) as views:
            await views["bare"].shows(web="Healthy")
            await views["login-in-url"].shows(web="Healthy")
            await views["direct"].becomes("Unreachable", "user 'gone', which the kubeconfig lacks")
