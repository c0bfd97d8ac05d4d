"""Flannel or Canal: upstream's manifest, with its ConfigMap and workloads shaped to the plan."""

from __future__ import annotations

import hashlib
import json
from typing import TYPE_CHECKING, cast

from ....base.errors import CniError
from ....base.objects import Object, annotations_of, dig, name_of
from ....kube.changes import CRD, Want
from ....kube.images import has_login, pull_secret
from ....kube.paths import path_of
from ....providers.flannel import config_map, workload
from ....providers.flannel.live import flanneld
from ....providers.flannel.overlay import OverlayPlan
from ....providers.plan.model import NetworkPlan

if TYPE_CHECKING:
    from ....engine.run import Run

ORDER = 10
CHECKSUM = "podnet.cni/config-checksum"
_FIRST, _LAST = ("Namespace", CRD), ("ConfigMap", "DaemonSet", "Deployment")


def applies(plan: NetworkPlan) -> bool:
    return plan.provider in ("flannel", "canal")


def upstream_objects(run: Run) -> list[Object]:
    return run.manifests.objects(cast("OverlayPlan", run.plan.cni).manifest)


def wants(run: Run) -> list[Want]:
    plan, objects = cast("OverlayPlan", run.plan.cni), upstream_objects(run)
    layout, registries = plan.live.layout, run.plan.registries
    by_name = {(obj["kind"], name_of(obj)): obj for obj in objects}
    config, daemonset = by_name.get(("ConfigMap", layout.config_map)), by_name.get(("DaemonSet", layout.daemonset))
    if not (config and daemonset and flanneld(daemonset)):
        raise CniError(
            f"{plan.manifest.relative} lacks the ConfigMap {layout.config_map}, or the DaemonSet {layout.daemonset} "
            "with its container kube-flannel. Fetch it again."
        )
    config["data"] = config_map.data_for(plan, config.get("data", {}))
    workload.shape_daemonset(daemonset, plan)
    _restart_on_change(config, daemonset, plan)
    deployments = [obj for obj in objects if obj["kind"] == "Deployment"]
    for deployment in deployments:
        workload.shape(deployment, (run.api.get(path_of(deployment)) if run.target.online else None) or {}, plan)
    login = [pull_secret(registries, layout.namespace, plan.images)] if has_login(registries) else []
    return [
        *(Want(obj) for kind in _FIRST for obj in objects if obj["kind"] == kind),
        *map(Want, login),
        *(Want(obj) for obj in objects if obj["kind"] not in (*_FIRST, *_LAST)),
        *(Want(obj) for obj in objects if obj["kind"] in _LAST and obj not in (config, daemonset, *deployments)),
        Want(config, based_on=dig(plan.live.config_map, "metadata", "resourceVersion")),
        Want(daemonset),
        *map(Want, deployments),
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
