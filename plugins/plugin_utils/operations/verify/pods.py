"""What a probe pod's status and events say."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...base.objects import Object, dig
from ...kube.rollout import PULL_REASONS

_PULL_FAILED = "Failed to pull"
# Long enough for the kubelet to try once more.
PULL_PATIENCE = 15
START_PATIENCE = 60


@dataclass(frozen=True)
class Trouble:
    """Why a pod has not done its job, and for how many seconds that may still mend itself."""

    text: str
    patience: float
    pull: bool = False


def addresses(pod: Object) -> dict[int, str]:
    """By IP family."""
    return {6 if ":" in item["ip"] else 4: item["ip"] for item in dig(pod, "status", "podIPs", default=[])}


def last_words(pod: Object) -> str | None:
    """The termination message; None while the container has not ended."""
    ended = dig(_state(pod), "terminated")
    return None if ended is None else str(ended.get("message", ""))


def warnings_by_pod(events: Sequence[Object]) -> dict[str, list[str]]:
    """Oldest first. A pod that pulls its image has got its volumes and network, whatever held those up before."""
    warnings: dict[str, list[str]] = {}
    for event in sorted(events, key=lambda event: dig(event, "lastTimestamp", default="")):
        own = warnings.setdefault(dig(event, "involvedObject", "name"), [])
        if event.get("reason") == "Pulling":
            own[:] = [text for text in own if text.startswith(_PULL_FAILED)]
        elif event.get("type") == "Warning":
            own.append(event.get("message", ""))
    return warnings


def trouble(pod: Object | None, warnings: Sequence[str]) -> Trouble | None:
    """For a pod that should be running. `warnings` are the messages of its events, oldest first."""
    if pod is None:
        return Trouble("the probe pod was deleted", 0)
    state, waiting = _state(pod), dig(_state(pod), "waiting", default={})
    if waiting.get("reason") in PULL_REASONS:
        told = [text for text in warnings if text.startswith(_PULL_FAILED)]
        return Trouble(told[-1] if told else waiting.get("message") or waiting["reason"], PULL_PATIENCE, pull=True)
    if "terminated" in state:
        ended = state["terminated"]
        said = " ".join(ended.get("message", "").split())[-300:] or ended.get("reason", "")
        return Trouble(f"the probe ended with status {ended.get('exitCode')}: {said}", 0)
    if dig(pod, "status", "phase") == "Failed":
        return Trouble(dig(pod, "status", "message") or dig(pod, "status", "reason", default="the pod failed"), 0)
    if "running" not in state and (warnings or waiting.get("message")):
        return Trouble(waiting.get("message") or warnings[-1], START_PATIENCE)
    return None


def _state(pod: Object) -> Object:
    return dict(dig(next(iter(dig(pod, "status", "containerStatuses", default=[])), None), "state", default={}))
