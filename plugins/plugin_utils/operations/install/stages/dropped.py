"""What an earlier release installed and this one no longer has. It goes last, when nothing reads it any more."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....base.findings import Finding, some
from ....base.objects import name_of
from ....kube.api import Query
from ....kube.changes import Want, pending
from ....kube.compare import is_ours
from ....providers.calico.dropped import dropped_by
from ....providers.plan.model import NetworkPlan

if TYPE_CHECKING:
    from ....engine.run import Run

ORDER = 90


def applies(plan: NetworkPlan) -> bool:
    return bool(dropped_by(plan.provider, plan.cni.version))


def wants(run: Run) -> list[Want]:
    """These CRDs are Kubernetes' own, so one is deleted only if it came with Calico and holds nothing."""
    cni = run.plan.cni
    if not run.target.online or not cni.installed_version:
        return []
    found = []
    for dropped in dropped_by(run.plan.provider, cni.version):
        for change in pending(run.api, [Want(dropped.crd, "delete")]):
            listing = run.api.read({"": Query(dropped.collection, metadata_only=True)})[""]
            is_leaving = dropped.is_in(cni.installed_version)
            if not (is_leaving or is_ours(change.live)):
                continue
            if listing.denied:
                run.report.unchecked["policy-api-dropped"] = listing.denied
            elif listing.items:
                names = [name_of(item) for item in listing.items]
                run.stop_on(run.record([_unenforced(dropped.kind, names, cni.version, is_leaving)]))
            elif listing.version and run.conduct.cni_wait:  # without a wait, the old agents may still be running
                found.append(change.want)
    return found


def _unenforced(kind: str, names: list[str], version: str, is_leaving: bool) -> Finding:
    return Finding(
        "policy-api-dropped",
        "error" if is_leaving else "warning",
        f"Calico {version} does not enforce {kind} objects, and this cluster has {len(names)}",
        (f"{kind} {some(names)}",),
        "Rewrite them as GlobalNetworkPolicy (or, from 3.32, ClusterNetworkPolicy), and delete them. "
        "Their CRD is kept for as long as one exists.",
    )
