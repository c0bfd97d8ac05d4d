"""Small web servers on loopback: files over HTTPS, and a proxy."""

from __future__ import annotations

import contextlib
import select
import socket
import ssl
import threading
from collections.abc import Iterator, Mapping
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.lab.pki import Authority


class Handler(BaseHTTPRequestHandler):
    def answer(self, status: int, body: bytes = b"", content_type: str = "text/plain") -> None:
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


@contextlib.contextmanager
def serve(handler: type[Handler], authority: Authority | None = None, host: str = "localhost") -> Iterator[int]:
    """Serve on a free port, which is yielded; with `authority`, over TLS as 127.0.0.1 and `host`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        if authority:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*authority.issue(f"web-{server.server_port}", ["127.0.0.1", host]))
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def files(folder: Path, requested: list[str]) -> type[Handler]:
    """Serves a folder, and adds each path asked for to `requested`."""

    class Files(Handler):
        def do_GET(self) -> None:
            requested.append(self.path)
            file = folder / self.path.lstrip("/")
            found = ".." not in file.parts and file.is_file()
            self.answer(200 if found else 404, file.read_bytes() if found else b"")

    return Files


def proxy(routes: Mapping[str, int], requested: list[str]) -> type[Handler]:
    """Tunnels `host:port` to the loopback port that `routes` gives for it, and refuses everything else."""

    class Proxy(Handler):
        def do_CONNECT(self) -> None:
            requested.append(self.path)
            if self.path not in routes:
                self.answer(403)
                return
            with socket.create_connection(("127.0.0.1", routes[self.path])) as server, contextlib.suppress(OSError):
                self.send_response(200)
                self.end_headers()
                while True:
                    source = select.select([self.connection, server], [], [])[0][0]
                    if not (data := source.recv(65536)):
                        return
                    (server if source is self.connection else self.connection).sendall(data)

    return Proxy
