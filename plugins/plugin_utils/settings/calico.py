"""The variables of the roles `tigera_operator` and `calico`."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from . import kinds
from .base import PLANNERS, Settings, option

ENCAPSULATION = kinds.choice("VXLANCrossSubnet", "VXLAN", "IPIPCrossSubnet", "IPIP", "None")
# Wide, so that the finding ipam-capacity can explain a size that Calico does not take.
BLOCK_SIZE = kinds.integer(0, 128)
_BLOCK_SIZE_V4 = replace(BLOCK_SIZE, expected="a whole number from 20 to 32")
_BLOCK_SIZE_V6 = replace(BLOCK_SIZE, expected="a whole number from 116 to 128")
_IMAGE_PATH = kinds.matching(
    r"[a-z0-9][-a-z0-9._/]*|UseDefault", "a path such as mirror/calico", lambda t: t.strip("/")
)


class CalicoRelease(Settings):
    """Which Calico."""

    ROLES = (*PLANNERS, "tigera_operator", "calico", "canal", "mirror")

    calico_version: str | None = option(
        kinds.VERSION,
        "The Calico release, from v3.26.0 to v3.32. When unset it is the installed one, and on a first install the "
        "newest that upstream tested on the cluster's Kubernetes.",
    )
    calico_checksums: dict[str, str] | None = option(
        kinds.STRING_MAP, "The sha256 of each manifest by file name, for a release or a copy that is not pinned."
    )


class Operator(Settings):
    """The operator's own Deployment. What is unset keeps its live value."""

    ROLES = (*PLANNERS, "tigera_operator", "mirror")

    tigera_operator_registry: str | None = option(
        kinds.REGISTRY,
        "The registry of the operator's image. When unset it is what cni_registry_map gives for quay.io.",
        usual="quay.io",
    )
    tigera_operator_image_pull_secrets: tuple[str, ...] | None = option(
        kinds.STRINGS, "Pull secrets, in the namespace tigera-operator, for the operator's image."
    )
    tigera_operator_tolerations: list[dict[str, Any]] | None = option(
        kinds.RECORDS, "The tolerations of the operator's pod. Upstream's tolerate every taint."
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


class Calico(Settings):
    """The Installation and APIServer. What is unset keeps its live value."""

    ROLES = (*PLANNERS, "calico", "mirror")

    calico_registry: str | None = option(
        kinds.REGISTRY,
        "The registry of Calico's images. When unset it comes from cni_registry_map, then from cni_registry.",
    )
    calico_image_path: str | None = option(
        _IMAGE_PATH, "The path between the registry and each image's name.", usual="calico", sets="imagePath"
    )
    calico_image_prefix: str | None = option(
        kinds.TEXT, "Text to put before each image's name, such as oss- for oss-node.", sets="imagePrefix"
    )
    calico_image_pull_secrets: tuple[str, ...] | None = option(
        kinds.STRINGS, "Pull secrets, in the namespace tigera-operator, for Calico's images."
    )
    calico_ip_pools: list[dict[str, Any]] | None = option(
        kinds.RECORDS,
        "The pools, in the Installation's own form: cidr, and optionally name, blockSize, encapsulation, natOutgoing, "
        "nodeSelector and other fields. When unset there is one for each of cni_pod_cidrs.",
    )
    calico_block_size: int | None = option(
        _BLOCK_SIZE_V4, "The prefix length of the IPv4 blocks that nodes are given.", usual=26
    )
    calico_block_size_ipv6: int | None = option(
        _BLOCK_SIZE_V6, "The prefix length of the IPv6 blocks that nodes are given.", usual=122
    )
    calico_encapsulation: str | None = option(
        ENCAPSULATION,
        "How pod traffic crosses between nodes. With Windows nodes, and on most clouds, the default is VXLAN.",
        usual="VXLANCrossSubnet",
    )
    calico_nat_outgoing: bool | None = option(
        kinds.BOOLEAN, "Whether traffic that leaves the pools takes its node's address.", usual=True
    )
    calico_pool_node_selector: str | None = option(
        kinds.TEXT, "A Calico selector of the nodes that take addresses from the pools.", usual="all()"
    )
    calico_bgp: bool | None = option(
        kinds.BOOLEAN, "Whether BGP runs. With Windows nodes the default is false.", usual=True
    )
    calico_mtu: int | None = option(kinds.integer(576, 65535), "The pods' MTU. When unset, Calico detects it.")
    calico_address_detection: str | None = option(
        kinds.TEXT,
        "How calico-node finds its node's IPv4 address: kubernetes-internal-ip, first-found, interface=REGEX, "
        "skip-interface=REGEX, can-reach=HOST or cidr=RANGE,RANGE.",
        usual="kubernetes-internal-ip",
    )
    calico_address_detection_ipv6: str | None = option(
        kinds.TEXT,
        "How calico-node finds its node's IPv6 address, in the words of calico_address_detection. The default is "
        "first-found unless every Linux node reports an IPv6 InternalIP.",
        usual="kubernetes-internal-ip",
    )
    calico_control_plane_tolerations: list[dict[str, Any]] | None = option(
        kinds.RECORDS,
        "The tolerations of Calico's controllers and API server. The operator would give them to Typha too, so a run "
        "that sets them also writes Typha's own.",
    )
    calico_control_plane_node_selector: dict[str, str] | None = option(
        kinds.STRING_MAP, "Labels that the nodes of Calico's controllers and API server must have."
    )
    calico_typha_tolerations: list[dict[str, Any]] | None = option(
        kinds.RECORDS, "The tolerations of Typha's pods. Upstream's tolerate every taint."
    )
    calico_typha_node_selector: dict[str, str] | None = option(
        kinds.STRING_MAP, "Labels that the nodes of Typha's pods must have."
    )
    calico_node_tolerations: list[dict[str, Any]] | None = option(
        kinds.RECORDS, "The tolerations of calico-node. Upstream's tolerate every taint."
    )
    calico_node_selector: dict[str, str] | None = option(
        kinds.STRING_MAP, "Labels that a node must have to get calico-node, and so a pod network."
    )
    calico_apiserver: bool | None = option(
        kinds.BOOLEAN,
        "Whether to create the APIServer; false never removes one. The default is false where Calico already runs "
        "without one and Windows does not need it.",
        usual=True,
    )
    calico_installation_override: dict[str, Any] | None = option(
        kinds.DICTIONARY,
        "Fields to merge into the Installation's spec, after all other variables. A null removes a field.",
    )
    calico_apiserver_override: dict[str, Any] | None = option(
        kinds.DICTIONARY, "Fields to merge into the APIServer's spec. A null removes a field."
    )
