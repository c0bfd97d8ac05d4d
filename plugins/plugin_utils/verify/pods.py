"""What a probe pod's status and events say."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..objects import Object, dig

_PULL_REASONS = ("ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull")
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


def trouble(pod: Object | None, warnings: Sequence[str]) -> Trouble | None:
    """For a pod that should be running. `warnings` are the messages of its events, oldest first."""
    if pod is None:
        return Trouble("the probe pod was deleted", 0)
    state, waiting = _state(pod), dig(_state(pod), "waiting", default={})
    if waiting.get("reason") in _PULL_REASONS:
        told = [text for text in warnings if text.startswith("Failed to pull")]
        return Trouble(told[-1] if told else waiting.get("message") or waiting["reason"], PULL_PATIENCE, pull=True)
    if "terminated" in state:
        ended = state["terminated"]
        said = " ".join(ended.get("message", "").split())[-300:] or ended.get("reason", "")
        return Trouble(f"the probe ended with status {ended.get('exitCode')}: {said}", 0)
    if dig(pod, "status", "phase") == "Failed":
        return Trouble(dig(pod, "status", "message") or dig(pod, "status", "reason", default="the pod failed"), 0)
    if "running" not in state and (warnings or waiting.get("message")):
        text = waiting.get("message") or warnings[-1]
        # A pod with an address has got past whatever held up its network, and may be pulling a large image.
        return None if addresses(pod) and not waiting.get("message") else Trouble(text, START_PATIENCE)
    return None


def _state(pod: Object) -> Object:
    return dict(dig(next(iter(dig(pod, "status", "containerStatuses", default=[])), None), "state", default={}))
