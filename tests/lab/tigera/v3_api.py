"""A stand-in for Calico's API server, with the kinds that the real operator uses. The objects live in the CRDs."""

from __future__ import annotations

import contextlib
import json
import socket
import ssl
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from urllib.parse import parse_qsl, urlsplit

from urllib3.exceptions import HTTPError

from tests.lab.client import ApiError, Client, Object, path_of
from tests.lab.tigera.v3 import V1, V3, pool_fault, served, stored

_KINDS = ("GlobalNetworkPolicy", "IPAMConfiguration", "IPPool", "NetworkPolicy", "Tier")
_VERBS = ("create", "delete", "deletecollection", "get", "list", "update", "watch")
_REASONS = {404: "NotFound", 409: "Conflict", 410: "Expired", 422: "Invalid"}


@contextlib.contextmanager
def serving(api: Client, address: tuple[str, int], cert: Path, key: Path) -> Iterator[None]:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(cert, key)
    connections: set[socket.socket] = set()
    with _Server(address, type("Handler", (_Handler,), {"api": api, "connections": connections})) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()
            # A watch that stayed open would keep its client from the next server.
            for connection in list(connections):
                with contextlib.suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)


class _Server(ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True
    request_queue_size = 64


class _Handler(BaseHTTPRequestHandler):
    """Speaks HTTP/1.0, so a watch is an answer that ends when the connection does."""

    api: Client
    connections: set[socket.socket]

    def handle(self) -> None:
        self.connections.add(self.connection)
        with contextlib.suppress(OSError, HTTPError):
            super().handle()
        self.connections.discard(self.connection)

    def log_message(self, *_: object) -> None:
        pass

    def do_GET(self) -> None:
        try:
            self._answer()
        except ApiError as error:
            reason = "AlreadyExists" if "AlreadyExists" in str(error) else _REASONS.get(error.status, "")
            status = {"status": "Failure", "code": error.status, "reason": reason, "message": str(error)}
            self._send(error.status, {"apiVersion": "v1", "kind": "Status", **status})

    do_POST = do_PUT = do_DELETE = do_GET

    def _answer(self) -> None:
        url = urlsplit(self.path)
        query, body = dict(parse_qsl(url.query)), self._body()
        if url.path == f"/apis/{V3}":
            self._send(200, self._discovery())
            return
        if not url.path.startswith(f"/apis/{V3}/"):
            raise ApiError(404, url.path)
        path = url.path.replace(V3, V1).replace("/ipamconfigurations", "/ipamconfigs")
        if query.get("watch") == "true":
            self._watch(path, query)
            return
        obj = stored(json.loads(body)) if self.command in ("POST", "PUT") else None
        if obj and obj["kind"] == "IPPool" and (fault := pool_fault(obj, self.api.list("IPPool"))):
            raise ApiError(422, fault)
        self._send(200, served(self.api.request(self.command, path, obj, **query)))

    def _watch(self, path: str, query: dict[str, str]) -> None:
        if "sendInitialEvents" in query:
            raise ApiError(422, "sendInitialEvents is not supported")
        self._send(200, None)
        for event in self.api.watch(path, query.get("resourceVersion", "")):
            self.wfile.write(json.dumps(event | {"object": self._shaped(served(event["object"]))}).encode() + b"\n")

    def _shaped(self, obj: Object) -> Object:
        """The garbage collector asks for metadata alone."""
        if "as=PartialObjectMetadata" not in self.headers.get("Accept", "") or obj.get("apiVersion") != V3:
            return obj
        partial = {"apiVersion": "meta.k8s.io/v1", "kind": "PartialObjectMetadata", "metadata": obj["metadata"]}
        if "items" in obj:
            partial |= {"kind": "PartialObjectMetadataList", "items": [self._shaped(item) for item in obj["items"]]}
        return partial

    def _discovery(self) -> Object:
        kept = {resource["kind"] for resource in self.api.request("GET", f"/apis/{V1}")["resources"]}
        resources = [
            {
                "name": path_of(f"{V3}/{kind}").rsplit("/", 1)[1],
                "singularName": kind.lower(),
                "kind": kind,
                "namespaced": kind == "NetworkPolicy",
                "verbs": _VERBS,
            }
            for kind in _KINDS
            if stored({"kind": kind, "metadata": {}})["kind"] in kept
        ]
        return {"apiVersion": "v1", "kind": "APIResourceList", "groupVersion": V3, "resources": resources}

    def _body(self) -> bytes:
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:-2]
        self.rfile.readline()
        return body

    def _send(self, code: int, obj: Object | None) -> None:
        self.send_response(code)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        if obj is not None:
            self.wfile.write(json.dumps(self._shaped(obj)).encode())
