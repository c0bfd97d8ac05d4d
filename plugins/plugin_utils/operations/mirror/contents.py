"""The images that a plan needs."""

from __future__ import annotations

from ...base.objects import labels_of
from ...base.snapshot import Snapshot
from ...kube.images import Image, redirect
from ...kube.nodes import windows_nodes
from ...providers.catalog import PROVIDERS
from ...providers.plan.model import NetworkPlan
from ...providers.plan.provider import Files, Needed
from ...settings.verify import ProbeImages
from ..verify.images import LINUX_IMAGE, WINDOWS_IMAGES, windows_image


def images_of(plan: NetworkPlan, files: Files, live: Snapshot, probes: ProbeImages | None) -> list[Needed]:
    found = PROVIDERS[plan.provider].images(plan, files)
    if probes:
        builds = [labels_of(node).get("node.kubernetes.io/windows-build", "") for node in windows_nodes(live["nodes"])]
        windows = map(windows_image, builds or WINDOWS_IMAGES) if plan.windows else ()
        for given, usual in (
            (probes.verify_image, LINUX_IMAGE),
            *((probes.verify_windows_image, one) for one in windows),
        ):
            found.append(
                Needed("probe", Image(given, given) if given else redirect(plan.registries, usual), bool(given))
            )
    return list(dict.fromkeys(found))
