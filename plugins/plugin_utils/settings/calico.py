"""The variables of the roles `tigera_operator` and `calico`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from . import kinds
from .base import Settings, option

ENCAPSULATION = kinds.choice("VXLANCrossSubnet", "VXLAN", "IPIPCrossSubnet", "IPIP", "None")
# Wide, so that the finding ipam-capacity can explain a size that Calico does not take.
BLOCK_SIZE = kinds.integer(0, 128)
_IMAGE_PATH = kinds.matching(
    r"[a-z0-9][-a-z0-9._/]*|UseDefault", "a path such as mirror/calico", lambda t: t.strip("/")
)


@dataclass(frozen=True)
class CalicoRelease(Settings):
    """Which Calico."""

    ROLES = ("preflight", "tigera_operator", "calico", "canal", "mirror")

    calico_version: str | None = option(
        kinds.VERSION, "From v3.26.0 to v3.32. Default: the installed one, else the newest that fits the Kubernetes."
    )
    calico_checksums: dict[str, str] | None = option(
        kinds.STRING_MAP, "The sha256 of each manifest by file name, for a release or a copy that is not pinned."
    )


@dataclass(frozen=True)
class Operator(Settings):
    """The operator's own Deployment. What is unset keeps its live value."""

    ROLES = ("preflight", "tigera_operator", "mirror")

    tigera_operator_registry: str | None = option(
        kinds.REGISTRY, "Takes the place of quay.io in the operator's image. Default: cni_registry_map's quay.io."
    )
    tigera_operator_image_pull_secrets: tuple[str, ...] | None = option(
        kinds.STRINGS, "Pull secrets, in the namespace tigera-operator, for the operator's image."
    )
    tigera_operator_tolerations: list[dict[str, Any]] | None = option(
        kinds.RECORDS, "The operator's tolerations. Default: upstream's, which tolerate everything."
    )
    tigera_operator_node_selector: dict[str, str] | None = option(
        kinds.STRING_MAP, "Labels that the operator's node must have, besides being Linux."
    )
    tigera_operator_dns_policy: str | None = option(
        kinds.choice("ClusterFirstWithHostNet", "Default"),
        "Whether the operator looks names up through the cluster's DNS or, with Default, through its host. A first "
        "install takes Default where the API endpoint is a name.",
        usual="ClusterFirstWithHostNet",
    )


@dataclass(frozen=True)
class Calico(Settings):
    """The Installation and APIServer. What is unset keeps its live value."""

    ROLES = ("preflight", "calico", "mirror")

    calico_registry: str | None = option(
        kinds.REGISTRY, "The registry of Calico's images. Default: cni_registry_map, then cni_registry."
    )
    calico_image_path: str | None = option(_IMAGE_PATH, "Takes the place of `calico` in image names.", sets="imagePath")
    calico_image_prefix: str | None = option(kinds.TEXT, "Put before each image's name.", sets="imagePrefix")
    calico_image_pull_secrets: tuple[str, ...] | None = option(
        kinds.STRINGS, "Pull secrets, in the namespace tigera-operator, for Calico's images."
    )
    calico_ip_pools: list[dict[str, Any]] | None = option(
        kinds.RECORDS,
        "Pools in the Installation's own form: cidr, and optionally name, blockSize, encapsulation, natOutgoing, "
        "nodeSelector and other fields. Default: one for each of cni_pod_cidrs.",
    )
    calico_block_size: int | None = option(BLOCK_SIZE, "The prefix length of IPv4 blocks, 20 to 32. Default: 26.")
    calico_block_size_ipv6: int | None = option(BLOCK_SIZE, "That of IPv6 blocks, 116 to 128. Default: 122.")
    calico_encapsulation: str | None = option(
        ENCAPSULATION, "How traffic crosses nodes. Default: VXLANCrossSubnet, or VXLAN with Windows."
    )
    calico_nat_outgoing: bool | None = option(kinds.BOOLEAN, "Whether to NAT traffic that leaves. Default: true.")
    calico_pool_node_selector: str | None = option(kinds.TEXT, "The nodes that use the pools. Default: all().")
    calico_bgp: bool | None = option(kinds.BOOLEAN, "Whether BGP runs. Default: true, or false with Windows.")
    calico_mtu: int | None = option(kinds.integer(576, 65535), "The pods' MTU. Default: Calico detects it.")
    calico_address_detection: str | None = option(
        kinds.TEXT,
        "How a node's address is found: kubernetes-internal-ip (the default), first-found, interface=REGEX, "
        "skip-interface=REGEX, can-reach=HOST or cidr=RANGE,RANGE.",
    )
    calico_address_detection_ipv6: str | None = option(kinds.TEXT, "The same for IPv6, where there is an IPv6 pool.")
    calico_control_plane_tolerations: list[dict[str, Any]] | None = option(
        kinds.RECORDS, "Tolerations of Calico's controllers and API server."
    )
    calico_control_plane_node_selector: dict[str, str] | None = option(kinds.STRING_MAP, "Their node selector.")
    calico_typha_tolerations: list[dict[str, Any]] | None = option(kinds.RECORDS, "Typha's tolerations.")
    calico_typha_node_selector: dict[str, str] | None = option(kinds.STRING_MAP, "Typha's node selector.")
    calico_node_tolerations: list[dict[str, Any]] | None = option(kinds.RECORDS, "calico-node's tolerations.")
    calico_node_selector: dict[str, str] | None = option(kinds.STRING_MAP, "calico-node's node selector.")
    calico_apiserver: bool | None = option(
        kinds.BOOLEAN,
        "Whether to create the APIServer; false never removes one. Default: true, except where Calico already runs "
        "without one and Windows does not need it.",
    )
    calico_installation_override: dict[str, Any] | None = option(
        kinds.DICTIONARY, "Deep-merged into the Installation's spec, last. A null removes a field."
    )
    calico_apiserver_override: dict[str, Any] | None = option(
        kinds.DICTIONARY, "Deep-merged into the APIServer's spec. A null removes a field."
    )
