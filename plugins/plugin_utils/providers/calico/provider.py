"""Calico under the tigera-operator."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...base.objects import Object, dig
from ...base.snapshot import Snapshot
from ...cluster import sources
from ...cluster.agents import Agent
from ...kube.api import Api, Query
from ...kube.changes import Change
from ...kube.images import Image, redirect, split_tag
from ...kube.manifests import ManifestFile
from ...settings.calico import CalicoRelease
from ..plan.agents import Agents, Disturbance
from ..plan.choices import Choices
from ..plan.model import Common, Inputs
from ..plan.provider import Files, Needed, Part, Provider, Readiness, Stage
from ..plan.removal import Phase
from ..plan.traffic import Traffic
from . import changing, dropped, reconcile, removal, render, stages, status
from .manifests import manifest_file
from .operator import NAMESPACE, operator_container
from .plan import CalicoPlan, decide
from .releases import Release
from .render import Plan
from .traffic import running_traffic
from .waypoint import waypoint
from .windows import agent, kube_proxy
from .windows.images import TRIGGER_IMAGE, kube_proxy_image

_OPERATOR = Stage("10-operator", render.operator, reconcile.operator)
# Only once the Linux side is up, as the operator needs its API server for them.
_WINDOWS = (
    Stage("30-windows-affinity", render.affinity, reconcile.merge),
    # Before the agent, whose presence tells an existing cluster from a first install that was cut off.
    Stage("35-windows-keeper", render.windows_keeper, reconcile.windows_keeper),
    Stage("40-windows-calico", render.windows_agent, reconcile.merge),
)
_PROXY = Stage("50-windows-kube-proxy", render.windows_proxy, reconcile.windows_proxy)
_WATCHED = {
    **sources.pick("installation", "apiservers", "tigerastatuses", "nodes"),
    "daemonsets": Query(f"/apis/apps/v1/namespaces/{status.NAMESPACE}/daemonsets"),
    "typha": sources.OPERATED["typha"],
}


class CalicoProvider(Provider[CalicoPlan]):
    name = "calico"
    version_variable = "calico_version"
    serves_windows = True
    crd_groups = ("crd.projectcalico.org", "projectcalico.org", "migration.projectcalico.org", "operator.tigera.io")
    kin = ("calico", "canal")
    own_sources = ("operator", "installation")

    def decide(self, inputs: Inputs, common: Common, choices: Choices) -> CalicoPlan:
        plan = decide(inputs, common, choices)
        return replace(plan, waypoint=waypoint(plan, inputs.live))

    def parts(self, plan: Plan) -> tuple[Part[CalicoPlan], ...]:
        calico = plan.cni
        operator = Readiness("the operator", sources.pick("operator"), status.operator_side, (NAMESPACE,))
        linux = Readiness(
            f"Calico {calico.version}",
            _WATCHED,
            lambda live: (
                status.linux_side(live, calico.release.runs, bool(calico.apiserver), calico.typha_room)
                + status.options(live, calico.whisker, calico.pins_images and calico.image_set_name)
            ),
            (NAMESPACE, status.NAMESPACE, "calico-apiserver"),
        )
        missing = "The tigera-operator is not installed. Run the role tigera_operator before the role calico."
        return (
            Part("tigera_operator", (_OPERATOR,), operator),
            Part(
                "calico",
                (stages.SETTINGS, stages.LINUX),
                linux,
                (*(_WINDOWS if calico.windows else ()), *dropped.stages(plan)),
                obstacle=None if calico.operator.is_installed else missing,
                # From 3.30 the old operator puts its own CRDs back while it runs, which prunes the new fields.
                contested=calico.running_version not in (None, calico.release.runs),
                later=stages.later(plan),
                is_unfinished=calico.is_unproven or bool(calico.retired),
            ),
            # Not waited for: it starts only once Calico has made its network.
            *([Part("kube_proxy_windows", (_PROXY,))] if calico.windows else []),
        )

    def leaving(self, plan: Plan) -> list[Object]:
        return dropped.leaving(plan)

    def unknown(self, plan: Plan) -> str | None:
        return plan.cni.release.unknown

    def notices(self, plan: Plan) -> list[str]:
        calico, found = plan.cni, []
        if calico.release.runs != calico.version:
            found.append(f"Upstream's operator for {calico.version} installs Calico {calico.release.runs}.")
        if not calico.windows:
            return found
        if not calico.windows.keeper_values and calico.windows.settings.windows_hns_unattended is None:
            found.append(
                "A Windows node that reboots or is replaced may need another install before it has a network. Set "
                "windows_hns_unattended: true to have the cluster see to that, or false to silence this."
            )
        if not calico.release.has("operator_windows") and agent.detects_first_found(calico.windows):
            found.append(
                "Windows nodes publish the first address that they find, which may be wrong with two adapters. "
                "Set calico_windows_address_detection."
            )
        if not calico.release.has("windows_token_refresh"):
            found.append(
                f"Calico {calico.version} does not refresh its token on Windows, so new pods there fail with "
                "'connection is unauthorized' once it expires, until calico-node-windows restarts. "
                "Use v3.27.3 or later."
            )
        if not calico.release.has("operator_windows"):
            found.append(
                f"Calico {calico.version} on Windows downloads helper.psm1 and helper.v2.psm1 from "
                "raw.githubusercontent.com when it starts. Without internet access, put them in C:\\k or use v3.27.3 "
                "or later."
            )
        if calico.windows.installs_proxy and not render.knows_proxy_version(plan):
            found.append(
                "kube-proxy for Windows is left out of this plan, as the description gives no full Kubernetes version. "
                "install asks the API server; to see it now, set kube_proxy_windows_version."
            )
        elif calico.windows.installs_proxy and calico.registry and not calico.image("node").is_public:
            image = kube_proxy.choose_image(plan, calico.windows.proxy_settings, calico.windows.own_proxy)[0]
            if Image(image, image).is_public:
                found.append(
                    f"Calico comes from {calico.registry}, but kube-proxy for Windows from {image}. "
                    "Set cni_registry, docker.io in cni_registry_map, or kube_proxy_windows_image."
                )
        return found

    def manifests(self, plan: Plan) -> list[ManifestFile]:
        calico = plan.cni
        windows = [agent.MANIFEST] if calico.windows and not calico.release.has("operator_windows") else []
        return list(map(calico.manifest, (*calico.release.operator_files, *windows)))

    def manifest_of(self, version: str) -> ManifestFile:
        return manifest_file(Release(version), "tigera-operator.yaml", CalicoRelease())

    def images(self, plan: Plan, files: Files) -> list[Needed]:
        calico, windows = plan.cni, plan.cni.windows
        shipped = files.manifest(calico.manifest("tigera-operator.yaml"))
        deployment = next((obj for obj in shipped if obj["kind"] == "Deployment"), None)
        tag = split_tag(dig(operator_container(deployment), "image", default=""))[1] or "latest"
        found = [Needed("operator", calico.operator.image(tag)), *(Needed("Calico", one) for one in calico.images[1:])]
        if not windows:
            return found
        if windows.installs_proxy and (given := windows.proxy_settings.kube_proxy_windows_image):
            found.append(Needed("kube-proxy", Image(given, given), is_given=True))
        elif windows.installs_proxy:
            destination, version = kube_proxy.choose_image(plan, windows.proxy_settings, windows.own_proxy)
            found.append(Needed("kube-proxy", Image(kube_proxy_image(version), destination)))
        given = windows.trigger_image
        trigger = Image(given, given) if given else redirect(plan.registries, TRIGGER_IMAGE)
        return [*found, Needed("Windows trigger", trigger, bool(given), must_exist=False)]

    def agents(self, plan: Plan, live: Snapshot) -> Agents:
        return changing.agents(plan.cni, live)

    def disturbance(self, plan: Plan, changes: Sequence[Change]) -> Disturbance:
        return changing.disturbance(plan.cni, changes)

    def irreversible(self, api: Api, live: Snapshot, earlier: Sequence[Object]) -> list[str]:
        return changing.irreversible(api, live, earlier)

    def owns(self, agent: Agent) -> bool:
        return agent.by_operator

    def traffic(self, live: Snapshot) -> Traffic | None:
        return running_traffic(live)

    def removal(self, api: Api, live: Snapshot) -> list[Phase]:
        return removal.phases(api, live)
