"""Name the causes of what is wrong on a running cluster."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..findings import Finding
from ..rules.engine import evaluate, rules

if TYPE_CHECKING:
    from ..run import Run


def diagnose(run: Run) -> list[Finding]:
    """For a wait that timed out."""
    return evaluate(rules("running"), run.facts(planned=False)).findings
