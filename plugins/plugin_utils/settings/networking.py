"""The variables of Calico's configuration beyond the Installation."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from . import kinds
from .base import PLANNERS, Settings, option

AS_NUMBER = kinds.integer(1, 2**32 - 1)
# Raw, as Ansible would quote a value that is not a list, passwords and all.
_PEERS = replace(kinds.RECORDS, ansible_type="raw")


def _selector(value: object) -> str | bool:
    if str(value).strip().lower() == "false":
        return False
    if isinstance(value, dict) and value:
        return ",".join(map("=".join, kinds.STRING_MAP.convert(value).items()))
    return str(kinds.TEXT.convert(value))


class Bgp(Settings):
    """BGP. What is unset stays as it is."""

    ROLES = (*PLANNERS, "calico")

    calico_as_number: int | None = option(AS_NUMBER, "The nodes' AS number.", usual=64512)
    calico_bgp_mesh: bool | None = option(
        kinds.BOOLEAN,
        "Whether every node peers with every other. It is turned off only once each node has another session.",
        usual=True,
    )
    calico_bgp_peers: list[dict[str, Any]] | None = option(
        _PEERS,
        "The peers, each a name and the fields of a BGPPeer's spec. A password is given as text. Peers that an "
        "earlier run made and that are not listed are deleted.",
    )
    calico_bgp_filters: list[dict[str, Any]] | None = option(
        kinds.RECORDS,
        "The filters, each a name and the fields of a BGPFilter's spec. Filters that an earlier run made and that are "
        "not listed are deleted.",
    )
    calico_route_reflectors: str | bool | None = option(
        kinds.Kind("a label selector such as route-reflector=true, or false for none", _selector),
        "The nodes that are route reflectors, with which all others peer.",
    )
    calico_advertise: dict[str, Any] | None = option(
        kinds.DICTIONARY,
        "The Service ranges to announce, as lists under cluster_ips, external_ips and load_balancer_ips. "
        "cluster_ips: true stands for the cluster's service ranges, and an empty list for none.",
    )


class Dataplane(Settings):
    """How nodes handle packets. What is unset stays as it is."""

    ROLES = (*PLANNERS, "calico")

    calico_felix: dict[str, Any] | None = option(
        kinds.DICTIONARY, "Fields to merge into the FelixConfiguration `default`. A null removes a field."
    )
    calico_wireguard: bool | None = option(
        kinds.BOOLEAN, "Whether pod traffic between Linux nodes is encrypted.", usual=False
    )


class Components(Settings):
    """What the operator runs, and from which images. What is unset stays as it is."""

    ROLES = (*PLANNERS, "tigera_operator", "calico", "mirror")

    calico_dataplane: str | None = option(
        kinds.choice("Iptables", "Nftables", "BPF"),
        "The Linux nodes' dataplane. BPF takes kube-proxy's place, and the others bring it back.",
        usual="Iptables",
    )
    calico_whisker: bool | None = option(
        kinds.BOOLEAN, "Whether Goldmane and Whisker run, which collect and show flow logs. From 3.30.", usual=False
    )
    calico_image_digests: bool | None = option(
        kinds.BOOLEAN,
        "Whether the operator and Calico's images are pinned to the digests that their registry has, by an ImageSet.",
        usual=False,
    )


class Retiring(Settings):
    """Taking pools out of use."""

    ROLES = (*PLANNERS, "calico")

    calico_retire_pools: tuple[str, ...] = option(
        kinds.STRINGS, "The ranges of pools to close, and to remove once nothing holds their addresses.", ()
    )
    calico_retire_evict: bool = option(
        kinds.BOOLEAN,
        "Whether to empty those pools by evicting their pods, node by node and within disruption budgets. A pod "
        "without a controller, or with data in an emptyDir, is only named.",
        False,
    )


class ExtraObjects(Settings):
    """Objects of your own."""

    ROLES = (*PLANNERS, "calico", "flannel", "canal")

    cni_extra_objects: list[Any] | None = option(
        kinds.Kind("a list of objects and of files' paths", kinds.objects_or_paths, quotable=False),
        "Objects, or files of them, to plan, diff and apply after the rest. One that leaves the list is not deleted.",
    )
