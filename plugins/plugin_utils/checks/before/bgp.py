"""BGP settings that would leave nodes without routes, or draw the site's traffic into the cluster."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_interface, ip_network

from ...base.addresses import is_inside, split_endpoint
from ...base.findings import Finding, some
from ...base.objects import Object, annotations_of, dig, name_of
from ...kube.nodes import addresses, linux_nodes
from ...providers.calico.bgp.entries import ADVERTISED, REFLECTORS, RULE_LISTS, host_of
from ...providers.calico.bgp.plan import CLUSTER_ID, MESH, PASSWORDS, BgpPlan, secret_of, specs_of
from ...providers.calico.bgp.sessions import expected, local_nodes, selected
from ...providers.calico.extras import configurations
from ...providers.calico.ippools import is_for_pods
from ...providers.calico.plan import CalicoPlan, calico_of
from ...providers.calico.waypoint import reencapsulated
from ..evidence.network import is_first_install
from ..evidence.rule import Facts, Rules

RULES = Rules()


def _asked(facts: Facts) -> tuple[CalicoPlan, BgpPlan] | None:
    calico = calico_of(facts.plan)
    return (calico, calico.routing) if calico and calico.routing.is_asked else None


def _routed_by_bird(calico: CalicoPlan) -> list[str]:
    pools = [pool for pool in calico.pools if is_for_pods(pool.spec) and not pool.encapsulation.startswith("VXLAN")]
    by_felix = dig(calico.installation_override, "calicoNetwork", "clusterRoutingMode") == "Felix"
    return [] if by_felix or calico.felix_spec.get("programClusterRoutes") == "Enabled" else [p.cidr for p in pools]


@RULES.add("bgp-disabled")
def bgp_disabled(facts: Facts) -> Iterator[Finding]:
    if not (calico := calico_of(facts.plan)) or calico.bgp == "Enabled":
        return
    routing, was_on = calico.routing, dig(facts.live.one("installation"), "spec", "calicoNetwork", "bgp") == "Enabled"
    asked = [f"the peer {name}" for name in routing.own_peers]
    asked += [f"calico_advertise.{key}" for key, field in ADVERTISED.items() if routing.fields.get(field)]
    if users := asked or [f"the peer {name}" for name in routing.peers if was_on]:
        yield Finding(
            "bgp-disabled",
            "error" if asked else "warning",
            f"BGP would be off, and {some(users, 3)} can do nothing without it",
            ("Windows nodes need it off",) * facts.plan.windows,
            "Set calico_bgp: true, or remove the peers with calico_bgp_peers: [] and the announced ranges.",
        )


@RULES.add("bgp-selector-empty")
def bgp_selector_empty(facts: Facts) -> Iterator[Finding]:
    if not (asked := _asked(facts)) or not (nodes := linux_nodes(facts.live["nodes"])):
        return
    for name, spec in asked[1].own_peers.items():
        empty = [] if local_nodes(spec, nodes) else [spec.get("node") or spec.get("nodeSelector")]
        empty += [] if selected(spec.get("peerSelector"), nodes) else [spec["peerSelector"]]
        if empty:
            yield Finding(
                "bgp-selector-empty",
                # Its workers may be yet to join.
                "warning" if is_first_install(facts) and asked[1].has_mesh else "error",
                f"{'calico_route_reflectors' if name == REFLECTORS else f'The peer {name}'} selects no Linux node",
                tuple(f"none matches {each}" for each in empty),
                "Label the nodes, or correct the selector. Under Cluster API, put the label in the Cluster, as a "
                "machine that is replaced loses those set by hand.",
            )


@RULES.add("bgp-reference-missing")
def bgp_reference_missing(facts: Facts) -> Iterator[Finding]:
    if not (asked := _asked(facts)):
        return
    routing = asked[1]
    leaving = {name_of(obj) for obj in routing.leaving if obj["kind"] == "BGPFilter"}
    for name, spec in routing.peers.items():
        absent = [each for each in spec.get("filters") or [] if each not in routing.filters]
        absent = [each for each in absent if name in routing.own_peers or each in leaving]
        if absent:
            yield Finding(
                "bgp-reference-missing",
                "error" if facts.live.online else "warning",
                f"The peer {name} names the filter {some(absent)}, which would not exist",
                ("Calico passes over a filter that it does not find, and accepts every route",),
                "Add it to calico_bgp_filters, or take it out of the peer's filters.",
            )
        secret = secret_of(spec) if name in routing.own_peers and facts.live.online else None
        written = routing.passwords if secret and secret[0] == PASSWORDS else {}
        if secret and not dig(written or dig(facts.live.one(f"secret {secret[0]}"), "data"), secret[1]):
            yield Finding(
                "bgp-reference-missing",
                "error",
                f"The peer {name} takes its password from {secret[1]} of the Secret {secret[0]}, which is not there",
                ("calico-node would peer without a password",),
                "Create that Secret in the namespace calico-system, or give the password as text.",
            )


def _verdict(rules: list[Object], block: IPv4Network | IPv6Network) -> str:
    """The first match wins. A rule that also asks about a route's origin is taken to be meant as it is."""
    for rule in rules:
        operator, limits = rule.get("matchOperator", "In"), rule.get("prefixLength") or {}
        cidr = ip_network(rule.get("cidr") or block, strict=False)
        is_within = is_inside(str(block), str(cidr)) and limits.get("min", 0) <= block.prefixlen <= limits.get(
            "max", 128
        )
        if (block == cidr if operator.endswith("Equal") else is_within) != operator.startswith("Not"):
            if not rule.keys() - {"action", "cidr", "matchOperator", "prefixLength", "operations"}:
                return str(rule.get("action"))
            if rule.get("action") == "Accept":
                break
    return "Accept"


@RULES.add("bgp-filter-blocks-pods")
def bgp_filter_blocks_pods(facts: Facts) -> Iterator[Finding]:
    """Between nodes, and to a router once the mesh is off, these routes are all that pods have."""
    if not (asked := _asked(facts)):
        return
    calico, routing = asked
    own = {address for node in facts.live["nodes"] for address in addresses(node)}
    routed = [pool for pool in calico.pools if pool.cidr in _routed_by_bird(calico)]
    for name, spec in routing.peers.items():
        is_between_nodes = "peerSelector" in spec or spec.get("peerIP") in own
        for pool, (key, family) in ((pool, each) for pool in routed for each in RULE_LISTS.items()):
            network = ip_network(pool.cidr)
            matters = is_between_nodes or (not routing.has_mesh and key.startswith("export"))
            if not matters or network.version != family:
                continue
            block = ip_network(f"{network[0]}/{min(pool.block_size, network.max_prefixlen)}", strict=False)
            rules = [rule for each in spec.get("filters") or [] for rule in dig(routing.filters, each, key, default=[])]
            if _verdict(rules, block) == "Reject":
                yield Finding(
                    "bgp-filter-blocks-pods",
                    "error",
                    f"The filters of the peer {name} reject the routes to the pods of {pool.cidr}",
                    (f"{key} of {some(spec['filters'])} rejects {block}",),
                    f"Put {{action: Accept, matchOperator: In, cidr: {pool.cidr}}} first in {key}.",
                )


@RULES.add("bgp-advertises-nodes")
def bgp_advertises_nodes(facts: Facts) -> Iterator[Finding]:
    if not (asked := _asked(facts)):
        return
    known = {address: f"the node {name_of(node)}" for node in facts.live["nodes"] for address in addresses(node)}
    known |= {address: "a node" for address in facts.cluster.node_addresses if address not in known}
    known |= {split_endpoint(facts.plan.api_endpoint)[0]: "the API"} if facts.plan.api_endpoint else {}
    for key, field in ADVERTISED.items():
        for cidr in (each["cidr"] for each in asked[1].fields.get(field) or []):
            covered = []
            for address, whose in known.items():
                with suppress(ValueError):
                    covered += [f"{address} of {whose}"] * is_inside(address, cidr)
            if covered:
                yield Finding(
                    "bgp-advertises-nodes",
                    "error",
                    f"calico_advertise.{key} has {cidr}, which covers {some(covered, 2)}",
                    ("every node would announce that range, and draw in what is sent to those machines",),
                    "Announce only ranges that nothing but Services uses.",
                )


@RULES.add("bgp-no-routes")
def without_sessions(facts: Facts) -> Iterator[Finding]:
    """A reflector is out of the mesh, whether that is on or not."""
    if not (asked := _asked(facts)) or asked[0].bgp != "Enabled":
        return
    (calico, routing), nodes = asked, linux_nodes(facts.live["nodes"])
    ids = {name_of(node): annotations_of(node).get(CLUSTER_ID) for node in nodes} | routing.cluster_ids
    sessions = expected(routing.peers, nodes)
    alone = tuple(name for name, found in sessions.items() if not found and (ids[name] or not routing.has_mesh))
    before = expected(specs_of(facts.live["bgp_peers"]), nodes)
    routed, losing = _routed_by_bird(calico), [name for name in alone if before[name]]
    is_bare = not (nodes or routing.has_mesh or routing.peers)
    if (routed and (is_bare or (alone and len(nodes) > 1))) or losing:
        effect = f"so pods of {routed[0]} could not be reached there" if routed else "and would announce nothing"
        yield Finding(
            "bgp-no-routes",
            "error",
            f"{some(alone) or 'Every node'} would have no BGP session, {effect}",
            (f"{some(losing)} would lose the last peer or reflector",) * bool(losing),
            "Give every node a peer in calico_bgp_peers, set calico_route_reflectors, or set calico_bgp_mesh: true.",
            alone,
        )


@RULES.add("bgp-no-routes")
def bare_across_subnets(facts: Facts) -> Iterator[Finding]:
    if not (calico := calico_of(facts.plan)):
        return
    bare = [pool.cidr for pool in reencapsulated(calico) if pool.encapsulation == "None" and pool.family == 4]
    subnets = set()
    for node in facts.live["nodes"] if bare else ():
        with suppress(ValueError):
            subnets.add(ip_interface(annotations_of(node).get("projectcalico.org/IPv4Address", "")).network)
    has_router = any("peerIP" in spec for spec in calico.routing.peers.values())
    if len(subnets) > 1 and not min(subnets).overlaps(max(subnets)) and not has_router:
        yield Finding(
            "bgp-no-routes",
            "error",
            f"Without encapsulation, no router would know the way to the pods of {bare[0]}",
            (f"the nodes are in {some(map(str, sorted(subnets)), 3)}", "no BGPPeer has a router's address"),
            "Add each subnet's router to calico_bgp_peers, or use VXLANCrossSubnet or IPIPCrossSubnet.",
        )


@RULES.add("bgp-sessions-restart")
def bgp_sessions_restart(facts: Facts) -> Iterator[Finding]:
    calico = calico_of(facts.plan)
    if not calico or is_first_install(facts) or not facts.live.online:
        return
    routing, is_read = calico.routing, "bgp_config" in facts.live.objects
    extra = specs_of(configurations(calico.extra_objects)).get("default", {}) if is_read else {}
    if not (routing.is_asked or extra):
        return
    config = dig(facts.live.one("bgp_config"), "spec", default={})
    was, live = config.get("asNumber", 64512), specs_of(facts.live["bgp_peers"])
    changed = [f"the nodes' AS number goes from {was}"] * (routing.config.get("asNumber", 64512) != was)
    for key, usual in (("listenPort", 179), ("nodeMeshPassword", None)):
        if key in extra and (extra[key] or usual) != config.get(key, usual):
            changed.append(f"the nodes get another {key}")
    for name in routing.own_peers.keys() & live.keys():
        keys = [
            key for key in ("asNumber", "peerIP", "password") if routing.peers[name].get(key) != live[name].get(key)
        ]
        changed += [f"the peer {name} gets another {' and '.join(keys)}"] * bool(keys)
    joining = [node for node in facts.live["nodes"] if routing.cluster_ids.get(name_of(node))]
    if leaving := [
        name_of(node) for node in joining if CLUSTER_ID not in annotations_of(node) and config.get(MESH, True)
    ]:
        changed.append(f"{some(leaving)} will leave the mesh at once, to be a reflector")
    if changed:
        yield Finding(
            "bgp-sessions-restart",
            "warning",
            "This change ends BGP sessions, and their routes may be gone until they are up again",
            tuple(sorted(changed)),
            "Change the routers at the same time, and drain a node before it becomes a reflector.",
        )


@RULES.add("bgp-one-reflector")
def bgp_one_reflector(facts: Facts) -> Iterator[Finding]:
    names = tuple(name for name, given in asked[1].cluster_ids.items() if given) if (asked := _asked(facts)) else ()
    if len(names) == 1:
        summary = f"{names[0]} is the only route reflector, and routes are lost whenever it is down"
        yield Finding("bgp-one-reflector", "warning", summary, (), "Label a second node.", names)


@RULES.add("bgp-no-import-filter")
def bgp_no_import_filter(facts: Facts) -> Iterator[Finding]:
    if not (asked := _asked(facts)):
        return
    routing = asked[1]
    unfiltered = [
        name
        for name, spec in routing.own_peers.items()
        if "peerIP" in spec
        for key in ["importV6" if ":" in host_of(spec["peerIP"]) else "importV4"]
        if not any(dig(routing.filters, each, key) for each in spec.get("filters", []))
    ]
    if unfiltered:
        yield Finding(
            "bgp-no-import-filter",
            "warning",
            f"Every route that the peer {some(unfiltered)} sends reaches the nodes' kernels, a default route too",
            (),
            "Add a filter with importV4 or importV6 rules to calico_bgp_filters, and name it in the peer's filters.",
        )
