"""The DaemonSets and Deployments that make up the pod network, whoever installed them, and their pods."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ...base.objects import Object, containers, dig, labels_of, name_of, namespace_of, pod_spec
from ...base.snapshot import Snapshot
from ...cluster.agents import Agent, agents

# Namespaces that hold nothing else.
NAMESPACES = ("tigera-operator", "calico-system", "calico-apiserver", "kube-flannel")
_PARTS = re.compile(r"calico-|tigera-operator|antrea-controller|cilium-operator|kube-proxy-windows")
# These write to the CNI's folder too, but only wrap or extend the plugin that gives pods a network.
_CHAINED = re.compile(r"multus|istio|linkerd|whereabouts|kuma|consul|sriov|cni-plugins")


def network_agents(daemonsets: list[Object]) -> list[Agent]:
    """The known CNIs; where there is none, whatever writes a CNI configuration from the host's network."""
    return agents(daemonsets) or [Agent(name_of(each), each) for each in daemonsets if _writes_cni_config(each)]


def _writes_cni_config(daemonset: Object) -> bool:
    spec = pod_spec(daemonset)
    paths = (dig(volume, "hostPath", "path", default="") for volume in spec.get("volumes") or [])
    writes = spec.get("hostNetwork") and any(path.rstrip("/").endswith("cni/net.d") for path in paths)
    return bool(writes) and not _CHAINED.search(name_of(daemonset))


def installed(live: Snapshot) -> set[str]:
    """The names of the CNIs that have a DaemonSet."""
    return {agent.cni for agent in network_agents(live["daemonsets"])}


def is_part(workload: Object) -> bool:
    return namespace_of(workload) in NAMESPACES or bool(_PARTS.match(name_of(workload)))


def selector(workload: Object) -> dict[str, str]:
    return dict(dig(workload, "spec", "selector", "matchLabels", default={}))


def pods_of(workload: Object, pods: Iterable[Object]) -> list[Object]:
    where, wanted = namespace_of(workload), selector(workload).items()
    return [pod for pod in pods if namespace_of(pod) == where and wanted and wanted <= labels_of(pod).items()]


def node_of(pod: Object) -> str:
    return str(dig(pod, "spec", "nodeName", default=""))


def agent_pods(live: Snapshot) -> dict[str, tuple[Agent, Object]]:
    """Each node's CNI pod: of two, Calico's, and then the newer."""
    found = sorted(network_agents(live["daemonsets"]), key=lambda agent: agent.runs_calico_node)
    return {
        node_of(pod): (agent, pod)
        for agent in found
        for pod in sorted(pods_of(agent.daemonset, live["cni_pods"]), key=_created)
    }


def _created(pod: Object) -> str:
    return str(dig(pod, "metadata", "creationTimestamp", default=""))


def counts(workload: Object) -> tuple[int, int, int]:
    """How many pods it wants, has, and has ready."""
    status = workload.get("status") or {}
    if workload["kind"] == "DaemonSet":
        keys = ("desiredNumberScheduled", "currentNumberScheduled", "numberReady")
        return status.get(keys[0], 0), status.get(keys[1], 0), status.get(keys[2], 0)
    return dig(workload, "spec", "replicas", default=1), status.get("replicas", 0), status.get("readyReplicas", 0)


def lacks_pods(workload: Object) -> bool:
    """A controller that cannot create a pod may never write a status at all."""
    wanted, present, _ = counts(workload)
    seen = dig(workload, "status", "observedGeneration", default=0)
    conditions = dig(workload, "status", "conditions", default=[])
    refused = any(each["type"] == "ReplicaFailure" and each["status"] == "True" for each in conditions)
    return present < wanted or refused or seen < dig(workload, "metadata", "generation", default=1)


def container_statuses(pod: Object) -> list[Object]:
    status = pod.get("status") or {}
    return [*status.get("initContainerStatuses", []), *status.get("containerStatuses", [])]


def main_container(workload: Object) -> Object:
    """calico-node's where there is one, else the first."""
    found = pod_spec(workload).get("containers") or [{}]
    return next((each for each in containers(workload) if each["name"] in ("calico-node", "node")), found[0])


def environment(container: Object) -> dict[str, Object]:
    return {entry["name"]: entry for entry in container.get("env") or []}
