"""What is visibly wrong, whatever its cause, each with the findings that could account for it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from ...base.findings import some
from ...base.objects import Object, dig, name_of, timestamp
from ...base.snapshot import Unreadable
from ...kube.nodes import is_ready
from ...kube.rollout import PULL_REASONS, why_pod_waits
from ..evidence import sandboxes
from ..evidence.refusals import refusals, title
from ..evidence.rule import Facts
from ..evidence.workloads import counts, node_of, pods_of
from ..running.missing import lacks_network

NODES, SANDBOXES = "Nodes", "Pod sandboxes"
# A pod or a node may take this long to come up before that is an error.
GRACE_SECONDS = 300

_REFUSED = ("pod-security", "webhook-blocks-cni")
_AGENT_FAILS = (
    "node-address-missing",
    "node-cidr-missing",
    "flannel-network-mismatch",
    "windows-hns-deadlock",
    "windows-strict-affinity",
)
_NO_AGENT = ("image-pull", *_REFUSED, *_AGENT_FAILS, "cni-missing", "stuck-finalizer", "unschedulable")
NO_NETWORK = ("cni-token-stale", "cni-rbac-missing", "api-via-proxy", "leftover-cni", *_NO_AGENT, "ipam-leak")


@dataclass(frozen=True)
class Symptom:
    component: str
    text: str
    # The ids of the findings that can cause it, likeliest first.
    causes: tuple[str, ...]
    nodes: tuple[str, ...] = ()
    # False while it may be no more than a start or a rollout.
    lasting: bool = True

    def __str__(self) -> str:
        return f"{self.component}{f' on {some(self.nodes, 3)}' if self.nodes else ''}: {self.text}"


def _is_old(facts: Facts, moment: str | None) -> bool:
    return facts.now - (timestamp(moment) or 0.0) > GRACE_SECONDS


def _nodes(facts: Facts) -> Iterator[Symptom]:
    if waiting := [node for node in facts.live["nodes"] if lacks_network(node)]:
        since = min(each.get("lastTransitionTime") or "" for node in waiting for each in node["status"]["conditions"])
        text = "NotReady, as the network plugin is not ready"
        yield Symptom(NODES, text, _NO_AGENT, tuple(map(name_of, waiting)), _is_old(facts, since))


def _causes(pod: Object, why: str) -> tuple[str, ...]:
    if why.startswith(PULL_REASONS):
        return ("image-pull",)
    if not node_of(pod):
        return ("unschedulable", "typha-capacity", *NO_NETWORK)
    return ("image-pull", *_AGENT_FAILS) if dig(pod, "spec", "hostNetwork") else NO_NETWORK


def _pods(facts: Facts) -> Iterator[Symptom]:
    """A pod on a node that is down for another reason says nothing about the network."""
    down = {name_of(node) for node in facts.live.if_allowed("nodes") if not is_ready(node) and not lacks_network(node)}
    waiting = [pod for pod in facts.live["cni_pods"] if why_pod_waits(pod) and node_of(pod) not in down]
    for workload in facts.live["cni_workloads"]:
        groups: dict[tuple[str, tuple[str, ...]], list[Object]] = {}
        for pod in pods_of(workload, waiting):
            # An evicted or finished pod stays listed beside the one that has replaced it.
            if not dig(pod, "metadata", "deletionTimestamp") and dig(pod, "status", "phase") != "Failed":
                why = str(why_pod_waits(pod))
                groups.setdefault((why.partition(":")[0] if node_of(pod) else why, _causes(pod, why)), []).append(pod)
        for (why, causes), pods in groups.items():
            born = min(dig(pod, "status", "startTime") or pod["metadata"]["creationTimestamp"] for pod in pods)
            nodes = tuple(sorted(set(map(node_of, pods)) - {""}))
            yield Symptom(title(workload), why, causes, nodes, "BackOff" in why or _is_old(facts, born))


def _missing_pods(facts: Facts) -> Iterator[Symptom]:
    workloads = {title(each): each for each in facts.live["cni_workloads"]}
    for refusal in refusals(facts.live):
        if refusal.subject in workloads:
            wanted, present, _ = counts(workloads[refusal.subject])
            known = "violates PodSecurity" in refusal.message or "failed calling" in refusal.message
            text = f"has {present} of {wanted} pods" + ("" if known else f": {refusal.message}")
            yield Symptom(refusal.subject, text, _REFUSED if known else (), lasting=not known)


def _sandboxes(facts: Facts) -> Iterator[Symptom]:
    """Nodes that are starting fail a few sandboxes, so only a recent failure counts, and never as lasting."""
    found = sandboxes.failures(facts.live, facts.cluster.kind)
    recent = [each for each in found if facts.now - each.event["time"] < 2 * GRACE_SECONDS]
    full = sandboxes.current(recent, "addresses")
    for failures, causes in ((full, ("ipam-leak", "ipam-capacity")), (sandboxes.current(recent, "network"), _NO_AGENT)):
        if failures:
            yield Symptom(SANDBOXES, sandboxes.quoted(failures), causes, sandboxes.nodes_of(failures), lasting=False)


def symptoms(facts: Facts) -> list[Symptom]:
    """As far as the account may read. The rules report the denials."""
    found: list[Symptom] = []
    for look in (_nodes, _pods, _missing_pods, _sandboxes):
        with suppress(Unreadable):
            found += look(facts)
    return found
