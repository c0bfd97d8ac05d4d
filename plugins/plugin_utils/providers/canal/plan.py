"""The plan for Canal: Flannel carries the traffic, and Calico enforces policy."""

from __future__ import annotations

from ...base.errors import CniError
from ...settings.calico import CalicoRelease
from ..calico.manifests import manifest_file
from ..calico.operator import decide_release
from ..flannel.live import CANAL, installed
from ..flannel.overlay import OverlayPlan, decide_overlay
from ..flannel.releases import canal_images
from ..plan.choices import Choices
from ..plan.model import Common, Inputs


def decide(inputs: Inputs, common: Common, choices: Choices) -> OverlayPlan:
    settings, live = inputs.settings(CalicoRelease), installed(CANAL, inputs.live)
    if live.daemonset and not (live.version or settings.calico_version):
        raise CniError("Canal runs here, and its image's tag does not tell its version. Set calico_version.")
    release = decide_release(inputs, common, live.version, choices)
    manifest = manifest_file(release, "canal.yaml", settings)
    return decide_overlay(inputs, common, choices, live, manifest, canal_images(release.version))
