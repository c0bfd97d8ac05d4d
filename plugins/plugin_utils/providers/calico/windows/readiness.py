"""Read the Windows side of a cluster, and say what it still lacks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....base.objects import containers, dig, name_of
from ....base.snapshot import Snapshot
from ....kube import nodes as node_objects
from ....kube import rollout
from ....kube.api import Query
from ....kube.changes import Want
from ....kube.images import split_tag
from ....kube.paths import stub
from ..status import component
from .nodes import (
    CALICO,
    CALICO_CONFIG,
    CALICO_NAMESPACE,
    PROXY,
    PROXY_NAMESPACE,
    TRIGGER,
    WINDOWS_SELECTOR,
    WindowsNode,
    daemonset_named,
    reads_manifest_config,
    survey,
)

if TYPE_CHECKING:
    from ....engine.run import Run

_PROXY = {"proxy": Query(f"/apis/apps/v1/namespaces/{PROXY_NAMESPACE}/daemonsets", PROXY)}
ALL_NODES = {
    "nodes": Query("/api/v1/nodes", labels=WINDOWS_SELECTOR, keep=node_objects.slim),
    "pods": Query("/api/v1/pods", labels=f"k8s-app in ({CALICO},{PROXY})"),
    **_PROXY,
}


def one_node(name: str) -> dict[str, Query]:
    """Unlike ALL_NODES, this reads the node's workloads too."""
    return {
        "nodes": Query("/api/v1/nodes", name, keep=node_objects.slim),
        "pods": Query("/api/v1/pods", fields=f"spec.nodeName={name}"),
        **_PROXY,
    }


def nodes_in(live: Snapshot) -> list[WindowsNode]:
    """From a snapshot of ALL_NODES or `one_node`."""
    return survey(live["nodes"], live["pods"], expects_proxy=bool(live["proxy"]))


def unfinished(live: Snapshot) -> list[str]:
    """What the rollouts lack, by the sources nodes, daemonsets, installation and tigerastatuses."""
    nodes, installation = node_objects.windows_nodes(live["nodes"]), live.one("installation")
    calico = daemonset_named(live["daemonsets"], CALICO_NAMESPACE, CALICO)
    proxy = daemonset_named(live["daemonsets"], PROXY_NAMESPACE, PROXY)
    stuck = []
    if dig(installation, "spec", "calicoNetwork", "windowsDataplane") == "HNS":
        stuck += component(live["tigerastatuses"], "calico-windows", installation)
        version = dig(installation, "status", "calicoVersion")
        tags = {split_tag(container["image"])[1] for container in containers(calico or {})}
        if reads_manifest_config(calico) or (version and tags - {version, None}):
            stuck.append(f"the operator has not updated {CALICO} yet")
    stuck += rollout.daemonset(calico, f"{CALICO_NAMESPACE}/{CALICO}")
    stuck += rollout.daemonset(proxy, PROXY) if proxy else []
    return stuck + (rollout.nodes(nodes, "Windows") if nodes else [])


def leftovers(run: Run, live: Snapshot) -> list[Want]:
    """Trigger pods, and 3.26's ConfigMap once the operator's pods have replaced all that read it."""
    pods = run.api.list(f"/api/v1/namespaces/{PROXY_NAMESPACE}/pods", labelSelector=f"k8s-app={TRIGGER}")
    found = [stub("v1", "Pod", name_of(pod), PROXY_NAMESPACE) for pod in pods]
    calico = daemonset_named(live["daemonsets"], CALICO_NAMESPACE, CALICO)
    if calico and not reads_manifest_config(calico) and not rollout.daemonset(calico, CALICO):
        found.append(stub("v1", "ConfigMap", CALICO_CONFIG, CALICO_NAMESPACE))
    return [Want(obj, "delete") for obj in found]
