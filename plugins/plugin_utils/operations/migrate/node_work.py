"""Work on a node, through nothing but the API."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping

from ...base.errors import CniError
from ...base.objects import Object, dig, is_true, name_of
from ...base.snapshot import Snapshot
from ...base.templates import ROLES
from ...engine import lock
from ...engine.run import Run
from ...engine.waiting import wait
from ...kube import rollout
from ...kube.api import Call, Query
from ...kube.changes import Want
from ...kube.paths import collection_path, path_of, stub
from ...providers.calico.operator import NAMESPACE
from .record import bring

_SCRIPT = ROLES / "migrate/files/node.sh"


def marking(
    node: str, labels: Mapping[str, str | None] | None = None, notes: Object | None = None, **spec: object
) -> Want:
    """A null removes. A node that has left is passed over."""
    obj = stub("v1", "Node", node) | ({"spec": spec} if spec else {})
    obj["metadata"] |= {part: dict(given) for part, given in (("labels", labels), ("annotations", notes)) if given}
    return Want(obj, "patch").of_these_fields()


def mark(
    run: Run, node: str, labels: Mapping[str, str | None] | None = None, notes: Object | None = None, **spec: object
) -> None:
    bring(run, [marking(node, labels, notes, **spec)])


def work(run: Run, node: str, *pieces: str) -> None:
    """Run those pieces of node.sh. The operator's namespace admits privileged pods, and has the pull secrets."""
    calico = run.plan.cni
    pod = run.templates.one(
        "node-work.yml.j2",
        "Pod",
        name=f"podnet-cni-migrate-{hashlib.sha256(node.encode()).hexdigest()[:10]}",
        namespace=NAMESPACE,
        node=node,
        image=calico.image("node").destination,
        # The kubelet turns $$ into $, and would read $(NAME) as a variable.
        command=["sh", "-c", _SCRIPT.read_text(encoding="ascii").replace("$", "$$"), "sh", *pieces],
        pull_secrets=calico.pull_secrets or [],
    )
    collection, removal = collection_path("v1", "Pod", NAMESPACE), Call("DELETE", path_of(pod), allow=(404,))
    queries = {"pod": Query(collection, name_of(pod))}

    def stuck(live: Snapshot) -> list[str]:
        if dig(live.one("pod"), "status", "phase") in ("Succeeded", "Failed"):
            return []
        return rollout.pods(live["pod"]) or ["its pod is at work" if live["pod"] else "its pod is gone"]

    lock.confirm(run)
    if run.api.call(removal).ok:
        wait(run, f"earlier work on {node} to end", queries, lambda live: [name_of(pod)] * len(live["pod"]))
    run.api.call(Call("POST", collection, pod, allow=(409,)))
    try:
        status = dig(wait(run, f"the work on {node}", queries, stuck, is_brief=True).one("pod"), "status")
    finally:
        run.api.call(removal)
    if status["phase"] == "Failed":
        said = dig(next(iter(status.get("containerStatuses", [])), None), "state", "terminated", "message")
        raise CniError(f"{' '.join(pieces)} failed on {node}: {' '.join(str(said or status.get('message')).split())}.")


def _agents(daemonset: Object, node: str) -> dict[str, Query]:
    labels = ",".join(map("=".join, daemonset["spec"]["selector"]["matchLabels"].items()))
    home = collection_path("v1", "Pod", daemonset["metadata"]["namespace"])
    return {"pods": Query(home, labels=labels, fields=f"spec.nodeName={node}")}


def await_agent(run: Run, daemonset: Object, node: str) -> None:
    def stuck(live: Snapshot) -> list[str]:
        staying = [pod for pod in live["pods"] if not dig(pod, "metadata", "deletionTimestamp")]
        is_up = any(is_true(pod, "Ready") for pod in staying)
        return [] if is_up else rollout.pods(staying) or ["it has no pod there yet"]

    wait(run, f"{name_of(daemonset)} on {node}", _agents(daemonset, node), stuck, is_brief=True)


def await_no_agent(run: Run, daemonset: Object, node: str) -> None:
    title = f"{name_of(daemonset)} to leave {node}"
    wait(run, title, _agents(daemonset, node), lambda live: list(map(name_of, live["pods"])), is_brief=True)


def await_rollout(run: Run, namespace: str, name: str) -> None:
    queries = {"agents": Query(collection_path("apps/v1", "DaemonSet", namespace), name)}
    wait(run, name, queries, lambda live: rollout.daemonset(live.one("agents"), name), namespaces=(namespace,))
    run.refresh()
