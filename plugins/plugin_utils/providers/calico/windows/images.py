"""The images that Windows nodes need besides Calico's own."""

from __future__ import annotations

import re

from ....base.errors import CniError

# Only its sandbox matters: setting that up calls the CNI plugin, before any image of the pod is pulled.
TRIGGER_IMAGE = "registry.k8s.io/pause:3.10"


def release_of(kubernetes_version: str) -> tuple[int, int, int]:
    """The upstream release that a version stands for, without a vendor's suffix such as `+vmware.2`."""
    found = re.match(r"v?(\d+)\.(\d+)\.(\d+)", kubernetes_version.strip())
    if not found:
        raise CniError(
            f"Cannot choose kube-proxy for Kubernetes {kubernetes_version!r}: "
            "set kube_proxy_windows_version to a full version such as v1.26.5."
        )
    return int(found[1]), int(found[2]), int(found[3])


def kube_proxy_image(kubernetes_version: str) -> str:
    return "docker.io/sigwindowstools/kube-proxy:v{}.{}.{}-calico-hostprocess".format(*release_of(kubernetes_version))
