"""Hold the cluster's Lease from a run's first write to its end, across tasks."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from ..base.errors import CniError
from ..kube.errors import Conflict
from ..kube.lease import Holder, Lease

if TYPE_CHECKING:
    from .run import Run


def _lease(run: Run) -> Lease:
    holder = Holder(run.task.pid, f"{run.task.scratch.name[-8:]}/{run.task.name}")
    return Lease(run.api, holder, run.options.cni_lease_seconds)


def keep(run: Run) -> bool:
    """Renew the Lease if that is due. False if we do not hold it."""
    renewed = run.memory.lease_renewed
    if renewed is not None and time.time() - renewed > run.options.cni_lease_seconds / 3:
        run.memory.lease_renewed = time.time() if _lease(run).renew() else None
    return run.memory.lease_renewed is not None


def take(run: Run) -> bool:
    """True if the Lease was taken just now: whatever was read before is then stale, and is read again."""
    if run.check_mode or keep(run):
        return False
    run.require_sure_of_cluster()
    run.memory.lease_renewed = 0.0  # so that it is released even if the answer to taking it is lost
    _lease(run).acquire(run.options.cni_timeout, run.say)
    run.memory.lease_renewed = time.time()
    run.memory.pending_stages = None
    run.refresh()
    return True


def confirm(run: Run) -> None:
    """Between two writes: stop if another run has taken the Lease that we held."""
    if run.memory.lease_renewed is not None and not keep(run):
        raise Conflict(
            "The Lease ran out, and another run has taken it. Run again, with a longer cni_lease_seconds.", 409
        )


def sweep(run: Run) -> None:
    """For a run with nothing to write: one that was killed after its last write never released the Lease."""
    if not run.check_mode:
        _lease(run).sweep()


def release(run: Run) -> None:
    if run.memory.lease_renewed is None:
        return
    run.memory.lease_renewed = None
    try:
        run.api.patience = 5
        _lease(run).release()
    except CniError:
        if not run.report.error:
            run.warn(f"The Lease could not be released. It expires within {run.options.cni_lease_seconds}s.")
