"""The providers."""

from __future__ import annotations

from ..base.snapshot import Snapshot
from ..kube.api import Query
from ..settings.base import Variables
from ..settings.common import Network
from .calico.provider import CalicoProvider
from .calico.sources import sources as calico_sources
from .canal.provider import CanalProvider
from .flannel.live import Installed
from .flannel.provider import FlannelProvider
from .plan import extras
from .plan.model import Inputs, NetworkPlan
from .plan.network import decide_for
from .plan.provider import Provider
from .plan.traffic import Traffic

_OVERLAYS = (FlannelProvider(), CanalProvider())
# Canal comes before Calico, as it leaves pools that Calico would take for its own.
PROVIDERS: dict[str, Provider] = {each.name: each for each in (*_OVERLAYS, CalicoProvider())}


def decide(inputs: Inputs, provider: str | None = None) -> NetworkPlan:
    return decide_for(PROVIDERS[provider or inputs.settings(Network).cni_provider], inputs)


def asked_sources(variables: Variables, live: Snapshot) -> dict[str, Query]:
    """What a plan reads only because of a variable."""
    return calico_sources(variables, live) | extras.discovery(variables)


def running_traffic(live: Snapshot) -> Traffic:
    return next(filter(None, (provider.traffic(live) for provider in PROVIDERS.values())), Traffic())


def running_overlay(live: Snapshot) -> Installed | None:
    """The Flannel or Canal whose DaemonSet exists."""
    return next(filter(None, (provider.running(live) for provider in _OVERLAYS)), None)
