"""The CRDs that Calico shipped for some releases and then stopped shipping."""

from __future__ import annotations

from dataclasses import dataclass

from ...base.objects import Object
from ...base.snapshot import Snapshot
from ...base.versions import numbers
from ...kube.changes import CRD, Want
from ...kube.compare import is_ours
from ...kube.paths import collection_path, stub
from ..plan.model import NetworkPlan
from ..plan.provider import Stage

GROUP = "policy.networking.k8s.io"


@dataclass(frozen=True)
class DroppedCrd:
    kind: str
    first: str
    gone: str

    @property
    def plural(self) -> str:
        """Also the source that holds its objects."""
        return collection_path(f"{GROUP}/v1alpha1", self.kind).rpartition("/")[2]

    @property
    def crd(self) -> Object:
        return stub("apiextensions.k8s.io/v1", CRD, f"{self.plural}.{GROUP}")

    def is_in(self, version: str | None) -> bool:
        return numbers(self.first) <= numbers(version) < numbers(self.gone)


CRDS = (
    DroppedCrd("AdminNetworkPolicy", "v3.29.0", "v3.32.0"),
    DroppedCrd("BaselineAdminNetworkPolicy", "v3.30.0", "v3.32.0"),
)


def dropped_by(version: str) -> list[DroppedCrd]:
    return [each for each in CRDS if numbers(version) >= numbers(each.gone)]


def leaving(plan: NetworkPlan) -> list[Object]:
    return [each.crd for each in dropped_by(plan.cni.version) if each.is_in(plan.cni.installed_version)]


def left_behind(plan: NetworkPlan, live: Snapshot) -> list[DroppedCrd]:
    """These CRDs are Kubernetes' own, so one counts only if it came with Calico."""
    installed = plan.cni.installed_version
    return [
        each
        for each in dropped_by(plan.cni.version)
        if (crd := live.one_if_allowed(f"{each.plural}_crd")) and installed and (each.is_in(installed) or is_ours(crd))
    ]


def stages(plan: NetworkPlan) -> tuple[Stage, ...]:
    """It goes last, when nothing reads the CRDs any more, and spares one that holds objects."""
    return (Stage("90-dropped", lambda _plan, _files: [], _deletions),) if dropped_by(plan.cni.version) else ()


def _deletions(plan: NetworkPlan, _objects: list[Object], live: Snapshot) -> list[Want]:
    empty = [each for each in left_behind(plan, live) if live.objects.get(each.plural) == []]
    return [Want(each.crd, "delete") for each in empty if plan.waits]
