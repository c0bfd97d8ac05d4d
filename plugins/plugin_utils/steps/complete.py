"""Note that a playbook's tasks all ran, which its `always` section has no other way to know."""

from __future__ import annotations

from ..run import Run


def run(run: Run) -> None:
    run.memory.notes["completed"] = True
