"""Which Calico an operator image installs, and where that Calico's images come from."""

from __future__ import annotations

from dataclasses import dataclass

from tests.lab.client import Object

# Operator minor version: (Calico minor version, the operator's patch number for Calico's patch 0, 1, ...)
_OPERATORS = {
    30: (26, (0, 4, 6, 7, 9, 11)),
    32: (27, (3, 4, 5, 7, 10, 12)),
    34: (28, (0, 3, 5, 8, 10, 13)),
    36: (29, (0, 2, 5, 7, 9, 12, 14, 16)),
    38: (30, (0, 1, 3, 6, 7, 9, 11, 13)),
    40: (31, (0, 1, 2, 3, 7, 8, 13, 15)),
    42: (32, (0, 3)),
}


@dataclass(frozen=True)
class Release:
    minor: int
    patch: int

    @classmethod
    def of_operator(cls, image: str) -> Release:
        _, minor, patch = map(int, image.split("@")[0].rsplit(":v", 1)[1].split("."))
        calico_minor, patches = _OPERATORS[minor]
        return cls(calico_minor, patches.index(patch))

    def __str__(self) -> str:
        return f"v3.{self.minor}.{self.patch}"

    def image(self, spec: Object, name: str) -> str:
        """The reference of a component's image under an Installation's spec."""
        registry, path, prefix = (
            "" if spec.get(key) == "UseDefault" else spec.get(key, "")
            for key in ("registry", "imagePath", "imagePrefix")
        )
        registry = registry or ("quay.io" if (self.minor, self.patch) >= (30, 4) else "docker.io")
        path = (path.rstrip("/") if self.minor >= 32 else path) or "calico"
        return f"{registry.removesuffix('/')}/{path}/{prefix}{name}:{self}"
