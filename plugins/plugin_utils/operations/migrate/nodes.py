"""One node at a time: drain, switch, recreate its pods, prove traffic, uncordon. And the same way back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase

from ...base.errors import CniError, Stopped
from ...base.findings import Finding, some
from ...base.objects import Object, annotations_of, dig, is_true, labels_of, name_of, named, namespace_of
from ...cluster.migration import CORDONED, DRAINING, MOVING, RETURNING, STEP, SWITCHED, step_of
from ...engine import evict
from ...engine.run import Run
from ...kube.api import Query
from ...kube.errors import ApiError
from ...kube.nodes import is_ready
from ...settings.migrate import Migrate
from ..verify import step as verify
from .node_work import mark, work
from .way import NodeByNode

_DNS = Query("/api/v1/namespaces/kube-system/pods", labels="k8s-app=kube-dns")
_AGAIN = "Put that right and run podnet.cni.migrate again, or go back with migrate_action: rollback."
UNFINISHED = "status.phase!=Succeeded,status.phase!=Failed"


def is_halfway(node: Object) -> bool:
    return step_of(node) not in ("", SWITCHED)


def chosen(run: Run, is_going_back: bool) -> list[Object]:
    """One that is half-way comes first, whatever the limit, and the control plane last."""
    patterns, nodes = run.settings(Migrate).migrate_nodes, run.live["nodes"]
    if unknown := [each for each in patterns if not any(fnmatchcase(name_of(node), each) for node in nodes)]:
        raise CniError(f"migrate_nodes has {some(unknown)}, and the nodes are {some(map(name_of, nodes))}. Correct it.")

    def order(node: Object) -> tuple[bool, bool, str]:
        roles = {f"node-role.kubernetes.io/{role}" for role in ("control-plane", "master", "controlplane")}
        return not is_halfway(node), not roles.isdisjoint(labels_of(node)), name_of(node)

    asked = [node for node in nodes if any(fnmatchcase(name_of(node), each) for each in patterns or ["*"])]
    due = [node for node in asked if step_of(node) == (SWITCHED if is_going_back else "")]
    return sorted([*filter(is_halfway, nodes), *due], key=order)


def on_pod_network(pod: Object) -> bool:
    return not dig(pod, "spec", "hostNetwork") and bool(dig(pod, "spec", "nodeName"))


def pods_on(run: Run, node: str) -> list[Object]:
    query = Query("/api/v1/pods", fields=f"spec.nodeName={node},{UNFINISHED}", keep=evict.slim)
    return list(filter(on_pod_network, run.api.items(query)))


def _movable(run: Run, node: str) -> list[Object]:
    return [pod for pod in pods_on(run, node) if evict.controller_of(pod).get("kind") not in ("DaemonSet", "Node")]


def recreate(run: Run, node: str, pods: Sequence[Object]) -> None:
    """A static pod cannot be evicted. The assessment has named it."""
    evict.evict(run, [pod for pod in pods if evict.controller_of(pod).get("kind") != "Node"], f"the pods of {node}")


def cordon(run: Run, node: Object, step: str) -> None:
    """In one write with the note that it is ours to undo."""
    is_ours = CORDONED in annotations_of(node) or not dig(node, "spec", "unschedulable")
    mark(run, name_of(node), notes={STEP: step, **({CORDONED: "true"} if is_ours else {})}, unschedulable=True)


def uncordon(run: Run, name: str, step: str | None) -> None:
    is_ours = CORDONED in annotations_of(run.api.get(f"/api/v1/nodes/{name}") or {})
    mark(run, name, None, {STEP: step, CORDONED: None}, **({"unschedulable": None} if is_ours else {}))


def _move(run: Run, name: str, step: str, change: Callable[[str], None]) -> Callable[[], None]:
    """Gives what waits for the evicted pods' replacements, some of which may need this very node."""
    drained = _movable(run, name)
    before: Counter[str] = evict.ready_counts(run, drained)
    evict.evict(run, drained, f"the pods of {name}")
    mark(run, name, notes={STEP: step})
    change(name)
    recreate(run, name, pods_on(run, name))
    dns = run.api.items(_DNS)
    if dns and not any(is_true(pod, "Ready") or dig(pod, "spec", "nodeName") for pod in dns):
        run.say(f"The cluster's DNS can run only on {name}, which is therefore uncordoned before the proof.")
        uncordon(run, name, step)
    return lambda: evict.await_replacements(run, drained, before, f"the pods of {name}")


def _proof(run: Run, name: str, sides: Sequence[str]) -> list[Finding]:
    """Between the node and one ready node of each of those sides."""
    run.refresh()
    others = [node for node in run.live["nodes"] if name_of(node) != name and is_ready(node)]
    peers = [next((name_of(node) for node in others if step_of(node) == side), name) for side in sides]
    if not is_ready(named(run.live["nodes"], "", name) or {}):
        raise CniError(f"{name} is not Ready.")
    return verify.errors_now(run, {name, *peers})


def switch(way: NodeByNode, node: Object) -> None:
    """A node whose switch fails is put back, and the run stops."""
    run, name = way.run, name_of(node)
    run.say(f"Switching {name}.")
    work(run, name, "nothing")  # so that Calico's image is there before anything is taken away
    cordon(run, node, DRAINING if step_of(node) in ("", DRAINING) else MOVING)
    try:
        replacements = _move(run, name, MOVING, way.switch)
        errors = _proof(run, name, ("", SWITCHED))
        way.confirm(name)
    except ApiError:
        raise
    except CniError as error:
        errors = [
            Finding("migration-failed", "error", f"{name} could not be switched", (error.cause,), _AGAIN, (name,))
        ]
    if errors:
        raise _put_back(way, name, errors)
    uncordon(run, name, SWITCHED)
    run.say(f"{name} is on Calico, and its traffic is proven.")
    replacements()


def _put_back(way: NodeByNode, name: str, errors: list[Finding]) -> Stopped:
    run = way.run
    if errors[0].id != "migration-failed":
        summary = f"Traffic did not flow with {name} on Calico"
        errors = [
            Finding("migration-failed", "error", summary, tuple(each.summary for each in errors), _AGAIN, (name,)),
            *errors,
        ]
    for finding in errors:
        run.report.add(finding)
    run.say(f"Putting {name} back.")
    run.refresh()
    try:
        revert(way, named(run.live["nodes"], "", name) or {}, proves=False)
    except CniError as error:
        return Stopped(errors, f"Putting {name} back has not worked so far: {error}")
    return Stopped(errors, f"{name} is back on {way.record.source}. The other nodes stay as they are.")


def revert(way: NodeByNode, node: Object, proves: bool = True) -> None:
    """Only the old side is asked for proof: that Calico's does not work may be the reason to go back."""
    run, name = way.run, name_of(node)
    if step_of(node) in ("", DRAINING):
        uncordon(run, name, None)
        return
    cordon(run, node, RETURNING)
    replacements = _move(run, name, RETURNING, way.revert)
    errors = _proof(run, name, ("",)) if proves else []
    uncordon(run, name, None)
    run.say(f"{name} is on {way.record.source} again.")
    if errors := run.record(errors):
        raise Stopped(errors, f"{name} is back, and its traffic is not proven. Run again to go on regardless.")
    replacements()


def is_probe(pod: Object) -> bool:
    return namespace_of(pod).startswith("podnet-verify-")
