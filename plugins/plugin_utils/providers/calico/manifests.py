"""Name the manifests of a Calico release."""

from __future__ import annotations

from ...kube.manifests import ManifestFile, given_checksum
from ...settings.calico import CalicoRelease
from .releases import UPSTREAM, Release


def manifest_file(release: Release, name: str, settings: CalicoRelease) -> ManifestFile:
    checksum = given_checksum(settings.calico_checksums, name, "calico_checksums") or release.checksums.get(name)
    url = UPSTREAM.format(version=release.version, file=name)
    return ManifestFile("calico", release.version, name, url, checksum, "calico_checksums")
