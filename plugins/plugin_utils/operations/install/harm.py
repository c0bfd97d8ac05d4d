"""Tell the failures that a change causes from those that were there before it."""

from __future__ import annotations

import time
from collections.abc import Iterable, Mapping

from ...base.errors import Stopped
from ...base.findings import Finding, some
from ...base.objects import Object, dig, labels_of, name_of, pod_spec, qualified
from ...base.screen import shortened
from ...base.snapshot import Snapshot
from ...checks.evidence.sanitize import clean_text
from ...checks.evidence.workloads import container_statuses, node_of, pods_of
from ...cluster import sources
from ...engine.revisions import Baseline
from ...engine.run import Run
from ...kube.api import Query
from ...kube.nodes import is_ready, linux_nodes, runs_daemon, why_not_ready
from ...kube.rollout import PULL_REASONS, why_pod_waits
from ...providers.plan.agents import Agents

# Long enough for the kubelet to try once more.
_PULL_SECONDS = 15
# A controller may crash, and a node flicker, while the agent beneath it is replaced.
_PASSING_SECONDS = 30


class Harmed(Stopped):
    """What the change itself has broken."""


def queries_of(agents: Agents) -> Mapping[str, Query]:
    daemonset = Query(f"/apis/apps/v1/namespaces/{agents.namespace}/daemonsets", agents.daemonset)
    return {**sources.pick("nodes"), "agent": daemonset, **{f"pods {key}": each for key, each in agents.pods.items()}}


def pods_in(live: Snapshot) -> list[Object]:
    return [pod for source, pods in live.objects.items() if source.startswith("pods ") for pod in pods]


def place_of(pod: Object) -> str:
    return f"{labels_of(pod).get('k8s-app') or labels_of(pod).get('app')} {node_of(pod)}"


def created(pod: Object) -> str:
    return str(pod["metadata"]["creationTimestamp"])


def _without_agent(live: Snapshot) -> list[str]:
    spec = {"tolerations": [], **pod_spec(live.one("agent") or {})}
    return [name_of(node) for node in linux_nodes(live["nodes"]) if not runs_daemon(node, spec)]


def baseline_of(live: Snapshot) -> Baseline:
    pods = pods_in(live)
    newest = max(map(created, pods), default="")
    ailing = [place_of(pod) for pod in pods if why_pod_waits(pod)]
    ailing += [f"node {name_of(node)}" for node in live["nodes"] if not is_ready(node)]
    ailing += [f"bare {name}" for name in _without_agent(live)]
    return Baseline(newest, [pod["metadata"]["uid"] for pod in pods if created(pod) == newest], ailing)


def start_afresh(baseline: Baseline, live: Snapshot) -> None:
    """The pods of an earlier try or step are no news about the next."""
    now = baseline_of(live)
    baseline.newest, baseline.newest_uids = now.newest, now.newest_uids


def _failure(pod: Object, is_agent: bool) -> tuple[str, float] | None:
    """What is wrong with it, and for how long that may last."""
    for status in container_statuses(pod):
        waiting = dig(status, "state", "waiting", default={})
        if waiting.get("reason") in PULL_REASONS:
            return f"cannot pull {status.get('image')}: {waiting.get('message') or waiting['reason']}", _PULL_SECONDS
        if waiting.get("reason") == "CrashLoopBackOff" or status.get("restartCount", 0) > (1 if is_agent else 3):
            ended = dig(status, "state", "terminated") or dig(status, "lastState", "terminated", default={})
            code = f", with exit code {ended['exitCode']}" if "exitCode" in ended else ""
            said = ended.get("message") or waiting.get("message")
            return f"keeps crashing in {status['name']}{code}" + f": {said}" * bool(
                said
            ), 0 if is_agent else _PASSING_SECONDS
        if waiting.get("reason") in ("CreateContainerConfigError", "CreateContainerError", "RunContainerError"):
            return f"cannot start {status['name']}: {waiting.get('message')}", _PASSING_SECONDS
    return None


class Watcher:
    def __init__(self, baseline: Baseline, agents: Agents) -> None:
        self._baseline, self._agents = baseline, agents
        self._ailing, self._since = set(baseline.ailing), dict[str, float]()

    def is_new(self, pod: Object) -> bool:
        return created(pod) >= self._baseline.newest and pod["metadata"]["uid"] not in self._baseline.newest_uids

    def was_ailing(self, pod: Object) -> bool:
        return not self._ailing.isdisjoint((place_of(pod), f"node {node_of(pod)}"))

    def _troubles(self, live: Snapshot) -> dict[str, tuple[str, str, float]]:
        """By subject: the node, what is wrong, and for how long that may last."""
        new = [pod for pod in pods_in(live) if self.is_new(pod) and not dig(pod, "metadata", "deletionTimestamp")]
        changed = {node_of(pod): name_of(pod) for pod in pods_of(live.one("agent") or {}, new)}
        found = {
            f"pod {qualified(pod)}": (node_of(pod), *failure)
            for pod in new
            if not self.was_ailing(pod) and (failure := _failure(pod, changed.get(node_of(pod)) == name_of(pod)))
        }
        bare = set(_without_agent(live)) if live.one("agent") else set()
        for node in live["nodes"]:
            name = name_of(node)
            if name in changed and not is_ready(node) and f"node {name}" not in self._ailing:
                found[f"node {name}"] = name, f"is no longer Ready: {why_not_ready(node)}", _PASSING_SECONDS
            elif name in bare and f"bare {name}" not in self._ailing and runs_daemon(node, self._agents.placement):
                found[f"node {name}"] = name, "has lost its agent", 0
        return found

    def check(self, live: Snapshot) -> None:
        """Raises Harmed for a failure that has outlasted its time."""
        troubles, now = self._troubles(live), time.monotonic()
        self._since = {subject: self._since.get(subject, now) for subject in troubles}
        if due := {subject: each for subject, each in troubles.items() if now - self._since[subject] >= each[2]}:
            nodes = tuple(sorted({node for node, _, _ in due.values()} - {""}))
            seen = tuple(shortened(clean_text(f"{subject} {text}"), 400) for subject, (_, text, _) in due.items())
            raise Harmed([failed(f"The change breaks the pod network on {some(nodes)}", seen, nodes)])


def failed(summary: str, evidence: tuple[str, ...], nodes: tuple[str, ...] = ()) -> Finding:
    return Finding(
        "change-failed", "error", summary, evidence, "Correct the variable that was changed, and run again.", nodes
    )


def stop_on(run: Run, findings: Iterable[Finding]) -> None:
    """For a proof that has failed. The guard, where there is one, then undoes the change."""
    if errors := run.record(findings):
        raise Harmed(errors)
