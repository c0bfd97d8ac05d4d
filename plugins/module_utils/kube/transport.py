"""Send batches of API calls and run bounded watches. Both take and give plain data, so a bastion can do them."""

from __future__ import annotations

import contextlib
import gzip
import http.client
import json
import socket
import ssl
import threading
import time
import zlib
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from .connection import Dialler

PARALLEL_CALLS = 6
# After a watch's first event, others that belong with it get this long to arrive.
LINGER_SECONDS = 0.1
_NETWORK_ERRORS = (OSError, http.client.HTTPException, EOFError, ValueError, zlib.error)


class Transport:
    """A call is {method, path, body, headers}. A reply is {status, body, retry_after, date}, or {error, final}."""

    def __init__(self, endpoint: Mapping[str, Any], environ: Mapping[str, str]) -> None:
        self._dialler = Dialler(endpoint, environ)
        self._headers = {"Accept": "application/json", "User-Agent": "podnet.cni", **endpoint.get("headers", {})}
        self._seconds = float(endpoint.get("timeout", 30))
        self._idle: list[http.client.HTTPConnection] = []

    def send(self, calls: list[dict[str, Any]]) -> list[dict[str, Any]]:
        if len(calls) == 1:
            return [self._send(calls[0])]
        with ThreadPoolExecutor(PARALLEL_CALLS) as pool:
            return list(pool.map(self._send, calls))

    def _send(self, call: dict[str, Any]) -> dict[str, Any]:
        body = None if call.get("body") is None else json.dumps(call["body"], separators=(",", ":")).encode()
        headers = {**self._headers, "Accept-Encoding": "gzip", **call.get("headers", {})}
        connection = None
        try:
            try:
                connection = self._idle.pop()
            except IndexError:
                connection = self._dialler.connect(self._seconds)
            with _deadline(connection.sock, self._seconds):
                response = self._request(connection, call["method"], call["path"], headers, body)
                reply = _reply(response)
        except _NETWORK_ERRORS as error:
            if connection:
                connection.close()
            self._drop_idle()
            return self._failure(error)
        if not response.will_close:
            self._idle.append(connection)
        return reply

    def _drop_idle(self) -> None:
        """What broke one connection has probably broken the others, and each would cost a retry to find out."""
        with contextlib.suppress(IndexError):
            while True:
                self._idle.pop().close()

    def _request(
        self,
        connection: http.client.HTTPConnection,
        method: str,
        path: str,
        headers: Mapping[str, Any],
        body: bytes | None = None,
    ) -> http.client.HTTPResponse:
        connection.putrequest(method, self._dialler.prefix + path, skip_accept_encoding=True)
        for name, value in headers.items():
            for item in value if isinstance(value, list) else [value]:  # Impersonate-Group repeats
                connection.putheader(name, item)
        if body is not None:
            connection.putheader("Content-Length", str(len(body)))
        connection.endheaders(body)
        return connection.getresponse()

    def _failure(self, error: Exception) -> dict[str, Any]:
        if isinstance(error, ssl.SSLCertVerificationError):
            return {"error": f"its certificate is not trusted ({error.verify_message})", "final": True}
        reason = getattr(error, "strerror", None) or str(error) or type(error).__name__
        return {"error": f"{reason}{self._dialler.route}", "final": False}

    def watch(self, paths: list[str], seconds: float) -> list[dict[str, Any]]:
        """Watch every path until one has news, one ends, or the time is up. Each reply has `events` and `ended`."""
        news, over = threading.Event(), threading.Event()
        sockets: list[socket.socket] = []
        replies: list[dict[str, Any]] = [{"events": [], "ended": False} for _path in paths]

        def follow(path: str, reply: dict[str, Any]) -> None:
            with contextlib.suppress(*_NETWORK_ERRORS):
                connection = self._dialler.connect(seconds + self._seconds)
                with contextlib.closing(connection):
                    sockets.append(connection.sock)
                    if not over.is_set():
                        response = self._request(connection, "GET", path, self._headers)
                        reply["retry_after"] = response.getheader("Retry-After")
                        for line in response if response.status == 200 else ():
                            reply["events"].append(json.loads(line))
                            news.set()
            reply["ended"] = not over.is_set()
            news.set()

        for path, reply in zip(paths, replies):  # noqa: B905 - a bastion's Python may predate strict=
            threading.Thread(target=follow, args=(path, reply), daemon=True).start()
        if news.wait(seconds):
            time.sleep(LINGER_SECONDS)
        over.set()
        for open_socket in sockets:
            _hang_up(open_socket)
        return [{**reply, "events": list(reply["events"])} for reply in replies]


def _hang_up(open_socket: socket.socket) -> None:
    """End whatever another thread is reading or writing there."""
    with contextlib.suppress(OSError):
        socket.socket.shutdown(open_socket, socket.SHUT_RDWR)


@contextlib.contextmanager
def _deadline(open_socket: socket.socket, seconds: float) -> Iterator[None]:
    """A socket's own timeout starts afresh with each byte, so it would never end an answer that trickles."""
    started, timer = time.monotonic(), threading.Timer(seconds, _hang_up, [open_socket])
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        if time.monotonic() - started >= seconds:
            raise TimeoutError(f"no complete answer within {seconds:g}s (cni_request_timeout)")


def _reply(response: http.client.HTTPResponse) -> dict[str, Any]:
    data = response.read()
    if response.getheader("Content-Encoding") == "gzip":
        data = gzip.decompress(data)
    is_json = data and "json" in response.getheader("Content-Type", "")
    return {
        "status": response.status,
        "body": json.loads(data) if is_json else data.decode(errors="replace"),
        "retry_after": response.getheader("Retry-After"),
        "date": response.getheader("Date"),
    }
