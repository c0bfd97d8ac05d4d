"""Make TKG let go of the CNI that it installed."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.findings import Finding
from ...base.objects import Object, annotations_of, dig, merged, name_of
from ...cluster.tanzu import UNMANAGED_CNI
from ...engine.converge import apply
from ...engine.run import Run
from ...kube.changes import Want, pending, present
from ...kube.paths import identity_of, stub
from . import beside
from .record import bring
from .way import unsupported


def packages(run: Run, cni: str) -> list[Object]:
    found = beside.listed(run, "packaging.carvel.dev/v1alpha1", "PackageInstall")
    return [obj for obj in found if dig(obj, "spec", "packageRef", "refName", default="").startswith(f"{cni}.")]


def limits(run: Run, cni: str) -> Iterator[Finding]:
    if not run.target.management and (found := packages(run, cni)):
        yield unsupported(
            f"TKG installs {cni} (PackageInstall {name_of(found[0])}), and only its management cluster can end that",
            "Set cni_management_kubeconfig and cni_cluster_name.",
        )


def pause(run: Run, cni: str) -> None:
    """Without noopDelete, deleting even a paused one deletes all that it deployed, CRDs and their objects too."""
    spec = {"spec": {"paused": True, "noopDelete": True}}
    bring(run, [Want(identity_of(obj) | spec, "patch") for obj in packages(run, cni)])


def release(run: Run, cni: str) -> None:
    """The webhook takes the annotation and the loss of spec.cni only in one write, and never the reverse."""
    cluster, management = run.target.cluster, run.target.management
    if management and cluster.name:
        home, wants = cluster.namespace or "default", []
        bootstrap = stub("run.tanzu.vmware.com/v1alpha3", "ClusterBootstrap", cluster.name, home)
        if any(UNMANAGED_CNI not in annotations_of(obj) for obj in present(management, [bootstrap])):
            wants.append(merged(bootstrap, {"metadata": {"annotations": {UNMANAGED_CNI: ""}}, "spec": {"cni": None}}))
        # A plan-based cluster has a Secret for it, which uninstalls the CNI if it is deleted.
        addon = stub("v1", "Secret", f"{cluster.name}-{cni}-addon", home)
        wants.append(merged(addon, {"metadata": {"annotations": {"tkg.tanzu.vmware.com/addon-paused": ""}}}))
        apply(run, pending(management, [Want(obj, "patch").of_these_fields() for obj in wants]), management)
    pause(run, cni)
    bring(run, beside.deleting(packages(run, cni)))
