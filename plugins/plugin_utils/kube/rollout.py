"""Say what a rollout still lacks. An empty list means that it is done."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from ..base.findings import some
from ..base.objects import Object, condition, dig, is_true, name_of, qualified
from .nodes import is_ready, why_not_ready

PULL_REASONS = ("ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull", "RegistryUnavailable")


def deployment(obj: Object | None, name: str, room: int | None = None) -> list[str]:
    """`room` is how many of its pods the nodes can take, where that is known to be fewer than it wants."""
    if not obj:
        return [f"Deployment {name} does not exist"]
    status, wanted = obj.get("status", {}), dig(obj, "spec", "replicas", default=1)
    counts = [status.get(key, 0) for key in ("replicas", "updatedReplicas", "availableReplicas")]
    if _is_observed(obj) and counts[:2] == [wanted] * 2 and counts[2] >= min(wanted, room or wanted):
        return []
    failure = condition(obj, "ReplicaFailure").get("message")
    state = f"{counts[1]} of {wanted} updated, {counts[2]} available"
    if not _is_observed(obj):
        state = "its rollout has not started"
    elif counts[0] > counts[1]:
        state += f", {counts[0] - counts[1]} of the old still there"
    return [f"Deployment {qualified(obj)}: {state}" + (f"; {failure}" if failure else "")]


def daemonset(obj: Object | None, name: str) -> list[str]:
    if not obj:
        return [f"DaemonSet {name} does not exist yet"]
    status = obj.get("status", {})
    keys = ("desiredNumberScheduled", "updatedNumberScheduled", "numberAvailable")
    wanted, updated, available = (status.get(key, 0) for key in keys)
    by_hand = dig(obj, "spec", "updateStrategy", "type") == "OnDelete"
    if _is_observed(obj) and wanted == available and (by_hand or wanted == updated):
        return []
    return [f"DaemonSet {qualified(obj)}: {updated} of {wanted} updated, {available} available"]


def _is_observed(obj: Object) -> bool:
    return bool(dig(obj, "status", "observedGeneration", default=0) >= dig(obj, "metadata", "generation", default=0))


def nodes(found: list[Object], kind: str = "Linux") -> list[str]:
    if not found:
        return [f"no {kind} node has joined yet"]
    reasons = defaultdict(list)
    for node in found:
        if not is_ready(node):
            reasons[why_not_ready(node)].append(name_of(node))
    return [
        f"{len(names)} of {len(found)} {kind} nodes not Ready ({some(names)}): {why}" for why, names in reasons.items()
    ]


def why_pod_waits(pod: Object) -> str | None:
    if is_true(pod, "Ready") or dig(pod, "status", "phase") == "Succeeded":
        return None
    if condition(pod, "PodScheduled").get("status") == "False":
        return f"not scheduled: {condition(pod, 'PodScheduled').get('message', '')}"
    status = pod.get("status", {})
    for container in (*status.get("initContainerStatuses", []), *status.get("containerStatuses", [])):
        waiting = dig(container, "state", "waiting", default={})
        if waiting.get("reason") not in (None, "PodInitializing"):
            return ": ".join(filter(None, [waiting["reason"], waiting.get("message")]))
    return f"{status.get('phase', 'Pending')}, not ready"


def pods(found: Iterable[Object]) -> list[str]:
    """Why pods are not ready, one line for each reason."""
    reasons = defaultdict(list)
    for pod in found:
        if why := why_pod_waits(pod):
            node = dig(pod, "spec", "nodeName")
            reasons[why].append(qualified(pod) + (f" on {node}" if node else ""))
    return [f"pod {some(names, 3)}: {why}" for why, names in reasons.items()]
