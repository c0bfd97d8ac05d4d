"""What is known of the network between the nodes."""

from __future__ import annotations

from dataclasses import dataclass

from . import kinds
from .base import Settings, option
from .common import PLANNING_ROLES


@dataclass(frozen=True)
class Underlay(Settings):
    """The network between the nodes."""

    ROLES = (*PLANNING_ROLES, "doctor", "node_checks")

    cni_host_mtu: int | None = option(
        kinds.integer(576, 65535), "The MTU between nodes, to check the pods' against. Node checks measure it too."
    )
