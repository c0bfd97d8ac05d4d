"""What the API shows of each Windows node: its Calico and kube-proxy pods, and whether anything else runs there."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ....base.objects import Object, containers, dig, is_true, labels_of, name_of, namespace_of, qualified, timestamp
from ....kube.nodes import why_not_ready, windows_nodes
from ....kube.rollout import PULL_REASONS, why_pod_waits

CALICO = "calico-node-windows"
CALICO_NAMESPACE = "calico-system"
# Of Calico 3.26's manifest.
CALICO_CONFIG = "calico-windows-config"
PROXY = "kube-proxy-windows"
PROXY_NAMESPACE = "kube-system"
TRIGGER = "podnet-cni-hns-trigger"
WINDOWS_SELECTOR = "kubernetes.io/os=windows"


@dataclass(frozen=True)
class WindowsNode:
    node: Object
    calico: Object | None = None
    proxy: Object | None = None
    # Running pods that use the pod network, as namespace/name.
    workloads: tuple[str, ...] = ()
    # False where kube-proxy is not a DaemonSet's business, so that no pod of it is to be expected.
    expects_proxy: bool = True

    @property
    def name(self) -> str:
        return name_of(self.node)

    @property
    def healthy(self) -> bool:
        return not self.lacks()

    def lacks(self) -> list[str]:
        """Why the node is not healthy. It turns Ready once a CNI file exists, so Ready alone proves nothing."""
        pods = {CALICO: self.calico, **({PROXY: self.proxy} if self.expects_proxy else {})}
        reasons = [_why_not_ready(name, pod) for name, pod in pods.items() if not is_true(pod, "Ready")]
        if not is_true(self.node, "Ready"):
            reasons.append(f"the node is not Ready ({why_not_ready(self.node)})")
        return reasons

    @property
    def calico_started(self) -> float | None:
        """When the running `node` container started, by the node's clock."""
        status = next((item for item in _statuses(self.calico) if item.get("name") == "node"), None)
        return timestamp(dig(status, "state", "running", "startedAt"))

    @property
    def calico_crashes(self) -> bool:
        return any(
            dig(item, "state", "waiting", "reason") == "CrashLoopBackOff"
            or dig(item, "state", "terminated", "exitCode")
            for item in _statuses(self.calico)
        )

    def pull_failure(self, proxy_too: bool = False) -> str | None:
        for pod in filter(None, (self.calico, self.proxy if proxy_too else None)):
            for status in _statuses(pod):
                waiting = dig(status, "state", "waiting", default={})
                if waiting.get("reason") in PULL_REASONS:
                    said = waiting.get("message") or waiting["reason"]
                    return f"pod {qualified(pod)} cannot pull {status.get('image')}: {said}"
        return None


def reads_manifest_config(workload: Object | None) -> bool:
    """Whether a calico-node-windows DaemonSet or pod is that of Calico 3.26's manifest, and not the operator's."""
    sources = [source for container in containers(workload or {}) for source in container.get("envFrom", [])]
    return any(dig(source, "configMapRef", "name") == CALICO_CONFIG for source in sources)


def survey(nodes: Iterable[Object], pods: Iterable[Object], expects_proxy: bool = True) -> list[WindowsNode]:
    """The Windows ones among `nodes`, by name, each with its share of `pods`."""
    placed = defaultdict(list)
    for pod in pods:
        if not dig(pod, "metadata", "deletionTimestamp"):
            placed[dig(pod, "spec", "nodeName")].append(pod)
    return [
        WindowsNode(
            node,
            _agent(placed[name_of(node)], CALICO),
            _agent(placed[name_of(node)], PROXY),
            tuple(qualified(pod) for pod in placed[name_of(node)] if _is_workload(pod)),
            expects_proxy,
        )
        for node in sorted(windows_nodes(nodes), key=name_of)
    ]


def _agent(pods: list[Object], app: str) -> Object | None:
    return next((pod for pod in pods if labels_of(pod).get("k8s-app") == app), None)


def _is_workload(pod: Object) -> bool:
    trigger = namespace_of(pod) == PROXY_NAMESPACE and labels_of(pod).get("k8s-app") == TRIGGER
    return dig(pod, "status", "phase") == "Running" and not dig(pod, "spec", "hostNetwork") and not trigger


def _statuses(pod: Object | None) -> list[Object]:
    return [
        *dig(pod, "status", "initContainerStatuses", default=[]),
        *dig(pod, "status", "containerStatuses", default=[]),
    ]


def _why_not_ready(app: str, pod: Object | None) -> str:
    return f"pod {qualified(pod)}: {why_pod_waits(pod)}" if pod else f"it has no {app} pod"
