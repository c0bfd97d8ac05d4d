"""The closing play: show the fleet's table, and fail each cluster that failed or was not started."""

from __future__ import annotations

from pathlib import Path

from ...base.objects import Object
from .progress import FleetProgress, report_of
from .table import NOT_STARTED, closing_table, ids_of


def _outcome(folder: Path, progress: FleetProgress, host: str) -> Object:
    if host in progress.not_started:
        return {"status": NOT_STARTED}
    if report := report_of(folder, host):
        return report.as_dict()
    return {"status": "failed", "error": "It left no report. See the play's output."}


def table(folder: Path) -> str:
    progress = FleetProgress.read(folder)
    if len(progress.hosts) < 2:
        return ""
    reports = {host: _outcome(folder, progress, host) for host in progress.hosts}
    playbook = next((report["playbook"] for report in reports.values() if "playbook" in report), "The playbook")
    return closing_table(playbook, reports, progress.reason)


def verdict(folder: Path, host: str) -> Object:
    """The task's result."""
    progress = FleetProgress.read(folder)
    outcome = _outcome(folder, progress, host)
    if outcome["status"] == NOT_STARTED:
        return {"failed": True, "msg": f"Not started, because {progress.reason}."}
    ids = "".join(f"[{name}] " for name in ids_of(outcome, "error"))
    return (
        {"failed": True, "msg": f"{ids}This cluster failed. The cause and the remedy are above."}
        if outcome["error"]
        else {}
    )
