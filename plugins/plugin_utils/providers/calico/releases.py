"""Calico's releases, from the table in releases.yml."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from ...base.objects import Object
from ...base.versions import numbers

UPSTREAM = "https://raw.githubusercontent.com/projectcalico/calico/{version}/manifests/{file}"


@cache
def _table() -> Object:
    text = Path(__file__).with_name("releases.yml").read_text(encoding="utf-8")
    return dict(yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))


def _series(version: str) -> str:
    return ".".join(version.split(".")[:2])


@dataclass(frozen=True)
class Release:
    """A patch that the table lacks has no pinned checksums. A minor release that it lacks is read, never installed."""

    version: str

    @property
    def is_known(self) -> bool:
        return _series(self.version) in _table()["minors"]

    @property
    def unknown(self) -> str | None:
        """What an install would need to know of a release outside the table."""
        first, *_, last = _table()["minors"]
        lacks = "It does not know that release's manifests, its images, or what its operator does by default."
        return None if self.is_known else f"This collection knows Calico {first} to {last}, not {self.version}. {lacks}"

    @property
    def runs(self) -> str:
        """The version of the Calico that its operator installs."""
        return str(_table()["releases"].get(self.version, {}).get("runs", self.version))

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

    def image_names(self, components: Iterable[str], windows: bool) -> list[str]:
        windows_mode = "operator_windows" if self.has("operator_windows") else "manifest_windows"
        groups = ["linux", *components, *([windows_mode] if windows else [])]
        return [name for group in groups for name in _table()["images"][group]]

    @property
    def unused_images(self) -> list[str]:
        """No pod runs them, and the operator stops at an ImageSet that lacks them."""
        if self.has("reconciles_pools"):
            return ["key-cert-provisioner"]
        return [] if self.has("operator_windows") else ["windows-upgrade"]


def known() -> list[Release]:
    """Oldest first."""
    return [Release(version) for version in sorted(_table()["releases"], key=numbers)]


def of_operator(tag: str | None, reported: str | None) -> str | None:
    """The Calico version that an operator tag installs. For a tag that the table lacks, the one it `reported`."""
    pinned = next((release.version for release in known() if release.operator_tag == tag), None)
    if pinned or not reported:
        return pinned
    series = {entry["operator"]: minor for minor, entry in _table()["minors"].items()}
    if numbers(tag)[:2] > max(map(numbers, series)) and Release(reported).is_known:
        return None  # a newer operator that has yet to report its own Calico
    return reported if series.get(_series(tag or ""), _series(reported)) == _series(reported) else None


def newest_for(kubernetes: str | None, available: Callable[[Release], bool]) -> Release:
    """The newest available release that was tested on that Kubernetes, else the one whose range is nearest."""
    candidates = [release for release in known() if available(release)] or known()
    minor = numbers(kubernetes)[1:2]
    if not minor:
        return candidates[-1]
    return min(reversed(candidates), key=lambda release: min(abs(minor[0] - each) for each in release.kubernetes))
