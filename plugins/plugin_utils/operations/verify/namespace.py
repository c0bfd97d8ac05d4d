"""A namespace for one run, removed however the run ends."""

from __future__ import annotations

import secrets
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timezone
from typing import Any

from ...base.errors import CniError
from ...base.findings import Finding
from ...base.objects import annotations_of, dig, name_of, timestamp
from ...engine.run import Run
from ...engine.waiting import wait
from ...kube.api import Call, Query

NAMESPACES = "/api/v1/namespaces"
LABEL, EXPIRY = "podnet.cni/verify", "podnet.cni/expires"
REMOVAL_SECONDS = 90
_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class _Interrupted(BaseException):
    pass


@contextmanager
def temporary_namespace(run: Run, lifetime: int) -> Iterator[str]:
    name = f"podnet-verify-{secrets.token_hex(4)}"
    expiry = datetime.fromtimestamp(run.api.now() + lifetime, timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")
    namespace = run.templates.one(
        "namespace.yml.j2", "Namespace", namespace=name, label=LABEL, expiry_annotation=EXPIRY, expiry=expiry
    )
    _remove_expired(run)
    with _signals_deferred():
        interrupted = False
        try:
            # A conflict is our own first attempt, whose answer was lost.
            run.api.call(Call("POST", NAMESPACES, namespace, allow=(409,)))
            yield name
        except _Interrupted:
            interrupted = True
            raise
        finally:
            _remove(run, name, patient=not interrupted)


@contextmanager
def _signals_deferred() -> Iterator[None]:
    """Ansible's worker dies at once when a job is cancelled. Unwind the block first, and then let it."""

    def interrupt(number: int, _frame: Any) -> None:
        for each in _SIGNALS:
            signal.signal(each, signal.SIG_IGN)
        received.append(number)
        raise _Interrupted

    received: list[int] = []
    before = {number: signal.signal(number, interrupt) for number in _SIGNALS}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if received:
            signal.raise_signal(received[0])


def _remove_expired(run: Run) -> None:
    """What a killed run left. A run that is still going on has not expired."""
    for namespace in run.api.list(NAMESPACES, labelSelector=LABEL):
        with suppress(ValueError):
            expiry = timestamp(annotations_of(namespace).get(EXPIRY))
            if expiry and expiry < run.api.now() and not dig(namespace, "metadata", "deletionTimestamp"):
                run.api.call(Call("DELETE", f"{NAMESPACES}/{name_of(namespace)}", allow=(404, 409)))


def _remove(run: Run, name: str, patient: bool) -> None:
    try:
        if run.api.get(f"{NAMESPACES}/{name}") is None:
            return
        run.api.call(Call("DELETE", f"{NAMESPACES}/{name}", allow=(404, 409)))
        # Sooner than the namespace's controller would, and also where a broken APIService holds that up.
        run.api.call(Call("DELETE", f"{NAMESPACES}/{name}/pods", allow=(403, 404)))
        if patient:
            queries = {"namespace": Query(NAMESPACES, name)}
            wait(
                run,
                "the probes to be removed",
                queries,
                lambda live: [name] * len(live["namespace"]),
                seconds=REMOVAL_SECONDS,
            )
    except CniError as error:
        remedy = (
            f"If `kubectl get namespace {name}` still finds it, delete it; podnet.cni.doctor says why one is stuck."
        )
        run.record(
            [Finding("probes-left-behind", "warning", f"The namespace {name} is not gone", (error.cause,), remedy)]
        )
