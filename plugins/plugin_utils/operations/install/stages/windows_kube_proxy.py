"""kube-proxy on Windows, which the operator does not install."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....base.objects import Object, containers
from ....kube.changes import Want
from ....kube.images import Image
from ....providers.calico.releases import numbers
from ....providers.calico.windows.nodes import PROXY, PROXY_NAMESPACE, daemonset_named
from ....settings.windows import KubeProxyWindows
from . import windows_affinity

if TYPE_CHECKING:
    from ....engine.run import Run

ORDER = 50
applies = windows_affinity.applies


def wants(run: Run) -> list[Want]:
    from ....providers.calico.windows import kube_proxy

    settings = run.settings(KubeProxyWindows)
    live = daemonset_named(run.live["daemonsets"], PROXY_NAMESPACE, PROXY)
    foreign = live if live and not kube_proxy.is_ours(live) else None
    if settings.kube_proxy_windows_enabled is False:
        return []
    if foreign and not (settings.kube_proxy_windows_enabled or kube_proxy.cannot_work(foreign)):
        return []
    if not run.live.online and len(numbers(settings.kube_proxy_windows_version or run.plan.kubernetes_version)) < 3:
        run.warn(
            "kube-proxy for Windows is left out of this plan, as the description gives no full Kubernetes version. "
            "install asks the API server; to see it now, set kube_proxy_windows_version."
        )
        return []
    *others, daemonset = kube_proxy.objects(run.plan, settings, None if foreign else live)
    _warn_if_public(run, containers(daemonset)[0]["image"])
    return [*map(Want, others), _replacing(daemonset, foreign) if foreign else Want(daemonset)]


def _replacing(daemonset: Object, foreign: Object) -> Want:
    """An apply would mix the two pods' variables and volumes. A merge patch replaces those lists whole."""
    spec = daemonset["spec"]["template"]["spec"]
    spec.update(dict.fromkeys(foreign["spec"]["template"]["spec"].keys() - spec.keys()))
    return Want(daemonset, "merge")


def _warn_if_public(run: Run, image: str) -> None:
    if run.plan.calico.registry and Image(image, image).is_public and not run.plan.calico.image("node").is_public:
        run.warn(
            f"Calico comes from {run.plan.calico.registry}, but kube-proxy for Windows from {image}. "
            "Set cni_registry, docker.io in cni_registry_map, or kube_proxy_windows_image."
        )
