"""Upstream's manifests and CRDs: read from ../shared/upstream, or else downloaded once into .build/upstream."""

from __future__ import annotations

import functools
import os
import urllib.request
from pathlib import Path

from tests.lab.programs import BUILD, ROOT, locked

SHARED = Path(os.environ.get("LAB_SHARED") or ROOT.parent / "shared")
DOWNLOADED = Path(os.environ.get("LAB_UPSTREAM_CACHE") or BUILD / "upstream")
CALICO_VERSIONS = ("v3.26.1", "v3.29.7", "v3.32.1")

_GITHUB = "https://raw.githubusercontent.com"
_URLS = {
    "calico": _GITHUB + "/projectcalico/calico/{0}/manifests/{1}",
    "flannel": _GITHUB + "/flannel-io/flannel/{0}/Documentation/{1}",
    "antrea": _GITHUB + "/antrea-io/antrea/{0}/build/yamls/{1}",
    "cluster-api": _GITHUB + "/kubernetes-sigs/cluster-api/{0}/config/crd/bases/{1}",
    "tanzu": _GITHUB + "/vmware-tanzu/tanzu-framework/v0.29.0/apis/run/config/crd/bases/{0}",
}
_MANIFESTS = (
    *(f"calico/{version}/{name}" for version in CALICO_VERSIONS for name in ("tigera-operator.yaml", "canal.yaml")),
    "calico/v3.26.1/calico-windows-vxlan.yaml",
    "calico/v3.32.1/operator-crds.yaml",
    "flannel/v0.22.0/kube-flannel.yml",
    "flannel/v0.28.9/kube-flannel.yml",
)


class Unavailable(Exception):
    """A file that the project does not carry is out of reach. pytest reports it as a skip, with this reason."""


def file(relative: str) -> Path:
    """One upstream file, such as `calico/v3.26.1/tigera-operator.yaml`."""
    if (SHARED / "upstream").is_dir():
        return shared(f"upstream/{relative}")
    project, *rest = relative.split("/")
    target = DOWNLOADED / relative
    with locked("upstream"):
        if not target.exists():
            if project not in _URLS:
                raise Unavailable(f"../shared/upstream/{relative} is absent")
            _download(_URLS[project].format(*rest), target)
    return target


@functools.cache
def manifest_source() -> Path:
    """A folder for `cni_manifest_source` with every Calico and Flannel release that the tests use."""
    files = [file(relative) for relative in _MANIFESTS]
    return files[0].parents[2]


def shared(relative: str) -> Path:
    """A file or folder that exists only under ../shared, such as `samples/windows-cluster.yaml`."""
    if not (SHARED / relative).exists():
        raise Unavailable(f"../shared/{relative} is absent")
    return SHARED / relative


def _download(url: str, target: Path) -> None:
    try:
        with urllib.request.urlopen(url, timeout=30) as response:
            data = response.read()
    except OSError as error:
        raise Unavailable(f"../shared/upstream is absent, and {url} is out of reach: {error}") from None
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_suffix(".partial")
    partial.write_bytes(data)
    partial.replace(target)
