"""Whether every node has, and keeps, its agent."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.findings import Finding, some
from ...base.objects import dig, name_of, named, pod_spec, qualified
from ...base.snapshot import Snapshot
from ...cluster.agents import agents
from ...kube.nodes import linux_nodes, runs_daemon
from ...providers.calico.plan import calico_of
from ...providers.catalog import PROVIDERS
from ...providers.plan.agents import Agents, is_held
from ..evidence.rule import Facts, Rules

RULES = Rules()


def losing_nodes(planned: Agents, live: Snapshot) -> tuple[str, ...]:
    running = named(live["daemonsets"], planned.namespace, planned.daemonset)
    spec = {"tolerations": [], **pod_spec(running or {})}
    served = [node for node in linux_nodes(live["nodes"]) if running and runs_daemon(node, spec)]
    return tuple(name_of(node) for node in served if not runs_daemon(node, planned.placement))


@RULES.add("coverage-lost")
def coverage_lost(facts: Facts) -> Iterator[Finding]:
    planned, nodes = PROVIDERS[facts.plan.provider].agents(facts.plan, facts.live), linux_nodes(facts.live["nodes"])
    names = losing_nodes(planned, facts.live)
    # For Flannel and Canal, `unschedulable` says so.
    if not names and calico_of(facts.plan) and not any(runs_daemon(node, planned.placement) for node in nodes):
        names = tuple(map(name_of, nodes))
    if names:
        yield Finding(
            "coverage-lost",
            "error",
            f"{some(names)} would be without {planned.daemonset}, and so without a pod network",
            tuple(f"its {key} would be {value}" for key, value in planned.placement.items()),
            f"Correct {planned.placed_by}. If those nodes are to go without, add coverage-lost to cni_ignore.",
            names,
        )


@RULES.add("coverage-lost")
def no_coverage(facts: Facts) -> Iterator[Finding]:
    if facts.planned or not (nodes := linux_nodes(facts.live["nodes"])):
        return
    found = [agent.daemonset for agent in agents(facts.live["daemonsets"]) if not agent.windows]
    if found and not any(runs_daemon(node, {"tolerations": [], **pod_spec(each)}) for each in found for node in nodes):
        yield Finding(
            "coverage-lost",
            "error",
            f"The DaemonSet {some(map(qualified, found))} runs on no node",
            tuple(f"its nodeSelector is {dig(pod_spec(each), 'nodeSelector', default={})}" for each in found),
            "Correct its selector, affinity or tolerations. If an install set them, podnet.cni.rollback undoes that.",
            tuple(map(name_of, nodes)),
        )


@RULES.add("change-unfinished")
def change_unfinished(facts: Facts) -> Iterator[Finding]:
    for holder in filter(is_held, [*facts.live["installation"], *facts.live["daemonsets"]]):
        yield Finding(
            "change-unfinished",
            "warning",
            "A change was halted or cut off, or is under way, and the agents are not being updated meanwhile",
            (f"{holder['kind']} {qualified(holder)} has the update strategy OnDelete for the time of a change",),
            "podnet.cni.install finishes it, and podnet.cni.rollback undoes it.",
        )
