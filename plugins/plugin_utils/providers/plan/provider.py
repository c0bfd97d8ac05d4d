"""The one interface through which the rest of the collection knows a provider."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from ...base.objects import Object
from ...base.snapshot import Snapshot
from ...base.templates import Templates
from ...cluster.agents import Agent
from ...kube.api import Api, Query
from ...kube.changes import Change, Want
from ...kube.images import Image
from ...kube.manifests import ManifestFile
from ...kube.paths import path_of
from .agents import Agents, Disturbance
from .choices import Choices
from .model import Common, Inputs, NetworkPlan, P
from .removal import Phase
from .traffic import Traffic


def _no_registry(reference: str) -> str:
    raise LookupError(f"no registry is at hand for {reference}")


@dataclass(frozen=True)
class Files:
    """All that rendering reads besides the plan."""

    manifest: Callable[[ManifestFile], list[Object]]
    templates: Templates
    # Asks an image's registry.
    digest: Callable[[str], str] = _no_registry


@dataclass(frozen=True)
class Stage(Generic[P]):
    """Objects that are written together. The name is also that of their file in cni_render_dir."""

    name: str
    # Pure: the objects as they should be after this stage.
    render: Callable[[NetworkPlan[P], Files], list[Object]]
    # How to get there from what is live: the way to write each object, and whatever must be patched or deleted.
    reconcile: Callable[[NetworkPlan[P], list[Object], Snapshot], list[Want]]
    # Raises CniError for an object that is about to be written and must not be.
    validate: Callable[[NetworkPlan[P], Files, Object], None] = lambda _plan, _files, _obj: None
    # For one of a part's `later` stages: what must hold before it is written.
    awaits: Callable[[NetworkPlan[P]], Readiness] | None = None


@dataclass(frozen=True)
class Readiness:
    title: str
    queries: Mapping[str, Query]
    # What is still lacking; nothing once it is ready.
    stuck: Callable[[Snapshot], list[str]]
    # Where to look for the reason of a timeout.
    namespaces: tuple[str, ...]


@dataclass(frozen=True)
class Part(Generic[P]):
    """What one role does: write `stages`, wait until `ready`, do the same for each of `later`, write `afterwards`."""

    role: str
    stages: tuple[Stage[P], ...]
    ready: Readiness | None = None
    afterwards: tuple[Stage[P], ...] = ()
    # Why it cannot start on this cluster as it is now.
    obstacle: str | None = None
    # What was running may undo some of the stages until it has been replaced, so they are checked again when ready.
    contested: bool = False
    later: tuple[Stage[P], ...] = ()
    # Whether something is left to prove or to empty, even with nothing to write.
    is_unfinished: bool = False

    @property
    def every_stage(self) -> tuple[Stage[P], ...]:
        return (*self.stages, *self.later, *self.afterwards)


@dataclass(frozen=True)
class Needed:
    """An image that a plan needs."""

    purpose: str
    image: Image
    # The user named the whole reference, so the image is theirs to provide.
    is_given: bool = False
    # False for one that has done its work before it is pulled.
    must_exist: bool = True


class Provider(ABC, Generic[P]):
    name: str
    version_variable: str
    # Whether pods hang on a bridge, and so need br_netfilter.
    has_bridge = False
    # Whether it gives Windows nodes their network too.
    serves_windows = False
    # The API groups of its CRDs.
    crd_groups: tuple[str, ...] = ()
    # The CNIs that have roles, CRDs or node files of the same names, itself included.
    kin: tuple[str, ...] = ()
    # The sources that hold its own objects, besides the agent's DaemonSet.
    own_sources: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return self.name.title()

    @abstractmethod
    def decide(self, inputs: Inputs, common: Common, choices: Choices) -> P: ...

    @abstractmethod
    def parts(self, plan: NetworkPlan[P]) -> tuple[Part[P], ...]:
        """In the order in which `install` runs their roles."""

    @abstractmethod
    def manifests(self, plan: NetworkPlan[P]) -> list[ManifestFile]: ...

    @abstractmethod
    def manifest_of(self, version: str) -> ManifestFile:
        """The one that holds another release's workloads."""

    @abstractmethod
    def images(self, plan: NetworkPlan[P], files: Files) -> list[Needed]:
        """What the manifests name is read from them, so the list is exact for a release that is not pinned too."""

    @abstractmethod
    def owns(self, agent: Agent) -> bool:
        """Whether that DaemonSet is the one that `install` makes and `uninstall` removes."""

    @abstractmethod
    def agents(self, plan: NetworkPlan[P], live: Snapshot) -> Agents: ...

    @abstractmethod
    def disturbance(self, plan: NetworkPlan[P], changes: Sequence[Change]) -> Disturbance:
        """Besides the workloads that are themselves among the changes."""

    def irreversible(self, api: Api, live: Snapshot, earlier: Sequence[Object]) -> list[str]:
        """Why putting those earlier objects back would do harm."""
        return []

    def adopts(self, agent: Agent) -> bool:
        """Whether `install` may go ahead while that DaemonSet runs."""
        return self.owns(agent)

    @abstractmethod
    def traffic(self, live: Snapshot) -> Traffic | None:
        """As it runs now; None where it does not run."""

    @abstractmethod
    def removal(self, api: Api, live: Snapshot) -> list[Phase]: ...

    def unknown(self, plan: NetworkPlan[P]) -> str | None:
        """What is not known of the plan's release, where that is too little to render it."""
        return None

    def leaving(self, plan: NetworkPlan[P]) -> list[Object]:
        """Objects that came with the installed release, and that the planned one lacks."""
        return []

    def notices(self, plan: NetworkPlan[P]) -> list[str]:
        """Warnings about the plan that are no finding of the cluster's."""
        return []

    def stages(self, plan: NetworkPlan[P]) -> list[Stage[P]]:
        return sorted((one for part in self.parts(plan) for one in part.every_stage), key=_name)

    def render(self, plan: NetworkPlan[P], files: Files) -> list[Object]:
        """Pure: each object once, in its final state."""
        return list({path_of(obj): obj for stage in self.stages(plan) for obj in stage.render(plan, files)}.values())


def _name(stage: Stage) -> str:
    return stage.name
