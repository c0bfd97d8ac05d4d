"""The pull secrets of a workload."""

from __future__ import annotations

from ...base.objects import Object
from ...kube.images import PULL_SECRET
from .choices import LIVE, Choices


def decide_pull_secrets(
    title: str, asked: tuple[str, ...] | None, variable: str, live: list[Object] | None, login: bool, choices: Choices
) -> list[Object] | None:
    names = list(asked) if asked is not None else [each["name"] for each in live or []]
    source = variable if asked is not None else LIVE
    if login and PULL_SECRET not in names:
        names, source = [*names, PULL_SECRET], "cni_registry_username"
    if not names and asked is None:
        return None
    return [{"name": name} for name in choices.note(title, names, source)]
