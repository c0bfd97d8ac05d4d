"""Tidy up after a killed run."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...engine import lock

if TYPE_CHECKING:
    from ...engine.run import Run


def after_preflight(run: Run) -> None:
    if not run.memory.notes.get("pending"):
        lock.sweep(run)
