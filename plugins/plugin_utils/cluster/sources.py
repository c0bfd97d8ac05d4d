"""What every plan and rule may read of a cluster, by source name."""

from __future__ import annotations

from ..base.objects import Object
from ..kube import nodes
from ..kube.api import Query

_OPERATOR = "/apis/operator.tigera.io/v1"
_CALICO = "/apis/crd.projectcalico.org/v1"
_CONTROL_PLANE = "component in (kube-apiserver,kube-controller-manager)"


def _without_status(obj: Object) -> Object:
    return {key: value for key, value in obj.items() if key != "status"}


WORKLOAD = {
    "version": Query("/version", bare=True),
    "nodes": Query("/api/v1/nodes", keep=nodes.slim),
    "daemonsets": Query("/apis/apps/v1/daemonsets", managers=True),
    "kubeadm_config": Query("/api/v1/namespaces/kube-system/configmaps", "kubeadm-config"),
    "control_plane_pods": Query("/api/v1/namespaces/kube-system/pods", labels=_CONTROL_PLANE, keep=_without_status),
    "service_cidrs": Query("/apis/networking.k8s.io/v1/servicecidrs"),
    "dns_services": Query("/api/v1/namespaces/kube-system/services", labels="k8s-app=kube-dns"),
    "cluster_api": Query("/apis/cluster.x-k8s.io", bare=True),
    "operator": Query("/apis/apps/v1/namespaces/tigera-operator/deployments", "tigera-operator", managers=True),
    "endpoint_config": Query("/api/v1/namespaces/tigera-operator/configmaps", "kubernetes-services-endpoint"),
    "installation": Query(f"{_OPERATOR}/installations", "default", managers=True),
    "apiservers": Query(f"{_OPERATOR}/apiservers"),
    "tigerastatuses": Query(f"{_OPERATOR}/tigerastatuses"),
    "ippools": Query(f"{_CALICO}/ippools"),
    "ipam_config": Query(f"{_CALICO}/ipamconfigs", "default"),
    "kube_vip_lease": Query("/apis/coordination.k8s.io/v1/namespaces/kube-system/leases", "plndr-cp-lock"),
    "flannel_config": Query("/api/v1/configmaps", fields="metadata.name=kube-flannel-cfg"),
    "canal_config": Query("/api/v1/namespaces/kube-system/configmaps", "canal-config"),
}


def management(version: str, name: str, namespace: str) -> dict[str, Query]:
    """The sources of one Cluster on its management cluster."""
    root = f"/apis/cluster.x-k8s.io/{version}/namespaces/{namespace}"

    def of_cluster(obj: Object) -> Object | None:
        return obj if obj.get("spec", {}).get("clusterName") == name else None

    return {"machine_health_checks": Query(f"{root}/machinehealthchecks", keep=of_cluster)}


def pick(*names: str) -> dict[str, Query]:
    return {name: WORKLOAD[name] for name in names}
