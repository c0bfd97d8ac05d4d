"""A stand-in for what the operator's calico-node writes to the cluster as it starts."""

from __future__ import annotations

import ipaddress

from tests.lab import real
from tests.lab.client import Object, new
from tests.lab.control_plane import ControlPlane
from tests.lab.tigera.release import tag_of
from tests.lab.tigera.render import NAMESPACE
from tests.lab.tigera.status import unfinished
from tests.lab.tigera.v3 import V1
from tests.lab.watching import StandIn


class NodeStartup(StandIn):
    """Idle where real nodes run the real calico-node."""

    kinds = ("DaemonSet", "IPPool", "ClusterInformation")
    manager = "calico-node"

    def __init__(self, plane: ControlPlane, real_nodes: bool) -> None:
        super().__init__(plane)
        self._real_nodes = real_nodes
        self._started: set[tuple[str, int]] = set()

    def reconcile(self) -> None:
        daemonset = self.cache.get("DaemonSet", "calico-node", NAMESPACE)
        if not daemonset or not daemonset.get("status", {}).get("updatedNumberScheduled"):
            return
        container = daemonset["spec"]["template"]["spec"]["containers"][0]
        version = tag_of(container["image"])
        if self._real_nodes and real.find("calico", version, "calico-node"):
            return
        rollout = (daemonset["metadata"]["uid"], daemonset["metadata"]["generation"])
        if rollout in self._started:
            return
        env = {item["name"]: item.get("value", "") for item in container.get("env", [])}
        families = {ipaddress.ip_network(pool["spec"]["cidr"], False).version for pool in self.cache.list("IPPool")}
        for family in {4, 6} - families:
            if f"CALICO_IPV{family}POOL_CIDR" in env and env.get("NO_DEFAULT_POOLS") != "true":
                self.cache.note(self.api.apply(default_pool(env, family)))
        if not unfinished(daemonset):
            spec = {"calicoVersion": version, "clusterType": "typha,kdd,k8s,operator,kubeadm", "datastoreReady": True}
            api_version = env.get("CALICO_API_GROUP") or V1
            self.api.apply(new(f"{api_version}/ClusterInformation", "default", spec=spec))
            self._started.add(rollout)


def default_pool(env: dict[str, str], family: int) -> Object:
    def setting(name: str, default: str) -> str:
        return env.get(f"CALICO_IPV{family}POOL_{name}") or default

    spec = {
        "cidr": str(ipaddress.ip_network(setting("CIDR", ""), strict=False)),
        "blockSize": int(setting("BLOCK_SIZE", "26" if family == 4 else "122")),
        "ipipMode": setting("IPIP", "Never"),
        "vxlanMode": setting("VXLAN", "Never"),
        "natOutgoing": setting("NAT_OUTGOING", "true" if family == 4 else "false") == "true",
        "nodeSelector": setting("NODE_SELECTOR", "all()"),
        "allowedUses": ["Workload", "Tunnel"],
    }
    return new("IPPool", f"default-ipv{family}-ippool", spec=spec)
