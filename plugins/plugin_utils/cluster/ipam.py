"""Who holds the addresses of Calico's IPAM blocks."""

from __future__ import annotations

from ipaddress import ip_network

from ..base.objects import Object, dig

_RESERVED = "windows-reserved-ipam-handle"


def allocations(block: Object) -> list[Object]:
    """Each with its `address`, and what Calico noted of it: pod, service, namespace, node, type, timestamp."""
    spec = block.get("spec") or {}
    attributes, found = spec.get("attributes") or [], []
    first = ip_network(spec["cidr"], strict=False)[0] if attributes else 0
    for offset, index in enumerate(spec.get("allocations") or []):
        if (
            index is not None
            and index < len(attributes)
            and str(attributes[index].get("handle_id")).lower() != _RESERVED
        ):
            found.append({**dig(attributes[index], "secondary", default={}), "address": str(first + offset)})
    return found


def holder_of(allocation: Object) -> str:
    for kind in ("pod", "service"):
        if allocation.get(kind):
            return f"{kind} {allocation.get('namespace')}/{allocation[kind]}"
    is_tunnel = str(allocation.get("type")).endswith("TunnelAddress")
    return f"the tunnel of {allocation.get('node')}" if is_tunnel else f"the address {allocation['address']}"
