# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A diagnosis, as a task's result."""

from __future__ import annotations

from ..plugin_utils.base.objects import Object
from ..plugin_utils.engine.run import Run
from ..plugin_utils.entry.report_action import ReportAction
from ..plugin_utils.operations.doctor import step


class ActionModule(ReportAction):
    PLAYBOOK = "doctor"

    def work(self, run: Run) -> object:
        return step.run(run)

    def summary(self, report: Object) -> Object:
        return {"verdict": report["doctor"]["verdict"]}
