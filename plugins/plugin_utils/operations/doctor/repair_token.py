"""Restart a node's Calico pod, whose start writes a new token for the CNI plugin."""

from __future__ import annotations

import time
from functools import partial

from ...base.errors import CniError
from ...base.findings import Finding
from ...base.objects import Object, annotations_of, dig, is_true, name_of, namespace_of, qualified
from ...base.snapshot import Snapshot
from ...checks.evidence import sandboxes, sources
from ...checks.evidence.rule import Facts
from ...checks.evidence.slim import REPAIRED
from ...checks.evidence.workloads import agent_pods, pods_of
from ...engine import lock
from ...engine.converge import apply
from ...engine.run import Run
from ...engine.waiting import wait
from ...kube.changes import Want, pending
from ...kube.paths import stub
from ...kube.rollout import why_pod_waits
from ...settings.doctor import Doctor
from .repair import Repair

_LOOK_SECONDS = 2


def plan(run: Run, facts: Facts, finding: Finding) -> list[Repair]:
    by_node, repairs = agent_pods(facts.live), []
    stale = sandboxes.current(sandboxes.failures(facts.live, facts.cluster.kind), "token")
    for node in (node for node in finding.nodes if node in by_node):
        agent, pod = by_node[node]
        waiting = [each.event for each in stale if each.node == node and each.event["reason"] != "FailedKillPod"]
        make = partial(_restart, run, node, agent.daemonset, pod, waiting[-3:])
        repairs.append(Repair(f"restart {qualified(pod)} on {node}", make, node))
    return repairs


def _pod(pod: Object) -> Object:
    return stub("v1", "Pod", name_of(pod), namespace_of(pod))


def _restart(run: Run, node: str, daemonset: Object, old: Object, waiting: list[Object]) -> str | None:
    apply(run, pending(run.api, [Want(_pod(old), "delete")]))
    if run.check_mode:
        return None

    def successors(live: Snapshot) -> list[Object]:
        return [pod for pod in pods_of(daemonset, live["pods"]) if pod["metadata"]["uid"] != old["metadata"]["uid"]]

    def stuck(live: Snapshot) -> list[str]:
        if any(is_true(pod, "Ready") for pod in successors(live)):
            return []
        return [f"{name_of(pod)}: {why_pod_waits(pod)}" for pod in successors(live)] or ["it has not been replaced yet"]

    live = wait(run, f"the new CNI pod on {node}", {"pods": sources.pod_queries([daemonset], node)[0]}, stuck)
    new = next(pod for pod in successors(live) if is_true(pod, "Ready"))
    # Events last an hour and a token a day, so only this mark can tell a later run that the fault has come back.
    earlier, mark = annotations_of(old).get(REPAIRED, ""), _pod(new)
    mark["metadata"]["annotations"] = {REPAIRED: str(int(earlier) + 1 if earlier.isdecimal() else 1)}
    apply(run, pending(run.api, [Want(mark, "patch")]))
    return f"{name_of(new)} is Ready, and {_confirm(run, node, sandboxes.configured_at(new), waiting)}"


def _confirm(run: Run, node: str, since: float, waiting: list[Object]) -> str:
    """The kubelet retries a waiting pod every few seconds, so one of them soon starts or fails again.

    This looks rather than watches: the answer may be that nothing happens.
    """
    seconds = run.settings(Doctor).doctor_settle_seconds
    deadline = time.monotonic() + seconds
    queries = {"events": sources.sandbox_events()}
    queries |= {
        f"pod {index}": sources.pod_query(each["namespace"], each["name"]) for index, each in enumerate(waiting)
    }
    while True:
        live = Snapshot.of(run.api.read(queries))
        pods = [pod for name in queries if name != "events" for pod in live[name]]
        if started := [pod for pod in pods if sandboxes.networked_at(pod) >= since]:
            return f"{qualified(started[0])} has started"
        for event in live["events"]:
            if event["node"] == node and event["time"] > since and sandboxes.meaning_of(event["message"]) == "token":
                raise CniError(f"the new token is rejected too, so the fault is recurring ({event['message']}).")
        if not any(dig(pod, "status", "phase") == "Pending" for pod in pods):
            return "no pod is waiting there to prove it"
        if time.monotonic() >= deadline:
            return f"no sandbox has failed there for {seconds}s"
        lock.keep(run)
        time.sleep(_LOOK_SECONDS)
