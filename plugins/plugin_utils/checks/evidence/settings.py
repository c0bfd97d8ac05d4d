"""The settings that doctor holds against each other.

Older accounts may not read them and older bundles lack them. So a denial counts only once a rule needs that source.
"""

from __future__ import annotations

from ...base.objects import Object, annotations_of, dig, name_of, namespace_of, qualified
from ...base.snapshot import Snapshot, Unreadable
from ...cluster import migration
from ...cluster.agents import agents
from ...cluster.sources import KUBE_PROXY_CONFIG, calico_api
from ...kube.api import Api, Query

_SYSTEM = "/api/v1/namespaces/kube-system"


def _calico_config(config_map: Object) -> Object:
    """The rest may hold etcd's keys."""
    keys = ("calico_backend", "veth_mtu", "cni_network_config")
    return {"data": {key: value for key, value in dig(config_map, "data", default={}).items() if key in keys}}


def _address(pod: Object) -> Object | None:
    """Of a pod that leaves the choice to the pod network."""
    is_its_own = any(key.endswith(("/default-network", "/ipAddrsNoIpam")) for key in annotations_of(pod))
    if is_its_own or dig(pod, "spec", "hostNetwork") or dig(pod, "status", "phase") != "Running":
        return None
    return {"name": qualified(pod), "node": dig(pod, "spec", "nodeName"), "address": dig(pod, "status", "podIP")}


def _named(obj: Object) -> Object:
    return {"name": name_of(obj), "namespace": namespace_of(obj)}


def _peer(obj: Object) -> Object:
    return {**_named(obj), "peerSelector": dig(obj, "spec", "peerSelector")}


def _spec(obj: Object) -> Object:
    return {"spec": obj.get("spec") or {}}


def _sessions(obj: Object) -> Object:
    return {**_spec(obj), "status": {"bgp": dig(obj, "status", "bgp")}}


def _queries(live: Snapshot) -> dict[str, Query]:
    running, calico = agents(live.if_allowed("daemonsets")), f"/apis/{calico_api(live)}"
    found = {
        "kube_proxy_config": KUBE_PROXY_CONFIG,
        "migration": migration.SOURCE,
        "dns_addresses": Query(f"{_SYSTEM}/pods", labels="k8s-app=kube-dns", cached=True, keep=_address),
        "pod_addresses": Query("/api/v1/pods", is_sample=True, keep=_address),
    }
    if any(agent.runs_calico_node for agent in running):
        found["calico_config"] = Query(f"{_SYSTEM}/configmaps", "calico-config", keep=_calico_config)
        found["felix"] = Query(f"{calico}/felixconfigurations", "default")
        found["bgp_config"] = Query(f"{calico}/bgpconfigurations", "default")
        found["bgp_peers"] = Query(f"{calico}/bgppeers", keep=_peer)
        found["node_statuses"] = Query(f"{calico}/caliconodestatuses", keep=_sessions)
        found["cluster_information"] = Query(f"{calico}/clusterinformations", "default", keep=_spec)
    elif any(agent.runs_flanneld for agent in running):
        found["policies"] = Query("/apis/networking.k8s.io/v1/networkpolicies", metadata_only=True, keep=_named)
    return found


def read(api: Api, live: Snapshot) -> Snapshot:
    return Snapshot(Snapshot.of(api.read(_queries(live))).objects)


def needed(live: Snapshot, source: str) -> list[Object]:
    """For a rule that would conclude something from an empty list."""
    if source not in live.objects:
        raise Unreadable(source, f"{source} could not be read: roles/doctor/files/rbac.yaml grants it")
    return live[source]
