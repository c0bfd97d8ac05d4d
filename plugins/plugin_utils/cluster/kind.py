"""kind's cluster configuration."""

from __future__ import annotations

import re
from typing import Any

from ..base.objects import merged
from ..base.text import parse_documents
from .common import with_allocation, with_defaults, with_ranges
from .documents import flattened, is_a, only
from .facts import ClusterFacts, MachinePool
from .fields import Field

_FAMILIES = {"ipv4": slice(0, 1), "ipv6": slice(1, 2), "dual": slice(0, 2)}
_PODS = ("10.244.0.0/16", "fd00:10:244::/56")
_SERVICES = ("10.96.0.0/16", "fd00:10:96::/112")


def read(documents: list[Field]) -> ClusterFacts | None:
    config = only((one for one in documents if is_a(one, "Cluster", "kind.x-k8s.io")), "kind configs")
    if not config:
        return None
    networking, nodes = config["networking"], config["nodes"].entries()
    family = _FAMILIES.get(networking["ipFamily"].word() or "ipv4")
    if not family:
        raise networking["ipFamily"].error("must be ipv4, ipv6 or dual.")
    workers = sum(node["role"].word() == "worker" for node in nodes)
    disabled = networking["disableDefaultCNI"].flag()
    version = re.search(r":(v\d+\.\d+\.\d+)", " ".join(node["image"].written() for node in nodes))
    facts = ClusterFacts(
        kind="kind",
        source=config.source,
        name=config["name"].text(),
        cni="none" if disabled else "kindnet",
        cni_reason=f"networking.disableDefaultCNI is {'true' if disabled else 'not true'}",
        kubernetes_version=version.group(1) if version else None,
        control_plane=MachinePool("control-plane", len(nodes) - workers or 1),
        pools=(MachinePool("workers", workers),) if workers else (),
    )
    facts = with_ranges(facts, networking["podSubnet"], networking["serviceSubnet"], _PODS[family], _SERVICES[family])
    return with_defaults(with_allocation(facts, _controller_flags(config["kubeadmConfigPatches"]), True), name="kind")


def _controller_flags(patches: Field) -> Field:
    config: dict[str, Any] = {}
    for patch in patches.entries():
        for document in flattened(parse_documents(patch.written(), f"{patch.source}: {patch.path}")):
            if document.get("kind") == "ClusterConfiguration":
                config = merged(config, document)
    return patches.child(config, patches.path).at("controllerManager.extraArgs").by_name()
