"""The images that the lab's registry starts with: those that upstream's manifests and the operator name."""

from __future__ import annotations

import re
from pathlib import Path

PROBE = "library/alpine:3.22"
DNS = "lab/coredns:real"
PAUSE = "lab/pause:stand-in"
_OPERATOR_RUNS = (
    "apiserver",
    "cni",
    "csi",
    "kube-controllers",
    "node",
    "node-driver-registrar",
    "pod2daemon-flexvol",
    "typha",
)


def images(manifests: Path) -> list[str]:
    """Without their registries' names. `manifests` is laid out as for cni_manifest_source."""
    found = {PROBE, DNS, PAUSE}
    for name in ("calico/*/tigera-operator.yaml", "calico/*/canal.yaml", "flannel/*/kube-flannel.yml"):
        for file in manifests.glob(name):
            found.update(re.findall(r"^[ -]+image: [\w.]+/(\S+:\S+)$", file.read_text(), re.MULTILINE))
    for release in manifests.glob("calico/v*"):
        found.update(f"calico/{name}:{release.name}" for name in _OPERATOR_RUNS)
    return sorted(found)
