"""The ranges that kube-controller-manager gives to nodes, from which Flannel and Canal take their pods' addresses."""

from __future__ import annotations

from collections.abc import Iterator
from ipaddress import IPv4Network, IPv6Network, ip_network

from ...base.findings import Finding, some
from ...base.objects import dig, name_of
from ...cluster.agents import agents
from ...cluster.facts import ClusterFacts
from ...kube.nodes import ranges_of
from ...providers.flannel.overlay import overlay_of
from ..evidence.rule import Facts, Rules
from ..evidence.sizes import node_count

RULES = Rules()

# The masks that leave a node a useful number of addresses.
_LONGEST_MASK = {4: 28, 6: 120}


def allocator(facts: Facts) -> ClusterFacts:
    """The view that knows the controller manager's settings: what runs, else what is described."""
    running = facts.running
    if running and running.allocates_node_cidrs is not None and (running.pod_cidrs or not facts.described):
        return running
    return facts.cluster


def _ignores_node_ranges(facts: Facts) -> bool:
    if dig(facts.live.one("installation"), "spec", "cni", "ipam", "type") == "HostLocal":
        return False
    if facts.planned:
        return not overlay_of(facts.planned)
    return all(agent.has_calico_ipam for agent in agents(facts.live["daemonsets"]))


def capacity_of(network: IPv4Network | IPv6Network, facts: Facts) -> tuple[int, int]:
    """The node mask, and how many ranges of it the network holds. A range that a node has shows the real mask."""
    view, given = (
        allocator(facts),
        (ip_network(cidr, False) for node in facts.live["nodes"] for cidr in ranges_of(node)),
    )
    stated = view.node_mask_ipv4 if network.version == 4 else view.node_mask_ipv6
    mask = next((cidr.prefixlen for cidr in given if cidr.version == network.version), stated)
    return mask, 2 ** (mask - network.prefixlen) if mask >= network.prefixlen else 0


def too_small(facts: Facts) -> list[IPv4Network | IPv6Network]:
    view = allocator(facts)
    has_ranges = any(map(ranges_of, facts.live["nodes"]))
    if view.allocates_node_cidrs is False or not (view.allocates_node_cidrs or has_ranges):
        return []
    networks = map(ip_network, view.pod_cidrs)
    return [network for network in networks if capacity_of(network, facts)[1] < max(node_count(facts), 1)]


@RULES.add("node-cidr-exhausted")
def node_cidr_exhausted(facts: Facts) -> Iterator[Finding]:
    view, count = allocator(facts), max(node_count(facts), 1)
    for network in too_small(facts):
        (mask, capacity), bits = capacity_of(network, facts), (count - 1).bit_length()
        flag = "--node-cidr-mask-size" + (f"-ipv{network.version}" if len(view.pod_cidrs) > 1 else "")
        fixes = [f"a pod range of /{mask - bits} or larger"]
        if network.prefixlen + bits <= _LONGEST_MASK[network.version]:
            fixes.append(f"kube-controller-manager's {flag}={network.prefixlen + bits}")
        without = tuple(name_of(node) for node in facts.live["nodes"] if not ranges_of(node))
        harmless = _ignores_node_ranges(facts)
        yield Finding(
            "node-cidr-exhausted",
            "warning" if harmless else "error",
            f"{network} cut into /{mask} node ranges serves {capacity} of {count} nodes",
            (
                f"{view.source} has the pod range {network}, and the node mask is /{mask}",
                *([f"no range was given to {some(without)}"] if without else []),
                *(["Calico's own IPAM does not use node ranges"] if harmless else []),
            ),
            f"Use {', or '.join(fixes)}. A Node keeps its range for life, so those that have one must join again.",
            without,
        )
