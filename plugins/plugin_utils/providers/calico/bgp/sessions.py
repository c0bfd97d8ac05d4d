"""The sessions that BGPPeers call for, and what a CalicoNodeStatus says of them."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from ....base.objects import Object, annotations_of, dig, labels_of, name_of
from ....cluster.calico_selector import matcher
from ....kube.nodes import addresses
from .entries import host_of

# The names of the CalicoNodeStatus objects that a run makes for the time of its proof.
PROOF_PREFIX = "podnet-proof-"
ESTABLISHED = "Established"
_ADDRESSES = ("projectcalico.org/IPv4Address", "projectcalico.org/IPv6Address")


def addresses_of(node: Object) -> list[str]:
    """Those that it speaks BGP from. Before calico-node has run there, the likeliest."""
    noted = [annotations_of(node)[key].partition("/")[0] for key in _ADDRESSES if annotations_of(node).get(key)]
    return noted or addresses(node)[:1]


def selected(selector: str | None, nodes: list[Object]) -> list[Object]:
    fits = matcher(selector or "all()")
    return [node for node in nodes if fits and fits(labels_of(node))]


def local_nodes(peer: Object, nodes: list[Object]) -> list[Object]:
    if "node" in peer:
        return [node for node in nodes if name_of(node) == peer["node"]]
    return selected(peer.get("nodeSelector"), nodes)


def expected(peers: Mapping[str, Object], nodes: list[Object]) -> dict[str, dict[str, str]]:
    """By node and remote address, the name of the peer. Calico adds the reverse of a peering between nodes."""
    own = {name_of(node): addresses_of(node) for node in nodes}
    owners = {address: name for name, found in own.items() for address in found}
    sessions: dict[str, dict[str, str]] = {name: {} for name in own}

    def add(node: str, address: str, peer: str) -> None:
        if address not in own[node] and any((":" in each) == (":" in address) for each in own[node]):
            sessions[node].setdefault(address, peer)

    for name, spec in peers.items():
        remotes = []
        if spec.get("peerSelector"):
            remotes = [address for node in selected(spec["peerSelector"], nodes) for address in own[name_of(node)]]
        with suppress(ValueError):
            remotes = remotes or [host_of(spec.get("peerIP", ""))]
        for local in map(name_of, local_nodes(spec, nodes)):
            for address in remotes:
                add(local, address, name)
                if address in owners and spec.get("reversePeering") != "Manual":
                    for back in (each for each in own[local] if (":" in each) == (":" in address)):
                        add(owners[address], back, name)
    return sessions


def reported(status: Object) -> dict[str, Object]:
    """By remote address. Of a mesh session and a peer's to the same address, BIRD starts only one."""
    found = [peer for key in ("peersV4", "peersV6") for peer in dig(status, "status", "bgp", key, default=[])]
    return {peer.get("peerIP", ""): peer for peer in sorted(found, key=lambda peer: peer.get("state") == ESTABLISHED)}
