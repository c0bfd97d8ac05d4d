"""The ranges that the controller manager gives to nodes, on which Flannel and Canal depend."""

from __future__ import annotations

import json
from collections.abc import Iterator
from ipaddress import IPv4Network, IPv6Network, ip_network

from ...base.findings import Finding, some
from ...base.objects import Object, containers, dig, name_of, namespace_of, qualified
from ...cluster.agents import Agent, agents
from ...providers.flannel.ranges import is_inside, ranges_of
from ..evidence.rule import Facts, Rules

RULES = Rules()

Network = IPv4Network | IPv6Network


def _flannels(facts: Facts) -> list[Agent]:
    """Flannel that keeps its leases in etcd ignores the nodes' ranges."""
    found = [agent for agent in agents(facts.live["daemonsets"]) if agent.cni in ("flannel", "canal")]
    flags = [str([(one.get("command"), one.get("args")) for one in containers(each.daemonset)]) for each in found]
    return [each for each, said in zip(found, flags, strict=True) if "kube-subnet-mgr" in said or "-etcd-" not in said]


def _ranges(node: Object) -> list[Network]:
    return [ip_network(cidr, strict=False) for cidr in ranges_of(node)]


def _inside(inner: Network, outer: Network) -> bool:
    return is_inside(str(inner), str(outer))


def _room(whole: Network, mask: int, nodes: int) -> str:
    """Which mask or range would hold that many nodes."""
    bits = (nodes - 1).bit_length()
    smaller = whole.prefixlen + bits
    fits = mask < smaller <= whole.max_prefixlen - 4
    wider = min(mask - bits, whole.prefixlen - 1)
    return (
        f"Give kube-controller-manager a --cluster-cidr of /{wider} or larger, such as "
        f"{whole.supernet(new_prefix=max(wider, 0))}"
        + (f", or --node-cidr-mask-size={smaller} ({2 ** (whole.max_prefixlen - smaller)} addresses a node)" * fits)
        + ". Put the same range in net-conf.json. A node keeps its range until it is deleted and joins again."
    )


@RULES.add("node-cidr-missing")
def node_cidr_missing(facts: Facts) -> Iterator[Finding]:
    if not (flannels := _flannels(facts)):
        return
    nodes = facts.live["nodes"]
    if not (names := tuple(name_of(node) for node in nodes if not _ranges(node))):
        return
    given = next((cidr for node in nodes for cidr in _ranges(node)), None)
    refused = sorted({event["node"] for event in facts.live["cidr_events"]} & set(names))
    views = [view for view in (facts.running, facts.cluster) if view]
    cidrs = [ip_network(cidr) for view in views for cidr in view.pod_cidrs] + _configured(facts)
    whole = next((cidr for cidr in cidrs if not given or _inside(given, cidr)), None)
    mask = given.prefixlen if given else views[0].node_mask_ipv4
    capacity = 2 ** max(mask - whole.prefixlen, 0) if whole else None
    evidence = [f"{len(names)} of {len(nodes)} nodes have no spec.podCIDR: Flannel stops with 'pod cidr not assigned'"]
    evidence += [f"event CIDRNotAvailable on {some(refused)}"] if refused else []
    if refused or (given and capacity and capacity < len(nodes)):
        why = "the cluster's pod range is exhausted"
        evidence += [f"{whole} cut into /{mask} serves {capacity} of {len(nodes)} nodes"] if whole else []
        known = whole or given
        remedy = _room(known, mask, len(nodes)) if known else "Widen kube-controller-manager's --cluster-cidr."
    elif given and views[0].allocates_node_cidrs is not False:
        why = "the controller manager has stopped giving out ranges"
        remedy = "Check that kube-controller-manager runs, with --allocate-node-cidrs=true, and read its log."
    else:
        why = "allocation of node ranges is off"
        evidence.append("no event CIDRNotAvailable, so the controller manager has not tried")
        remedy = (
            f"Start kube-controller-manager with --allocate-node-cidrs=true --cluster-cidr={whole or '<pod range>'}; "
            "with kubeadm, set networking.podSubnet."
        )
    summary = f"{flannels[0].cni.title()} has no pod range for {some(names)}: {why}"
    yield Finding("node-cidr-missing", "error", summary, tuple(evidence), remedy, names)


def _config_maps(facts: Facts) -> list[Object]:
    """Those that a running Flannel mounts. A removed one may have left its own behind."""
    found = []
    for agent in _flannels(facts):
        sources = ("flannel_config",) if agent.cni == "flannel" else ("canal_config", "rke2_canal_config")
        volumes = dig(agent.daemonset, "spec", "template", "spec", "volumes", default=[])
        mounted = {dig(volume, "configMap", "name") for volume in volumes} - {None}
        found += [
            each
            for source in sources
            for each in facts.live[source]
            if namespace_of(each) == namespace_of(agent.daemonset) and (not mounted or name_of(each) in mounted)
        ]
    return [each for each in {qualified(one): one for one in found}.values() if dig(each, "data", "net-conf.json")]


def _networks(config_map: Object) -> dict[str, Network]:
    """By the key in net-conf.json. Raises ValueError where Flannel could not read it either."""
    written = json.loads(config_map["data"]["net-conf.json"])
    if not isinstance(written, dict):
        raise ValueError("it is not a JSON object")
    config = {key.lower(): value for key, value in written.items()}
    enabled = {"Network": config.get("enableipv4", True), "IPv6Network": config.get("enableipv6", False)}
    return {key: ip_network(str(config.get(key.lower())), strict=False) for key, on in enabled.items() if on}


def _configured(facts: Facts) -> list[Network]:
    try:
        return [network for each in _config_maps(facts) for network in _networks(each).values()]
    except ValueError:
        return []


def _covering(ranges: list[Network], known: list[Network]) -> Network:
    """The cluster's pod range if it holds them all, else the smallest range that does."""
    candidates = [*known, *(ranges[0].supernet(new_prefix=size) for size in range(ranges[0].prefixlen, -1, -1))]
    return next(whole for whole in candidates if all(_inside(each, whole) for each in ranges))


@RULES.add("flannel-network-mismatch")
def flannel_network_mismatch(facts: Facts) -> Iterator[Finding]:
    for config_map in _config_maps(facts):
        where = f"net-conf.json of the ConfigMap {qualified(config_map)}"
        try:
            networks = _networks(config_map)
        except ValueError as error:
            remedy = "Make it JSON whose Network is the cluster's pod range, and restart the Flannel pods."
            yield Finding("flannel-network-mismatch", "error", f"Flannel cannot read {where}", (str(error),), remedy)
            continue
        for key, network in networks.items():
            nodes = facts.live["nodes"]
            given = {name_of(node): cidr for node in nodes for cidr in _ranges(node) if cidr.version == network.version}
            if outside := {name: cidr for name, cidr in given.items() if not _inside(cidr, network)}:
                right = _covering(list(given.values()), [ip_network(cidr) for cidr in facts.cluster.pod_cidrs])
                yield Finding(
                    "flannel-network-mismatch",
                    "error",
                    f"Flannel's network {network} does not contain the ranges of {some(outside)}",
                    (f"{key} is {network} in {where}", some(f"{name} has {cidr}" for name, cidr in outside.items())),
                    f"Set {key} to {right} in {where}, and restart the Flannel pods.",
                    tuple(outside),
                )
