"""What the checks over SSH saw on Linux hosts. Without any, these rules have nothing to say."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ...base.findings import Finding, some
from ...base.objects import Object
from ...cluster.agents import agents
from ...cluster.common import proxy_of_environment
from ...cluster.fields import Field
from ...providers.plan.traffic import Opening
from ..evidence.rule import Facts, Rules
from . import proxy

RULES = Rules()
_BRIDGE = {4: "net.bridge.bridge-nf-call-iptables", 6: "net.bridge.bridge-nf-call-ip6tables"}
_FORWARDING = {4: "net.ipv4.ip_forward", 6: "net.ipv6.conf.all.forwarding"}
# Plugins that stand in front of the real CNI, or beside it, by design.
_COMPANIONS = {"loopback", "multus", "multus-shim"}


def _switched_off(facts: Facts, names: dict[int, str]) -> tuple[list[str], dict[str, list[str]]]:
    """The sysctls for the pods' address families, and by node what is wrong with them."""
    cidrs = facts.planned.cni.pod_cidrs if facts.planned else facts.cluster.pod_cidrs
    wanted = [names[family] for family in sorted({6 if ":" in cidr else 4 for cidr in cidrs} or {4})]
    wrong = {
        node: [
            f"{name} is {host['sysctls'].get(name, 'absent')}" for name in wanted if host["sysctls"].get(name) != "1"
        ]
        for node, host in facts.hosts.items()
    }
    return wanted, {node: faults for node, faults in wrong.items() if faults}


def _lines(by_node: dict[str, list[str]]) -> tuple[str, ...]:
    return tuple(f"{node}: {', '.join(items)}" for node, items in by_node.items())


@RULES.add("br-netfilter-missing")
def br_netfilter_missing(facts: Facts) -> Iterator[Finding]:
    wanted, wrong = _switched_off(facts, _BRIDGE)
    if wrong and facts.provider and facts.provider.has_bridge:
        yield Finding(
            "br-netfilter-missing",
            "error",
            f"Bridged traffic bypasses iptables on {some(wrong)}, so Services fail between pods of one node",
            _lines(wrong),
            f"Load br_netfilter (modprobe, and /etc/modules-load.d), and set {' and '.join(wanted)} to 1.",
            tuple(wrong),
        )


@RULES.add("forwarding-off")
def forwarding_off(facts: Facts) -> Iterator[Finding]:
    wanted, wrong = _switched_off(facts, _FORWARDING)
    if wrong:
        yield Finding(
            "forwarding-off",
            "error" if agents(facts.live["daemonsets"]) and not facts.planned else "warning",
            f"Packets are not forwarded on {some(wrong)}",
            _lines(wrong),
            f"Set {' and '.join(wanted)} to 1 in /etc/sysctl.d. The CNI turns it on when it starts, but a reload of "
            "the settings may turn it off again.",
            tuple(wrong),
        )


@RULES.add("leftover-cni-file")
def leftover_cni_file(facts: Facts) -> Iterator[Finding]:
    provider = facts.provider if facts.hosts else None
    if not provider or any(agent.cni != provider.name for agent in agents(facts.live["daemonsets"])):
        return
    own = f"10-{provider.name}.conflist"
    foreign = {
        node: names
        for node, host in facts.hosts.items()
        if (names := sorted(name for name, types in host.get("cni_files", {}).items() if _is_foreign(name, types, own)))
    }
    if foreign:
        wins = any(names[0] < own for names in foreign.values())
        effect = "would be used in place of" if wins else "takes over whenever a node lacks"
        yield Finding(
            "leftover-cni-file",
            "error" if wins else "warning",
            f"Another CNI's configuration in /etc/cni/net.d {effect} {own}",
            _lines(foreign),
            "The runtime uses the first file by name. Remove these, then restart the pods that were started with them.",
            tuple(foreign),
        )


def _is_foreign(name: str, types: list[str], own: str) -> bool:
    return name != own and not (types and types[0] in _COMPANIONS)


@RULES.add("no-proxy-missing")
def containerd_proxy(facts: Facts) -> Iterator[Finding]:
    by_proxy = defaultdict(list)
    for node, host in facts.hosts.items():
        if found := proxy_of_environment(host.get("containerd_proxy", {}), Field(None, f"containerd on {node}")):
            by_proxy[found].append(node)
    if not by_proxy or proxy.no_proxy_missing(facts):  # the description's own list is then the cause
        return
    for found, nodes in by_proxy.items():
        cluster = replace(facts.cluster, kind="running", source=f"containerd on {some(nodes)}", proxy=found)
        for finding in proxy.no_proxy_missing(replace(facts, cluster=cluster)):
            yield replace(finding, nodes=tuple(nodes))


@RULES.add("node-port-blocked")
def node_port_blocked(facts: Facts) -> Iterator[Finding]:
    by_port = defaultdict(list)
    for node, host in facts.hosts.items():
        for attempt in host.get("reached", []):
            # Where nothing listens, a refusal shows that packets pass both ways.
            passing = ("open",) if attempt["port"] in facts.hosts[attempt["node"]]["listening"] else ("open", "refused")
            by_port[attempt["port"]].append({**attempt, "from": node, "failed": attempt["outcome"] not in passing})
    for port, attempts in by_port.items():
        if failed := [attempt for attempt in attempts if attempt["failed"]]:
            opening = facts.traffic.ports.get(port, Opening(port, "the CNI"))
            use = f"{opening.use} between subnets" if opening.between_subnets else opening.use
            title, nodes = port.upper().replace("/", " "), _blame(attempts)
            yield Finding(
                "node-port-blocked",
                "warning" if opening.between_subnets else "error",
                f"{title}, which {use} needs, does not pass to or from {some(nodes)}",
                tuple(f"{one['from']} to {one['node']} ({one['address']}): {one['outcome']}" for one in failed),
                f"Open {title} between all nodes, in the hosts' firewalls and in any between them.",
                nodes,
            )


def _blame(attempts: list[Object]) -> tuple[str, ...]:
    """The nodes that nobody reached, else those that reached nobody, else both ends of every failure."""
    for end in ("node", "from"):
        if blamed := {one[end] for one in attempts} - {one[end] for one in attempts if not one["failed"]}:
            return tuple(sorted(blamed))
    return tuple(sorted({one[end] for one in attempts if one["failed"] for end in ("node", "from")}))
