# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Answer on a node's ports for a short while, and try another node's. A port is written as `udp/4789`."""

from __future__ import annotations

import contextlib
import os
import select
import socket
import time

SECONDS, _ATTEMPTS = 1.5, 3


def _socket(address: str, port: str) -> tuple[socket.socket, tuple[str, int]]:
    protocol, number = port.split("/")
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    return socket.socket(family, socket.SOCK_DGRAM if protocol == "udp" else socket.SOCK_STREAM), (address, int(number))


def listen(address: str, ports: list[str], token: str, seconds: int) -> tuple[list[str], int | None]:
    """Gives the ports that were free, and the loopback port at which `stop` ends the process that now holds them."""
    bound = {}
    for port in ports:
        server, place = _socket(address, port)
        try:
            if server.type == socket.SOCK_STREAM:
                server.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            server.bind(place)
            if server.type == socket.SOCK_STREAM:
                server.listen()
            bound[port] = server
        except OSError:
            server.close()
    if not bound:
        return [], None
    control = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    control.bind(("127.0.0.1", 0))
    if not os.fork():
        try:
            _detach()
            _serve(list(bound.values()), control, token.encode(), time.monotonic() + seconds)
        finally:
            os._exit(0)
    return list(bound), control.getsockname()[1]


def _detach() -> None:
    """Let go of the SSH session, which would otherwise wait for this process."""
    os.setsid()
    os.chdir("/")
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nothing, descriptor)


def _serve(servers: list[socket.socket], control: socket.socket, token: bytes, deadline: float) -> None:
    while time.monotonic() < deadline:
        for ready in select.select([*servers, control], [], [], 1)[0]:
            with contextlib.suppress(OSError):
                if ready.type == socket.SOCK_STREAM:
                    ready.accept()[0].close()
                    continue
                data, sender = ready.recvfrom(256)
                if data != token:
                    continue
                if ready is control:
                    for server in servers:
                        server.close()
                ready.sendto(token, sender)
                if ready is control:
                    return


def stop(control: int, token: str) -> None:
    """Returns once the ports are free."""
    attempt("127.0.0.1", f"udp/{control}", token)


def attempt(address: str, port: str, token: str) -> str:
    """`open`, `refused`, `no answer`, or the system's own words."""
    for _ in range(_ATTEMPTS):
        client, place = _socket(address, port)
        with client:
            client.settimeout(SECONDS)
            try:
                client.connect(place)
                if client.type == socket.SOCK_STREAM:
                    return "open"
                client.send(token.encode())
                if client.recv(256) == token.encode():
                    return "open"
            except ConnectionRefusedError:
                return "refused"
            except OSError as error:
                if error.errno:  # a timeout has none
                    return str(error.strerror).lower()
    return "no answer"
