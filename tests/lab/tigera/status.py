"""What the operator says in a TigeraStatus about the workloads that it tracks."""

from __future__ import annotations

from collections.abc import Sequence

from tests.lab.client import Object, timestamp


class Refusal(Exception):
    """A controller stops, and shows the message in its Degraded TigeraStatus."""

    def __init__(self, message: str, reason: str = "InvalidConfigurationError") -> None:
        super().__init__(message)
        self.reason = reason


def conditions(waiting: Sequence[str], refusal: Refusal | None, generation: int) -> list[Object]:
    """Degraded by a refusal, Progressing while anything is waiting, else Available."""
    if refusal:
        state, reason, message = "Degraded", refusal.reason, str(refusal)
    elif waiting:
        state, reason, message = "Progressing", "ResourceNotReady", "\n".join(waiting)
    else:
        state, reason, message = "Available", "AllObjectsAvailable", "All objects available"
    common = {"lastTransitionTime": timestamp(), "observedGeneration": generation}
    true, false = {"status": "True", "reason": reason, "message": message}, {"status": "False", "reason": "Unknown"}
    kinds = ("Available", "Progressing", "Degraded")
    return [{"type": kind, **common, **(true if kind == state else false)} for kind in kinds]


def unfinished(workload: Object) -> str:
    """Why a Deployment or DaemonSet has not rolled out; empty once it has."""
    meta, status = workload["metadata"], workload.get("status", {})
    subject = f'{workload["kind"]} "{meta["namespace"]}/{meta["name"]}"'
    if workload["kind"] == "DaemonSet":
        wanted, present = status.get("desiredNumberScheduled", 0), status.get("currentNumberScheduled", 0)
        updated, available = status.get("updatedNumberScheduled", 0), status.get("numberAvailable", 0)
    else:
        wanted, present = workload["spec"]["replicas"], status.get("replicas", 0)
        updated, available = status.get("updatedReplicas", 0), status.get("availableReplicas", 0)
    if status.get("observedGeneration", 0) < meta["generation"]:
        return f"{subject} update is being processed"
    if updated < wanted or present > updated:
        return f"{subject} update is rolling out ({updated} out of {wanted} updated)"
    unit = "nodes" if workload["kind"] == "DaemonSet" else "replicas"
    return f"{subject} is not available (awaiting {wanted - available} {unit})" if available < wanted else ""


def failing(workload: Object, pods: list[Object]) -> str:
    """The first pod of a workload that cannot pull an image or keeps crashing."""
    troubles = {"CrashLoopBackOff": "has crash looping container:"}
    troubles |= dict.fromkeys(["ErrImagePull", "ImagePullBackOff"], "failed to pull container image for:")
    for pod in pods:
        meta, status = pod["metadata"], pod.get("status", {})
        if workload["spec"]["selector"]["matchLabels"].items() <= meta.get("labels", {}).items():
            for container in [*status.get("initContainerStatuses", []), *status.get("containerStatuses", [])]:
                if trouble := troubles.get(container["state"].get("waiting", {}).get("reason")):
                    return f"Pod {meta['namespace']}/{meta['name']} {trouble} {container['name']}"
    return ""
