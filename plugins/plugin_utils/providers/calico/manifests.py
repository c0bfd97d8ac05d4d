"""Name the manifests of a Calico release."""

from __future__ import annotations

import re

from ...base.errors import CniError
from ...kube.manifests import ManifestFile
from ...settings.calico import CalicoRelease
from .releases import UPSTREAM, Release


def given_checksum(checksums: dict[str, str] | None, name: str, variable: str) -> str | None:
    given = (checksums or {}).get(name, "").strip().lower().removeprefix("sha256:")
    if given and not re.fullmatch(r"[0-9a-f]{64}", given):
        raise CniError(f"{variable} has {given!r} for {name}. Give the 64 hex digits that sha256sum prints.")
    return given or None


def manifest_file(release: Release, name: str, settings: CalicoRelease) -> ManifestFile:
    checksum = given_checksum(settings.calico_checksums, name, "calico_checksums") or release.checksums.get(name)
    url = UPSTREAM.format(version=release.version, file=name)
    return ManifestFile("calico", release.version, name, url, checksum, "calico_checksums")
