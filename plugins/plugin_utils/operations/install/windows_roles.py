"""Which Windows roles an install needs. A healthy cluster needs none, and so pays for no task."""

from __future__ import annotations

from ...engine.run import Run
from ...kube.changes import pending
from ...providers.calico.windows.readiness import leftovers, unfinished
from .stages import windows_kube_proxy


def windows_roles(run: Run) -> list[str]:
    if run.playbook != "install" or run.memory.notes.get("pending"):
        proxy = windows_kube_proxy.__name__ not in run.memory.notes.get("converged", ())
        return [*(["kube_proxy_windows"] if proxy else []), "windows_hns"]
    return ["windows_hns"] if unfinished(run.live) or pending(run.api, leftovers(run, run.live)) else []
