"""What the user's tags select of the roles, and the user's own tasks around them."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path

from ..base.errors import CniError
from ..base.objects import Object
from ..base.templates import ROLES
from ..settings.base import Variables, load
from ..settings.common import OwnFiles
from .task import Task


def own_tasks(variables: Variables, variable: str) -> dict[str, str]:
    """By role, the whole path of each file of cni_tasks_before or cni_tasks_after."""
    found: dict[str, str] = {}
    for role, name in (getattr(load(OwnFiles, variables), variable) or {}).items():
        if role not in (roles := sorted(path.name for path in ROLES.iterdir())):
            raise CniError(f"{variable} names {role}, which is no role of podnet.cni. Use {', '.join(roles)}.")
        # Beside the user's playbook, where there is one, and else in the current folder.
        folders = [] if variables("_cni_playbook") else [variables("playbook_dir")]
        places = [Path(folder or "", Path(name).expanduser()).absolute() for folder in (*folders, "")]
        if existing := [place for place in places if place.is_file()]:
            found[role] = str(existing[0])
        elif name.strip():
            raise CniError(f"{variable} gives {places[0]} for {role}, which is not a file. Correct the path.")
    return found


class Selection:
    def __init__(self, task: Task) -> None:
        self._task = task

    def has(self, role: str) -> bool:
        """As Ansible judges a task with that tag, in a play with the tags that ours was imported with."""
        tags, asked = {role, *self._task.play_tags}, set(self._task.variables("ansible_run_tags") or ["all"])
        by_default = bool(asked & {"all", "tagged"} and "never" not in tags) or ("untagged" in asked and tags == {role})
        return bool(by_default or tags & (asked | {"always"})) and not self.skips(role)

    def skips(self, role: str) -> bool:
        return role in (self._task.variables("ansible_skip_tags") or ())

    @cached_property
    def hooked(self) -> set[str]:
        return {
            role for name in ("cni_tasks_before", "cni_tasks_after") for role in own_tasks(self._task.variables, name)
        }

    def is_hooked(self, role: str) -> bool:
        return role in self.hooked

    def include(self, role: str) -> Object:
        """For include_role. `work` is `main` less the tasks that would only be skipped."""
        return {"name": role, "tasks": "main" if self.is_hooked(role) else "work"}
