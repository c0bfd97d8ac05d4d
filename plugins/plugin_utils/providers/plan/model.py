"""What goes into a plan, and the plan."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from ...base.objects import Object
from ...base.snapshot import Snapshot
from ...cluster.facts import ClusterFacts, RewrittenCidr
from ...kube.images import Image
from ...settings.base import S, Variables, load
from ...settings.common import Registries
from .choices import Origin
from .traffic import Traffic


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

    kubernetes_version: str | None
    # The cluster's own pod ranges, and those that cni_pod_cidrs asks for (often none).
    cluster_pod_cidrs: tuple[str, ...]
    asked_pod_cidrs: tuple[str, ...]
    service_cidrs: tuple[str, ...]
    windows: bool
    api_endpoint: str | None
    dns_address: str | None
    registries: Registries
    # Whether a variable asks that the CNI be told it.
    api_endpoint_asked: bool
    # cni_exact: a live value counts only where it tells what the cluster is, such as its release and its pools.
    is_exact: bool
    # Whether a cluster was read.
    online: bool
    # Whether the run waits for its rollouts. Otherwise the old agents may still be running when it ends.
    waits: bool
    extra_objects: tuple[Object, ...]


class ProviderPlan(Protocol):
    """A provider's part of the plan, as far as shared code needs to know it."""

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
    def traffic(self) -> Traffic: ...


P = TypeVar("P", bound=ProviderPlan)
Q = TypeVar("Q")


@dataclass(frozen=True, kw_only=True)
class NetworkPlan(Common, Generic[P]):
    provider: str
    cni: P
    origins: tuple[Origin, ...]
    rewritten_cidrs: tuple[RewrittenCidr, ...]

    def of(self, kind: type[Q]) -> Q | None:
        """The provider's part, for code that is about one kind of it only."""
        return self.cni if isinstance(self.cni, kind) else None
