"""How TKG and vSphere Supervisor decide a Cluster's CNI and release."""

from __future__ import annotations

import re
from dataclasses import replace

from .documents import beside, written_name
from .facts import ClusterFacts
from .fields import Field

UNMANAGED_CNI = "tkg.tanzu.vmware.com/unmanaged-cni"
FILL_FROM_RELEASE = "tkg.tanzu.vmware.com/add-missing-fields-from-tkr"
CUSTOM_BOOTSTRAP = "tkg.tanzu.vmware.com/custom-clusterbootstrap"
RELEASE_LABEL = "run.tanzu.vmware.com/tkr"
# The Ready=False time-out of the MachineHealthChecks in VMware's ClusterClasses, in seconds.
UNREADY_TIMEOUT = 12 * 60
NO_PROXY = ("localhost", "127.0.0.1", ".svc", ".svc.cluster.local")

_COMPLETE_RELEASE = re.compile(r"v\d+\.\d+\.\d+(\+|---)vmware\.[\w.-]*-(tkg|vkr)\.\d[\w.-]*")


def flavour(cluster: Field, documents: list[Field]) -> str:
    """vks-cluster, tkg-cluster or capi-cluster."""
    topology = cluster.at("spec.topology")
    class_name = topology["class"].written() or topology.at("classRef.name").written()
    class_namespace = topology["classNamespace"].written() or topology.at("classRef.namespace").written()
    pool_classes = [pool["class"].written() for pool in topology.at("workers.machineDeployments").entries()]
    variables = topology["variables"].by_name()
    if (
        class_name.startswith(("tanzukubernetescluster", "builtin-generic"))
        or class_namespace == "vmware-system-vks-public"
        or ("vmClass" in variables and ("storageClass" in variables or "node-pool" in pool_classes))
        or cluster.at("spec.infrastructureRef.apiVersion").written().startswith("vmware.infrastructure.")
    ):
        return "vks-cluster"
    keys = [*cluster.at("metadata.labels").names(), *cluster.at("metadata.annotations").names()]
    is_tkg = (
        any(name.startswith("tkg-") for name in (class_name, *pool_classes))
        or any(".tanzu.vmware.com/" in key or key in ("tkg/plan", "tanzuKubernetesRelease") for key in keys)
        or bootstrap_of(cluster, documents)
    )
    return "tkg-cluster" if is_tkg else "capi-cluster"


def bootstrap_of(cluster: Field, documents: list[Field]) -> Field | None:
    return next(iter(beside(cluster, documents, "ClusterBootstrap", written_name(cluster))), None)


def is_created(document: Field) -> bool:
    """Whether an object was read back from an API server."""
    signs = (
        "metadata.uid",
        "metadata.resourceVersion",
        "metadata.creationTimestamp",
        "status.phase",
        "status.resolvedTKR",
    )
    return any(document.at(sign) for sign in signs)


def comes_too_late(bootstrap: Field, cluster: Field, documents: list[Field]) -> bool:
    """Whether TKG will have cloned the release's own ClusterBootstrap by the time that this one is applied."""
    waits = CUSTOM_BOOTSTRAP in cluster.at("metadata.annotations")
    return not (waits or is_created(bootstrap)) and documents.index(bootstrap) > documents.index(cluster)


def is_legacy(cluster: Field, documents: list[Field]) -> bool:
    """Whether the Cluster comes from a plan, whose add-ons are Secrets, and not from a class."""
    has_class = cluster.at("spec.topology") or bootstrap_of(cluster, documents)
    return not has_class and bool(cluster.at("spec.controlPlaneRef"))


def release_name(version: str | None) -> str | None:
    """The name of the release that a complete version stands for; None for a prefix."""
    return version.replace("+", "---") if version and _COMPLETE_RELEASE.fullmatch(version) else None


def with_managed_cni(facts: ClusterFacts, cluster: Field, documents: list[Field]) -> ClusterFacts:
    """`facts` with the CNI that Tanzu's add-on manager will install. It never reads the `cni` variable."""
    variables = cluster.at("spec.topology.variables").by_name()
    bootstrap = bootstrap_of(cluster, documents)
    if bootstrap and comes_too_late(bootstrap, cluster, documents):
        why = "the ClusterBootstrap comes after the Cluster, too late"
    elif bootstrap and (package := bootstrap.at("spec.cni.refName").word()):
        return replace(facts, cni=_cni_of(package), cni_reason=f"the ClusterBootstrap names the package {package}")
    elif bootstrap and UNMANAGED_CNI in bootstrap.at("metadata.annotations"):
        return replace(facts, cni="none", cni_reason=f"the ClusterBootstrap has the annotation {UNMANAGED_CNI}")
    elif package := variables.at("bootstrapAddons.cniRef.name").word():
        return replace(facts, cni=_cni_of(package), cni_reason=f"the variable bootstrapAddons names {package}")
    elif bootstrap:
        why = f"the ClusterBootstrap lacks the annotation {UNMANAGED_CNI}"
    elif facts.kind == "tkg-cluster" and is_legacy(cluster, documents):
        return _with_addon_cni(facts, cluster, documents)
    else:
        why = "there is no ClusterBootstrap"
    said = variables["cni"].value
    ignored = f", although the cni variable says {said}" if isinstance(said, str) and said.lower() != "antrea" else ""
    reason = f"{why}, so the release's default applies{ignored}"
    return replace(facts, cni="antrea", cni_reason=reason, defaulted=facts.defaulted | {"cni"})


def _with_addon_cni(facts: ClusterFacts, cluster: Field, documents: list[Field]) -> ClusterFacts:
    for secret in beside(cluster, documents, "Secret"):
        addon = secret.at("metadata.annotations")["tkg.tanzu.vmware.com/addon-type"].written()
        if addon.startswith("cni/") and written_name(secret) == f"{written_name(cluster)}-{addon[4:]}-addon":
            return replace(facts, cni=addon[4:], cni_reason=f"the add-on Secret {written_name(secret)} installs it")
    if is_created(cluster) or beside(cluster, documents, "KubeadmControlPlane"):
        return replace(facts, cni="none", cni_reason="this plan-based cluster has no add-on Secret for a CNI")
    reason = "the file lacks the rest of this plan-based cluster, so TKG's default is assumed"
    return replace(facts, cni="antrea", cni_reason=reason, defaulted=facts.defaulted | {"cni"})


def _cni_of(package: str) -> str:
    return re.split(r"[.*]", package)[0] or package
