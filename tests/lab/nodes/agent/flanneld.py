"""Stand-in for flanneld: IPv4, with the vxlan and host-gw backends."""

from __future__ import annotations

import argparse
import json
import os
import sys
from ipaddress import IPv4Network
from pathlib import Path

from .cluster import Api, address_of, node_name, reconcile_forever, write_whole
from .network import VXLAN_OVERHEAD, Network, Tunnel, build, by_node_ranges, interface_mtu, load_chain


def subnet_file(cidr: IPv4Network, own: IPv4Network, mtu: int, masquerade: bool) -> str:
    values = {"NETWORK": cidr, "SUBNET": f"{own[1]}/{own.prefixlen}", "MTU": mtu, "IPMASQ": masquerade}
    return "".join(f"FLANNEL_{name}={str(value).lower()}\n" for name, value in values.items())


def annotations(network: Network, backend: str) -> dict[str, str]:
    data = {"VNI": network.tunnel.vni, "VtepMAC": network.own.mac} if network.tunnel else None
    values = {
        "backend-type": backend,
        "backend-data": json.dumps(data),
        "public-ip": network.own.address,
        "kube-subnet-manager": "true",
    }
    return {f"flannel.alpha.coreos.com/{name}": value for name, value in values.items()}


def main() -> None:
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--kube-subnet-mgr", action="store_true", required=True)
    parser.add_argument("--ip-masq", action="store_true", default=os.environ.get("FLANNELD_IP_MASQ") == "true")
    parser.add_argument("--iface", default=os.environ.get("FLANNELD_IFACE") or "eth0")
    parser.add_argument("--healthz-port", type=int)
    options = parser.parse_args()

    configuration = json.loads(Path("/etc/kube-flannel/net-conf.json").read_text())
    cidr, backend = IPv4Network(configuration["Network"]), configuration["Backend"]
    mtu, tunnel = interface_mtu(options.iface), None
    if backend["Type"] == "vxlan":
        mtu, vni = (backend.get("MTU") or mtu) - VXLAN_OVERHEAD, backend.get("VNI", 1)
        tunnel = Tunnel(f"flannel.{vni}", vni, backend.get("Port") or 8472, mtu, resizes=False)
    elif backend["Type"] != "host-gw":
        sys.exit(f"the stand-in has no {backend['Type']} backend")

    api, built = Api(), None

    def reconcile() -> None:
        nonlocal built
        nodes = {node["metadata"]["name"]: node for node in api.items("/api/v1/nodes")}
        subnets = {
            address_of(node): IPv4Network(node["spec"]["podCIDR"])
            for node in nodes.values()
            if "podCIDR" in node["spec"]
        }
        address = address_of(nodes[node_name()])
        if address not in subnets:
            sys.exit(f'Error registering network: failed to acquire lease: node "{node_name()}" pod cidr not assigned')
        if not subnets[address].subnet_of(cidr):
            sys.exit(
                f'subnet "{cidr}" specified in the flannel net config doesn\'t contain "{subnets[address]}" PodCIDR'
            )
        network = by_node_ranges(cidr, options.iface, address, subnets, tunnel, options.ip_masq)
        if network != built:
            build(network, "FLANNEL-POSTRTG")
            load_chain("filter", "FORWARD", "FLANNEL-FWD", [f"-A FLANNEL-FWD -{end} {cidr} -j ACCEPT" for end in "sd"])
            write_whole(Path("/run/flannel/subnet.env"), subnet_file(cidr, subnets[address], mtu, options.ip_masq))
            api.announce(annotations(network, backend["Type"]), "FlannelIsUp")
            built = network

    reconcile_forever(reconcile, options.healthz_port)


if __name__ == "__main__":
    main()
