"""The manifests and images that a plan needs."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ...base.objects import Object, containers, labels_of
from ...base.snapshot import Snapshot
from ...kube.images import Image, redirect, split_tag
from ...kube.manifests import ManifestFile
from ...kube.nodes import windows_nodes
from ...providers.calico.manifests import manifest_file
from ...providers.calico.operator import operator_container
from ...providers.calico.windows import calico_objects, kube_proxy
from ...providers.calico.windows.images import TRIGGER_IMAGE, kube_proxy_image
from ...providers.calico.windows.nodes import PROXY, PROXY_NAMESPACE, daemonset_named
from ...providers.flannel.overlay import overlay_of
from ...providers.flannel.workload import image_for
from ...providers.plan.model import NetworkPlan
from ...settings.base import Variables, load
from ...settings.calico import CalicoRelease
from ...settings.verify import ProbeImages
from ...settings.windows import KubeProxyWindows, WindowsHns
from ..verify.images import LINUX_IMAGE, WINDOWS_IMAGES, windows_image

TRIGGER = "Windows trigger"


@dataclass(frozen=True)
class Needed:
    purpose: str
    image: Image
    # The user named the whole reference, so the image is theirs to provide.
    is_given: bool = False


def manifests_of(plan: NetworkPlan, variables: Variables) -> list[ManifestFile]:
    if overlay := overlay_of(plan):
        return [overlay.manifest]
    release = plan.calico.release
    windows = [calico_objects.MANIFEST] if plan.windows and not release.has("operator_windows") else []
    settings = load(CalicoRelease, variables)
    return [manifest_file(release, name, settings) for name in (*release.operator_files, *windows)]


def images_of(
    plan: NetworkPlan,
    variables: Variables,
    live: Snapshot,
    read: Callable[[ManifestFile], list[Object]],
    probes: bool,
) -> list[Needed]:
    """What the manifests name is read from them, so the list is exact for a release that is not pinned too."""
    files = {file.name: file for file in manifests_of(plan, variables)}
    if overlay := overlay_of(plan):
        named = [container["image"] for obj in read(overlay.manifest) for container in containers(obj)]
        found = [Needed(plan.provider.title(), image_for(overlay, reference)) for reference in named]
    else:
        deployment = next((obj for obj in read(files["tigera-operator.yaml"]) if obj["kind"] == "Deployment"), None)
        tag = split_tag(operator_container(deployment).get("image", ""))[1] or "latest"
        found = [Needed("operator", plan.calico.operator.image(tag))]
        found += [Needed("Calico", image) for image in plan.calico.images[1:]]
        found += _windows(plan, variables, live) if plan.windows else []
    return list(dict.fromkeys(found + (_probes(plan, variables, live) if probes else [])))


def _chosen(purpose: str, given: str | None, default: str, plan: NetworkPlan) -> Needed:
    return Needed(purpose, Image(given, given), True) if given else Needed(purpose, redirect(plan.registries, default))


def _windows(plan: NetworkPlan, variables: Variables, live: Snapshot) -> list[Needed]:
    trigger = _chosen(TRIGGER, load(WindowsHns, variables).windows_hns_trigger_image, TRIGGER_IMAGE, plan)
    settings, running = load(KubeProxyWindows, variables), daemonset_named(live["daemonsets"], PROXY_NAMESPACE, PROXY)
    foreign = running if running and not kube_proxy.is_ours(running) else None
    wanted = settings.kube_proxy_windows_enabled
    if wanted is False or (foreign and not (wanted or kube_proxy.cannot_work(foreign))):
        return [trigger]
    if given := settings.kube_proxy_windows_image:
        return [Needed("kube-proxy", Image(given, given), True), trigger]
    destination, version = kube_proxy.choose_image(plan, settings, None if foreign else running)
    return [Needed("kube-proxy", Image(kube_proxy_image(version), destination)), trigger]


def _probes(plan: NetworkPlan, variables: Variables, live: Snapshot) -> list[Needed]:
    chosen = load(ProbeImages, variables)
    builds = [labels_of(node).get("node.kubernetes.io/windows-build", "") for node in windows_nodes(live["nodes"])]
    windows = map(windows_image, builds or WINDOWS_IMAGES) if plan.windows else ()
    return [
        _chosen("probe", chosen.verify_image, LINUX_IMAGE, plan),
        *(_chosen("probe", chosen.verify_windows_image, default, plan) for default in windows),
    ]
