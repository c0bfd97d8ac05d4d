"""Calico's releases, from the table in releases.yml."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from ...base.errors import CniError
from ...base.objects import Object

UPSTREAM = "https://raw.githubusercontent.com/projectcalico/calico/{version}/manifests/{file}"


@cache
def _table() -> Object:
    text = Path(__file__).with_name("releases.yml").read_text(encoding="utf-8")
    return dict(yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))


def numbers(version: str | None) -> tuple[int, ...]:
    """(1, 26, 5) of v1.26.5+vmware.2; empty for what is not a version."""
    found = re.match(r"v?(\d+)\.(\d+)(?:\.(\d+))?", version or "")
    return tuple(int(part) for part in found.groups() if part) if found else ()


def _series(version: str) -> str:
    return ".".join(version.split(".")[:2])


@dataclass(frozen=True)
class Release:
    """Any patch of a known minor release. One that the table lacks has no pinned checksums."""

    version: str

    @classmethod
    def named(cls, version: str, origin: str = "calico_version") -> Release:
        minors = list(_table()["minors"])
        if not cls(version).is_known:
            raise CniError(f"{origin} is {version}, and this collection knows Calico {minors[0]} to {minors[-1]}.")
        return cls(version)

    @property
    def is_known(self) -> bool:
        return _series(self.version) in _table()["minors"]

    def has(self, behaviour: str) -> bool:
        """One of the table's `since` entries, such as reconciles_pools."""
        return numbers(self.version) >= numbers(_table()["since"][behaviour])

    @property
    def checksums(self) -> dict[str, str]:
        return dict(_table()["releases"].get(self.version, {}).get("files", {}))

    @property
    def operator_tag(self) -> str | None:
        tag: str | None = _table()["releases"].get(self.version, {}).get("operator")
        return tag

    @property
    def kubernetes(self) -> range:
        """The Kubernetes minor versions that upstream tested it on."""
        low, high = _table()["minors"][_series(self.version)]["kubernetes"]
        return range(low, high + 1)

    @property
    def registry(self) -> str:
        return "quay.io" if self.has("images_on_quay") else "docker.io"

    @property
    def operator_files(self) -> tuple[str, ...]:
        return (*(["operator-crds.yaml"] if self.has("separate_crds") else []), "tigera-operator.yaml")

    def image_names(self, apiserver: bool, windows: bool) -> list[str]:
        windows_mode = "operator_windows" if self.has("operator_windows") else "manifest_windows"
        groups = ["linux", *(["apiserver"] if apiserver else []), *([windows_mode] if windows else [])]
        return [name for group in groups for name in _table()["images"][group]]


def known() -> list[Release]:
    """Oldest first."""
    return [Release(version) for version in sorted(_table()["releases"], key=numbers)]


def of_operator(tag: str | None, reported: str | None) -> str | None:
    """The Calico version that an operator tag installs. For a tag that the table lacks, the one it `reported`."""
    pinned = next((release.version for release in known() if release.operator_tag == tag), None)
    if pinned or not reported:
        return pinned
    series = {entry["operator"]: minor for minor, entry in _table()["minors"].items()}
    return reported if series.get(_series(tag or ""), _series(reported)) == _series(reported) else None


def newest_for(kubernetes: str | None, available: Callable[[Release], bool]) -> Release:
    """The newest available release that was tested on that Kubernetes, else the one whose range is nearest."""
    candidates = [release for release in known() if available(release)] or known()
    minor = numbers(kubernetes)[1:2]
    if not minor:
        return candidates[-1]
    return min(reversed(candidates), key=lambda release: min(abs(minor[0] - each) for each in release.kubernetes))
