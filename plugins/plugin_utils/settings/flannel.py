"""The variables of the roles `flannel` and `canal`."""

from __future__ import annotations

from typing import Any

from . import kinds
from .base import PLANNERS, Settings, option

BACKEND = kinds.choice("vxlan", "host-gw", "wireguard")
PORT = kinds.integer(1, 65535)
VNI = kinds.integer(1, 2**24 - 1)
MTU = kinds.integer(576, 65000)
INTERFACE = kinds.matching(
    r"(interface|can-reach)=\S+|[\w.:@-]+",
    "an interface's name, kubernetes-internal-ip, interface=REGEX or can-reach=IP",
)


class FlannelRelease(Settings):
    """Which Flannel. Canal's comes with its calico_version."""

    ROLES = (*PLANNERS, "flannel", "mirror")

    flannel_version: str | None = option(
        kinds.VERSION,
        "The Flannel release, from v0.22.0. When unset it is the installed one, and on a first install the newest.",
    )
    flannel_checksums: dict[str, str] | None = option(
        kinds.STRING_MAP, "The sha256 of kube-flannel.yml, by that name, for a release or a copy that is not pinned."
    )


class Flannel(Settings):
    """Flannel, alone or as part of Canal. What is unset keeps its live value."""

    ROLES = (*PLANNERS, "flannel", "canal", "mirror")

    flannel_backend: str | None = option(BACKEND, "How pod traffic crosses between nodes.", usual="vxlan")
    flannel_port: int | None = option(
        PORT, "The backend's UDP port. The default is 4789 with Windows nodes, and 51820 for wireguard.", usual=8472
    )
    flannel_vni: int | None = option(VNI, "The VXLAN identifier. With Windows nodes the default is 4096.", usual=1)
    flannel_interface: str | None = option(
        INTERFACE, "The interface that carries traffic between nodes. When unset it is that of the default route."
    )
    flannel_mtu: int | None = option(MTU, "The pods' MTU. When unset, each node detects it.")
    flannel_net_conf_override: dict[str, Any] | None = option(
        kinds.DICTIONARY, "Keys to merge into net-conf.json, after all other variables. A null removes a key."
    )
    flannel_registry: str | None = option(
        kinds.REGISTRY,
        "The registry of the manifest's images. When unset it comes from cni_registry_map, then from cni_registry.",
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
        kinds.OBJECT_NAME, "The DaemonSet's priority class.", usual="system-node-critical"
    )
    flannel_update_strategy: str | None = option(
        kinds.choice("RollingUpdate", "OnDelete"), "How the DaemonSet's pods are replaced.", usual="RollingUpdate"
    )
    flannel_max_unavailable: str | None = option(
        kinds.matching(r"[1-9]\d*|([1-9]\d?|100)%", "a number of nodes, or a percentage such as 10%"),
        "How many nodes a rolling update takes at a time.",
        usual=1,
    )
