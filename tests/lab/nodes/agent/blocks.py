"""The network that Calico's IPPools and BlockAffinities describe."""

from __future__ import annotations

import os
import sys
from ipaddress import IPv4Network, ip_address
from typing import Any

from .cluster import Api, address_of, node_name
from .network import VXLAN_OVERHEAD, End, Hop, Network, Tunnel, mac
from .selector import selects
from .startup import CRDS

TUNNEL_ADDRESS, TUNNEL_MAC = "projectcalico.org/IPv4VXLANTunnelAddr", "projectcalico.org/VXLANTunnelMACAddr"


def _claim(api: Api, pool: Any, address: str) -> IPv4Network:
    """A node's block follows from its address, so that no two ever race for one."""
    cidr, size = IPv4Network(pool["cidr"]), pool["blockSize"]
    block = IPv4Network((cidr[(ip_address(address).packed[-1] << (32 - size)) % cidr.num_addresses], size))
    name = f"{node_name()}-{str(block).replace('.', '-').replace('/', '-')}"
    spec = {"node": node_name(), "cidr": str(block), "state": "confirmed", "deleted": "false"}
    affinity = {"apiVersion": "crd.projectcalico.org/v1", "kind": "BlockAffinity", "metadata": {"name": name}}
    api.send("POST", f"{CRDS}/blockaffinities", {**affinity, "spec": spec}, absent=409)
    return block


def described(
    api: Api, ippools: list[Any], nodes: dict[str, Any], felix: Any, interface: str, host_mtu: int
) -> tuple[Network, list[IPv4Network], int]:
    """The network, this node's blocks with the one for new pods first, and the pods' MTU."""
    specs = (each["spec"] for each in ippools if ":" not in each["spec"]["cidr"])
    pools = {IPv4Network(each["cidr"]): each for each in specs if "Workload" in each.get("allowedUses", ["Workload"])}
    me = nodes[node_name()]
    usable = [cidr for cidr, pool in pools.items() if not pool.get("disabled") and selects(pool["nodeSelector"], me)]
    if not usable:
        raise ConnectionError("there is no open IPv4 pool yet")
    if any(pool.get("ipipMode") == "Always" for pool in pools.values()):
        sys.exit("the stand-in has no IPIP; use VXLAN")
    claimed = [
        (IPv4Network(each["spec"]["cidr"]), each["spec"]["node"]) for each in api.items(f"{CRDS}/blockaffinities")
    ]
    modes = {
        block: pool.get("vxlanMode", "Never")
        for block, _ in claimed
        for cidr, pool in pools.items()
        if block.subnet_of(cidr)
    }
    own = sorted(block for block, node in claimed if node == node_name() and block in modes)
    first = next((block for block in own if block.subnet_of(usable[0])), None)
    first = first or _claim(api, pools[usable[0]], address_of(me))

    def end(node: Any, gateway: str | None = None) -> End:
        notes = node["metadata"].get("annotations", {})
        return End(
            address_of(node), gateway or notes.get(TUNNEL_ADDRESS), notes.get(TUNNEL_MAC) or mac(address_of(node))
        )

    has_tunnel = any(pool.get("vxlanMode", "Never") != "Never" for pool in pools.values())
    mtu = int(os.environ.get("FELIX_VXLANMTU") or 0) or host_mtu - VXLAN_OVERHEAD * has_tunnel
    tunnel = Tunnel("vxlan.calico", felix.get("vxlanVNI", 4096), felix.get("vxlanPort", 4789), mtu)
    hops = [
        Hop(block, end(nodes[node]), modes[block] != "Always")
        for block, node in sorted(claimed)
        if node != node_name() and node in nodes and block in modes
    ]
    network = Network(
        interface,
        end(me, str(first[0])),
        tuple(hop for hop in hops if hop.is_direct or hop.to.gateway),
        tunnel if has_tunnel and felix.get("vxlanEnabled", True) else None,
        tuple(cidr for cidr, pool in pools.items() if pool.get("natOutgoing")),
        tuple(pools),
    )
    return network, list(dict.fromkeys([first, *own])), mtu
