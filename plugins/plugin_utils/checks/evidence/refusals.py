"""Why the API server refuses to create the network's pods."""

from __future__ import annotations

from dataclasses import dataclass

from ...base.objects import Object, condition, name_of, namespace_of
from ...base.snapshot import Snapshot
from . import slim
from .workloads import NAMESPACES, lacks_pods


@dataclass(frozen=True)
class Refusal:
    namespace: str
    # The workload, as "DaemonSet calico-system/calico-node".
    subject: str
    message: str


def title(workload: Object) -> str:
    return f"{workload['kind']} {namespace_of(workload)}/{name_of(workload)}"


def refusals(live: Snapshot) -> list[Refusal]:
    """The latest for each workload that still lacks pods. A Deployment's condition outlasts its events."""
    workloads, found = {title(each): each for each in live["cni_workloads"]}, {}
    for subject, workload in workloads.items():
        if said := condition(workload, "ReplicaFailure").get("message"):
            found[subject] = Refusal(namespace_of(workload), subject, slim.message(said))
    events = (event for event in live["warnings"] if event["reason"] == "FailedCreate")
    for event in sorted(events, key=lambda each: each["time"]):
        where, kind, name = event["namespace"], event["kind"], event["name"]
        subject = f"Deployment {where}/{name.rpartition('-')[0]}" if kind == "ReplicaSet" else f"{kind} {where}/{name}"
        if lacks_pods(workloads[subject]) if subject in workloads else where in NAMESPACES:
            found[subject] = Refusal(where, subject, event["message"])
    return list(found.values())
