"""What each of the roles that install does: write its stages, and wait until they work."""

from __future__ import annotations

from ...base.errors import CniError
from ...engine import lock
from ...engine.converge import converge
from ...engine.run import Run
from ...engine.waiting import wait
from ...providers.plan.provider import Part


def refuse_unknown(run: Run) -> None:
    if unknown := run.provider.unknown(run.plan):
        raise CniError(f"{unknown} Upgrade podnet.cni. Nothing was changed.")


def install(run: Run, role: str) -> None:
    # Before the plan is made, so that the cluster is read once: under the Lease.
    if run.playbook and run.memory.pending_stages:
        lock.take(run)
    refuse_unknown(run)
    part = next((each for each in run.provider.parts(run.plan) if each.role == role), None)
    if not part:
        run.say(f"The plan has nothing for the role {role}. For Windows nodes yet to join, set cni_windows: true.")
        return
    if part.obstacle and not run.check_mode:
        raise CniError(part.obstacle)
    for notice in run.provider.notices(run.plan):
        run.warn(notice)
    _bring_up(run, part)
    if part.contested and part.ready and run.options.cni_wait and not run.check_mode:
        run.refresh()
        _bring_up(run, part)
    if part.afterwards and run.report.changes:
        run.refresh()
    for stage in part.afterwards:
        converge(run, stage)


def _bring_up(run: Run, part: Part) -> None:
    for stage in part.stages:
        converge(run, stage)
    if (ready := part.ready) and run.options.cni_wait and not run.check_mode:
        wait(run, ready.title, ready.queries, ready.stuck, namespaces=ready.namespaces)
