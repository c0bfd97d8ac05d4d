"""Stand-in for calico-node: policy, and under the operator the IPv4 network that the IPPools describe.

It speaks no BGP: without a tunnel it simply routes, as all the lab's nodes share a subnet.
"""

from __future__ import annotations

import json
import os
import re
import signal
import sys
from ipaddress import IPv4Network, ip_address
from pathlib import Path
from typing import Any

from .cluster import Api, address_of, node_name, reconcile_forever, run, write_whole
from .network import VXLAN_OVERHEAD, Network, Tunnel, build, interface_mtu, load_chain
from .policy import ingress_rules
from .startup import CRDS, ensure_defaults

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
    tunnel = Tunnel("vxlan.calico", 4096, 4789, mtu) if pool["vxlanMode"] != "Never" else None
    direct = pool["vxlanMode"] == "CrossSubnet"
    return Network(cidr, INTERFACE, own, blocks, tunnel, pool.get("natOutgoing", False), direct), mtu


def annotations(network: Network) -> dict[str, str]:
    prefix = json.loads(run("ip", "-json", "-4", "address", "show", INTERFACE))[0]["addr_info"][0]["prefixlen"]
    tunnel = {"projectcalico.org/IPv4VXLANTunnelAddr": str(network.subnets[network.address][0])}
    return {"projectcalico.org/IPv4Address": f"{network.address}/{prefix}", **(tunnel if network.tunnel else {})}


def canal_network(pools: list[Any], nodes: list[Any], own: str, mtu: int) -> Network | None:
    """A VXLAN pool makes Felix carry the pods' traffic itself, in flanneld's place."""
    pool = next((pool["spec"] for pool in pools if pool["spec"].get("vxlanMode", "Never") != "Never"), None)
    subnets = {address_of(node): IPv4Network(node["spec"]["podCIDR"]) for node in nodes}
    tunnel = Tunnel("vxlan.calico", 4096, 4789, mtu)
    return pool and Network(IPv4Network(pool["cidr"]), INTERFACE, own, subnets, tunnel, pool.get("natOutgoing", False))


def inserts_first(api: Api) -> bool:
    """Felix keeps its rules ahead of all others, unless told otherwise for this node or for all."""
    specs = {each["metadata"]["name"]: each["spec"] for each in api.items(f"{CRDS}/felixconfigurations")}
    settings = specs.get("default", {}) | specs.get(f"node.{node_name()}", {})
    return settings.get("chainInsertMode", "Insert").lower() == "insert"


def detect_address(node: Any) -> None:
    """Where no interface matches, a node keeps the address that it has. One without any cannot start."""
    method, _, pattern = os.environ.get("IP_AUTODETECTION_METHOD", "").partition("=")
    if method == "interface" and not re.search(pattern.replace(",", "|"), INTERFACE):
        had = node["metadata"].get("annotations", {}).get("projectcalico.org/IPv4Address")
        if not had:
            sys.exit("failed to autodetect an IPv4 address")
        print(f"[WARNING] Autodetection of IPv4 address failed, keeping existing value: {had}", flush=True)


def shut_down(*_: object) -> None:
    Api().announce({}, "CalicoIsDown", up=False)
    sys.exit()


def main() -> None:
    canal = os.environ.get("USE_POD_CIDR") == "true"
    api, host_mtu, started = Api(), interface_mtu(INTERFACE), False
    built: Network | None = None
    loaded: tuple[list[str], bool] | None = None
    if not canal:
        signal.signal(signal.SIGTERM, shut_down)

    def reconcile() -> None:
        nonlocal built, loaded, started
        if not started:
            detect_address(api.send("GET", f"/api/v1/nodes/{node_name()}"))
            ensure_defaults(api)
            write_whole(Path("/var/lib/calico/nodename"), node_name())
            started = True
        nodes = {node["metadata"]["name"]: node for node in api.items("/api/v1/nodes")}
        own, pools = nodes[node_name()], api.items(f"{CRDS}/ippools")
        if canal:
            subnet, mtu = own["spec"]["podCIDR"], host_mtu - VXLAN_OVERHEAD
            takeover = canal_network(pools, list(nodes.values()), address_of(own), mtu)
            # Canal's calico-node records no address of its node, but an earlier Calico's has.
            if "projectcalico.org/IPv4Address" not in own["metadata"].get("annotations", {}):
                takeover = None
            if takeover and takeover != built:
                build(takeover, "cali-POSTROUTING")
            built = takeover
        else:
            addresses = [address_of(node) for node in nodes.values()]
            network, mtu = described_network(pools, addresses, address_of(own), host_mtu)
            if network != built:
                build(network, "cali-POSTROUTING")
                api.announce(annotations(network), "CalicoIsUp")
            built, subnet = network, network.subnets[network.address]
        # The real agent keeps the plugin's credentials in this file; the stand-in plugin needs only these.
        write_whole(Path("/host/etc/cni/net.d/calico-kubeconfig"), f"SUBNET={subnet}\nMTU={mtu}\n")

        policies = api.items("/apis/networking.k8s.io/v1/networkpolicies")
        rules = ingress_rules("cali-FORWARD", policies, api.items("/api/v1/pods") if policies else [], node_name())
        if (wanted := (rules, inserts_first(api))) != loaded:
            load_chain("filter", "FORWARD", "cali-FORWARD", *wanted)
            loaded = wanted
        Path("/ready").touch()

    reconcile_forever(reconcile, 9099)


if __name__ == "__main__":
    main()
