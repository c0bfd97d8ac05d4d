"""What an agent needs of its surroundings: the API, with the pod's own account, and commands."""

from __future__ import annotations

import http.client
import http.server
import json
import os
import ssl
import subprocess
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")


class Api:
    def __init__(self) -> None:
        self._connection = http.client.HTTPSConnection(
            os.environ["KUBERNETES_SERVICE_HOST"],
            int(os.environ["KUBERNETES_SERVICE_PORT"]),
            context=ssl.create_default_context(cafile=ACCOUNT / "ca.crt"),
            timeout=10,
        )

    def send(self, method: str, path: str, body: object = None, kind: str = "json", absent: int = 0) -> Any:
        """The answer, or None if its status is `absent`."""
        headers = {"Authorization": f"Bearer {(ACCOUNT / 'token').read_text()}", "Content-Type": f"application/{kind}"}
        try:
            self._connection.request(method, path, None if body is None else json.dumps(body), headers)
            response = self._connection.getresponse()
            answer = response.read()
        except (OSError, http.client.HTTPException) as error:
            self._connection.close()
            raise ConnectionError(f"{method} {path}: {error}") from error
        if response.status == absent:
            return None
        if response.status >= 300:
            raise ConnectionError(f"{method} {path}: {response.status} {answer[:300]!r}")
        return json.loads(answer)

    def announce(self, annotations: dict[str, str], reason: str, up: bool = True) -> None:
        """Annotate this node, and say whether its network is up."""
        available = {"type": "NetworkUnavailable", "status": str(not up), "reason": reason}
        patch = {"metadata": {"annotations": annotations}, "status": {"conditions": [available]}}
        self.send("PATCH", f"/api/v1/nodes/{node_name()}/status", patch, "strategic-merge-patch+json")

    def items(self, path: str) -> list[Any]:
        return list(self.send("GET", path)["items"])


def node_name() -> str:
    """Agents share the node's network, and so its host name."""
    return os.uname().nodename


def address_of(node: Any) -> str:
    return next(item["address"] for item in node["status"]["addresses"] if item["type"] == "InternalIP")


def run(*command: str, stdin: str = "") -> str:
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True, check=True).stdout


def write_whole(path: Path, text: str) -> None:
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".new").write_text(text)
        path.with_suffix(".new").replace(path)


class _Healthy(http.server.BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_: Any) -> None:
        pass


def reconcile_forever(reconcile: Callable[[], None], health_port: int | None) -> NoReturn:
    """Health checks are answered from the first complete pass on."""
    while True:
        try:
            reconcile()
        except ConnectionError as error:
            print(error, flush=True)
        else:
            if health_port:
                server = http.server.HTTPServer(("", health_port), _Healthy)
                threading.Thread(target=server.serve_forever, daemon=True).start()
                health_port = None
        time.sleep(1)
