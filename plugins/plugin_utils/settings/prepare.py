"""The variables of the `prepare` playbook."""

from __future__ import annotations

from dataclasses import dataclass

from . import kinds
from .base import Settings, option


@dataclass(frozen=True)
class Prepare(Settings):
    """What `prepare` writes, and where."""

    cni_cluster_dest: str | None = option(kinds.PATH, "Where to write the file. Default: in place, with a backup.")
    tkg_tkr_name: str | None = option(
        kinds.TEXT, "The release's exact name. Default: the Cluster's tkr label, else its complete version."
    )
