"""Upstream's manifest of Flannel or Canal, with its ConfigMap and workloads shaped to the plan."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable

from ...base.errors import CniError
from ...base.objects import Object, annotations_of, dig, name_of
from ...kube.changes import CRD
from ...kube.images import has_login, pull_secret
from ..plan.model import NetworkPlan
from . import workload
from .live import flanneld
from .overlay import OverlayPlan

CHECKSUM = "podnet.cni/config-checksum"
_FIRST, _LAST = ("Namespace", CRD), ("ConfigMap", "DaemonSet", "Deployment")


def render(
    network: NetworkPlan[OverlayPlan], objects: list[Object], data: Callable[[OverlayPlan, Object], dict[str, str]]
) -> list[Object]:
    """`objects` are upstream's, and `data` makes the ConfigMap's data from upstream's."""
    plan, layout = network.cni, network.cni.live.layout
    by_name = {(obj["kind"], name_of(obj)): obj for obj in objects}
    config, daemonset = by_name.get(("ConfigMap", layout.config_map)), by_name.get(("DaemonSet", layout.daemonset))
    if not (config and daemonset and flanneld(daemonset)):
        raise CniError(
            f"{plan.manifest.relative} lacks the ConfigMap {layout.config_map}, or the DaemonSet {layout.daemonset} "
            "with its container kube-flannel. Fetch it again."
        )
    config["data"] = data(plan, config.get("data", {}))
    workload.shape_daemonset(daemonset, plan)
    _restart_on_change(config, daemonset, plan)
    deployments = [obj for obj in objects if obj["kind"] == "Deployment"]
    for deployment in deployments:
        workload.shape(deployment, plan.live.controllers, plan)
    return [
        *(obj for kind in _FIRST for obj in objects if obj["kind"] == kind),
        *([pull_secret(network.registries, layout.namespace, plan.images)] if has_login(network.registries) else []),
        *(obj for obj in objects if obj["kind"] not in (*_FIRST, *_LAST)),
        *(obj for obj in objects if obj["kind"] in _LAST and obj not in (config, daemonset, *deployments)),
        config,
        daemonset,
        *deployments,
    ]


def _restart_on_change(config: Object, daemonset: Object, plan: OverlayPlan) -> None:
    """flanneld reads its configuration only when it starts, so the pods carry its checksum.

    Pods that someone else installed get none until the configuration changes. The ConfigMap carries it too, so that a
    run cut short between the two writes is finished by the next.
    """
    live = plan.live
    template = daemonset["spec"]["template"]
    is_marked = CHECKSUM in annotations_of(live.config_map) | annotations_of(dig(live.daemonset, "spec", "template"))
    if is_marked or not live.daemonset or not config["data"].items() <= live.data.items():
        checksum = hashlib.sha256(json.dumps(config["data"], sort_keys=True).encode()).hexdigest()[:16]
        for obj in (config, template):
            obj["metadata"]["annotations"] = {**annotations_of(obj), CHECKSUM: checksum}
