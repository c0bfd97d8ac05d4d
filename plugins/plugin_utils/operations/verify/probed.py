"""What the cluster looks like, as far as probes and their remedies depend on it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ...base.objects import Object, labels_of, name_of
from ...cluster.agents import agents
from ...kube.nodes import is_ready, is_windows, why_not_ready
from ...providers.plan.traffic import Traffic

ENFORCERS = frozenset(
    {"antrea", "calico", "canal", "cilium", "kube-ovn", "kube-router", "nsx", "ovn-kubernetes", "weave"}
)


@dataclass(frozen=True)
class Node:
    name: str
    windows: bool = False
    windows_build: str = ""
    # Why the node is not Ready; empty where it is.
    unready: str = ""

    @classmethod
    def of(cls, node: Object) -> Node:
        build = labels_of(node).get("node.kubernetes.io/windows-build", "")
        return cls(name_of(node), is_windows(node), build, "" if is_ready(node) else why_not_ready(node))

    @property
    def lacks_network(self) -> bool:
        return "NetworkReady=false" in self.unready


@dataclass(frozen=True)
class ProbedCluster:
    nodes: Sequence[Node]
    traffic: Traffic = field(default_factory=Traffic)
    # Why NetworkPolicy is not tested; empty where it is.
    no_policy: str = ""
    # Nodes on which it is not, as a migration has not reached them.
    unguarded: frozenset[str] = frozenset()
    # The nodes of the DNS server's ready pods.
    dns_nodes: frozenset[str] = frozenset()
    # Why a node's probes gave no answers.
    untested: Mapping[str, str] = field(default_factory=dict)

    @property
    def windows(self) -> frozenset[str]:
        return frozenset(node.name for node in self.nodes if node.windows)


def why_no_policy(wanted: bool | None, daemon_sets: Sequence[Object]) -> str:
    if wanted is None and ENFORCERS.isdisjoint(agent.cni for agent in agents(daemon_sets)):
        return "no CNI that enforces NetworkPolicy was seen; verify_network_policy: true tests it anyway"
    return "verify_network_policy is false" if wanted is False else ""
