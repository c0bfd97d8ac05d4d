"""BGP sessions of a running Calico, as far as its objects tell of them."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.findings import Finding, some
from ...base.objects import annotations_of, dig, name_of
from ...kube.nodes import linux_nodes
from ...providers.calico.bgp.entries import REFLECTORS
from ...providers.calico.bgp.plan import CLUSTER_ID
from ...providers.calico.bgp.sessions import ESTABLISHED, reported, selected
from ..evidence.rule import Facts, Rules

RULES = Rules()
SESSION_REMEDY = (
    "Compare the AS numbers, the addresses and the password at both ends, and allow TCP 179 between them. The router's "
    "log, and calico-node's, give the reason."
)


@RULES.add("bgp-session-down")
def bgp_session_down(facts: Facts) -> Iterator[Finding]:
    """Only a CalicoNodeStatus tells of a single session, and only one with a period is kept up to date."""
    nodes, down = set(map(name_of, facts.live["nodes"])), dict[str, list[str]]()
    for status in facts.live.if_allowed("node_statuses"):
        node, peers = dig(status, "spec", "node"), reported(status)
        if node in nodes and dig(status, "spec", "updatePeriodSeconds"):
            states = {address: peer.get("state") or "not started" for address, peer in peers.items()}
            if lines := [f"{node} to {address}: {state}" for address, state in states.items() if state != ESTABLISHED]:
                down[node] = lines
    if lines := [line for found in down.values() for line in found]:
        summary = f"BGP sessions are down: {some(lines, 2)}"
        yield Finding("bgp-session-down", "warning", summary, tuple(lines[:50]), SESSION_REMEDY, tuple(down))


@RULES.add("bgp-no-routes")
def reflector_replaced(facts: Facts) -> Iterator[Finding]:
    """A machine that replaces a reflector may get its label, and never gets its annotation."""
    for peer in (each for each in facts.live.if_allowed("bgp_peers") if each["name"] == REFLECTORS):
        chosen = selected(peer["peerSelector"], linux_nodes(facts.live["nodes"])) if peer.get("peerSelector") else None
        plain = tuple(name_of(node) for node in chosen or () if CLUSTER_ID not in annotations_of(node))
        if plain or chosen == []:
            yield Finding(
                "bgp-no-routes",
                "error" if len(plain) == len(chosen or ()) else "warning",
                f"{some(plain)} should be a route reflector, and is none" if plain else "No route reflector is left",
                (f"the BGPPeer {REFLECTORS} selects {peer['peerSelector']}",),
                "Label the nodes, and run podnet.cni.install with calico_route_reflectors.",
                plain,
            )
