"""Calico's plan for Windows nodes."""

from __future__ import annotations

from dataclasses import dataclass

from ....base.objects import Object, containers, dig, labels_of, named
from ....cluster.sources import calico_api
from ....settings.common import Network
from ....settings.windows import CalicoWindows, KubeProxyWindows, WindowsHns
from ...plan.model import Inputs
from .nodes import CALICO, CALICO_NAMESPACE, PROXY, PROXY_NAMESPACE


@dataclass(frozen=True)
class WindowsPlan:
    settings: CalicoWindows
    proxy_settings: KubeProxyWindows
    trigger_image: str | None
    # Where Calico keeps its objects.
    calico_api: str
    # The Installation's, unless cni_service_cidrs is set.
    kept_service_cidrs: list[str] | None
    # Live objects, whose values stay where no variable is set.
    ipam_config: Object | None
    config: Object | None
    agent: Object | None
    proxy: Object | None
    is_exact: bool

    @property
    def foreign_proxy(self) -> Object | None:
        return self.proxy if self.proxy and not is_our_proxy(self.proxy) else None

    @property
    def own_proxy(self) -> Object | None:
        return None if self.foreign_proxy or self.is_exact else self.proxy

    @property
    def installs_proxy(self) -> bool:
        """Unasked, only one that cannot work is replaced: Calico 3.26's downloads a script that no longer exists."""
        asked, foreign = self.proxy_settings.kube_proxy_windows_enabled, self.foreign_proxy
        if asked is not None:
            return asked
        return not foreign or any("/nanoserver" in container["image"] for container in containers(foreign))


def is_our_proxy(daemonset: Object) -> bool:
    return labels_of(daemonset).get("app.kubernetes.io/managed-by") == "podnet.cni"


def decide_windows(inputs: Inputs, is_exact: bool) -> WindowsPlan:
    live = inputs.live
    return WindowsPlan(
        settings=inputs.settings(CalicoWindows),
        proxy_settings=inputs.settings(KubeProxyWindows),
        trigger_image=inputs.settings(WindowsHns).windows_hns_trigger_image,
        calico_api=calico_api(live),
        kept_service_cidrs=None
        if inputs.settings(Network).cni_service_cidrs
        else dig(live.one("installation"), "spec", "serviceCIDRs"),
        ipam_config=live.one("ipam_config"),
        config=live.one("windows_config"),
        agent=named(live["daemonsets"], CALICO_NAMESPACE, CALICO),
        proxy=named(live["daemonsets"], PROXY_NAMESPACE, PROXY),
        is_exact=is_exact,
    )
