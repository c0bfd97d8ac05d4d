"""The plan for Flannel."""

from __future__ import annotations

from ...base.errors import CniError
from ...settings.flannel import FlannelRelease
from ..plan.choices import LIVE, Choices
from ..plan.model import Common, Inputs
from . import releases
from .live import FLANNEL, installed
from .overlay import OverlayPlan, decide_overlay


def decide(inputs: Inputs, common: Common, choices: Choices) -> OverlayPlan:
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
