# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Close a playbook's run."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ansible import constants
from ansible.utils.display import Display

from ..plugin_utils.entry.action import ControllerAction
from ..plugin_utils.operations.fleet import close


class ActionModule(ControllerAction):
    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        result = super().run(tmp, task_vars)
        folder, host = Path(constants.DEFAULT_LOCAL_TMP), str((task_vars or {})["inventory_hostname"])
        if host == self._task.args["speaker"] and (table := close.table(folder)):
            Display().display(table)
        return {**result, "changed": False, **close.verdict(folder, host)}
