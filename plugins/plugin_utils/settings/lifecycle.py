"""The variables of the backup and of `uninstall`."""

from __future__ import annotations

from dataclasses import dataclass

from . import kinds
from .base import Settings, option
from .common import PLANNING_ROLES


@dataclass(frozen=True)
class Backup(Settings):
    """The copy of the live configuration that a run saves before its first write."""

    ROLES = (*PLANNING_ROLES, "doctor", "uninstall")

    cni_backup: bool = option(kinds.BOOLEAN, "Whether to save the live configuration before the first write.", True)
    cni_backup_dir: str | None = option(
        kinds.PATH, "The folder for the copy of the live configuration.", usual="~/.local/state/podnet.cni/backups"
    )


@dataclass(frozen=True)
class Uninstall(Settings):
    """What to remove."""

    ROLES = ("uninstall",)

    cni_confirm: bool = option(kinds.BOOLEAN, "Must be true for `uninstall` to remove anything.", False)
    cni_provider: str | None = option(kinds.choice("calico", "canal", "flannel"), "The CNI to remove.", usual="calico")
    uninstall_crds: bool = option(
        kinds.BOOLEAN, "Whether to delete Calico's CRDs too, and with them every pool and Calico policy.", False
    )
    uninstall_strip_finalizers: bool = option(
        kinds.BOOLEAN, "Whether to strip the operator's finalizers where it does not release them itself.", False
    )
    uninstall_clean_nodes: bool = option(
        kinds.BOOLEAN, "Whether to clean the cluster's hosts in cni_linux_nodes and cni_windows_nodes.", True
    )
