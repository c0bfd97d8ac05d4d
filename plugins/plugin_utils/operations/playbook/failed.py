"""Note a failure that a playbook rescued. The closing play fails the cluster for it."""

from __future__ import annotations

from ...engine.run import Run


def run(run: Run) -> None:
    if not run.report.error:
        message = (run.task.variables("ansible_failed_result") or {}).get("msg")
        run.report.error = f"A task failed: {message}" if message else "A task failed. See the play's output."
