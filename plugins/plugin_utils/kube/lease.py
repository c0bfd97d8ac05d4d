"""The Lease that keeps two runs from changing one cluster at once."""

from __future__ import annotations

import getpass
import os
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timezone

from ..base.errors import CniError
from ..base.objects import Object, annotations_of, dig, timestamp
from .api import Api, Call
from .errors import Forbidden

NAME = "podnet-cni"
COLLECTION = "/apis/coordination.k8s.io/v1/namespaces/kube-system/leases"
PATH = f"{COLLECTION}/{NAME}"
PROCESS_NOTE = "podnet.cni/process"
_POLL_SECONDS = 0.5


def _process_space() -> str:
    """Names the set of processes that this one can see; empty where that cannot be told."""
    try:
        with open("/proc/sys/kernel/random/boot_id", encoding="ascii") as boot:
            return f"{boot.read().strip()}/{os.stat('/proc/self/ns/pid').st_ino}"
    except OSError:
        return ""


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's arbitrary uid
        return f"uid {os.getuid()}"


@dataclass(frozen=True)
class Holder:
    """One inventory host of one ansible-playbook process."""

    pid: int
    run: str

    @property
    def identity(self) -> str:
        job = f"AWX job {os.environ['JOB_ID']}, " if "JOB_ID" in os.environ else ""
        return f"{_user()}@{socket.gethostname()} ({job}pid {self.pid}, run {self.run})"


def _holder_died(lease: Object) -> bool:
    """True only for a process of this very machine that is gone, so that a rerun after Ctrl-C need not wait."""
    space, _, pid = annotations_of(lease).get(PROCESS_NOTE, "").rpartition("/")
    if not space or space != _process_space() or not pid.isdigit():
        return False
    try:
        os.kill(int(pid), 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


class Lease:
    def __init__(self, api: Api, holder: Holder, seconds: int) -> None:
        self._api, self._holder, self._seconds = api, holder, seconds

    def _is_ours(self, lease: Object | None) -> bool:
        return bool(dig(lease, "spec", "holderIdentity") == self._holder.identity)

    def _seconds_left(self, lease: Object) -> float:
        if not dig(lease, "spec", "holderIdentity") or _holder_died(lease):
            return 0.0
        renewed = timestamp(dig(lease, "spec", "renewTime")) or 0.0
        return float(renewed + dig(lease, "spec", "leaseDurationSeconds", default=0) - self._api.now())

    def _write(self, live: Object | None) -> bool:
        now = datetime.fromtimestamp(self._api.now(), timezone.utc).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        body = {
            "apiVersion": "coordination.k8s.io/v1",
            "kind": "Lease",
            "metadata": {
                "name": NAME,
                "annotations": {PROCESS_NOTE: f"{_process_space()}/{self._holder.pid}"},
                "resourceVersion": dig(live, "metadata", "resourceVersion"),
            },
            "spec": {"holderIdentity": self._holder.identity, "leaseDurationSeconds": self._seconds, "renewTime": now},
        }
        call = Call("PUT", PATH, body, allow=(404, 409)) if live else Call("POST", COLLECTION, body, allow=(409,))
        return self._api.call(call).ok

    def acquire(self, patience: float, say: Callable[[str], None]) -> None:
        deadline, named = time.monotonic() + patience, None
        while True:
            live = self._api.get(PATH)
            free = not live or self._is_ours(live) or self._seconds_left(live) <= 0
            if free and self._write(live):
                return
            if free:  # someone was quicker, or it was our own write, whose answer was lost
                live = self._api.get(PATH)
                if self._is_ours(live):
                    return
            holder = dig(live, "spec", "holderIdentity", default="another run")
            if live and holder != named:
                named = holder
                say(f"Waiting for {holder}, which is changing this cluster (Lease kube-system/{NAME}).")
            if time.monotonic() >= deadline:
                raise CniError(
                    f"{holder} still holds the Lease kube-system/{NAME} after {patience:.0f}s. Run again when that "
                    "run has ended; the Lease of a run that was killed expires by itself."
                )
            time.sleep(_POLL_SECONDS)

    def renew(self) -> bool:
        """False if the Lease ran out and is no longer ours."""
        for _attempt in range(3):  # a write whose answer was lost conflicts with its own retry
            live = self._api.get(PATH)
            if not self._is_ours(live):
                break
            if self._write(live):
                return True
        return False

    def release(self) -> None:
        live = self._api.get(PATH)
        if self._is_ours(live):
            self._delete(live)

    def sweep(self) -> None:
        """Delete a Lease that a killed run left behind."""
        reply = self._api.call(Call("GET", PATH, allow=(403, 404)))
        if reply.ok and self._seconds_left(reply.body) <= 0:
            with suppress(Forbidden):
                self._delete(reply.body)

    def _delete(self, live: Object | None) -> None:
        options = {"preconditions": {"resourceVersion": dig(live, "metadata", "resourceVersion")}}
        self._api.call(Call("DELETE", PATH, options, allow=(404, 409)))
