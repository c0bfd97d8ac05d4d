"""Whether the operator and Typha have nodes to run on."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.findings import Finding, some
from ...base.objects import Object, dig, name_of, pod_spec
from ...kube.nodes import linux_nodes
from ...providers.calico.plan import calico_of, typha_placement
from ...providers.plan.placement import Placement
from ..evidence.operated import uses_operator
from ..evidence.rule import Facts, Rules
from ..evidence.sizes import declared

RULES = Rules()
# Until a CNI runs, every node has this taint, whether or not its controller has set it yet.
_NOT_READY = {"key": "node.kubernetes.io/not-ready", "effect": "NoSchedule"}


def typha_replicas(nodes: int) -> int:
    return 1 if nodes <= 2 else 2 if nodes <= 4 else max(3, nodes // 200 + 2)


@RULES.add("typha-capacity")
def typha_capacity(facts: Facts) -> Iterator[Finding]:
    if not uses_operator(facts):
        return
    live = [node for node in facts.live["nodes"] if not dig(node, "spec", "unschedulable")]
    linux, wanted = linux_nodes(live), declared(facts)
    # While declared machines are still joining, the live count is only a moment on the way.
    if wanted and len(facts.live["nodes"]) < sum(wanted):
        have, total, basis = wanted[0], sum(wanted), f"{facts.cluster.source} declares"
    else:
        have, total, basis = len(linux), len(live), "not counting cordoned nodes, the cluster has"
    if total and have < typha_replicas(total):
        more = next(extra for extra in range(1, total + 3) if have + extra >= typha_replicas(total + extra))
        yield Finding(
            "typha-capacity",
            "error",
            f"Typha needs {typha_replicas(total)} Linux nodes in a cluster of {total}, and there are {have}",
            (f"{basis} {have} Linux and {total - have} Windows nodes", "the operator stops until there are enough"),
            f"Add {more} Linux node{'s' * (more > 1)}, or uncordon that many.",
            tuple(map(name_of, linux)),
        )


def _placements(facts: Facts) -> tuple[Placement, Placement]:
    """The operator's and Typha's."""
    if calico := calico_of(facts.planned):
        return calico.operator.placement, calico.typha_placed
    operator, spec = pod_spec(facts.live.one("operator") or {}), dig(facts.live.one("installation"), "spec", default={})
    typha = pod_spec(spec.get("typhaDeployment") or {})
    placed = [Placement(pod.get("tolerations"), pod.get("nodeSelector")) for pod in (operator, typha)]
    return placed[0], typha_placement(placed[1], spec.get("controlPlaneTolerations"))


def _candidates(facts: Facts) -> list[Object]:
    """The Linux nodes as a new pod will find them; none while declared ones are still joining."""
    nodes, wanted = linux_nodes(facts.live["nodes"]), declared(facts)
    if not uses_operator(facts) or (wanted and len(nodes) < wanted[0]):
        return []
    if facts.live["installation"]:
        return nodes
    return [{**node, "spec": {"taints": [*dig(node, "spec", "taints", default=[]), _NOT_READY]}} for node in nodes]


@RULES.add("unschedulable")
def unschedulable(facts: Facts) -> Iterator[Finding]:
    if not (nodes := _candidates(facts)):
        return
    operator, typha = _placements(facts)
    replicas = typha_replicas(sum(not dig(node, "spec", "unschedulable") for node in facts.live["nodes"]))
    for title, prefix, placement, wanted in (
        ("the operator", "tigera_operator", operator, 1),
        ("Typha", "calico_typha", typha, min(replicas, len(nodes))),
    ):
        if (room := len(placement.admitting(nodes))) >= wanted:
            continue
        selected = Placement(None, placement.node_selector).admitting(nodes)
        is_tainted = len(selected) >= wanted
        refusing = [node for node in selected if not placement.admitting([node])] if is_tainted else []
        taints = sorted({f"{taint['key']}:{taint['effect']}" for node in refusing for taint in node["spec"]["taints"]})
        labels = ", ".join(f"{key}={value}" for key, value in (placement.node_selector or {}).items())
        having = f"only {some(map(name_of, selected))}" if selected else "no Linux node"
        yield Finding(
            "unschedulable",
            # One replica carries a cluster, and the wait asks for no more than can run.
            "warning" if room else "error",
            f"Only {room} of the {wanted} replicas of {title} can run" if room else f"No Linux node can run {title}",
            (f"the nodes carry the taints {some(taints)}" if is_tainted else f"{having} has the labels {labels}",),
            f"Tolerate them in {prefix}_tolerations."
            if is_tainted
            else f"Label a node, or change {prefix}_node_selector.",
            tuple(map(name_of, refusing or nodes)),
        )
