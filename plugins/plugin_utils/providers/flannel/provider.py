"""Flannel."""

from __future__ import annotations

from ...base.errors import CniError
from ...base.objects import namespace_of
from ...base.snapshot import Snapshot
from ...cluster.agents import Agent
from ...kube.api import Api
from ...kube.manifests import ManifestFile
from ...settings.flannel import FlannelRelease
from ..plan.choices import LIVE, Choices
from ..plan.model import Common, Inputs
from ..plan.removal import Phase, objects, pods, roles
from . import releases
from .config_map import flannel_data
from .live import FLANNEL, installed
from .overlay import OverlayPlan, decide_overlay
from .overlay_provider import OverlayProvider


class FlannelProvider(OverlayProvider):
    name = "flannel"
    version_variable = "flannel_version"
    has_bridge = True
    kin = ("flannel", "canal")
    layout = FLANNEL

    def decide(self, inputs: Inputs, common: Common, choices: Choices) -> OverlayPlan:
        settings, live = inputs.settings(FlannelRelease), installed(FLANNEL, inputs.live)
        if live.daemonset and not (live.version or settings.flannel_version):
            raise CniError("Flannel runs here, and its image's tag does not tell its version. Set flannel_version.")
        offered = [version for version in releases.known() if inputs.offers("flannel", version)] or releases.known()
        version = choices.first(
            "Flannel",
            (settings.flannel_version, "flannel_version"),
            (live.version, LIVE),
            default=offered[-1],
            why="the newest",
        )
        releases.supported(version, "flannel_version" if settings.flannel_version else "The installed Flannel")
        manifest = releases.manifest_file(version, settings.flannel_checksums)
        return decide_overlay(inputs, common, choices, live, manifest, releases.flannel_images(version))

    def config_data(self, plan: OverlayPlan, upstream: dict[str, str]) -> dict[str, str]:
        return flannel_data(plan, upstream)

    def manifest_of(self, version: str) -> ManifestFile:
        return releases.manifest_file(version, None)

    def owns(self, agent: Agent) -> bool:
        return agent.cni == self.name and namespace_of(agent.daemonset) == FLANNEL.namespace

    def removal(self, api: Api, live: Snapshot) -> list[Phase]:
        home = FLANNEL.namespace
        return [
            Phase(
                "Flannel's agents", objects("DaemonSet", FLANNEL.daemonset, namespace=home), pods("app=flannel", home)
            ),
            Phase("Flannel's namespace and role", [*roles("flannel"), *objects("Namespace", home)]),
        ]
