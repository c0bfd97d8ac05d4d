"""Calico on Windows: the operator's from 3.27, and upstream's manifest for 3.26."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....base.objects import dig, merged
from ....kube.changes import Want
from ....kube.paths import path_of, stub
from ....providers.calico.manifests import manifest_file
from ....providers.calico.windows import calico_objects
from ....providers.calico.windows.nodes import CALICO, CALICO_CONFIG, CALICO_NAMESPACE, daemonset_named
from ....settings.calico import CalicoRelease
from ....settings.common import Network
from ....settings.windows import CalicoWindows
from . import calico, operator, windows_affinity

if TYPE_CHECKING:
    from ....engine.run import Run

ORDER = 40
applies = windows_affinity.applies


def wants(run: Run) -> list[Want]:
    release = run.plan.calico.release
    if not release.has("windows_token_refresh"):
        run.warn(
            f"Calico {release.version} does not refresh its token on Windows, so new pods there fail with "
            "'connection is unauthorized' once it expires, until calico-node-windows restarts. Use v3.27.3 or later."
        )
    return _by_operator(run) if release.has("operator_windows") else _by_manifest(run)


def _by_operator(run: Run) -> list[Want]:
    """The operator rolls over a DaemonSet from 3.26's manifest, which has its name and selector, node by node."""
    plan, live = run.plan, run.live.one("installation")
    kept = None if run.settings(Network).cni_service_cidrs else dig(live, "spec", "serviceCIDRs")
    spec = calico_objects.operator_spec(kept or calico_objects.service_cidrs(plan), run.settings(CalicoWindows))
    # The whole Installation, so that the rendered file can be applied without losing the pools.
    installation = merged({"spec": spec}, calico.installation(plan.calico, live))
    return [Want(installation, "merge", dig(live, "metadata", "resourceVersion"))]


def _by_manifest(run: Run) -> list[Want]:
    plan = run.plan
    run.warn(
        f"Calico {plan.calico.version} on Windows downloads helper.psm1 and helper.v2.psm1 from "
        "raw.githubusercontent.com when it starts. Without internet access, put them in C:\\k or use v3.27.3 or later."
    )
    file = manifest_file(plan.calico.release, calico_objects.MANIFEST, run.settings(CalicoRelease))
    config = run.api.get(path_of(stub("v1", "ConfigMap", CALICO_CONFIG, CALICO_NAMESPACE))) if run.live.online else None
    daemonset = daemonset_named(run.live["daemonsets"], CALICO_NAMESPACE, CALICO)
    return [
        Want(merged(stub("v1", "Namespace", CALICO_NAMESPACE), operator.PRIVILEGED), "merge"),
        *calico_objects.from_manifest(
            run.manifests.objects(file), plan, run.settings(CalicoWindows), config, daemonset
        ),
    ]
