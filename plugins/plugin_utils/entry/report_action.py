"""The base of the modules that give a playbook's report as their result."""

from __future__ import annotations

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from ..base.errors import CniError, Stopped
from ..base.objects import Object
from ..base.redact import scrub
from ..engine.run import Run
from .action import ControllerAction, plain

# What would write to a cluster or a file.
_UNSET = ("cni_repair", "cni_render_dir", "doctor_bundle_file")


class ReportAction(ControllerAction):
    PLAYBOOK: ClassVar[str]

    def work(self, run: Run) -> object:
        raise NotImplementedError

    def summary(self, report: Object) -> Object:
        """The result's keys besides those that every report gives."""
        raise NotImplementedError

    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        result = {**super().run(tmp, task_vars), "changed": False}
        given = plain(self.validate_argument_spec({"variables": {"type": "dict", "default": {}}})[1]["variables"])
        given |= {**dict.fromkeys(_UNSET), "_cni_playbook": self.PLAYBOOK}
        try:
            task = self.task(task_vars or {})
            with tempfile.TemporaryDirectory(dir=task.scratch) as folder:
                run = Run(
                    replace(
                        task,
                        variables=lambda name: given[name] if name in given else task.variables(name),
                        scratch=Path(folder),
                        say=lambda _text: None,
                        diff=False,
                    )
                )
                try:
                    self.work(run)
                except Stopped as error:
                    run.report.error = str(error)
        except CniError as error:
            return {**result, "failed": True, "msg": scrub(str(error))}
        run.report.sections |= {"playbook": self.PLAYBOOK, "check_mode": run.check_mode}
        report = run.report.as_dict()
        errors = [finding["id"] for finding in report["findings"] if finding["severity"] == "error"]
        return {**result, "report": report, "findings": report["findings"], "errors": errors, **self.summary(report)}
