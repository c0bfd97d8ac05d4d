"""Which Calico an operator image installs, and where that Calico's images come from."""

from __future__ import annotations

from dataclasses import dataclass

from tests.lab.client import Object
from tests.lab.tigera.status import Refusal

# `CalicoRelease` in pkg/components/calico.go at the operator's tags.
# Operator minor version: (Calico minor version, {first operator patch: Calico patch})
_OPERATORS = {
    30: (26, {0: 0, 4: 1, 7: 3, 9: 4, 11: 5}),
    32: (27, {3: 0, 5: 2, 7: 3, 10: 4, 12: 5}),
    34: (28, {0: 0, 3: 1, 5: 2, 8: 3, 10: 4, 13: 5}),
    36: (29, {0: 0, 2: 1, 5: 2, 7: 3, 9: 4, 12: 5, 14: 6, 16: 7}),
    38: (30, {0: 0, 1: 1, 3: 2, 6: 3, 7: 4, 9: 5, 11: 6, 13: 7}),
    40: (31, {0: 0, 1: 1, 2: 2, 3: 3, 7: 4, 8: 5, 13: 6, 15: 7}),
    42: (32, {0: 0, 3: 1}),
}


def tag_of(image: str) -> str:
    return image.split("@")[0].rsplit("/", 1)[-1].partition(":")[2]


@dataclass(frozen=True)
class Release:
    minor: int
    patch: int

    @classmethod
    def of_operator(cls, image: str) -> Release | None:
        """None for an operator whose source this stand-in was not written from."""
        _, minor, patch = map(int, tag_of(image).removeprefix("v").split("."))
        calico_minor, patches = _OPERATORS.get(minor, (0, {}))
        reached = [calico_patch for first, calico_patch in patches.items() if first <= patch]
        return cls(calico_minor, reached[-1]) if reached else None

    def __str__(self) -> str:
        return f"v3.{self.minor}.{self.patch}"

    def digests(self, image_sets: list[Object]) -> dict[str, str] | None:
        """By image, from this release's ImageSet; None where tags are to be used."""
        named = {each["metadata"]["name"]: each for each in image_sets}
        if own := named.get(f"calico-{self}"):
            return {item["image"]: item["digest"] for item in own["spec"].get("images", [])}
        if any(name.startswith("calico") for name in named):
            message = f"Error getting ImageSet: ImageSets exist but none with the expected name calico-{self}"
            raise Refusal(message, "ResourceReadError")
        return None

    def image(self, spec: Object, name: str, digests: dict[str, str] | None = None) -> str:
        """The reference of a component's image under an Installation's spec."""
        registry, path, prefix = (
            "" if spec.get(key) == "UseDefault" else spec.get(key, "")
            for key in ("registry", "imagePath", "imagePrefix")
        )
        registry = registry or ("quay.io" if (self.minor, self.patch) >= (30, 4) else "docker.io")
        path = (path.rstrip("/") if self.minor >= 32 else path) or "calico"
        repository = f"{registry.removesuffix('/')}/{path}/{prefix}{name}"
        if digests is None:
            return f"{repository}:{self}"
        if f"calico/{name}" not in digests:
            message = f"Error resolving ImageSet for components: ImageSet did not contain image calico/{name}"
            raise Refusal(message, "ResourceValidationError")
        return f"{repository}@{digests[f'calico/{name}']}"
