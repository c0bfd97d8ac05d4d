"""What a migration needs of nodes, on Node objects that run nothing."""

from __future__ import annotations

import ipaddress
import json
from collections import defaultdict

from tests.lab import upstream
from tests.lab.client import Object, is_true
from tests.lab.lab import Lab, Workload
from tests.lab.nodes import old_cni
from tests.lab.nodes.probe_clients import ProbeClients
from tests.lab.watching import StandIn


def _is_work(pod: Object) -> bool:
    return pod["metadata"].get("labels", {}).get("podnet.cni/migration") == "node-work"


class Hosts(StandIn):
    """A stand-in that ends each pod of node work, and announces what flanneld and calico-node would.

    `done` has each node's pieces of work. A new pod's address is from Calico's pool where Calico's file comes first.
    """

    kinds = ("Pod", "Node", "IPPool")
    manager = "kubelet"

    def __init__(self, cluster: Workload) -> None:
        super().__init__(cluster.plane)
        cluster.kubelet.leave_alone = _is_work
        self._usual_address, cluster.kubelet.address_for = cluster.kubelet.address_for, self._address_for
        self.done: dict[str, list[str]] = defaultdict(list)

    def _address_for(self, node: str) -> str:
        address = ipaddress.ip_address(self._usual_address(node))
        if [each for each in self.done[node] if each.startswith("prefer-")][-1:] != ["prefer-calico"]:
            return str(address)
        return str(ipaddress.ip_network(self.cache.list("IPPool")[0]["spec"]["cidr"])[int(address) % 4096])

    def reconcile(self) -> None:
        for pod in self.cache.list("Pod"):
            node, containers = pod["spec"].get("nodeName", ""), pod["spec"]["containers"]
            if _is_work(pod) and pod["status"]["phase"] == "Pending":
                self.done[node] += containers[0]["command"][4:]
                self.cache.note(self.api.set_status(pod, {"phase": "Succeeded"}))
            elif is_true(pod, "Ready") and "deletionTimestamp" not in pod["metadata"]:
                self._announce(node, pod)

    def _announce(self, node: str, pod: Object) -> None:
        address, notes = pod["status"]["hostIP"], {}
        if "kube-flannel" in (each["name"] for each in pod["spec"]["containers"]):
            data = json.dumps({"VNI": 1, "VtepMAC": f"02:00:00:00:00:{int(address.rpartition('.')[2]):02x}"})
            notes = {"flannel.alpha.coreos.com/public-ip": address, "flannel.alpha.coreos.com/backend-data": data}
        elif pod["metadata"].get("labels", {}).get("k8s-app") == "calico-node":
            notes = {"projectcalico.org/IPv4Address": f"{address}/24"}
        known = (self.cache.get("Node", node) or {}).get("metadata", {}).get("annotations", {})
        if not notes.items() <= known.items():
            self.cache.note(self.api.patch("Node", node, {"metadata": {"annotations": notes}}))


def cluster_on(lab: Lab, source: str, linux: int = 2) -> tuple[Workload, Hosts, ProbeClients]:
    """Antrea and Calico are from upstream's manifests. For Flannel and Canal, the caller installs."""
    cluster = lab.cluster(linux=linux, pod_cidr="100.96.0.0/16")
    hosts = lab.enter_context(Hosts(cluster))
    probes = lab.enter_context(ProbeClients(cluster))
    if source == "calico":
        old_cni.apply(cluster.api, upstream.file("calico/v3.29.7/calico-vxlan.yaml"))
        pool = {
            "cidr": "100.96.0.0/16",
            "blockSize": 26,
            "vxlanMode": "Always",
            "natOutgoing": True,
            "nodeSelector": "all()",
        }
        cluster.api.apply(
            {
                "apiVersion": "crd.projectcalico.org/v1",
                "kind": "IPPool",
                "metadata": {"name": "default-ipv4-ippool"},
                "spec": pool | {"allowedUses": ["Workload", "Tunnel"]},
            }
        )
    if source == "antrea":
        old_cni.apply(cluster.api, upstream.file("antrea/v1.11.1/antrea.yml"))
        # Nothing answers for these here.
        for name in ("v1beta2.controlplane", "v1beta1.system", "v1alpha1.stats"):
            cluster.api.delete("APIService", f"{name}.antrea.io")
        for kind, name in (("Mutating", "crdmutator"), ("Validating", "crdvalidator")):
            cluster.api.delete(f"admissionregistration.k8s.io/v1/{kind}WebhookConfiguration", f"{name}.antrea.io")
    return cluster, hosts, probes
