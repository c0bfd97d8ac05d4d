"""What the API server's own audit log says that a user did."""

from __future__ import annotations

import json
import uuid
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from tests.lab.client import Client
from tests.lab.process import wait_for

POLICY = {
    "apiVersion": "audit.k8s.io/v1",
    "kind": "Policy",
    "omitStages": ["RequestReceived"],
    "rules": [
        {"level": "None", "users": ["system:apiserver", "system:kube-controller-manager", "system:kube-scheduler"]},
        {"level": "Metadata"},
    ],
}
_WRITE_VERBS = {"create", "update", "patch", "delete", "deletecollection"}


@dataclass(frozen=True)
class Request:
    user: str
    verb: str
    resource: str
    namespace: str
    name: str
    uri: str
    code: int
    received: str

    @property
    def persisted(self) -> bool:
        """An accepted write that was no dry run. Access and token reviews are never stored."""
        stored = "dryRun=" not in self.uri and not self.resource.endswith("reviews")
        return self.verb in _WRITE_VERBS and 200 <= self.code < 300 and stored


class Audit:
    """Take `mark()` before a run, and pass it as `since` afterwards."""

    def __init__(self, file: Path, api: Client) -> None:
        self._file, self._api = file, api

    def mark(self) -> int:
        """The log's length, once it holds every request answered so far."""
        start, marker = self._file.stat().st_size, uuid.uuid4().hex
        self._api.request("GET", "/version", marker=marker)
        wait_for(lambda: marker.encode() in self._read(start), "the audit log")
        return start + len(self._read(start))

    def requests(self, user: str = "admin", since: int = 0) -> list[Request]:
        self.mark()
        # A watch is logged twice, as it starts and as it ends.
        events = {event["auditID"]: event for event in map(json.loads, self._read(since).splitlines())}
        return [_request(event) for event in events.values() if event["user"].get("username") == user]

    def writes(self, user: str = "admin", since: int = 0) -> list[Request]:
        return [request for request in self.requests(user, since) if request.persisted]

    def counts(self, user: str = "admin", since: int = 0) -> Counter[str]:
        """Requests by verb."""
        return Counter(request.verb for request in self.requests(user, since))

    def _read(self, start: int) -> bytes:
        with self._file.open("rb") as log:
            log.seek(start)
            data = log.read()
        return data[: data.rfind(b"\n") + 1]


def _request(event: dict) -> Request:
    target = event.get("objectRef", {})
    return Request(
        user=event["user"]["username"],
        verb=event["verb"],
        resource="/".join(filter(None, [target.get("resource"), target.get("subresource")])),
        namespace=target.get("namespace", ""),
        name=target.get("name", ""),
        uri=event["requestURI"],
        code=event.get("responseStatus", {}).get("code", 0),
        received=event["requestReceivedTimestamp"],
    )
