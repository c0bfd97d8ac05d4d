"""The roles that the playbook `install` runs after preflight, in order."""

from __future__ import annotations

from .run import Run
from .settings.common import Install


def roles_for(run: Run) -> list[str]:
    plan = run.plan
    roles = ["tigera_operator", "calico"] if plan.provider == "calico" else [plan.provider]
    if plan.provider == "calico" and plan.windows:
        from .windows.roles import windows_roles

        roles += windows_roles(run)
    return roles + (["verify"] if run.settings(Install).cni_verify else [])
