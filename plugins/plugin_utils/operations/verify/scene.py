"""What the cluster looks like, as far as probes and their remedies depend on it."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ...base.objects import Object, dig, labels_of, name_of
from ...cluster.agents import agents
from ...kube.nodes import is_ready, is_windows, why_not_ready

ENFORCERS = frozenset(
    {"antrea", "calico", "canal", "cilium", "kube-ovn", "kube-router", "nsx", "ovn-kubernetes", "weave"}
)


@dataclass(frozen=True)
class Node:
    name: str
    windows: bool = False
    windows_build: str = ""
    # Why the node is not Ready; empty where it is.
    unready: str = ""

    @classmethod
    def of(cls, node: Object) -> Node:
        build = labels_of(node).get("node.kubernetes.io/windows-build", "")
        return cls(name_of(node), is_windows(node), build, "" if is_ready(node) else why_not_ready(node))

    @property
    def lacks_network(self) -> bool:
        return "NetworkReady=false" in self.unready


@dataclass(frozen=True)
class Transport:
    """How pod traffic crosses between nodes."""

    opening: str = "the CNI's traffic (UDP 4789 or 8472 for VXLAN, TCP 179 for BGP)"
    vxlan_device: str | None = None
    mtu_variable: str = "the CNI's MTU"


@dataclass(frozen=True)
class Scene:
    nodes: Sequence[Node]
    transport: Transport = Transport()
    # Why NetworkPolicy is not tested; empty where it is.
    no_policy: str = ""
    # The nodes of the DNS server's ready pods.
    dns_nodes: frozenset[str] = frozenset()
    # Why a node's probes gave no answers.
    untested: Mapping[str, str] = field(default_factory=dict)

    @property
    def windows(self) -> frozenset[str]:
        return frozenset(node.name for node in self.nodes if node.windows)


def why_no_policy(wanted: bool | None, daemon_sets: Sequence[Object]) -> str:
    if wanted is None and ENFORCERS.isdisjoint(agent.cni for agent in agents(daemon_sets)):
        return "no CNI that enforces NetworkPolicy was seen; verify_network_policy: true tests it anyway"
    return "verify_network_policy is false" if wanted is False else ""


def transport_of(installation: Object | None, felix: Object | None, flannel_maps: Sequence[Object]) -> Transport:
    if installation:
        return _calico(dig(installation, "spec", "calicoNetwork", default={}), dig(felix, "spec", default={}))
    for config_map in flannel_maps:
        try:
            backend = dig(json.loads(dig(config_map, "data", "net-conf.json", default="")), "Backend", default={})
        except ValueError:
            continue
        return _flannel(backend)
    return Transport()


def _calico(network: Object, felix: Object) -> Transport:
    modes = {str(pool.get("encapsulation", "IPIP")) for pool in network.get("ipPools") or []}
    vxlan = any(mode.startswith("VXLAN") for mode in modes)
    needs = {
        f"UDP {felix.get('vxlanPort', 4789)} (VXLAN)": vxlan,
        "IP protocol 4 (IPIP)": any(mode.startswith("IPIP") for mode in modes),
        "UDP 51820 (WireGuard)": felix.get("wireguardEnabled"),
        "TCP 179 (BGP)": network.get("bgp") != "Disabled" and bool(modes - {"VXLAN"}),
        "packets with pod addresses": any(mode == "None" or mode.endswith("CrossSubnet") for mode in modes),
    }
    opening = " and ".join(text for text, needed in needs.items() if needed) or Transport.opening
    return Transport(opening, "vxlan.calico" if vxlan else None, "calico_mtu")


def _flannel(backend: Object) -> Transport:
    kind = dig(backend, "Type", default="udp")
    openings = {
        "vxlan": f"UDP {dig(backend, 'Port') or 8472} (VXLAN)",
        "wireguard": f"UDP {dig(backend, 'ListenPort') or 51820} (WireGuard)",
        "udp": f"UDP {dig(backend, 'Port') or 8285}",
        "host-gw": "packets with pod addresses (host-gw needs all nodes on one layer 2 network)",
    }
    device = f"flannel.{dig(backend, 'VNI', default=1)}" if kind == "vxlan" else None
    return Transport(openings.get(kind, Transport.opening), device, "flannel_mtu")
