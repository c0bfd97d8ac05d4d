"""The table that closes a run over a fleet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from ...base import screen
from ...base.objects import Object

NOT_STARTED = "not started"


def _cause(report: Object) -> str:
    return ", ".join(ids_of(report, "error")) or screen.shortened(report.get("error") or "", 120)


def ids_of(report: Object, severity: str) -> list[str]:
    return list(dict.fromkeys(item["id"] for item in report.get("findings", ()) if item["severity"] == severity))


def closing_table(playbook: str, reports: Mapping[str, Object], stopped: str | None) -> str:
    rows: list[tuple[object, ...]] = [("CLUSTER", "RESULT", "CHANGES", "WARNINGS", "CAUSE")]
    for host, report in reports.items():
        counts = (len(report["changes"]), len(ids_of(report, "warning"))) if "changes" in report else (None, None)
        rows.append((host, report["status"], *counts, _cause(report)))
    totals = Counter(report["status"] for report in reports.values())
    parts = [f"{totals[status]} {status}" for status in ("ok", "failed", NOT_STARTED) if totals[status]]
    lines = [f"{playbook} on {len(reports)} clusters: {', '.join(parts)}", screen.table(rows)]
    return "\n".join(lines + ([f"Stopped, because {stopped}."] if stopped else []))
