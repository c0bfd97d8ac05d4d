"""Hold the cluster's MachineHealthChecks off during `install`, and undo that at its end or in the next run."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...base.errors import CniError
from ...base.objects import Object, condition
from ...cluster import health_checks
from ...engine import lock
from ...kube.changes import Want, pending
from ...kube.errors import ApiError, Forbidden
from ...settings.windows import HealthChecks

if TYPE_CHECKING:
    from ...engine.run import Run

_NOTE = "holds_health_checks"


def after_preflight(run: Run) -> None:
    if run.check_mode or not (checks := _checks(run)):
        return
    waiting = any(condition(node, "Ready").get("status") == "False" for node in run.live["nodes"])
    wanted = run.settings(HealthChecks).cni_hold_health_checks and run.conduct.cni_wait
    hold = wanted and (waiting or run.memory.notes["pending"])
    if not hold and not any(map(health_checks.is_held, checks)):
        return
    # With the Lease ours, a hold that we find is a dead run's and not that of one still at work.
    lock.take(run)
    run.memory.notes[_NOTE] = True
    try:
        _write(run, health_checks.holds(_checks(run), run.api.now()) if hold else [])
    except Forbidden as error:
        run.warn(f"The MachineHealthChecks are not held off, and may replace nodes meanwhile. {error}")


def at_finish(run: Run) -> None:
    if not run.memory.notes.get(_NOTE):
        return
    problems = []
    try:
        for check in filter(health_checks.is_held, run.target.management_live["machine_health_checks"]):
            try:
                _write(run, [health_checks.release(check)])
            except CniError as error:
                problems.append(str(error))
    except ApiError as error:
        problems.append(str(error))
    if problems:
        raise CniError(f"MachineHealthChecks are still paused; the next install resumes them. {' '.join(problems)}")


def _checks(run: Run) -> list[Object]:
    return run.target.management_live.if_allowed("machine_health_checks")


def _write(run: Run, wants: list[Want]) -> None:
    from ...engine.converge import apply

    if management := run.target.management:
        apply(run, pending(management, wants), management)
