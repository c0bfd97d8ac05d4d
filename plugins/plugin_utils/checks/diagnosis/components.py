"""A verdict for each part of the pod network, and one for the whole."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from ...base.objects import Object, is_true, name_of
from ...base.screen import shortened
from ...base.snapshot import Snapshot, Unreadable
from ...kube.images import split_tag
from ...kube.nodes import is_ready, linux_nodes, windows_nodes
from ..before.catalog import BEFORE
from ..before.windows_plan import windows_machines_missing
from ..catalog import INVARIANTS
from ..evidence.refusals import title
from ..evidence.workloads import counts, main_container
from ..running import windows
from .diagnosis import Diagnosis
from .symptoms import NODES, SANDBOXES

OK, NOT_CHECKED = "ok", "not checked"


@dataclass(frozen=True)
class Component:
    name: str
    # ok, warning, failing or not checked
    state: str
    detail: str


def _nodes(live: Snapshot) -> str:
    systems = {"Linux": linux_nodes(live["nodes"]), "Windows": windows_nodes(live["nodes"])}
    ready = [f"{sum(map(is_ready, found))}/{len(found)} {name} Ready" for name, found in systems.items() if found]
    return ", ".join(ready) or "none has joined"


def _operator(live: Snapshot) -> str | None:
    states = ("Degraded", "Progressing", "Available")
    said = [
        f"{name_of(status)} {next((state for state in states if is_true(status, state)), 'not reported')}"
        for status in live["tigerastatuses"]
    ]
    return ", ".join(said) or None


def _addresses(live: Snapshot) -> str:
    blocks = {block["cidr"] for block in live["ipam_blocks"]}
    ranged = sum(bool(node.get("spec", {}).get("podCIDR")) for node in live["nodes"])
    return f"{len(blocks)} Calico blocks" if blocks else f"{ranged}/{len(live['nodes'])} nodes have a pod range"


# Each part's findings, and its figures; None where the cluster does not have that part.
_PARTS: dict[str, tuple[tuple[str, ...], Callable[[Snapshot], str | None]]] = {
    NODES: (("cni-missing", "node-address-mismatch"), _nodes),
    SANDBOXES: (
        ("cni-token-stale", "cni-rbac-missing", "api-via-proxy", "leftover-cni"),
        lambda _live: "no current failure",
    ),
    "Addresses": (("node-cidr-missing", "flannel-network-mismatch", "ipam-leak", "datastore-locked"), _addresses),
    "Images": (("image-pull",), lambda _live: "no pull is failing"),
    "Admission": (("pod-security", "webhook-blocks-cni"), lambda _live: "no known refusal"),
    "Operator": (("operator-degraded", "stuck-finalizer"), _operator),
    "Calico API": (("apiservice-down",), lambda live: "Available" if live["apiservice"] else None),
    "Windows": (
        tuple(each.id for each in (*windows.RULES, windows_machines_missing)),
        lambda live: "no known fault" if windows_nodes(live["nodes"]) else None,
    ),
}


def _judged(diagnosis: Diagnosis, name: str, ids: Iterable[str], detail: str) -> Component:
    ids = list(ids)
    found = [finding for finding in diagnosis.findings if finding.id in ids and finding.severity != "info"]
    seen = [symptom for symptom in diagnosis.symptoms if symptom.component == name]
    seen = [symptom for symptom in seen if not (symptom.is_quiet and symptom.severity == "info")]
    if found or seen:
        # A symptom is as grave as the findings that it hangs under.
        grave = any(finding.severity == "error" for finding in (diagnosis.findings if seen else found))
        words = [detail] if any(map(str.isdigit, detail[:1])) or name == "Operator" else []
        words += dict.fromkeys(finding.id for finding in found) or [shortened(seen[0].text, 60)]
        return Component(name, "failing" if grave else "warning", "; ".join(filter(None, words)))
    if reasons := [diagnosis.unchecked[each] for each in ids if each in diagnosis.unchecked]:
        return Component(name, NOT_CHECKED, reasons[0])
    return Component(name, OK, detail)


def _workload(diagnosis: Diagnosis, workload: Object) -> Component:
    wanted, _, ready = counts(workload)
    tag = split_tag(main_container(workload).get("image", ""))[1]
    judged = _judged(diagnosis, title(workload), (), f"{ready}/{wanted} ready" + (f", {tag}" if tag else ""))
    state = judged.state
    if state == OK and ready < wanted:
        state = "warning"
    elif state == OK and "cni_pods" in diagnosis.facts.live.denied:
        state = NOT_CHECKED
    return Component(judged.name.partition(" ")[2], state, judged.detail)


def _parts(diagnosis: Diagnosis) -> Iterator[Component]:
    live = diagnosis.facts.live
    for name, (ids, describe) in _PARTS.items():
        try:
            detail = describe(live)
        except Unreadable:
            judged = _judged(diagnosis, name, ids, "")
            yield Component(name, NOT_CHECKED, "") if judged.state == OK else judged
            continue
        judged = _judged(diagnosis, name, ids, detail or "")
        if judged.state == OK and name == NODES and not (live["nodes"] and all(map(is_ready, live["nodes"]))):
            yield Component(name, "warning", judged.detail)
        elif judged.state == OK and "Degraded" in judged.detail:
            yield Component(name, "failing", judged.detail)
        elif detail or judged.state not in (OK, NOT_CHECKED):
            yield judged


def components(diagnosis: Diagnosis) -> list[Component]:
    live, before = diagnosis.facts.live, [each.id for each in (*BEFORE, *INVARIANTS)]
    own = {name for ids, _ in _PARTS.values() for name in ids}
    configuration = _judged(diagnosis, "Configuration", (name for name in before if name not in own), "no known fault")
    if not live.online:
        return [configuration, Component("Running cluster", NOT_CHECKED, diagnosis.unchecked["cni-missing"])]
    workloads = [_workload(diagnosis, each) for each in live.if_allowed("cni_workloads")]
    if "cni_workloads" in live.denied:
        workloads = [Component("CNI workloads", NOT_CHECKED, "")]
    parts = list(_parts(diagnosis))
    return [*parts[:1], *workloads, *parts[1:], configuration]


def verdict(diagnosis: Diagnosis, parts: list[Component]) -> str:
    """broken, incomplete, attention or healthy. Nothing is healthy that was not checked."""
    severities = {finding.severity for finding in diagnosis.findings}
    if "error" in severities:
        return "broken"
    if diagnosis.unchecked:
        return "incomplete"
    return "attention" if "warning" in severities or any(part.state != OK for part in parts) else "healthy"
