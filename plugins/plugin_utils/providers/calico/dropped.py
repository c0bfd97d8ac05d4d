"""The CRDs that Calico shipped for some releases and then stopped shipping."""

from __future__ import annotations

from dataclasses import dataclass

from ...base.objects import Object
from ...kube.changes import CRD
from ...kube.paths import collection_path, stub
from .releases import numbers

GROUP = "policy.networking.k8s.io"


@dataclass(frozen=True)
class DroppedCrd:
    kind: str
    first: str
    gone: str

    @property
    def collection(self) -> str:
        return collection_path(f"{GROUP}/v1alpha1", self.kind)

    @property
    def crd(self) -> Object:
        return stub("apiextensions.k8s.io/v1", CRD, f"{self.collection.rpartition('/')[2]}.{GROUP}")

    def is_in(self, version: str | None) -> bool:
        return numbers(self.first) <= numbers(version) < numbers(self.gone)


CRDS = (
    DroppedCrd("AdminNetworkPolicy", "v3.29.0", "v3.32.0"),
    DroppedCrd("BaselineAdminNetworkPolicy", "v3.30.0", "v3.32.0"),
)


def dropped_by(provider: str, version: str) -> list[DroppedCrd]:
    return [each for each in CRDS if provider != "flannel" and numbers(version) >= numbers(each.gone)]
