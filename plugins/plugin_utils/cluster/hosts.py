"""Which inventory host is which Node, without confusing the nodes of two clusters."""

from __future__ import annotations

import ipaddress
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..base.errors import CniError
from ..base.objects import Object, name_of
from ..kube.nodes import addresses


@dataclass(frozen=True)
class InventoryHost:
    name: str
    # ansible_host
    address: str | None = None
    # cni_cluster_host: the inventory name of the cluster that this host belongs to.
    cluster: str | None = None
    # cni_node_name
    node: str | None = None


def group_hosts(names: Iterable[str], host_variable: Callable[[str, str], object]) -> list[InventoryHost]:
    def text(name: str, variable: str) -> str | None:
        return str(host_variable(name, variable) or "").strip() or None

    return [
        InventoryHost(name, *(text(name, key) for key in ("ansible_host", "cni_cluster_host", "cni_node_name")))
        for name in names
    ]


def addresses_of(node: Object) -> list[str]:
    """The Node's IP addresses, internal ones first."""
    return [text for kind in ("InternalIP", "ExternalIP") for text in addresses(node, (kind,)) if _ip(text)]


def match_hosts(nodes: Iterable[Object], hosts: Iterable[InventoryHost], cluster: str) -> dict[str, InventoryHost]:
    """The host of each Node that has one. `cluster` is the inventory name of the cluster's own host."""
    candidates = [host for host in hosts if host.cluster in (None, cluster)]
    matched = {}
    for node in nodes:
        ranked = [(rank, host) for host in candidates if (rank := _rank(host, node))]
        if not ranked:
            continue
        top = max(rank for rank, _ in ranked)
        best = [host for rank, host in ranked if rank == top]
        if len(best) > 1:
            raise CniError(
                f"Inventory hosts {' and '.join(host.name for host in best)} both match node {name_of(node)} of "
                f"{cluster}. Give each the variables cni_cluster_host (its cluster's inventory name) and cni_node_name."
            )
        matched[name_of(node)] = best[0]
    return matched


def _rank(host: InventoryHost, node: Object) -> tuple[bool, bool, bool] | None:
    """How well a host fits: pinned to the cluster, then the address, then the name. None where it does not."""
    name = name_of(node)
    target = host.address or host.name
    address = _ip(target)
    by_address = address is not None and address in map(_ip, addresses_of(node))
    if host.node:
        by_name = host.node.lower() == name
        if not by_name:
            return None
    else:
        by_name = any(_same_name(text, name) for text in (host.name, target))
    # Another address than the node's means a namesake in another cluster, unless it is the near end of a tunnel.
    elsewhere = address is not None and not address.is_loopback and not host.cluster
    if by_address or (by_name and not elsewhere):
        return host.cluster is not None, by_address, by_name
    return None


def _same_name(host: str, node: str) -> bool:
    host = host.lower()
    return not _ip(host) and (host == node or host.partition(".")[0] == node or node.partition(".")[0] == host)


def _ip(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(text)
    except ValueError:
        return None
