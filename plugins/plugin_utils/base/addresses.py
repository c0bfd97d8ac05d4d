"""Addresses, ranges and endpoints."""

from __future__ import annotations

from ipaddress import ip_address, ip_network


def is_inside(inner: str, outer: str) -> bool:
    small, large = ip_network(inner, strict=False), ip_network(outer, strict=False)
    return small.network_address in large and small.prefixlen >= large.prefixlen


def split_endpoint(api_endpoint: str) -> tuple[str, str]:
    host, _, port = api_endpoint.rpartition(":")
    return host.strip("[]"), port


def unusable_endpoint(api_endpoint: str, service_cidrs: tuple[str, ...]) -> str | None:
    """Why a node without kube-proxy cannot reach the API there, if it cannot."""
    host = split_endpoint(api_endpoint)[0]
    try:
        address = ip_address(host)
    except ValueError:
        if host == "kubernetes" or host.startswith("kubernetes.default"):
            return "the API's Service"
        return "loopback" if host == "localhost" else None
    if address.is_loopback or address.is_unspecified:
        return "loopback"
    return "the API's ClusterIP" if any(address == ip_network(cidr)[0] + 1 for cidr in service_cidrs) else None


def is_name(endpoint: str) -> bool:
    """Whether its host must be looked up in DNS."""
    try:
        ip_address(split_endpoint(endpoint)[0])
    except ValueError:
        return True
    return False
