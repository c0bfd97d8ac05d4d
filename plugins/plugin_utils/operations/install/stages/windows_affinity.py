"""Strict affinity: a Windows node cannot route addresses that another node borrowed from its block."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....kube.changes import Want
from ....providers.calico.windows.calico_objects import strict_affinity
from ....providers.plan.model import NetworkPlan

if TYPE_CHECKING:
    from ....engine.run import Run

ORDER = 30


def applies(plan: NetworkPlan) -> bool:
    return plan.provider == "calico" and plan.windows


def wants(run: Run) -> list[Want]:
    return [strict_affinity(run.live.one("ipam_config"))]
