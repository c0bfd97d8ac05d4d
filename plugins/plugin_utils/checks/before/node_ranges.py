"""The ranges that kube-controller-manager gives to nodes, from which Flannel and Canal take their pods' addresses."""

from __future__ import annotations

from collections.abc import Iterator
from ipaddress import IPv4Network, IPv6Network, ip_network

from ...base.findings import Finding, some
from ...base.objects import dig, name_of, timestamp
from ...cluster.agents import agents
from ...cluster.facts import ClusterFacts
from ...providers.flannel.overlay import overlay_of
from ...providers.flannel.ranges import is_inside, ranges_of
from ..evidence.rule import Facts, Rules
from ..evidence.sizes import node_count

RULES = Rules()

# A node gets its range within moments of joining.
_JOINING_SECONDS = 60
# The masks that leave a node a useful number of addresses.
_LONGEST_MASK = {4: 28, 6: 120}


def _allocator(facts: Facts) -> ClusterFacts:
    """The view that knows the controller manager's settings: what runs, else what is described."""
    running = facts.running
    if running and running.allocates_node_cidrs is not None and (running.pod_cidrs or not facts.described):
        return running
    return facts.cluster


def _ignores_node_ranges(facts: Facts) -> bool:
    if dig(facts.live.one("installation"), "spec", "cni", "ipam", "type") == "HostLocal":
        return False
    if facts.planned:
        return facts.planned.provider == "calico"
    return all(agent.cni == "calico" for agent in agents(facts.live["daemonsets"]))


def _capacity(network: IPv4Network | IPv6Network, view: ClusterFacts) -> tuple[int, int]:
    """The node mask, and how many ranges of it the network holds."""
    mask = view.node_mask_ipv4 if network.version == 4 else view.node_mask_ipv6
    return mask, 2 ** (mask - network.prefixlen) if mask >= network.prefixlen else 0


def _too_small(facts: Facts) -> list[IPv4Network | IPv6Network]:
    view = _allocator(facts)
    has_ranges = any(map(ranges_of, facts.live["nodes"]))
    if view.allocates_node_cidrs is False or not (view.allocates_node_cidrs or has_ranges):
        return []
    networks = map(ip_network, view.pod_cidrs)
    return [network for network in networks if _capacity(network, view)[1] < max(node_count(facts), 1)]


@RULES.add("node-cidr-exhausted")
def node_cidr_exhausted(facts: Facts) -> Iterator[Finding]:
    view, count = _allocator(facts), max(node_count(facts), 1)
    for network in _too_small(facts):
        (mask, capacity), bits = _capacity(network, view), (count - 1).bit_length()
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
                f"{view.source} has the pod range {network} and the node mask /{mask}",
                *([f"no range was given to {some(without)}"] if without else []),
                *(["Calico's own IPAM does not use node ranges"] if harmless else []),
            ),
            f"Use {', or '.join(fixes)}. A Node keeps its range for life, so those that have one must join again.",
            without,
        )


@RULES.add("node-cidr-missing")
def node_cidr_missing(facts: Facts) -> Iterator[Finding]:
    overlay, view, nodes = overlay_of(facts.plan), _allocator(facts), facts.live["nodes"]
    without = [node for node in nodes if not ranges_of(node)]
    if not overlay or _too_small(facts) or (nodes and not without):
        return
    is_off = view.allocates_node_cidrs is False
    if not is_off:
        joined = [timestamp(dig(node, "metadata", "creationTimestamp")) or 0 for node in without]
        without = [node for node, at in zip(without, joined, strict=True) if facts.now - at > _JOINING_SECONDS]
    if is_off or without:
        names = tuple(map(name_of, without))
        yield Finding(
            "node-cidr-missing",
            "error",
            f"{facts.plan.provider.title()} needs a range on every node, and they are not being given out",
            (
                *([f"by {view.source}, kube-controller-manager allocates no node ranges"] if is_off else []),
                *([f"spec.podCIDR is empty on {some(names)}"] if names else []),
            ),
            "Run kube-controller-manager with --allocate-node-cidrs=true "
            f"--cluster-cidr={','.join(overlay.pod_cidrs)}. With kubeadm, networking.podSubnet sets both.",
            names,
        )


@RULES.add("flannel-network-mismatch")
def flannel_network_mismatch(facts: Facts) -> Iterator[Finding]:
    overlay = overlay_of(facts.plan)
    if not overlay:
        return
    given = {name_of(node): ranges_of(node) for node in facts.live["nodes"] if ranges_of(node)}
    # flanneld ignores a node's range of a family that is not enabled, and needs one of each family that is.
    outside = {
        name: ranges
        for name, ranges in given.items()
        if not all(any(is_inside(each, network) for each in ranges) for network in overlay.pod_cidrs)
    }
    if outside:
        cluster = ",".join(_allocator(facts).pod_cidrs) or "kube-controller-manager's --cluster-cidr"
        yield Finding(
            "flannel-network-mismatch",
            "error",
            f"{len(outside)} of {len(given)} nodes have no range in Flannel's network {', '.join(overlay.pod_cidrs)}",
            tuple(f"{name} has {', '.join(ranges)}" for name, ranges in list(outside.items())[:5]),
            f"flanneld would not start there. Set cni_pod_cidrs to {cluster}.",
            tuple(outside),
        )
