"""What a rule says about a cluster."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

Severity = Literal["error", "warning", "info"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")


@dataclass(frozen=True)
class Finding:
    """One cause, however many pods or nodes show it."""

    id: str
    severity: Severity
    summary: str
    evidence: tuple[str, ...] = ()
    remedy: str = ""
    nodes: tuple[str, ...] = ()
    # What keeps a fault from coming back once it is repaired, and whether it has come back already.
    lasting_fix: str = ""
    is_recurring: bool = False

    def __str__(self) -> str:
        return f"[{self.id}] {self.summary}. {self.remedy}"

    def as_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "severity": self.severity,
            "summary": self.summary,
            "evidence": list(self.evidence),
            "remedy": self.remedy,
            "nodes": list(self.nodes),
        }


def some(names: Iterable[str], most: int = 5) -> str:
    """Name the first few and count the rest, so that a sentence stays readable on a large cluster."""
    listed = list(names)
    shown = ", ".join(listed[:most])
    return shown if len(listed) <= most else f"{shown} and {len(listed) - most} more"
