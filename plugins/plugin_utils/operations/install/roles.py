"""The roles that the playbook `install` runs after preflight, in order."""

from __future__ import annotations

from ...engine import revisions
from ...engine.run import Run
from ...providers.plan.agents import is_held
from ...providers.plan.provider import Part
from ...settings.common import Install
from ..windows import work as windows

_HNS, _VERIFY = "windows_hns", "verify"


def roles_for(run: Run) -> dict[str, bool]:
    """Each role of the plan, and whether it has work. A task costs a process for each cluster, so the rest get none."""
    plan, stages = run.plan, run.memory.pending_stages or []
    is_busy = run.playbook != "install" or bool(stages) or run.memory.lease_renewed is not None
    is_busy = is_busy or bool(run.agents.holder and (is_held(run.agents.holder) or revisions.unfinished(run.api)))

    def has_work(part: Part) -> bool:
        if part.ready:
            return is_busy or part.is_unfinished or bool(part.ready.stuck(run.target.detailed))
        return any(stage.name in stages for stage in part.stages)

    roles = {part.role: has_work(part) for part in run.provider.parts(plan)}
    if plan.windows and run.provider.serves_windows:
        roles[_HNS] = is_busy or windows.has_work(run)
    return roles | ({_VERIFY: True} if run.settings(Install).cni_verify else {})
