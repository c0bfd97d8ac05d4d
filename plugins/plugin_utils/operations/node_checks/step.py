"""Check the Linux hosts in rounds: inspect, reach, stop. Each call takes in one round, and orders the next."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field, replace

from ...base.findings import Finding, some
from ...base.objects import Object, name_of
from ...base.screen import shortened
from ...checks.before import linux_hosts, underlay
from ...checks.evidence.rule import Facts, evaluate
from ...cluster.agents import agents
from ...cluster.hosts import match_hosts
from ...engine.run import Run
from ...kube.nodes import addresses, linux_nodes
from ...providers.flannel.overlay import overlay_of
from ...providers.flannel.workload import plain_interface
from ...settings.underlay import NodeChecks

GROUP = "cni_linux_nodes"
# Each node tries this many others, so that a failure can be pinned on one end.
_NEIGHBOURS = 2


@dataclass
class Checking:
    # By node: its inventory host, and its address.
    nodes: dict[str, Object] = field(default_factory=dict)
    ports: list[str] = field(default_factory=list)
    # By node, why it could not be checked.
    problems: dict[str, str] = field(default_factory=dict)
    # What our listeners answer with.
    tag: str = field(default_factory=lambda: secrets.token_hex(8))


def run(run: Run) -> Object:
    run.target.offline_allowed = run.playbook != "install"
    settings = run.settings(NodeChecks)
    return {"orders": _inspections(run, settings), "become": settings.node_checks_become}


def next_round(run: Run) -> Object:
    run.target.offline_allowed = run.playbook != "install"
    _take_in(run, run.inputs["outcomes"])
    orders = {"inspect": _reaches, "reach": _stops, "stop": _conclude}[run.inputs["round"]](run)
    return {"orders": orders, "become": run.settings(NodeChecks).node_checks_become}


def _facts(run: Run) -> Facts:
    return replace(run.facts(planned=run.playbook != "doctor"), live=run.target.detailed)


def _inspections(run: Run, settings: NodeChecks) -> list[Object]:
    work, run.memory.linux_hosts = run.memory.begin(Checking()), {}
    if not settings.node_checks_enabled or not run.target.online:
        return []
    run.announce()
    nodes = [node for node in linux_nodes(run.live["nodes"]) if addresses(node)]
    hosts = match_hosts(nodes, run.task.group(GROUP), run.task.name)
    if not hosts:
        run.say(f"No host of {GROUP} is a node of this cluster, so none is checked.")
        return []
    facts = _facts(run)
    work.ports = list(facts.traffic.ports) if settings.node_checks_ports and len(hosts) > 1 else []
    work.nodes = {
        name_of(node): {"host": hosts[name_of(node)].name, "address": addresses(node)[0]}
        for node in nodes
        if name_of(node) in hosts
    }
    overlay = overlay_of(facts.planned)
    details = {
        "interface": plain_interface(overlay.interface) if overlay and overlay.interface else None,
        # A CNI that runs may want its ports at any moment.
        "listen": [] if agents(run.live["daemonsets"]) else work.ports,
        # For a run that is killed. Otherwise the last round stops the listeners.
        "seconds": 120 + 20 * len(hosts),
    }
    return [_order(run, name, "inspect", **details) for name in work.nodes]


def _order(run: Run, node: str, do: str, **details: object) -> Object:
    work = run.memory.state(Checking)
    return {"do": do, "node": node, "tag": work.tag, **work.nodes[node], **details}


def _take_in(run: Run, outcomes: list[Object]) -> None:
    for outcome in outcomes:
        node, seen = outcome["_node_checks_order"]["node"], outcome.get("seen")
        if seen is None or "problem" in seen:
            why = seen["problem"] if seen else " ".join(str(outcome.get("msg")).split())
            run.memory.state(Checking).problems.setdefault(node, shortened(why, 300))
        else:
            run.memory.linux_hosts.setdefault(node, {}).update(seen)


def _reaches(run: Run) -> list[Object]:
    """A UDP port can be tried only where we answer. A TCP port tells by itself whether packets arrive."""
    work, seen = run.memory.state(Checking), run.memory.linux_hosts
    names, orders = list(seen), []
    for index, name in enumerate(names):
        others = (names[index + 1 :] + names[:index])[:_NEIGHBOURS]
        targets = [
            {"node": other, "address": work.nodes[other]["address"], "port": port}
            for other in others
            for port in work.ports
            if port.startswith("tcp/") or port in seen[other]["listening"]
        ]
        orders += [_order(run, name, "reach", targets=targets)] if targets else []
    return orders


def _stops(run: Run) -> list[Object]:
    seen = run.memory.linux_hosts
    return [_order(run, name, "stop", control=host["control"]) for name, host in seen.items() if host["control"]]


def _conclude(run: Run) -> list[Object]:
    """In a playbook the rules run next, with all the others. Used alone, the role runs those about nodes."""
    work, seen = run.memory.state(Checking), run.memory.linux_hosts
    if not work.nodes:
        return []
    tried = {attempt["port"] for host in seen.values() for attempt in host.get("reached", [])}
    untried = [port for port in work.ports if port not in tried]
    run.report.sections["node_checks"] = {"checked": list(seen), "ports": sorted(tried), "ports_not_tried": untried}
    skipped = f" Not tried: {', '.join(untried)}; podnet.cni.verify proves that traffic." if untried else ""
    run.say(f"Checked {len(seen)} of {len(work.nodes)} Linux hosts.{skipped}")
    denials = {name: f"may not read {some(host['denied'])}" for name, host in seen.items() if host["denied"]}
    if problems := {**denials, **work.problems}:
        finding = Finding(
            "node-not-checked",
            "warning",
            f"The checks over SSH were not made, or not all of them, on {some(problems)}",
            tuple(f"{name} (host {work.nodes[name]['host']}): {why}" for name, why in problems.items()),
            "Check that `ansible -b -m ping` works for those hosts, and that each is the node that it is named for.",
            tuple(problems),
        )
        run.record([finding])
    if not run.playbook:
        run.stop_on(run.record(evaluate([*linux_hosts.RULES, *underlay.RULES], _facts(run)).findings))
    return []
