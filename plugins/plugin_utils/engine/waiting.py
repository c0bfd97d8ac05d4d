"""Wait by watch, with progress on the way and the reason on a timeout."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from ..base.errors import CniError
from ..base.snapshot import Snapshot
from ..kube import rollout
from ..kube.api import Api, Query
from ..kube.errors import Forbidden, Unreachable
from ..kube.watch import Follower
from . import lock

if TYPE_CHECKING:
    from .run import Run

WATCH_SECONDS = 10
# Progress is shown when it changes, but no more often than the first and no more rarely than the second.
PROGRESS_SECONDS = (2, 30)


class TimedOut(CniError):
    """A wait ran out."""


class Progress:
    def __init__(self, run: Run, title: str, seconds: float | None = None) -> None:
        self._run, self._title = run, title
        self._started = self._shown_at = time.monotonic()
        self._seconds = run.conduct.cni_timeout if seconds is None else seconds
        self._shown: list[str] = []

    @property
    def left(self) -> float:
        return self._started + self._seconds - time.monotonic()

    def show(self, stuck: list[str]) -> None:
        now = time.monotonic()
        if not self._shown or now - self._shown_at >= PROGRESS_SECONDS[stuck == self._shown]:
            self._shown, self._shown_at = stuck, now
            lines = "".join(f"\n    {line[:200]}" for line in stuck[:5])
            self._run.say(f"Waiting for {self._title} ({now - self._started:.0f}s):{lines}")

    def timed_out(self, reasons: list[str]) -> TimedOut:
        why = "; ".join(reason.rstrip(".") for reason in reasons)
        return TimedOut(
            f"Timed out after {self._seconds:.0f}s waiting for {self._title}: {why}. "
            "Run again once that is put right, or raise cni_timeout."
        )


def wait(
    run: Run,
    title: str,
    queries: Mapping[str, Query],
    stuck: Callable[[Snapshot], list[str]],
    *,
    namespaces: tuple[str, ...] = (),
    seconds: float | None = None,
    api: Api | None = None,
) -> Snapshot:
    """Return the snapshot for which `stuck` has nothing to say.

    With `namespaces`, a timeout also explains their pods that are not ready, and runs doctor's rules.
    """
    follower, progress = Follower(api or run.api, queries), Progress(run, title, seconds)
    reasons: list[str] = []
    while True:
        try:
            snapshot = follower.snapshot()
            if not (reasons := stuck(snapshot)):
                return snapshot
            lock.keep(run)
        except (Unreachable, Forbidden) as error:
            # A server that is restarting refuses connections, and then everyone until it has loaded its roles.
            if progress.left <= 0 or not reasons:
                raise
            progress.show([str(error)])
            time.sleep(min(1.0, max(0.0, progress.left)))
            continue
        if progress.left <= 0:
            raise progress.timed_out(reasons + (_explain(run, namespaces) if namespaces else []))
        progress.show(reasons)
        follower.await_news(max(0.0, min(progress.left, WATCH_SECONDS, run.conduct.cni_lease_seconds / 4)))


def _explain(run: Run, namespaces: tuple[str, ...]) -> list[str]:
    from ..checks.diagnosis.diagnosis import diagnose

    reasons: list[str] = []
    with suppress(CniError):  # the timeout is the failure to report, whatever becomes of its explanation
        pods = [pod for name in namespaces for pod in run.api.list(f"/api/v1/namespaces/{name}/pods")]
        reasons += rollout.pods(pods)[:5]
        run.refresh()
        reasons += [f"[{error.id}] {error.summary}. {error.remedy}" for error in run.record(diagnose(run))]
    return reasons
