"""The base of the public modules that read a cluster's description on the controller."""

from __future__ import annotations

import os
from contextlib import suppress
from typing import Any, ClassVar

from ansible.errors import AnsibleError

from ..base.errors import CniError
from ..base.objects import Object
from ..base.redact import scrub
from ..engine.task import Task
from .action import ControllerAction, plain

DESCRIPTION_OPTIONS: Object = {
    "src": {"type": "path"},
    "name": {"type": "str"},
    "namespace": {"type": "str"},
    "variables": {"type": "dict"},
}


class DescriptionAction(ControllerAction):
    OPTIONS: ClassVar[Object] = {}

    def work(self, task: Task, options: Object) -> Object:
        """The task's result. `options` are valid, and those that are unset or empty are None."""
        raise NotImplementedError

    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        result = super().run(tmp, task_vars)
        _, valid = self.validate_argument_spec(self.OPTIONS)
        options = {key: None if value == "" else value for key, value in plain(valid).items()}
        if options["src"] and not os.path.exists(options["src"]):
            with suppress(AnsibleError):
                options["src"] = self._find_needle("files", options["src"])
        try:
            return {**result, "changed": False, **self.work(self.task(task_vars or {}), options)}
        except CniError as error:
            return {**result, "changed": False, "failed": True, "msg": scrub(str(error))}
