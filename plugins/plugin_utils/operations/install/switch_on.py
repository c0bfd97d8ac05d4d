"""Switch Calico on for Windows, once the Linux side is written."""

from __future__ import annotations

from ...engine.converge import converge
from ...engine.run import Run
from .stages import windows_affinity, windows_calico


def switch_on(run: Run) -> None:
    """Waits for no Windows node: those need kube-proxy too, which comes later."""
    if run.report.changes:
        run.refresh()
    converge(run, windows_affinity)
    converge(run, windows_calico)
