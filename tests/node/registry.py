"""Stand-ins for image registries and a name server, on loopback."""

import gzip
import hashlib
import io
import json
import socketserver
import ssl
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

OCI = "application/vnd.oci.image"
# untrusted.test leads here too, and is left out of the certificate.
HOSTS = ("registry.test", "limited.test", "private.test", "hub.test")
_ELF_MACHINE, _AARCH64 = 18, b"\xb7\x00"


def layer_of(busybox):
    """A root file system with busybox, and a program that says it is for another processor."""
    foreign = busybox[:_ELF_MACHINE] + _AARCH64 + busybox[_ELF_MACHINE + 2 : 4096]
    files = {"bin/sh": busybox, "bin/arm-server": foreign, "www/healthz": b"ok\n"}
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode = len(content), 0o755 if name.startswith("bin/") else 0o644
            tar.addfile(entry, io.BytesIO(content))
    return archive.getvalue()


class Images:
    """What the registries hold, by digest and by `name:tag`."""

    def __init__(self, busybox):
        self.content = {}
        layer = layer_of(busybox)
        config = {
            "architecture": "amd64",
            "os": "linux",
            "config": {"Env": ["PATH=/bin"], "Cmd": ["sh", "-c", "exec sleep 86400"]},
            "rootfs": {"type": "layers", "diff_ids": [digest_of(layer)]},
        }
        manifest = self._add_document(
            "manifest",
            config=self._add(f"{OCI}.config.v1+json", json.dumps(config).encode()),
            layers=[self._add(f"{OCI}.layer.v1.tar+gzip", gzip.compress(layer, 1, mtime=0))],
        )
        arm_only = manifest | {"platform": {"architecture": "arm64", "os": "linux"}}
        index = self._add_document("index", manifests=[arm_only])
        self.content["busybox:1"] = self.content[manifest["digest"]]
        self.content["arm-only:1"] = self.content[index["digest"]]

    def _add(self, media_type, data):
        self.content[digest_of(data)] = media_type, data
        return {"mediaType": media_type, "digest": digest_of(data), "size": len(data)}

    def _add_document(self, kind, **fields):
        media_type = f"{OCI}.{kind}.v1+json"
        document = {"schemaVersion": 2, "mediaType": media_type} | fields
        return self._add(media_type, json.dumps(document).encode())


def digest_of(data):
    return f"sha256:{hashlib.sha256(data).hexdigest()}"


class RegistryHandler(BaseHTTPRequestHandler):
    """The host's name decides how a pull is answered."""

    protocol_version = "HTTP/1.1"

    def do_GET(self):
        host, path = self.headers["Host"], self.path.partition("?")[0]
        if host == "limited.test":
            return self.refuse(429, "TOOMANYREQUESTS")
        if host == "private.test":
            return self.refuse(401, "UNAUTHORIZED", 'Basic realm="private"')
        if path == "/token":
            return self.answer(200, "application/json", b'{"token": "anonymous"}')
        if host == "hub.test":
            # As public registries do: anyone gets a token, and it does not grant this image.
            challenge = 'Bearer realm="https://hub.test/token",service="hub.test"'
            challenge += ',error="insufficient_scope"' if self.headers["Authorization"] else ""
            return self.refuse(401, "UNAUTHORIZED", challenge)
        name, _, reference = path.removeprefix("/v2/").rsplit("/", 2)
        content = self.server.images.content
        if found := content.get(reference) or content.get(f"{name}:{reference}"):
            return self.answer(200, *found, {"Docker-Content-Digest": digest_of(found[1])})
        return self.refuse(404, "MANIFEST_UNKNOWN")

    do_HEAD = do_GET

    def refuse(self, status, code, challenge=None):
        body = json.dumps({"errors": [{"code": code}]}).encode()
        headers = {"WWW-Authenticate": challenge} if challenge else {}
        self.answer(status, "application/json", body, headers)

    def answer(self, status, media_type, body, headers=None):
        self.send_response(status)
        fields = {"Content-Type": media_type, "Content-Length": len(body)} | (headers or {})
        for name, value in fields.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *_):
        pass


class NameHandler(socketserver.StreamRequestHandler):
    """Answers every DNS query with NXDOMAIN."""

    def handle(self):
        while size := self.rfile.read(2):
            query = self.rfile.read(int.from_bytes(size))
            question = query[12 : query.index(0, 12) + 5]
            reply = query[:2] + bytes.fromhex("8183 0001 0000 0000 0000") + question
            self.wfile.write(len(reply).to_bytes(2) + reply)


def start_registry(ca, busybox):
    server = ThreadingHTTPServer(("127.0.0.1", 0), RegistryHandler)
    server.images = Images(busybox)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    ca.issue_cert(*HOSTS).configure_cert(tls)
    server.socket = tls.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
    return _serve(server)


def start_name_server():
    return _serve(socketserver.ThreadingTCPServer(("127.0.0.1", 0), NameHandler))


def _serve(server):
    server.daemon_threads = True
    # A client that does not trust the certificate hangs up, as it should.
    server.handle_error = lambda *_: None
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server
