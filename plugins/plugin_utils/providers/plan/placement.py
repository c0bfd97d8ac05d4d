"""Where a workload's pods may run."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ...base.objects import Object
from .choices import LIVE, Choices


@dataclass(frozen=True)
class Placement:
    """None leaves a field as upstream has it."""

    tolerations: list[Object] | None = None
    node_selector: dict[str, str] | None = None

    @property
    def fields(self) -> Object:
        both = {"tolerations": self.tolerations, "nodeSelector": self.node_selector}
        return {key: value for key, value in both.items() if value is not None}


def decide_placement(
    settings: object, variables: tuple[str, str], live: tuple[Any, Any], title: str, choices: Choices
) -> Placement:
    """`variables` names the tolerations and node selector variables, and `live` holds their live values."""
    tolerations, selector = (
        choices.maybe(f"{title} {what}", (getattr(settings, variable), variable), (current, LIVE))
        for what, variable, current in zip(("tolerations", "node selector"), variables, live, strict=True)
    )
    return Placement(tolerations, selector)
