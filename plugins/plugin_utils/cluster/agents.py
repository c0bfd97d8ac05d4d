"""Recognise the CNIs that run in a cluster, from its DaemonSets."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ..base.objects import Object, dig, name_of, namespace_of, pod_spec

# By the start of the DaemonSet's name. Meta-plugins such as Multus give pods no network, and are not here.
_BY_NAME = {
    "antrea-agent": "antrea",
    "aws-node": "aws-vpc-cni",
    "calico-node": "calico",
    "canal": "canal",
    "cilium": "cilium",
    "contiv": "contiv",
    "flannel": "flannel",
    "kindnet": "kindnet",
    "kube-flannel": "flannel",
    "kube-ovn-cni": "kube-ovn",
    "kube-router": "kube-router",
    "nsx-node-agent": "nsx",
    "ovnkube-node": "ovn-kubernetes",
    "rke2-canal": "canal",
    "weave-net": "weave",
}
_NOT_AGENTS = ("aws-node-termination-handler", "cilium-envoy", "cilium-node-init")


@dataclass(frozen=True)
class Agent:
    cni: str
    daemonset: Object

    @property
    def by_operator(self) -> bool:
        return self.cni == "calico" and namespace_of(self.daemonset) == "calico-system"

    @property
    def runs_calico_node(self) -> bool:
        return self.cni in ("calico", "canal")

    @property
    def has_calico_ipam(self) -> bool:
        return self.cni == "calico"

    @property
    def runs_flanneld(self) -> bool:
        return self.cni in ("flannel", "canal")

    @property
    def windows(self) -> bool:
        return "windows" in name_of(self.daemonset)


def agents(daemonsets: Iterable[Object]) -> list[Agent]:
    found = []
    for daemonset in daemonsets:
        name = name_of(daemonset)
        cni = next((cni for start, cni in _BY_NAME.items() if name == start or name.startswith(f"{start}-")), None)
        # An agent cannot itself need the pod network, which tells it from an application with a similar name.
        plausible = name in _BY_NAME or dig(pod_spec(daemonset), "hostNetwork")
        if cni and plausible and name not in _NOT_AGENTS:
            found.append(Agent(cni, daemonset))
    return found
