"""A node's share of the pod network."""

from __future__ import annotations

from ipaddress import ip_network

from ...base.objects import Object, dig


def ranges_of(node: Object) -> list[str]:
    return list(dig(node, "spec", "podCIDRs") or filter(None, [dig(node, "spec", "podCIDR")]))


def is_inside(inner: str, outer: str) -> bool:
    small, large = ip_network(inner, strict=False), ip_network(outer, strict=False)
    return small.network_address in large and small.prefixlen >= large.prefixlen
