"""A Cluster that lives on a management cluster or a Supervisor."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING
from urllib.parse import quote

from ..kube.api import Forbidden
from ..objects import Object, dig, name_of, namespace_of
from . import tanzu
from .documents import ClusterNotFound, choose
from .facts import ClusterFacts
from .fields import Field
from .load import from_documents

if TYPE_CHECKING:
    from ..kube.api import Api

__all__ = ["ClusterNotFound", "collection_path", "find_cluster", "read_cluster"]

_CAPI = "cluster.x-k8s.io"
_TANZU = "run.tanzu.vmware.com"


def read_cluster(api: Api, name: str | None, namespace: str | None) -> ClusterFacts:
    """The named Cluster, or the only one. Raises ClusterNotFound where there is none."""
    cluster = find_cluster(api, name, namespace)
    source = f"Cluster {namespace_of(cluster)}/{name_of(cluster)} on {api.server}"
    return from_documents([*_related(api, cluster, source), cluster], source)


def find_cluster(api: Api, name: str | None, namespace: str | None) -> Object:
    source = f"The management cluster {api.server}"
    version = api.preferred_version(_CAPI)
    if not version:
        raise ClusterNotFound(f"{source} does not serve Cluster API. Check that cni_management_kubeconfig reaches it.")
    path = collection_path(f"{_CAPI}/{version}", "clusters", namespace)
    if name and namespace:
        found = api.get(f"{path}/{quote(name, safe='')}")
        clusters = [found] if found else []
    else:
        try:
            clusters = api.list(path)
        except Forbidden as error:
            if namespace:
                raise
            error.args = (f"{error} Or set cni_cluster_namespace, so that only that namespace is read.",)
            raise
    chosen: Object = choose([Field(one, source) for one in clusters], source, name, namespace).value
    return chosen


def collection_path(api_version: str, plural: str, namespace: str | None = None) -> str:
    scope = f"/namespaces/{quote(namespace, safe='')}" if namespace else ""
    return f"/{'apis' if '/' in api_version else 'api'}/{api_version}{scope}/{plural}"


def _related(api: Api, cluster: Object, source: str) -> list[Object]:
    """The objects that a file would hold beside the Cluster. Those that decide the CNI must be readable."""
    name, namespace = name_of(cluster), namespace_of(cluster)
    bootstrap = api.get(f"{collection_path(f'{_TANZU}/v1alpha3', 'clusterbootstraps', namespace)}/{name}")
    related = [bootstrap] if bootstrap else []
    field, others = Field(cluster, source), [Field(one, source) for one in related]
    if tanzu.flavour(field, others) == "tkg-cluster" and tanzu.is_legacy(field, others):
        secrets = collection_path("v1", "secrets", namespace)
        related += filter(None, (api.get(f"{secrets}/{name}-{cni}-addon") for cni in ("antrea", "calico")))
    references = [dig(cluster, "spec", "controlPlaneRef")]
    for plural in ("machinedeployments", "machinepools", "machinehealthchecks"):
        try:
            listed = api.list(collection_path(cluster["apiVersion"], plural, namespace))
        except Forbidden:
            # Without a topology, the MachineDeployments alone tell whether there are Windows workers.
            if plural == "machinedeployments" and not dig(cluster, "spec", "topology"):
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
    path = collection_path(f"{group}/{version}", f"{reference['kind'].lower()}s", namespace)
    return api.get(f"{path}/{quote(reference['name'], safe='')}")
