"""A Cluster that lives on a management cluster or a Supervisor."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from ..base.objects import Object, dig, name_of, namespace_of
from ..kube.errors import Forbidden
from ..kube.paths import collection_path, path_of, stub
from . import tanzu
from .documents import ClusterNotFound, choose
from .facts import ClusterFacts
from .fields import Field
from .load import from_documents

if TYPE_CHECKING:
    from ..kube.api import Api

__all__ = ["ClusterNotFound", "cluster_api_version", "find_cluster", "read_cluster"]

_CAPI = "cluster.x-k8s.io"
_TANZU = "run.tanzu.vmware.com"


def read_cluster(api: Api, name: str | None, namespace: str | None) -> ClusterFacts:
    """The named Cluster, or the only one. Raises ClusterNotFound where there is none."""
    cluster = find_cluster(api, name, namespace)
    source = f"Cluster {namespace_of(cluster)}/{name_of(cluster)} on {api.server}"
    return from_documents([*_related(api, cluster, source), cluster], source)


def cluster_api_version(api: Api) -> str:
    if version := api.preferred_version(_CAPI):
        return version
    raise ClusterNotFound(
        f"{api.server} does not serve Cluster API, so it is no management cluster. Check cni_management_kubeconfig."
    )


def find_cluster(api: Api, name: str | None, namespace: str | None) -> Object:
    source = f"The management cluster {api.server}"
    version = cluster_api_version(api)
    if name and namespace:
        found = api.get(path_of(stub(f"{_CAPI}/{version}", "Cluster", name, namespace)))
        clusters = [found] if found else []
    else:
        try:
            clusters = api.list(collection_path(f"{_CAPI}/{version}", "Cluster", namespace or ""))
        except Forbidden as error:
            if namespace:
                raise
            error.args = (f"{error} Or set cni_cluster_namespace, so that only that namespace is read.",)
            raise
    chosen: Object = choose([Field(one, source) for one in clusters], source, name, namespace).value
    return chosen


def _related(api: Api, cluster: Object, source: str) -> list[Object]:
    """The objects that a file would hold beside the Cluster. Those that decide the CNI must be readable."""
    name, namespace = name_of(cluster), namespace_of(cluster)
    bootstrap = api.get(path_of(stub(f"{_TANZU}/v1alpha3", "ClusterBootstrap", name, namespace)))
    related = [bootstrap] if bootstrap else []
    field, others = Field(cluster, source), [Field(one, source) for one in related]
    if tanzu.flavour(field, others) == "tkg-cluster" and tanzu.is_legacy(field, others):
        secrets = [stub("v1", "Secret", f"{name}-{cni}-addon", namespace) for cni in ("antrea", "calico")]
        related += filter(None, (api.get(path_of(secret)) for secret in secrets))
    references = [dig(cluster, "spec", "controlPlaneRef")]
    for kind in ("MachineDeployment", "MachinePool", "MachineHealthCheck"):
        try:
            listed = api.list(collection_path(cluster["apiVersion"], kind, namespace))
        except Forbidden:
            # Without a topology, the MachineDeployments alone tell whether there are Windows workers.
            if kind == "MachineDeployment" and not dig(cluster, "spec", "topology"):
                raise
            continue
        for owned in (one for one in listed if dig(one, "spec", "clusterName") == name):
            related.append(owned)
            if not dig(cluster, "spec", "topology"):
                machine = dig(owned, "spec", "template", "spec")
                references += [dig(machine, "infrastructureRef"), dig(machine, "bootstrap", "configRef")]
    for reference in filter(None, references):
        with suppress(Forbidden):
            related += filter(None, [_referred(api, reference, namespace)])
    return related


def _referred(api: Api, reference: Object, namespace: str) -> Object | None:
    """v1beta1 references carry an apiVersion, v1beta2 ones only a group."""
    group = reference.get("apiGroup") or reference.get("apiVersion", "").partition("/")[0]
    version = api.preferred_version(group) if group else None
    if not version or not reference.get("kind") or not reference.get("name"):
        return None
    return api.get(path_of(stub(f"{group}/{version}", reference["kind"], reference["name"], namespace)))
