"""Whether the operator and Typha have nodes to run on."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.findings import Finding, some
from ...base.objects import Object, dig, name_of, pod_spec
from ...kube.nodes import admits, linux_nodes
from ..evidence.rule import Facts, Rules
from ..evidence.sizes import declared

RULES = Rules()
_EVERYTHING = [{"operator": "Exists"}]
# Until a CNI runs, every node has this taint, whether or not its controller has set it yet.
_NOT_READY = {"key": "node.kubernetes.io/not-ready", "effect": "NoSchedule"}


def typha_replicas(nodes: int) -> int:
    return 1 if nodes <= 2 else 2 if nodes <= 4 else max(3, nodes // 200 + 2)


def _uses_operator(facts: Facts) -> bool:
    return facts.planned.provider == "calico" if facts.planned else bool(facts.live["installation"])


@RULES.add("typha-capacity")
def typha_capacity(facts: Facts) -> Iterator[Finding]:
    if not _uses_operator(facts):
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


def _placements(facts: Facts) -> dict[str, tuple[str, Object]]:
    if facts.planned:
        operator, typha = facts.planned.calico.operator.placement.fields, facts.planned.calico.typha.fields
    else:
        operator = pod_spec(facts.live.one("operator") or {})
        typha = pod_spec(dig(facts.live.one("installation"), "spec", "typhaDeployment", default={}))
    return {"the operator": ("tigera_operator", operator), "Typha": ("calico_typha", typha)}


@RULES.add("unschedulable")
def unschedulable(facts: Facts) -> Iterator[Finding]:
    nodes, wanted = linux_nodes(facts.live["nodes"]), declared(facts)
    if not _uses_operator(facts) or not nodes or (wanted and len(nodes) < wanted[0]):
        return
    if not facts.live["installation"]:
        nodes = [{**node, "spec": {"taints": [*dig(node, "spec", "taints", default=[]), _NOT_READY]}} for node in nodes]
    for title, (prefix, spec) in _placements(facts).items():
        selector, tolerations = spec.get("nodeSelector", {}), spec.get("tolerations") or _EVERYTHING
        if any(admits(node, selector, tolerations) for node in nodes):
            continue
        selected = [node for node in nodes if admits(node, selector, _EVERYTHING)]
        taints = sorted({f"{t['key']}:{t['effect']}" for node in selected for t in node["spec"]["taints"]})
        labels = ", ".join(f"{key}={value}" for key, value in selector.items())
        yield Finding(
            "unschedulable",
            "error",
            f"No Linux node can run {title}",
            (f"the nodes carry the taints {some(taints)}" if selected else f"no Linux node has the labels {labels}",),
            f"Tolerate them in {prefix}_tolerations."
            if selected
            else f"Label a node, or change {prefix}_node_selector.",
            tuple(map(name_of, selected or nodes)),
        )
