"""Whom a node peers with, as Calico's confd works it out."""

from __future__ import annotations

from typing import Any

from .selector import selects

_CLUSTER_ID = "projectcalico.org/RouteReflectorClusterID"


def is_reflector(node: Any) -> bool:
    return _CLUSTER_ID in node["metadata"].get("annotations", {})


def neighbours(own: str, nodes: dict[str, Any], config: Any, peers: list[Any]) -> dict[str, tuple[str, Any]]:
    """By address: the session's type, and the peer's spec. `nodes` are by address too."""
    found: dict[str, tuple[str, Any]] = {}

    def is_local(spec: Any, node: Any) -> bool:
        return spec.get("node") in (None, node["metadata"]["name"]) and selects(spec.get("nodeSelector", ""), node)

    if config.get("nodeToNodeMeshEnabled", True) and not is_reflector(nodes[own]):
        found |= {address: ("NodeMesh", {}) for address, node in nodes.items() if not is_reflector(node)}
    for spec in (peer["spec"] for peer in peers):
        kind, remote = "NodePeer" if spec.keys() & {"node", "nodeSelector"} else "GlobalPeer", spec.get("peerSelector")
        if remote is None:
            found |= {spec["peerIP"]: (kind, spec)} if is_local(spec, nodes[own]) else {}
            continue
        for address, node in nodes.items():
            ends = ((nodes[own], node), (node, nodes[own]))
            if any(is_local(spec, here) and selects(remote, there) for here, there in ends):
                found.setdefault(address, (kind, spec))
    found.pop(own, None)
    return found
