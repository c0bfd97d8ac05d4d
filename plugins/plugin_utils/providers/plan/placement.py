"""Where a workload's pods may run."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ...base.objects import Object
from ...kube.nodes import admits
from .choices import LIVE, Choices

_EVERYTHING = [{"operator": "Exists"}]


@dataclass(frozen=True)
class Placement:
    """None leaves a field as upstream has it."""

    tolerations: list[Object] | None = None
    node_selector: dict[str, str] | None = None

    @property
    def fields(self) -> Object:
        both = {"tolerations": self.tolerations, "nodeSelector": self.node_selector}
        return {key: value for key, value in both.items() if value is not None}

    def admitting(self, nodes: list[Object]) -> list[Object]:
        """Without tolerations of ours, upstream's agents and the operator tolerate every taint."""
        return [node for node in nodes if admits(node, self.node_selector or {}, self.tolerations or _EVERYTHING)]


def decide_placement(
    settings: object, variables: tuple[str, str], live: tuple[Any, Any], title: str, choices: Choices
) -> Placement:
    """`variables` names the tolerations and node selector variables, and `live` holds their live values."""
    tolerations, selector = (
        choices.maybe(f"{title} {what}", (getattr(settings, variable), variable), (current, LIVE))
        for what, variable, current in zip(("tolerations", "node selector"), variables, live, strict=True)
    )
    return Placement(tolerations, selector)
