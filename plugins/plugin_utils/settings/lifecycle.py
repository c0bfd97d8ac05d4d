"""The variables of the backup and of `uninstall`."""

from __future__ import annotations

from . import kinds
from .base import Settings, option
from .common import PLANNING_ROLES


def _consent(value: object) -> bool | str:
    try:
        return bool(kinds.BOOLEAN.convert(value))
    except ValueError:
        return str(kinds.TEXT.convert(value))


_CONSENT = kinds.Kind("true, false or the cluster's name", _consent)


class Backup(Settings):
    """The copy of the live configuration that a run saves before its first write."""

    ROLES = (*PLANNING_ROLES, "doctor", "uninstall", "rollback")

    cni_backup: bool = option(kinds.BOOLEAN, "Whether to save the live configuration before the first write.", True)
    cni_backup_dir: str | None = option(
        kinds.PATH, "The folder for the copy of the live configuration.", usual="~/.local/state/podnet.cni/backups"
    )


class Consent(Settings):
    """Consent to what takes a cluster's network away, or back."""

    ROLES = ("uninstall", "rollback", "migrate")

    cni_confirm: bool | str = option(
        _CONSENT,
        "Must be given for `uninstall`, `rollback` or `migrate` to change anything. A name must be the cluster's.",
        False,
    )


class Guarding(Settings):
    """How a change to a running cluster is watched."""

    ROLES = (*PLANNING_ROLES, "verify")

    cni_rollback_on_failure: bool = option(
        kinds.BOOLEAN, "Whether a change that breaks the network is undone. If false, it is only halted.", True
    )
    cni_guard_seconds: int = option(
        kinds.integer(0, 3600), "Seconds that the first changed agent must stay up before the others follow.", 15
    )
    cni_proof_timeout: int = option(
        kinds.SECONDS, "Seconds that BGP sessions may take to come up, and WireGuard's keys to appear.", 120
    )


class Rollback(Settings):
    """How far back to go."""

    ROLES = ("rollback",)

    rollback_revision: int | None = option(
        kinds.integer(1, 10**9), "Go back to the state before this revision. When unset it is the latest."
    )


class Uninstall(Settings):
    """What to remove."""

    ROLES = ("uninstall",)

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
