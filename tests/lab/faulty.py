"""A proxy in front of the real API server that fails as networks and overloaded servers do."""

from __future__ import annotations

import contextlib
import http.client
import json
import random
import socket
import ssl
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

from tests.lab.control_plane import ControlPlane
from tests.lab.web import Handler, serve

# Besides these, a fault is a status to answer with.
RESET = "reset"  # hang up without asking the server
LOST = "lost"  # let the server act, and hang up in place of its answer
CUT_SHORT = "cut short"  # pass on half of the answer
STALL = "stall"  # never answer
TRICKLE = "trickle"  # answer without end, a byte at a time
EXPIRED = "expired"  # start a watch, and end it with the event for 410 Gone
Fault = int | str | None


@dataclass
class Request:
    method: str
    path: str
    query: dict[str, str]
    token: str
    at: float = field(default_factory=time.monotonic)
    fault: Fault = None
    status: int = 0

    @property
    def is_watch(self) -> bool:
        return "watch" in self.query

    @property
    def is_write(self) -> bool:
        """The Lease's renewals are left out: how many there are depends on the clock."""
        renewal = self.method == "PUT" and "/leases/" in self.path
        return self.method != "GET" and "dryRun" not in self.query and not renewal


def at_random(share: float, seed: int) -> Callable[[Request], Fault]:
    chance, faults = random.Random(seed), (429, 500, 502, 503, 504, RESET, LOST, CUT_SHORT)
    return lambda _request: chance.choice(faults) if chance.random() < share else None


class FaultyProxy(contextlib.ExitStack):
    """`choose` picks each request's fault. `token_for` may swap the client's token for one that the server knows."""

    def __init__(self, plane: ControlPlane) -> None:
        super().__init__()
        self.plane = plane
        self.requests: list[Request] = []
        self.choose: Callable[[Request], Fault] = lambda _request: None
        self.token_for: Callable[[str], str] = lambda token: token
        self.retry_after = "1"
        self.was_cut, self.closed = threading.Event(), threading.Event()
        self._writes_left: int | None = None
        self._one_write = threading.Lock()
        self._context = ssl.create_default_context(cafile=plane.authority.cert)
        port = self.enter_context(serve(type("Relay", (_Relay,), {"proxy": self}), plane.authority))
        self.callback(self.closed.set)
        self.url = f"https://127.0.0.1:{port}"
        self.kubeconfig = plane.kubeconfig(server=self.url)

    @property
    def writes(self) -> list[Request]:
        return [request for request in self.requests if request.is_write and 200 <= request.status < 300]

    def cut_after(self, writes: int) -> None:
        """The server takes that many more writes. The answer to the last is lost, and nothing passes after it."""
        self._writes_left = writes

    def forward(self, request: Request, target: str, headers: dict[str, str], body: bytes) -> http.client.HTTPResponse:
        with self._one_write if request.is_write else contextlib.nullcontext():
            if self.was_cut.is_set():
                raise ConnectionError
            connection = http.client.HTTPSConnection(self.plane.address, self.plane.port, context=self._context)
            headers |= {"Authorization": f"Bearer {self.token_for(request.token)}", "Connection": "close"}
            connection.request(request.method, target, body or None, headers)
            response = connection.getresponse()
            request.status = response.status
            if request.is_write and response.status < 300 and self._writes_left:
                self._writes_left -= 1
                if not self._writes_left:
                    self.was_cut.set()
                    raise ConnectionError
            return response


class _Relay(Handler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    proxy: FaultyProxy

    def handle(self) -> None:
        with contextlib.suppress(OSError, http.client.HTTPException):
            super().handle()
        with contextlib.suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)

    def do_GET(self) -> None:
        url, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        request = Request(self.command, url.path, dict(parse_qsl(url.query)), token)
        request.fault = fault = self.proxy.choose(request)
        self.proxy.requests.append(request)
        if isinstance(fault, int):
            self._start(fault, {"Retry-After": self.proxy.retry_after} if fault == 429 else {})
            self._send(_status(fault), b"")
        elif fault == EXPIRED:
            self._start(200, {})
            self._send(b'{"type": "ERROR", "object": %s}\n' % _status(410), b"")
        elif fault == TRICKLE:
            self._start(200, {})
            while not self.proxy.closed.wait(0.1):
                self._send(b" ")
        elif fault == STALL:
            self.rfile.read()
        if fault in (None, LOST, CUT_SHORT):
            with self.proxy.forward(request, self.path, dict(self.headers), body) as response:
                self._relay(response, fault)
        self.close_connection = isinstance(fault, str)

    do_POST = do_PUT = do_PATCH = do_DELETE = do_GET

    def _relay(self, response: http.client.HTTPResponse, fault: Fault) -> None:
        if fault == LOST:
            return
        passed = ("Content-Type", "Content-Encoding", "Retry-After")
        self._start(response.status, {name: value for name, value in response.getheaders() if name in passed})
        while data := response.read1(1 << 20):
            if fault == CUT_SHORT:
                self._send(data[: len(data) // 2 + 1])
                return
            self._send(data)
        self._send(b"")

    def _start(self, status: int, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Transfer-Encoding": "chunked", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def _send(self, *chunks: bytes) -> None:
        self.wfile.write(b"".join(b"%x\r\n%s\r\n" % (len(chunk), chunk) for chunk in chunks))


def _status(code: int) -> bytes:
    return json.dumps({"kind": "Status", "status": "Failure", "code": code, "message": "injected fault"}).encode()
