"""What a CNI's agents have left on a node, read from its files and its kernel."""

from __future__ import annotations

import re

from tests.lab.nodes.cluster import NodeCluster

_FOLDERS = ("/etc/cni/net.d", "/opt/cni/bin", "/run", "/var/lib", "/var/lib/cni", "/var/lib/cni/networks")
_OF_A_CNI = re.compile(r"cali|canal|flannel|cni0|cbr0|k8s-pod-network", re.IGNORECASE)


def paths(nodes: NodeCluster, node: str) -> set[str]:
    listing = nodes.run(node, "sh", "-c", f"find {' '.join(_FOLDERS)} -maxdepth 1 2>/dev/null; true")
    return {path for path in listing.split() if _OF_A_CNI.search(path)}


def devices(nodes: NodeCluster, node: str) -> set[str]:
    return {name for name in nodes.links(node) if _OF_A_CNI.search(name)}


def chains(nodes: NodeCluster, node: str) -> set[str]:
    saved = nodes.run(node, "iptables-save") + nodes.run(node, "iptables-legacy-save")
    return {name for name in re.findall(r"^:(\S+)", saved, re.MULTILINE) if _OF_A_CNI.search(name)}


def tunnel(nodes: NodeCluster, node: str, device: str) -> tuple[int, int, int]:
    """A VXLAN device's VNI, UDP port and MTU."""
    link = nodes.links(node)[device]
    return link["linkinfo"]["info_data"]["id"], link["linkinfo"]["info_data"]["port"], link["mtu"]


def pod_mtus(nodes: NodeCluster, node: str) -> set[int]:
    """The MTUs of the node's ends of its pods' links."""
    links = nodes.links(node)
    return {link["mtu"] for name, link in links.items() if name.startswith(("cali", "veth"))}
