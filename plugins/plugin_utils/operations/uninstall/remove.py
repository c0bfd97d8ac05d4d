"""Carry out one phase of a removal."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ...base.findings import some
from ...base.objects import Object, condition, dig, name_of, namespace_of, qualified
from ...base.snapshot import Snapshot
from ...cluster.sources import WORKLOAD
from ...engine import lock
from ...engine.converge import settle
from ...engine.run import Run
from ...engine.waiting import TimedOut, wait
from ...kube.api import Call, Query
from ...kube.changes import Change, Want, pending, present
from ...kube.paths import path_of, stub
from ...providers.plan.removal import Phase
from .checks import operator_finalizers

# How long a running operator is given before its finalizers are stripped.
GRACE_SECONDS = 120
_UNAVAILABLE = "NetworkUnavailable"


def deletions(run: Run, objects: list[Object]) -> list[Change]:
    return pending(run.api, [Want(obj, "delete") for obj in objects])


def operator_runs(run: Run) -> bool:
    return any(dig(deployment, "status", "availableReplicas") for deployment in run.api.items(WORKLOAD["operator"]))


def remove(run: Run, phase: Phase, strip: bool) -> None:
    settle(run, lambda: _releases(run, phase.orphans, _calico_finalizers) + deletions(run, phase.objects))
    if strip:
        if phase.needs_operator and operator_runs(run):
            if run.check_mode:
                return
            with suppress(TimedOut):
                _await_gone(run, phase, phase.pods, min(GRACE_SECONDS, run.options.cni_timeout))
        settle(run, lambda: _releases(run, phase.objects, operator_finalizers))
    if not run.check_mode and (run.options.cni_wait or phase.needs_operator):
        is_stripped = strip and phase.needs_operator
        _await_gone(run, phase, phase.pods if run.options.cni_wait and not is_stripped else None)


def _calico_finalizers(obj: Object) -> list[str]:
    return [each for each in dig(obj, "metadata", "finalizers", default=[]) if each.startswith("projectcalico.org/")]


def _releases(run: Run, objects: list[Object], stripped: Callable[[Object], list[str]]) -> list[Change]:
    """Other controllers' finalizers stay."""
    found = []
    for live in filter(stripped, present(run.api, objects)):
        patch = stub(live["apiVersion"], live["kind"], name_of(live), namespace_of(live))
        kept = [each for each in live["metadata"]["finalizers"] if each not in stripped(live)]
        patch["metadata"]["finalizers"] = kept
        found.append(Change(Want(patch, "patch", live["metadata"]["resourceVersion"]), live))
    return found


def _among(names: list[str], obj: Object) -> Object | None:
    return {"metadata": obj["metadata"], "status": obj.get("status")} if name_of(obj) in names else None


def _await_gone(run: Run, phase: Phase, pods: Query | None, seconds: float | None = None) -> None:
    left: dict[tuple[str, str], list[str]] = defaultdict(list)
    for live in present(run.api, phase.objects):
        left[live["kind"], path_of(live).rpartition("/")[0]].append(name_of(live))
    queries = {
        f"{kind} {path}": Query(path, names[0] if len(names) == 1 else None, keep=partial(_among, names))
        for (kind, path), names in left.items()
    }
    wait(run, f"the removal of {phase.title}", queries | ({"Pod": pods} if pods else {}), _remaining, seconds=seconds)


def _remaining(live: Snapshot) -> list[str]:
    names: dict[tuple[str, str], list[str]] = defaultdict(list)
    for source, objects in live.objects.items():
        for obj in objects:
            names[source.partition(" ")[0], _why(obj)].append(qualified(obj))
    return [f"{kind} {some(listed, 3)} {why}" for (kind, why), listed in names.items()]


def _why(obj: Object) -> str:
    if held := operator_finalizers(obj):
        return f"waits for the operator to release {', '.join(held)} (uninstall_strip_finalizers: true strips them)"
    if held := dig(obj, "metadata", "finalizers"):
        return f"waits for the finalizers {', '.join(held)}"
    if node := dig(obj, "spec", "nodeName"):
        return f"has not ended on {node}; if that machine is gone, delete its Node"
    conditions = dig(obj, "status", "conditions", default=[])
    said = [each["message"] for each in conditions if each["type"].startswith("Namespace") and each["status"] == "True"]
    return f"is still there: {'; '.join(said)}" if said else "is still there"


def clear_conditions(run: Run) -> None:
    """calico-node marks its node NetworkUnavailable as it ends, which taints it. The next CNI may never undo it."""
    nodes = run.api.items(WORKLOAD["nodes"])
    marked = [name_of(node) for node in nodes if condition(node, _UNAVAILABLE).get("reason") == "CalicoIsDown"]
    if marked and not run.check_mode:
        lock.take(run)
        patch = {"status": {"conditions": [{"type": _UNAVAILABLE, "$patch": "delete"}]}}
        paths = [f"/api/v1/nodes/{name}/status" for name in marked]
        run.api.send(
            [Call("PATCH", path, patch, "application/strategic-merge-patch+json", allow=(404,)) for path in paths]
        )
    for name in marked:
        run.note_change({"action": "update", "kind": "Node", "namespace": None, "name": name})
