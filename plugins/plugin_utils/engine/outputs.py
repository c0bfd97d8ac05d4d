"""The files that a user asks for: apart for each cluster of a fleet, and never over something that matters."""

from __future__ import annotations

import os
from pathlib import Path

from ..base.errors import CniError
from ..base.files import require_replaceable
from ..settings.kinds import PATH
from .task import Task

# Each variable, and whether it names a folder.
OUTPUTS = {
    "cni_report_file": False,
    "cni_render_dir": True,
    "export_dir": True,
    "migrate_policy_file": False,
    "cni_cluster_dest": False,
    "verify_junit_file": False,
    "doctor_bundle_file": False,
}
_IN_PLACE = ("cni_cluster_file", "cni_cluster_dest")
_INPUTS = (
    "cni_cluster_file",
    "cni_kubeconfig",
    "cni_management_kubeconfig",
    "doctor_from_bundle",
    "doctor_signatures_file",
)


def own_place(variable: str, path: str) -> str:
    """report.json becomes report-{cluster}.json, and a folder gets a subfolder."""
    path = path.strip()
    if not path or "{cluster}" in path:
        return path
    if OUTPUTS[variable]:
        return os.path.join(path, "{cluster}")
    stem, suffix = os.path.splitext(path)
    return f"{stem}-{{cluster}}{suffix}"


def place(task: Task, path: str) -> Path:
    """A path from the user, with {cluster} standing for the inventory host."""
    return Path(os.path.expanduser(path.replace("{cluster}", task.name.replace("/", "_"))))


def _given(task: Task, variable: str) -> Path | None:
    value = task.variables(variable)
    return place(task, value.strip()) if isinstance(value, str) and value.strip() and "\0" not in value else None


def output_file(task: Task, variable: str) -> Path | None:
    """Where that variable's file is to go, if it is set."""
    if not (value := str(task.variables(variable) or "").strip()):
        return None
    path = place(task, PATH.parse(value, variable))
    try:
        require_replaceable(path)
    except OSError as error:
        raise CniError(f"Cannot write {path}: {error.strerror}. Set {variable} to a file that you can write.") from None
    others = [name for name in (*_INPUTS, *OUTPUTS) if name != variable and (name, variable) != _IN_PLACE]
    for other in others:
        if (theirs := _given(task, other)) and os.path.realpath(theirs) == os.path.realpath(path):
            raise CniError(f"{variable} and {other} both name {path}, which would be overwritten. Change {variable}.")
    return path
