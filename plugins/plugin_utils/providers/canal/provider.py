"""Canal: Flannel carries the traffic, and Calico enforces policy. Its releases are Calico's."""

from __future__ import annotations

from dataclasses import replace

from ...base.errors import CniError
from ...base.objects import Object, qualified
from ...base.snapshot import Snapshot
from ...base.versions import numbers
from ...cluster.agents import Agent
from ...kube.api import Api
from ...kube.images import PULL_SECRET
from ...kube.manifests import ManifestFile
from ...settings.calico import CalicoRelease
from ..calico import dropped
from ..calico.manifests import manifest_file
from ..calico.operator import decide_release
from ..calico.releases import Release
from ..flannel.live import FLANNELD, Layout, installed
from ..flannel.overlay import OverlayPlan, decide_overlay
from ..flannel.overlay_provider import OverlayProvider, Plan
from ..plan.choices import Choices
from ..plan.model import Common, Inputs
from ..plan.provider import Part
from ..plan.removal import Phase, objects, pods, roles
from .config_map import CNI_KEY, INTERFACE_KEY, canal_data

CANAL = Layout(
    "canal",
    "kube-system",
    "canal",
    "canal-config",
    CNI_KEY,
    {"calico-node": "node", "install-cni": "cni", FLANNELD: "flannel"},
    INTERFACE_KEY,
    ("calico-kube-controllers", "canal_controllers"),
    "k8s-app",
)
# canal.yaml followed the operator to quay.io only with the next minor release.
_CANAL_ON_QUAY = (3, 31)
_CANAL_FLANNEL = {(3, 29): "v0.24.4", (3, 28): "v0.24.3", (3, 26): "v0.21.3"}


def canal_images(version: str) -> tuple[str, ...]:
    registry = "quay.io" if numbers(version) >= _CANAL_ON_QUAY else "docker.io"
    flannel = next(tag for since, tag in _CANAL_FLANNEL.items() if numbers(version) >= since)
    calico = (f"{registry}/calico/{name}:{version}" for name in ("node", "cni", "kube-controllers"))
    return *calico, f"docker.io/flannel/flannel:{flannel}"


class CanalProvider(OverlayProvider):
    name = "canal"
    version_variable = "calico_version"
    crd_groups = ("crd.projectcalico.org",)
    kin = ("calico", "canal", "flannel")
    layout = CANAL

    def decide(self, inputs: Inputs, common: Common, choices: Choices) -> OverlayPlan:
        settings, live = inputs.settings(CalicoRelease), installed(CANAL, inputs.live)
        if live.daemonset and not (live.version or settings.calico_version):
            raise CniError("Canal runs here, and its image's tag does not tell its version. Set calico_version.")
        release = decide_release(inputs, common, live.version, choices)
        manifest = manifest_file(release, "canal.yaml", settings)
        images = canal_images(release.version) if release.is_known else ()
        return decide_overlay(inputs, common, choices, live, manifest, images)

    def config_data(self, plan: OverlayPlan, upstream: dict[str, str]) -> dict[str, str]:
        return canal_data(plan, upstream)

    def parts(self, plan: Plan) -> tuple[Part[OverlayPlan], ...]:
        return tuple(replace(part, afterwards=dropped.stages(plan)) for part in super().parts(plan))

    def leaving(self, plan: Plan) -> list[Object]:
        return dropped.leaving(plan)

    def unknown(self, plan: Plan) -> str | None:
        return Release(plan.cni.version).unknown

    def manifest_of(self, version: str) -> ManifestFile:
        return manifest_file(Release(version), "canal.yaml", CalicoRelease())

    def owns(self, agent: Agent) -> bool:
        return qualified(agent.daemonset) == f"{CANAL.namespace}/{CANAL.daemonset}"

    def removal(self, api: Api, live: Snapshot) -> list[Phase]:
        """The controllers' pod needs the network to end cleanly, and the agents need their rights."""
        system, controllers = "kube-system", "calico-kube-controllers"
        first = [
            obj
            for kind in ("PodDisruptionBudget", "Deployment")
            for obj in objects(kind, controllers, namespace=system)
        ]
        rest = [
            *roles("calico-cni-plugin", controllers, "calico-tier-getter"),
            *objects("ClusterRoleBinding", "canal-calico", "canal-flannel"),
            *objects("ClusterRole", "calico-node", "flannel"),
            *objects("ServiceAccount", "calico-cni-plugin", controllers, "canal", namespace=system),
            *objects("Secret", PULL_SECRET, namespace=system),
            *objects("ConfigMap", "canal-config", namespace=system),
        ]
        return [
            Phase("Canal's controllers", first, pods(f"k8s-app={controllers}", system)),
            Phase("Canal's agents", objects("DaemonSet", "canal", namespace=system), pods("k8s-app=canal", system)),
            Phase("Canal's roles", rest),
        ]
