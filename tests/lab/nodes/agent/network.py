"""The pod network between nodes, in the kernel: a VXLAN device or plain routes, and masquerading."""

from __future__ import annotations

import json
from dataclasses import dataclass
from ipaddress import IPv4Network, ip_address

from .cluster import run

VXLAN_OVERHEAD = 50


@dataclass(frozen=True)
class Tunnel:
    device: str
    vni: int
    port: int
    mtu: int
    # Felix gives an existing device a new MTU; flanneld does not.
    resizes: bool = True


@dataclass(frozen=True)
class Network:
    cidr: IPv4Network
    interface: str
    address: str
    # Each node's address, this one's too, with the range of its pods.
    subnets: dict[str, IPv4Network]
    tunnel: Tunnel | None
    masquerade: bool
    # Whether nodes of one subnet, as all the lab's are, go around the tunnel.
    direct: bool = False


def interface_mtu(interface: str) -> int:
    return int(json.loads(run("ip", "-json", "link", "show", interface))[0]["mtu"])


def build(network: Network, nat_chain: str) -> None:
    peers = {address: subnet for address, subnet in network.subnets.items() if address != network.address}
    if network.tunnel:
        _tunnel(network, network.tunnel, peers)
    if network.direct or not network.tunnel:
        _batch("ip", [f"route replace {subnet} via {address}" for address, subnet in peers.items()])
    rules = [f"-A {nat_chain} -s {network.cidr} ! -d {network.cidr} -j MASQUERADE"] if network.masquerade else []
    load_chain("nat", "POSTROUTING", nat_chain, rules)


def load_chain(table: str, hook: str, chain: str, rules: list[str], first: bool = False) -> None:
    """Replace one chain's rules at a stroke, and have `hook` jump to it, before or after its other rules."""
    jump = f"{hook} -j {chain}"
    unhook = [f"-D {jump}"] if jump in run("iptables", "-t", table, "-S", hook) else []
    lines = [f"*{table}", f":{chain} -", *rules, *unhook, f"{'-I' if first else '-A'} {jump}", "COMMIT", ""]
    run("iptables-restore", "--noflush", stdin="\n".join(lines))


def _tunnel(network: Network, tunnel: Tunnel, peers: dict[str, IPv4Network]) -> None:
    device = tunnel.device
    old = next((link for link in json.loads(run("ip", "-json", "-details", "link")) if link["ifname"] == device), None)
    kept = old and not tunnel.resizes and old["linkinfo"]["info_data"]["port"] == tunnel.port
    commands = [
        *([f"link delete {device}"] if old else []),
        f"link add {device} address {mac(network.address)} type vxlan id {tunnel.vni} dstport {tunnel.port}"
        f" local {network.address} dev {network.interface} nolearning",
        f"link set {device} mtu {old['mtu'] if old and kept else tunnel.mtu} up",
        f"address add {network.subnets[network.address][0]}/32 dev {device}",
    ]
    for address, subnet in peers.items():
        commands.append(f"neighbour replace {subnet[0]} lladdr {mac(address)} dev {device}")
        commands.append(f"route replace {subnet} via {subnet[0]} dev {device} onlink")
    _batch("ip", commands)
    _batch("bridge", [f"fdb replace {mac(address)} dev {device} dst {address}" for address in peers])


def _batch(program: str, commands: list[str]) -> None:
    run(program, "-batch", "-", stdin="\n".join(commands))


def mac(address: str) -> str:
    """Derived from the node's address, so that agents have nothing to tell each other."""
    return "02:00:" + ip_address(address).packed.hex(":")
