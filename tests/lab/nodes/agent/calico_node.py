"""Stand-in for calico-node: policy, and under the operator the IPv4 network that the IPPools describe.

Without a tunnel it simply routes, as all the lab's nodes share a subnet. The real BIRD speaks BGP for it.
"""

from __future__ import annotations

import json
import os
import re
import signal
import sys
from ipaddress import IPv4Network
from pathlib import Path
from typing import Any

from . import bird, blocks
from .cluster import Api, address_of, node_name, reconcile_forever, run, write_whole
from .network import VXLAN_OVERHEAD, Network, Tunnel, build, by_node_ranges, interface_mtu, load_chain
from .policy import ingress_rules
from .startup import CRDS, ensure_defaults

INTERFACE = "eth0"


def annotations(network: Network) -> dict[str, str]:
    prefix = json.loads(run("ip", "-json", "-4", "address", "show", INTERFACE))[0]["addr_info"][0]["prefixlen"]
    tunnel = {blocks.TUNNEL_ADDRESS: network.own.gateway}
    return {"projectcalico.org/IPv4Address": f"{network.own.address}/{prefix}", **(tunnel if network.tunnel else {})}


def canal_network(pools: list[Any], nodes: list[Any], own: str, mtu: int) -> Network | None:
    """A VXLAN pool makes Felix carry the pods' traffic itself, in flanneld's place."""
    pool = next((pool["spec"] for pool in pools if pool["spec"].get("vxlanMode", "Never") != "Never"), None)
    subnets = {address_of(node): IPv4Network(node["spec"]["podCIDR"]) for node in nodes}
    tunnel = Tunnel("vxlan.calico", 4096, 4789, mtu)
    return pool and by_node_ranges(
        IPv4Network(pool["cidr"]), INTERFACE, own, subnets, tunnel, bool(pool.get("natOutgoing"))
    )


def felix_settings(api: Api) -> Any:
    specs = {each["metadata"]["name"]: each["spec"] for each in api.items(f"{CRDS}/felixconfigurations")}
    return specs.get("default", {}) | specs.get(f"node.{node_name()}", {})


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
        own, pools, felix = nodes[node_name()], api.items(f"{CRDS}/ippools"), felix_settings(api)
        if canal:
            subnet, mtu = own["spec"]["podCIDR"], host_mtu - VXLAN_OVERHEAD
            claimed = [IPv4Network(subnet)]
            takeover = canal_network(pools, list(nodes.values()), address_of(own), mtu)
            # Canal's calico-node records no address of its node, but an earlier Calico's has.
            if "projectcalico.org/IPv4Address" not in own["metadata"].get("annotations", {}):
                takeover = None
            if os.environ.get("FELIX_VXLANENABLED") == "false":
                takeover = None
            if takeover and takeover != built:
                build(takeover, "cali-POSTROUTING")
            built = takeover
        else:
            network, claimed, mtu = blocks.described(api, pools, nodes, felix, INTERFACE, host_mtu)
            if network != built:
                build(network, "cali-POSTROUTING")
                api.announce(annotations(network), "CalicoIsUp")
            built, subnet = network, claimed[0]
            if os.environ.get("CALICO_NETWORKING_BACKEND") == "bird":
                bird.speak(api, list(nodes.values()), address_of(own), claimed, list(network.inside))
        # The real agent keeps the plugin's credentials in this file; the stand-in plugin needs only these.
        write_whole(Path("/host/etc/cni/net.d/calico-kubeconfig"), f"SUBNET={subnet}\nMTU={mtu}\n")

        policies = api.items("/apis/networking.k8s.io/v1/networkpolicies")
        rules = ingress_rules("cali-FORWARD", policies, api.items("/api/v1/pods") if policies else [], claimed)
        # Felix keeps its rules ahead of all others, unless told otherwise.
        if (wanted := (rules, felix.get("chainInsertMode", "Insert").lower() == "insert")) != loaded:
            load_chain("filter", "FORWARD", "cali-FORWARD", *wanted)
            loaded = wanted
        Path("/ready").touch()

    reconcile_forever(reconcile, 9099)


if __name__ == "__main__":
    main()
