"""What goes into a plan, and the plan."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, cast

from ...base.snapshot import Snapshot
from ...cluster.facts import ClusterFacts, RewrittenCidr
from ...kube.images import Image
from ...settings.base import S, Variables, load
from ...settings.common import Registries
from .choices import Origin

if TYPE_CHECKING:
    from ..calico.plan import CalicoPlan


@dataclass(frozen=True)
class Inputs:
    variables: Variables
    # The description, or what the cluster itself shows where there is none.
    cluster: ClusterFacts
    # What the cluster itself shows; None without access to it.
    running: ClusterFacts | None
    live: Snapshot
    # Whether the manifest source has (project, version).
    offers: Callable[[str, str], bool] = lambda _project, _version: True

    def settings(self, group: type[S]) -> S:
        return load(group, self.variables)


@dataclass(frozen=True)
class Common:
    """The part of the plan that is the same for every provider."""

    provider: str
    kubernetes_version: str | None
    # The cluster's own pod ranges, and those that cni_pod_cidrs asks for (often none).
    cluster_pod_cidrs: tuple[str, ...]
    asked_pod_cidrs: tuple[str, ...]
    service_cidrs: tuple[str, ...]
    windows: bool
    api_endpoint: str | None
    dns_address: str | None
    registries: Registries


class ProviderPlan(Protocol):
    """What `plan/<provider>.py`'s `decide(inputs, common, choices)` returns, as far as shared rules need to know."""

    @property
    def version(self) -> str: ...
    @property
    def installed_version(self) -> str | None: ...
    @property
    def pod_cidrs(self) -> tuple[str, ...]: ...
    @property
    def rewritten_cidrs(self) -> tuple[RewrittenCidr, ...]: ...
    @property
    def images(self) -> tuple[Image, ...]: ...
    @property
    def mtu(self) -> int | None: ...
    @property
    def overhead(self) -> int: ...


@dataclass(frozen=True)
class NetworkPlan(Common):
    cni: ProviderPlan
    origins: tuple[Origin, ...]
    rewritten_cidrs: tuple[RewrittenCidr, ...]

    @property
    def calico(self) -> CalicoPlan:
        """For code that runs only where the provider is calico."""
        return cast("CalicoPlan", self.cni)
