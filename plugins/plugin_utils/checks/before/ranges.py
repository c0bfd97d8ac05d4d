"""Address ranges: how they are written, what they overlap, and whether they are large enough."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_network
from itertools import combinations

from ...base.addresses import is_inside, split_endpoint
from ...base.findings import Finding, some
from ...base.objects import Object, labels_of, name_of
from ...cluster.agents import agents
from ...cluster.calico_selector import matcher
from ...kube.nodes import addresses
from ...providers.calico.ippools import is_for_pods
from ...providers.calico.plan import calico_of
from ..evidence.network import flannel_conf, running_calico
from ..evidence.operated import checks_pod_subnet, uses_operator
from ..evidence.rule import Facts, Rules
from ..evidence.sizes import node_count

RULES = Rules()
_BLOCK_SIZES = {4: range(20, 33), 6: range(116, 129)}


def _overlap(one: str, other: str) -> bool:
    with suppress(ValueError):  # a host name overlaps nothing
        a, b = ip_network(one, strict=False), ip_network(other, strict=False)
        return a.version == b.version and a.overlaps(b)
    return False


def _pod_ranges(facts: Facts) -> tuple[str, ...]:
    """The planned ranges; without a plan, the live pools, else Flannel's network, else the cluster's."""
    if facts.planned:
        return facts.planned.cni.pod_cidrs
    pools = tuple(str(ip_network(spec["cidr"], strict=False)) for spec in _live_pools(facts))
    conf = flannel_conf(facts)
    return pools or (conf.networks if conf else ()) or facts.cluster.pod_cidrs


def _live_pools(facts: Facts) -> list[Object]:
    """The specs of the pools that pods get addresses from. Canal, and a Calico that was removed, leave unused ones."""
    if not facts.live["installation"] and not any(agent.has_calico_ipam for agent in agents(facts.live["daemonsets"])):
        return []
    specs = [ippool["spec"] for ippool in facts.live["ippools"]]
    return [spec for spec in specs if is_for_pods(spec) and not spec.get("disabled")]


@RULES.add("cidr-host-bits")
def cidr_host_bits(facts: Facts) -> Iterator[Finding]:
    for cidr in dict.fromkeys((facts.planned or facts.cluster).rewritten_cidrs):
        yield Finding(
            "cidr-host-bits",
            "warning",
            f"{cidr.written} is not in canonical form, and is used as {cidr.canonical}",
            (f"{cidr.field} is {cidr.written}",),
            f"Write {cidr.canonical} if that is the range you meant; otherwise correct the address or prefix length.",
        )


@RULES.add("cidr-overlap")
def cidr_overlap(facts: Facts) -> Iterator[Finding]:
    known, ranges = facts.planned or facts.cluster, _pod_ranges(facts)
    by_address = {address: name_of(node) for node in facts.live["nodes"] for address in addresses(node)}
    by_address = {**{address: address for address in facts.cluster.node_addresses}, **by_address}
    api_host = split_endpoint(known.api_endpoint)[0] if known.api_endpoint else ""
    for cidr in ranges:
        covered = [address for address in by_address if _overlap(cidr, address)]
        evidence = [f"the service range {other}" for other in known.service_cidrs if _overlap(cidr, other)]
        evidence += [f"the node addresses {some(covered)}"] if covered else []
        evidence += [f"the API endpoint {api_host}"] if _overlap(cidr, api_host) else []
        evidence += [f"the pod range {b}" for a, b in combinations(ranges, 2) if a == cidr and _overlap(a, b)]
        if evidence:
            yield Finding(
                "cidr-overlap",
                "error",
                f"The pod range {cidr} overlaps {' and '.join(evidence)}",
                tuple(f"{cidr} overlaps {what}" for what in evidence),
                "Choose a pod range (the cluster's, or cni_pod_cidrs) that nothing else uses.",
                tuple(dict.fromkeys(by_address[address] for address in covered)),
            )
    for cidr in known.service_cidrs:
        if covered := [address for address in by_address if _overlap(cidr, address)]:
            yield Finding(
                "cidr-overlap",
                # A cluster that runs gets by until a Service is given one of these addresses.
                "warning" if facts.live.online else "error",
                f"The service range {cidr} overlaps the node addresses {some(covered)}",
                ("a Service that is given an address of the nodes' network takes over that machine's traffic",),
                "Create the cluster with a service range that nothing else uses.",
                tuple(dict.fromkeys(by_address[address] for address in covered)),
            )


@RULES.add("pool-outside-pod-cidr")
def pool_outside_pod_cidr(facts: Facts) -> Iterator[Finding]:
    # A range that the distribution is merely assumed to have proves nothing against a pool.
    views = [view for view in (facts.cluster, facts.running) if view and view.pod_cidrs]
    views = [view for view in views if "pod_cidrs" not in view.defaulted or (facts.described and view is facts.cluster)]
    if not facts.planned and not facts.live["installation"]:
        return  # only the operator enforces this on pools that already run
    calico = calico_of(facts.planned)
    is_refused = checks_pod_subnet(facts) or not uses_operator(facts)
    for cidr in [pool.cidr for pool in calico.pools if is_for_pods(pool.spec)] if calico else _pod_ranges(facts):
        outside = {view.source: view.pod_cidrs for view in views if not any(is_inside(cidr, c) for c in view.pod_cidrs)}
        if outside:
            allowed = ", ".join(next(iter(outside.values())))
            yield Finding(
                "pool-outside-pod-cidr",
                "error" if is_refused else "warning",
                f"The pool {cidr} is outside the cluster's pod range {allowed}",
                tuple(f"{source} has the pod range {', '.join(cidrs)}" for source, cidrs in outside.items()),
                f"Use a range inside {allowed}, or leave cni_pod_cidrs and calico_ip_pools unset to use all of it."
                + " Otherwise kube-proxy masquerades what these pods send to Services." * (not is_refused),
            )


def _blocks(facts: Facts) -> list[tuple[str, int]]:
    """Each Calico pool's range and block size."""
    if facts.planned:
        pools = calico.pools if (calico := calico_of(facts.planned)) else ()
        retired = [each.cidr for each in calico.retired] if calico else []
        return [(pool.cidr, pool.block_size) for pool in pools if is_for_pods(pool.spec) and pool.cidr not in retired]
    live = _live_pools(facts)
    return [(spec["cidr"], spec.get("blockSize") or (122 if ":" in spec["cidr"] else 26)) for spec in live]


@RULES.add("ipam-capacity")
def ipam_capacity(facts: Facts) -> Iterator[Finding]:
    nodes = node_count(facts)
    for family, sizes in _BLOCK_SIZES.items():
        variable = "calico_block_size" + ("" if family == 4 else "_ipv6")
        networks = [(ip_network(cidr, strict=False), size) for cidr, size in _blocks(facts)]
        pools = [(network, size) for network, size in networks if network.version == family]
        wrong = [(network, size) for network, size in pools if size not in sizes or size < network.prefixlen]
        for network, size in wrong:
            yield Finding(
                "ipam-capacity",
                "error",
                f"The pool {network} cannot be cut into /{size} blocks",
                (f"IPv{family} blocks are /{sizes[0]} to /{sizes[-1]}, and a pool must hold at least one",),
                f"Set {variable} from {max(sizes[0], network.prefixlen)} to {sizes[-1]}.",
            )
        blocks = sum(2 ** (size - network.prefixlen) for network, size in pools)
        if pools and not wrong and blocks < nodes:
            (network, size), bits = pools[0], (nodes - 1).bit_length()
            smaller = f", or set {variable} to {network.prefixlen + bits}" if network.prefixlen + bits in sizes else ""
            yield Finding(
                "ipam-capacity",
                "error",
                f"The IPv{family} pools hold {blocks} block{'s' * (blocks > 1)} for {nodes} nodes",
                tuple(f"{each} holds {2 ** (block - each.prefixlen)} of /{block}" for each, block in pools),
                f"Every node needs a block. Use a pool of /{size - bits} or larger{smaller}.",
            )


@RULES.add("pool-unavailable")
def pool_unavailable(facts: Facts) -> Iterator[Finding]:
    """An annotation can name a pool for a pod, so a node that no pool selects may be meant."""
    planned, calico = calico_of(facts.planned), None if facts.planned else running_calico(facts)
    specs = (
        [pool.spec for pool in planned.pools] if planned else [each["spec"] for each in calico.pools] if calico else []
    )
    for family in sorted({":" in spec["cidr"] for spec in specs}):
        alike = [spec for spec in specs if (":" in spec["cidr"]) == family and is_for_pods(spec)]
        usable = [spec for spec in alike if not (spec.get("disabled") or spec.get("disableNewAllocations"))]
        selectors = [matcher(spec.get("nodeSelector", "")) for spec in usable]
        nodes = facts.live["nodes"] if alike and all(selectors) else []
        names = tuple(name_of(node) for node in nodes if not any(fits and fits(labels_of(node)) for fits in selectors))
        if names and (usable or not family):
            why = "the nodeSelector of no enabled pool matches" if usable else "every pool is disabled"
            yield Finding(
                "pool-unavailable",
                "warning" if (usable or planned) and not (planned and planned.retired) else "error",
                f"No IPv{6 if family else 4} pool gives addresses to the pods of {some(names)}: {why}",
                tuple(
                    f"{spec['cidr']} " + (f"selects {spec.get('nodeSelector')}" if spec in usable else "is disabled")
                    for spec in alike
                ),
                "Label the nodes or widen a pool's nodeSelector." if usable else "Set disabled: false, or add a pool.",
                names,
            )
