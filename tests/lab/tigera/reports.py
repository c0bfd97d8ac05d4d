"""A stand-in for what calico-node says of BGP and WireGuard, on Node objects that run nothing."""

from __future__ import annotations

from tests.lab.client import Object, timestamp
from tests.lab.control_plane import ControlPlane
from tests.lab.nodes.agent.cluster import address_of
from tests.lab.nodes.agent.peering import neighbours
from tests.lab.watching import StandIn

_KEY = "projectcalico.org/WireguardPublicKey"


class NodeReports(StandIn):
    """A session between nodes is always up, and one with a router if `routers` has its address and AS number."""

    kinds = ("Node", "BGPPeer", "BGPConfiguration", "CalicoNodeStatus", "FelixConfiguration")
    manager = "calico-node"

    def __init__(self, plane: ControlPlane, routers: dict[str, int] | None = None) -> None:
        super().__init__(plane)
        self.routers, self.without_wireguard = routers or {}, set[str]()

    def reconcile(self) -> None:
        nodes = {node["metadata"]["name"]: node for node in self.cache.list("Node")}
        is_encrypting = self._default("FelixConfiguration").get("wireguardEnabled")
        for name, node in nodes.items():
            key = f"key-of-{name}" if is_encrypting and name not in self.without_wireguard else None
            if node["metadata"].get("annotations", {}).get(_KEY) != key:
                self.cache.note(self.api.patch("Node", name, {"metadata": {"annotations": {_KEY: key}}}))
        by_address = {address_of(node): node for node in nodes.values()}
        for status in self.cache.list("CalicoNodeStatus"):
            own = address_of(nodes[status["spec"]["node"]])
            found = neighbours(own, by_address, self._default("BGPConfiguration"), self.cache.list("BGPPeer"))
            states = {
                each: each in by_address or self.routers.get(each) == found[each][1]["asNumber"] for each in found
            }
            peers = [
                {"peerIP": address, "type": found[address][0], "state": "Established" if is_up else "Active"}
                for address, is_up in states.items()
            ]
            counts = {f"number{state}Established{family}": 0 for state in ("", "Not") for family in ("V4", "V6")}
            if status.get("status", {}).get("bgp", {}).get("peersV4") != peers:
                change = {"status": {"lastUpdated": timestamp(), "bgp": {"peersV4": peers, **counts}}}
                self.cache.note(self.api.patch("CalicoNodeStatus", status["metadata"]["name"], change))

    def _default(self, kind: str) -> Object:
        return (self.cache.get(kind, "default") or {}).get("spec", {})
