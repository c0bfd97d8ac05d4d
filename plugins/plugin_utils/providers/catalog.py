"""The providers."""

from __future__ import annotations

from .calico import plan as calico
from .canal import plan as canal
from .flannel import plan as flannel
from .plan.model import Inputs, NetworkPlan
from .plan.network import decide_with

PROVIDERS = {"calico": calico.decide, "canal": canal.decide, "flannel": flannel.decide}


def decide(inputs: Inputs, provider: str | None = None) -> NetworkPlan:
    return decide_with(PROVIDERS, inputs, provider)
