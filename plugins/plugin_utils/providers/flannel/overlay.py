"""The plan that Flannel and Canal share: flanneld's network, and its DaemonSet."""

from __future__ import annotations

from dataclasses import dataclass

from ...base.objects import Object, dig, merged, pod_spec
from ...cluster.facts import RewrittenCidr
from ...kube.images import Image, has_login
from ...kube.manifests import ManifestFile
from ...settings.flannel import INTERFACE, Flannel
from ..plan.agents import is_held
from ..plan.choices import LIVE, Choices
from ..plan.model import Common, Inputs, NetworkPlan
from ..plan.placement import Placement, decide_placement
from ..plan.pull_secrets import decide_pull_secrets
from ..plan.traffic import Traffic
from .backend import decide_conf, decide_mtu
from .live import Installed
from .netconf import NetConf
from .routes import Routes


@dataclass(frozen=True)
class OverlayPlan:
    version: str
    manifest: ManifestFile
    live: Installed
    # What of it is kept where no variable is set.
    kept: Installed
    conf: NetConf
    mtu: int | None
    # As flannel_interface takes it. None leaves flanneld's flags as they are.
    interface: str | None
    routes: Routes
    images: tuple[Image, ...]
    # None, here and below, leaves the field as upstream has it.
    pull_secrets: list[Object] | None
    placement: Placement
    priority_class: str | None
    update_strategy: Object | None
    # k3s's runtime turns forwarding off in pods, which its load balancer needs.
    forwards_in_pods: bool
    rewritten_cidrs: tuple[RewrittenCidr, ...] = ()

    @property
    def installed_version(self) -> str | None:
        return self.live.version

    @property
    def pod_cidrs(self) -> tuple[str, ...]:
        return self.conf.networks

    @property
    def traffic(self) -> Traffic:
        return self.conf.traffic(self.mtu)


def overlay_of(plan: NetworkPlan | None) -> OverlayPlan | None:
    return plan.of(OverlayPlan) if plan else None


def decide_overlay(
    inputs: Inputs, common: Common, choices: Choices, live: Installed, manifest: ManifestFile, images: tuple[str, ...]
) -> OverlayPlan:
    kept = live.bare if common.is_exact else live
    settings, spec = inputs.settings(Flannel), pod_spec(kept.daemonset)
    mtu = decide_mtu(inputs, kept, choices)
    conf = decide_conf(inputs, common, kept, mtu, choices)
    routes = Routes(settings.flannel_registry, common.registries, kept.images, manifest.version == live.version)
    current = (spec.get("tolerations", []) if spec else None, spec.get("nodeSelector"))
    return OverlayPlan(
        version=manifest.version,
        manifest=manifest,
        live=live,
        kept=kept,
        conf=conf,
        mtu=mtu or conf.mtu,
        interface=_interface(inputs, kept, choices),
        routes=routes,
        images=tuple(map(routes.image, images)),
        pull_secrets=decide_pull_secrets(
            "pull secrets",
            settings.flannel_image_pull_secrets,
            "flannel_image_pull_secrets",
            spec.get("imagePullSecrets"),
            has_login(common.registries),
            choices,
        ),
        placement=decide_placement(
            settings, ("flannel_tolerations", "flannel_node_selector"), current, "DaemonSet", choices
        ),
        priority_class=choices.maybe(
            "priority class",
            (settings.flannel_priority_class, "flannel_priority_class"),
            (spec.get("priorityClassName"), LIVE),
        ),
        update_strategy=dig(live.daemonset, "spec", "updateStrategy")
        if is_held(live.daemonset)
        else _update_strategy(settings, kept, choices),
        forwards_in_pods=inputs.cluster.kind == "k3s" and (common.is_exact or not live.config_map),
    )


def _interface(inputs: Inputs, live: Installed, choices: Choices) -> str | None:
    described = None if live.daemonset else inputs.cluster.network.interface
    chosen = choices.maybe(
        "interface",
        (inputs.settings(Flannel).flannel_interface, "flannel_interface"),
        (described and INTERFACE.parse(described, f"The interface in {inputs.cluster.source}"), inputs.cluster.source),
    )
    kept = [flag for flag in live.flags if flag.startswith("--iface")] or live.data.get(live.layout.interface_key or "")
    if kept and not chosen:
        choices.note("interface", kept, LIVE)
    return chosen


def _update_strategy(settings: Flannel, live: Installed, choices: Choices) -> Object | None:
    asked: Object = {"type": settings.flannel_update_strategy} if settings.flannel_update_strategy else {}
    if most := settings.flannel_max_unavailable:
        asked["rollingUpdate"] = {"maxUnavailable": int(most) if most.isdecimal() else most, "maxSurge": 0}
    current = dig(live.daemonset, "spec", "updateStrategy")
    source = "flannel_update_strategy" if "type" in asked else "flannel_max_unavailable"
    return choices.maybe("update strategy", (merged(current, asked) if asked else None, source), (current, LIVE))
