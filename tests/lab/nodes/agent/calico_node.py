"""Stand-in for calico-node: policy, and under the operator the IPv4 network that the IPPools describe.

It speaks no BGP: without a tunnel it simply routes, as all the lab's nodes share a subnet.
"""

from __future__ import annotations

import os
import sys
from ipaddress import IPv4Network, ip_address
from pathlib import Path
from typing import Any

from .cluster import Api, address_of, node_name, reconcile_forever, write_whole
from .network import VXLAN_OVERHEAD, Network, Tunnel, build, interface_mtu, load_chain
from .policy import ingress_rules

INTERFACE = "eth0"


def described_network(pools: list[Any], addresses: list[str], own: str, host_mtu: int) -> tuple[Network, int]:
    """The network of the first IPv4 pool, and the pods' MTU. A node's block follows from its address."""
    pool = next((pool["spec"] for pool in pools if ":" not in pool["spec"]["cidr"]), None)
    if not pool:
        raise ConnectionError("there is no IPv4 pool yet")
    if pool["ipipMode"] == "Always":
        sys.exit("the stand-in has no IPIP; use VXLAN")
    cidr, size = IPv4Network(pool["cidr"]), pool["blockSize"]
    mtu = int(os.environ.get("FELIX_VXLANMTU") or host_mtu - VXLAN_OVERHEAD * (pool["vxlanMode"] != "Never"))
    blocks = {
        address: IPv4Network((cidr[ip_address(address).packed[-1] << (32 - size)], size)) for address in addresses
    }
    tunnel = Tunnel("vxlan.calico", 4096, 4789, mtu) if pool["vxlanMode"] == "Always" else None
    return Network(cidr, INTERFACE, own, blocks, tunnel, pool.get("natOutgoing", False)), mtu


def main() -> None:
    canal = os.environ.get("USE_POD_CIDR") == "true"
    api, host_mtu = Api(), interface_mtu(INTERFACE)
    built: Network | None = None
    loaded: list[str] = []

    def reconcile() -> None:
        nonlocal built, loaded
        nodes = {node["metadata"]["name"]: node for node in api.items("/api/v1/nodes")}
        own = nodes[node_name()]
        if canal:
            subnet, mtu = own["spec"]["podCIDR"], host_mtu - VXLAN_OVERHEAD
        else:
            pools = api.items("/apis/crd.projectcalico.org/v1/ippools")
            addresses = [address_of(node) for node in nodes.values()]
            network, mtu = described_network(pools, addresses, address_of(own), host_mtu)
            build(network, built)
            built, subnet = network, network.subnets[network.address]
        write_whole(Path("/host/etc/cni/net.d/calico-subnet.env"), f"SUBNET={subnet}\nMTU={mtu}\n")

        policies = api.items("/apis/networking.k8s.io/v1/networkpolicies")
        rules = ingress_rules("POLICY", policies, api.items("/api/v1/pods") if policies else [], node_name())
        if rules != loaded:
            load_chain("filter", "FORWARD", "POLICY", rules)
            loaded = rules
        Path("/ready").touch()

    reconcile_forever(reconcile, 9099)


if __name__ == "__main__":
    main()
