# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What `install` would do, as a task's result."""

from __future__ import annotations

from ..plugin_utils.base.objects import Object
from ..plugin_utils.engine.run import Run
from ..plugin_utils.entry.report_action import ReportAction
from ..plugin_utils.operations.install import preflight


class ActionModule(ReportAction):
    PLAYBOOK = "plan"

    def work(self, run: Run) -> object:
        return preflight.run(run)

    def summary(self, report: Object) -> Object:
        return {"pending": report["changes"]}
