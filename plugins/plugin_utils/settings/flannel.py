"""The variables of the roles `flannel` and `canal`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from . import kinds
from .base import Settings, option

BACKEND = kinds.choice("vxlan", "host-gw", "wireguard")
PORT = kinds.integer(1, 65535)
VNI = kinds.integer(1, 2**24 - 1)
MTU = kinds.integer(576, 65000)
INTERFACE = kinds.matching(
    r"(interface|can-reach)=\S+|[\w.:@-]+",
    "an interface's name, kubernetes-internal-ip, interface=REGEX or can-reach=IP",
)


@dataclass(frozen=True)
class FlannelRelease(Settings):
    """Which Flannel. Canal's comes with its calico_version."""

    ROLES = ("preflight", "flannel", "mirror")

    flannel_version: str | None = option(kinds.VERSION, "From v0.22.0. Default: the installed one, else the newest.")
    flannel_checksums: dict[str, str] | None = option(
        kinds.STRING_MAP, "The sha256 of kube-flannel.yml, by that name, for a release or a copy that is not pinned."
    )


@dataclass(frozen=True)
class Flannel(Settings):
    """Flannel, alone or as part of Canal. What is unset keeps its live value."""

    ROLES = ("preflight", "flannel", "canal", "mirror")

    flannel_backend: str | None = option(BACKEND, "How traffic crosses nodes. Default: vxlan.")
    flannel_port: int | None = option(
        PORT, "The backend's UDP port. Default: 8472 for vxlan, or 4789 with Windows; 51820 for wireguard."
    )
    flannel_vni: int | None = option(VNI, "The VXLAN identifier. Default: 1, or 4096 with Windows.")
    flannel_interface: str | None = option(
        INTERFACE, "What carries traffic between nodes. Default: the default route's."
    )
    flannel_mtu: int | None = option(MTU, "The pods' MTU. Default: each node detects it.")
    flannel_net_conf_override: dict[str, Any] | None = option(
        kinds.DICTIONARY, "Deep-merged into net-conf.json, last. A null removes a key."
    )
    flannel_registry: str | None = option(
        kinds.REGISTRY, "The registry of the manifest's images. Default: cni_registry_map, then cni_registry."
    )
    flannel_image_pull_secrets: tuple[str, ...] | None = option(
        kinds.STRINGS, "Pull secrets, in the namespace kube-flannel, or kube-system for Canal."
    )
    flannel_tolerations: list[dict[str, Any]] | None = option(
        kinds.RECORDS, "The DaemonSet's tolerations, in place of upstream's."
    )
    flannel_node_selector: dict[str, str] | None = option(
        kinds.STRING_MAP, "Labels that the DaemonSet's nodes must have, besides being Linux."
    )
    flannel_priority_class: str | None = option(
        kinds.OBJECT_NAME, "The DaemonSet's priority class. Default: system-node-critical."
    )
    flannel_update_strategy: str | None = option(
        kinds.choice("RollingUpdate", "OnDelete"), "How the DaemonSet's pods are replaced. Default: RollingUpdate."
    )
    flannel_max_unavailable: str | None = option(
        kinds.matching(r"[1-9]\d*|([1-9]\d?|100)%", "a number of nodes, or a percentage such as 10%"),
        "How many nodes a rolling update takes at a time. Default: 1.",
    )
