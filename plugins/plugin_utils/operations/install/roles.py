"""The roles that the playbook `install` runs after preflight, in order."""

from __future__ import annotations

from ...base.objects import qualified
from ...base.snapshot import Snapshot
from ...engine.run import Run
from ...providers.calico.status import linux_side, operator_side
from ...settings.common import Install


def roles_for(run: Run) -> list[str]:
    plan = run.plan
    roles = _calico_roles(run) if plan.provider == "calico" else [plan.provider]
    if plan.provider == "calico" and plan.windows:
        from .windows_roles import windows_roles

        roles += windows_roles(run)
    return roles + (["verify"] if run.settings(Install).cni_verify else [])


def _calico_roles(run: Run) -> list[str]:
    """Each task costs a process for each cluster, so one with nothing to write or to wait for gets no role."""
    is_converged = run.playbook == "install" and not run.memory.notes["pending"] and run.memory.lease_renewed is None
    return [] if is_converged and _is_up(run) else ["tigera_operator", "calico"]


def _is_up(run: Run) -> bool:
    agents = [each for each in run.live.if_allowed("daemonsets") if qualified(each) == "calico-system/calico-node"]
    live, plan = run.live | Snapshot({"calico_node": agents}), run.plan.calico
    return not operator_side(live) and not linux_side(live, plan.version, bool(plan.apiserver))
