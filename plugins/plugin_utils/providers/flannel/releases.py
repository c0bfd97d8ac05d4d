"""The manifests and images of Flannel's releases."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import yaml

from ...base.errors import CniError
from ...base.versions import numbers
from ...kube.manifests import ManifestFile, given_checksum

FILE = "kube-flannel.yml"
UPSTREAM = "https://raw.githubusercontent.com/flannel-io/flannel/{version}/Documentation/" + FILE
_ON_GHCR = (0, 26, 4)


@cache
def _table() -> dict[str, dict[str, str]]:
    text = Path(__file__).with_name("releases.yml").read_text(encoding="utf-8")
    return dict(yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))


def known() -> list[str]:
    """Oldest first."""
    return sorted(_table(), key=numbers)


def supported(version: str, origin: str) -> str:
    """Any release from the table's first on. One that the table lacks has no pinned checksum."""
    if not numbers(known()[0]) <= numbers(version) < (1,):
        raise CniError(
            f"{origin} is {version}, and this collection knows Flannel {known()[0]} to {known()[-1]}. "
            "Set flannel_version to one of them."
        )
    return version


def manifest_file(version: str, checksums: dict[str, str] | None) -> ManifestFile:
    checksum = given_checksum(checksums, FILE, "flannel_checksums") or _table().get(version, {}).get("sha256")
    return ManifestFile("flannel", version, FILE, UPSTREAM.format(version=version), checksum, "flannel_checksums")


def flannel_images(version: str) -> tuple[str, ...]:
    """For a release that the table lacks, the plugin's tag is that of the one before it."""
    home = "ghcr.io/flannel-io" if numbers(version) >= _ON_GHCR else "docker.io/flannel"
    nearest = [each for each in known() if numbers(each) <= numbers(version)][-1]
    return f"{home}/flannel:{version}", f"{home}/flannel-cni-plugin:{_table()[nearest]['plugin']}"
