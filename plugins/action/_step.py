# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Run one step of a role on the controller."""

from __future__ import annotations

from typing import Any

from ..plugin_utils.entry import bytecode  # noqa: F401  (first, so that it serves the rest)

# isort: split
from ..plugin_utils.entry.action import ControllerAction, plain
from ..plugin_utils.entry.execute import execute


class ActionModule(ControllerAction):
    _VALID_ARGS = frozenset({"name", "inputs"})

    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        result = super().run(tmp, task_vars)
        arguments = plain(self._task.args)
        task = self.task(task_vars or {})
        return {**result, **execute(task, arguments["name"], arguments.get("inputs"))}
