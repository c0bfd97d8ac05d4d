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
class End:
    """A node: its address, and the address and MAC of its tunnel."""

    address: str
    gateway: str
    mac: str


@dataclass(frozen=True)
class Hop:
    subnet: IPv4Network
    to: End
    # Whether it goes around the tunnel, as may be done within a subnet, which all the lab's nodes share.
    is_direct: bool = False


@dataclass(frozen=True)
class Network:
    interface: str
    own: End
    hops: tuple[Hop, ...]
    tunnel: Tunnel | None
    # What is masqueraded, unless it goes to one of `inside`.
    masqueraded: tuple[IPv4Network, ...]
    inside: tuple[IPv4Network, ...]


def by_node_ranges(
    cidr: IPv4Network,
    interface: str,
    own: str,
    subnets: dict[str, IPv4Network],
    tunnel: Tunnel | None,
    masquerade: bool,
) -> Network:
    """`subnets` has each node's address with its one range, whose first address is that of its tunnel."""
    ends = {address: End(address, str(subnet[0]), mac(address)) for address, subnet in subnets.items()}
    hops = tuple(Hop(subnet, ends[address]) for address, subnet in subnets.items() if address != own)
    return Network(interface, ends[own], hops, tunnel, (cidr,) * masquerade, (cidr,))


def interface_mtu(interface: str) -> int:
    return int(json.loads(run("ip", "-json", "link", "show", interface))[0]["mtu"])


def build(network: Network, nat_chain: str) -> None:
    direct = [hop for hop in network.hops if hop.is_direct or not network.tunnel]
    if network.tunnel:
        _tunnel(network, network.tunnel, [hop for hop in network.hops if hop not in direct])
    _batch("ip", [f"route replace {hop.subnet} via {hop.to.address}" for hop in direct])
    rules = [f"-A {nat_chain} -d {cidr} -j RETURN" for cidr in network.inside if network.masqueraded]
    rules += [f"-A {nat_chain} -s {cidr} -j MASQUERADE" for cidr in network.masqueraded]
    load_chain("nat", "POSTROUTING", nat_chain, rules)


def load_chain(table: str, hook: str, chain: str, rules: list[str], first: bool = False) -> None:
    """Replace one chain's rules at a stroke, and have `hook` jump to it, before or after its other rules."""
    jump = f"{hook} -j {chain}"
    unhook = [f"-D {jump}"] if jump in run("iptables", "-t", table, "-S", hook) else []
    lines = [f"*{table}", f":{chain} -", *rules, *unhook, f"{'-I' if first else '-A'} {jump}", "COMMIT", ""]
    run("iptables-restore", "--noflush", stdin="\n".join(lines))


def _tunnel(network: Network, tunnel: Tunnel, hops: list[Hop]) -> None:
    device, own = tunnel.device, network.own
    old = next((link for link in json.loads(run("ip", "-json", "-details", "address")) if link["ifname"] == device), {})
    data = old.get("linkinfo", {}).get("info_data", {})
    commands = []
    if (data.get("id"), data.get("port"), old.get("address")) != (tunnel.vni, tunnel.port, own.mac):
        commands += [f"link delete {device}"] if old else []
        commands.append(
            f"link add {device} address {own.mac} type vxlan id {tunnel.vni} dstport {tunnel.port}"
            f" local {own.address} dev {network.interface} nolearning"
        )
        old = {}
    commands.append(f"link set {device} mtu {old['mtu'] if old and not tunnel.resizes else tunnel.mtu} up")
    commands.append(f"address replace {own.gateway}/32 dev {device}")
    others = [each["local"] for each in old.get("addr_info", []) if each["family"] == "inet"]
    commands += [f"address delete {address}/32 dev {device}" for address in others if address != own.gateway]
    for hop in hops:
        commands.append(f"neighbour replace {hop.to.gateway} lladdr {hop.to.mac} dev {device}")
        commands.append(f"route replace {hop.subnet} via {hop.to.gateway} dev {device} onlink")
    _batch("ip", commands)
    _batch("bridge", [f"fdb replace {hop.to.mac} dev {device} dst {hop.to.address}" for hop in hops])


def _batch(program: str, commands: list[str]) -> None:
    run(program, "-batch", "-", stdin="\n".join(commands))


def mac(address: str) -> str:
    """Derived from the node's address, so that agents have nothing to tell each other."""
    return "02:00:" + ip_address(address).packed.hex(":")
