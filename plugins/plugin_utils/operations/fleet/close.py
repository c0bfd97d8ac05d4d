"""The closing play: show the fleet's table, and fail each cluster that failed or was not started."""

from __future__ import annotations

from pathlib import Path

from ...base.objects import Object
from .roll import Roll, report_of
from .table import NOT_STARTED, closing_table


def _outcome(folder: Path, roll: Roll, host: str) -> Object:
    if host in roll.not_started:
        return {"status": NOT_STARTED}
    if report := report_of(folder, host):
        return report.as_dict()
    return {"status": "failed", "error": "It left no report. See the play's output."}


def table(folder: Path) -> str:
    roll = Roll.read(folder)
    if len(roll.hosts) < 2:
        return ""
    reports = {host: _outcome(folder, roll, host) for host in roll.hosts}
    playbook = next((report["playbook"] for report in reports.values() if "playbook" in report), "The playbook")
    return closing_table(playbook, reports, roll.reason)


def verdict(folder: Path, host: str) -> Object:
    """The task's result."""
    roll = Roll.read(folder)
    outcome = _outcome(folder, roll, host)
    if outcome["status"] == NOT_STARTED:
        return {"failed": True, "msg": f"Not started, because {roll.reason}."}
    return {"failed": True, "msg": "This cluster failed. The reason is above."} if outcome["error"] else {}
