"""Move pods through the Eviction API, which keeps to their disruption budgets."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterable, Sequence

from ..base.findings import some
from ..base.objects import Object, dig, is_true, name_of, namespace_of, qualified
from ..base.snapshot import Snapshot
from ..kube.api import Call, Query
from ..kube.paths import collection_path, path_of, stub
from . import lock
from .run import Run
from .waiting import Progress, wait

_RETRY_SECONDS = 1


def slim(pod: Object) -> Object:
    """What evicting it takes."""
    kept = ("name", "namespace", "uid", "labels", "annotations", "ownerReferences", "deletionTimestamp")
    volumes = [each for each in dig(pod, "spec", "volumes", default=[]) if "emptyDir" in each]
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {key: pod["metadata"][key] for key in kept if key in pod["metadata"]},
        "spec": {"volumes": volumes, **{key: dig(pod, "spec", key) for key in ("nodeName", "hostNetwork")}},
        "status": {key: dig(pod, "status", key) for key in ("phase", "podIPs", "conditions")},
    }


def controller_of(pod: Object) -> Object:
    return next((each for each in dig(pod, "metadata", "ownerReferences", default=[]) if each.get("controller")), {})


def loss(pod: Object) -> str | None:
    """What evicting it would lose."""
    if controller_of(pod).get("kind") in (None, "Node"):
        return "no controller would make it again"
    is_network = namespace_of(pod) in ("calico-system", "calico-apiserver") or controller_of(pod)["kind"] == "DaemonSet"
    has_data = any("emptyDir" in each for each in dig(pod, "spec", "volumes", default=[]))
    return "its emptyDir would be emptied" if has_data and not is_network else None


def evict(run: Run, pods: Sequence[Object], title: str) -> None:
    """Returns once they are gone. A budget is waited for, and never overridden."""
    progress, left = Progress(run, f"{title} to be evicted", is_brief=True), list(pods)
    while left:
        lock.confirm(run)
        replies = run.api.send(list(map(_eviction, left)))
        for pod, reply in zip(left, replies, strict=True):
            if reply.ok:
                run.note_change(
                    {"action": "delete", "kind": "Pod", "namespace": namespace_of(pod), "name": name_of(pod)}
                )
        refused = [(pod, reply) for pod, reply in zip(left, replies, strict=True) if reply.status in (429, 500)]
        if left := [pod for pod, _ in refused]:
            reasons = [f"{qualified(pod)}: {_why(reply.body) or reply.message}" for pod, reply in refused]
            if progress.left <= 0:
                raise progress.timed_out(reasons[:5])
            progress.show(reasons)
            time.sleep(_RETRY_SECONDS)
    uids = {pod["metadata"]["uid"] for pod in pods}

    def stuck(live: Snapshot) -> list[str]:
        staying = [qualified(pod) for pod in _all(live) if pod["metadata"]["uid"] in uids]
        return [f"still ending: {some(staying)}"] * bool(staying)

    wait(run, f"{title} to end", _queries(pods), stuck, is_brief=True)


def replace_pods(run: Run, pods: Sequence[Object], title: str) -> None:
    """Evict them, and wait until each of their controllers has as many ready pods as it had."""
    before = ready_counts(run, pods)
    evict(run, pods, title)
    await_replacements(run, pods, before, title)


def ready_counts(run: Run, pods: Sequence[Object]) -> Counter[str]:
    """A Job's pods may rightly finish, and are left out."""
    owners = {controller_of(pod).get("uid") for pod in pods if controller_of(pod).get("kind") not in (None, "Job")}
    counts = _ready(_all(Snapshot.of(run.api.read(_queries(pods)))))
    return Counter({uid: count for uid, count in counts.items() if uid in owners})


def await_replacements(run: Run, pods: Sequence[Object], before: Counter[str], title: str) -> None:
    """A controller that has no pod left was scaled down or replaced meanwhile."""
    names = {controller_of(pod).get("uid"): f"{namespace_of(pod)}/{controller_of(pod).get('name')}" for pod in pods}

    def stuck(live: Snapshot) -> list[str]:
        present, ready = Counter(controller_of(pod).get("uid") for pod in _all(live)), _ready(_all(live))
        short = [uid for uid in before if ready[uid] < min(before[uid], present[uid])]
        return [f"{names[uid]} has {ready[uid]} of {before[uid]} pods ready" for uid in short]

    wait(run, f"{title} to be replaced", _queries(pods), stuck, is_brief=True)


def _eviction(pod: Object) -> Call:
    """The uid keeps a StatefulSet's new pod from being evicted for the old one. A 500 is a pod with two budgets."""
    options = {"preconditions": {"uid": pod["metadata"]["uid"]}}
    body = stub("policy/v1", "Eviction", name_of(pod), namespace_of(pod), deleteOptions=options)
    return Call("POST", f"{path_of(pod)}/eviction", body, allow=(404, 409, 429, 500))


def _why(status: Object) -> str:
    return " ".join(cause.get("message", "") for cause in dig(status, "details", "causes", default=[]))


def _queries(pods: Sequence[Object]) -> dict[str, Query]:
    return {name: Query(collection_path("v1", "Pod", name), keep=slim) for name in set(map(namespace_of, pods))}


def _all(live: Snapshot) -> list[Object]:
    return [pod for pods in live.objects.values() for pod in pods]


def _ready(pods: Iterable[Object]) -> Counter[str]:
    serving = (pod for pod in pods if is_true(pod, "Ready") and not dig(pod, "metadata", "deletionTimestamp"))
    return Counter(controller_of(pod).get("uid", "") for pod in serving)
