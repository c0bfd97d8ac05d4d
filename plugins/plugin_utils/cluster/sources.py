"""What every plan and rule may read of a cluster, by source name."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from ..base.errors import CniError
from ..base.objects import Object, annotations_of, containers, dig, name_of
from ..base.snapshot import Snapshot
from ..base.text import parse_documents
from ..kube import nodes
from ..kube.api import Api, Query
from ..kube.changes import CRDS
from . import migration
from .agents import agents
from .facts import ClusterFacts
from .running import from_running

_OPERATOR = "/apis/operator.tigera.io/v1"
# Where Calico keeps its objects: in its backing CRDs, or from 3.32 optionally in CRDs of its public API.
BACKING_API, NATIVE_API = "crd.projectcalico.org/v1", "projectcalico.org/v3"
_CALICO = f"/apis/{BACKING_API}"
_POLICY_GROUP = "policy.networking.k8s.io"
APISERVICE = Query("/apis/apiregistration.k8s.io/v1/apiservices", "v3.projectcalico.org")
_CONTROL_PLANE = "component in (kube-apiserver,kube-controller-manager)"


def _without_status(obj: Object) -> Object:
    return {key: value for key, value in obj.items() if key != "status"}


def _kube_proxy(config_map: Object) -> Object:
    with suppress(CniError, IndexError):
        config = parse_documents(dig(config_map, "data", "config.conf", default=""), "kube-proxy")[0]
        return {key: str(dig(config, key, default="")) for key in ("mode", "clusterCIDR", "detectLocalMode")}
    return {}


WORKLOAD = {
    "version": Query("/version", bare=True),
    "nodes": Query("/api/v1/nodes", keep=nodes.slim),
    "daemonsets": Query("/apis/apps/v1/daemonsets", managers=True),
    "kubeadm_config": Query("/api/v1/namespaces/kube-system/configmaps", "kubeadm-config"),
    "control_plane_pods": Query(
        "/api/v1/namespaces/kube-system/pods", labels=_CONTROL_PLANE, cached=True, keep=_without_status
    ),
    "service_cidrs": Query("/apis/networking.k8s.io/v1/servicecidrs"),
    "dns_services": Query("/api/v1/namespaces/kube-system/services", labels="k8s-app=kube-dns"),
    "cluster_api": Query("/apis/cluster.x-k8s.io", bare=True),
    "operator": Query("/apis/apps/v1/namespaces/tigera-operator/deployments", "tigera-operator", managers=True),
    "endpoint_config": Query("/api/v1/namespaces/tigera-operator/configmaps", "kubernetes-services-endpoint"),
    "installation": Query(f"{_OPERATOR}/installations", "default", ownership=True),
    "apiservers": Query(f"{_OPERATOR}/apiservers"),
    "tigerastatuses": Query(f"{_OPERATOR}/tigerastatuses"),
    "ippools": Query(f"{_CALICO}/ippools"),
    "ipam_config": Query(f"{_CALICO}/ipamconfigs", "default"),
    "kube_vip_lease": Query("/apis/coordination.k8s.io/v1/namespaces/kube-system/leases", "plndr-cp-lock"),
    "flannel_config": Query("/api/v1/configmaps", fields="metadata.name=kube-flannel-cfg"),
    "canal_config": Query("/api/v1/namespaces/kube-system/configmaps", "canal-config"),
}

NATIVE = {
    "ippools": Query(f"/apis/{NATIVE_API}/ippools"),
    "ipam_config": Query(f"/apis/{NATIVE_API}/ipamconfigurations", "default"),
}
WINDOWS_CONFIG = Query("/api/v1/namespaces/calico-system/configmaps", "calico-windows-config")
KUBE_PROXY_CONFIG = Query("/api/v1/namespaces/kube-system/configmaps", "kube-proxy", keep=_kube_proxy)
CIDR_EVENTS = Query(
    "/api/v1/namespaces/default/events",
    fields="reason=CIDRNotAvailable",
    keep=lambda event: {"node": dig(event, "involvedObject", "name", default="")},
)
# What the operator runs besides calico-node, which a wait follows too.
OPERATED = {
    "typha": Query("/apis/apps/v1/namespaces/calico-system/deployments", "calico-typha"),
    "goldmanes": Query(f"{_OPERATOR}/goldmanes"),
    "whiskers": Query(f"{_OPERATOR}/whiskers"),
}


def read(api: Api) -> Snapshot:
    """WORKLOAD. Where Calico has native CRDs, its objects come from those, and the source native_api is not empty."""
    found = api.read(WORKLOAD)
    environment = [entry for obj in found["operator"].items for one in containers(obj) for entry in one.get("env", [])]
    if found["ippools"].unserved or {"name": "CALICO_API_GROUP", "value": NATIVE_API} in environment:
        # An APIService without a Service stands for CRDs. One with a Service may not answer, and is never asked.
        registered = api.read({"": APISERVICE})[""]
        if registered.items and not dig(registered.items[0], "spec", "service"):
            found |= {"native_api": registered, **api.read(NATIVE)}
    return Snapshot.of(found)


def calico_api(live: Snapshot) -> str:
    return NATIVE_API if live.if_allowed("native_api") else BACKING_API


def details(live: Snapshot) -> dict[str, Query]:
    """What a plan reads besides WORKLOAD. Each is asked for only where that shows that it can exist and matter."""
    calico, found = f"/apis/{calico_api(live)}", {}
    if agents(live.if_allowed("daemonsets")):
        found["migration"] = migration.SOURCE
    if live.if_allowed("operator") or live.if_allowed("installation"):
        found["imagesets"] = Query(f"{_OPERATOR}/imagesets")
    if live.if_allowed("installation"):
        found |= {**OPERATED, "felix": Query(f"{calico}/felixconfigurations", "default")}
    elif live.if_allowed("ippools"):
        found["block_ranges"] = Query(f"{calico}/ipamblocks", keep=lambda obj: {"cidr": dig(obj, "spec", "cidr")})
    daemonsets = set(map(name_of, live.if_allowed("daemonsets")))
    if "canal" in daemonsets or live.if_allowed("canal_config"):
        found["canal_controllers"] = Query(
            "/apis/apps/v1/namespaces/kube-system/deployments", "calico-kube-controllers"
        )
    if "canal" in daemonsets or live.if_allowed("operator"):
        for plural in ("adminnetworkpolicies", "baselineadminnetworkpolicies"):
            found[plural] = Query(f"/apis/{_POLICY_GROUP}/v1alpha1/{plural}", metadata_only=True)
    if not all(map(nodes.ranges_of, live.if_allowed("nodes"))):
        found["cidr_events"] = CIDR_EVENTS
    if any(key.startswith("rke.cattle.io/") for node in live.if_allowed("nodes") for key in annotations_of(node)):
        found["rke_plugin"] = Query("/api/v1/namespaces/kube-system/configmaps", "rke-network-plugin")
    if "calico-node-windows" in daemonsets or live.if_allowed("endpoint_config"):
        found["windows_config"] = WINDOWS_CONFIG
    return found


def read_details(api: Api, live: Snapshot, more: Mapping[str, Query]) -> Snapshot:
    found = api.read({**details(live), **more})
    served = [name for name, listing in found.items() if name.endswith("networkpolicies") and not listing.unserved]
    found |= api.read({f"{name}_crd": Query(CRDS, f"{name}.{_POLICY_GROUP}", managers=True) for name in served})
    return live | Snapshot.of(found)


def management(version: str, name: str, namespace: str) -> dict[str, Query]:
    """The sources of one Cluster on its management cluster."""
    root = f"/apis/cluster.x-k8s.io/{version}/namespaces/{namespace}"

    def of_cluster(obj: Object) -> Object | None:
        return obj if obj.get("spec", {}).get("clusterName") == name else None

    return {"machine_health_checks": Query(f"{root}/machinehealthchecks", keep=of_cluster)}


def pick(*names: str) -> dict[str, Query]:
    return {name: WORKLOAD[name] for name in names}


def facts_of(live: Snapshot) -> ClusterFacts:
    """What a running cluster shows of itself."""
    return from_running(
        kubeadm_config=live.one_if_allowed("kubeadm_config"),
        control_plane_pods=live.if_allowed("control_plane_pods"),
        service_cidrs=live.if_allowed("service_cidrs"),
        nodes=live.if_allowed("nodes"),
        server_version=dig(live.one_if_allowed("version"), "gitVersion"),
    )
