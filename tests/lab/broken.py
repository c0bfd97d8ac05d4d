"""Clusters whose CNI someone else installed, and a stand-in for nodes whose sandboxes fail."""

from __future__ import annotations

import json
import secrets

from tests.lab import seed, upstream
from tests.lab.client import Client, Object, is_true, load_objects, new, timestamp
from tests.lab.control_plane import ControlPlane
from tests.lab.kubelet import Kubelet, pod_status
from tests.lab.lab import Lab
from tests.lab.process import wait_for
from tests.lab.watching import StandIn

STALE = "error getting ClusterInformation: connection is unauthorized: Unauthorized"
PROXIED = (
    'error getting ClusterInformation: Get "https://100.64.0.1:443/apis/crd.projectcalico.org/v1/'
    'clusterinformations/default": Service Unavailable'
)
CALICO = "calico/v3.26.1/calico.yaml"


def sandbox_event(pod: str, node: str, error: str, seconds_ago: float = 0, plugin: str = "calico") -> Object:
    """As a kubelet with containerd words it."""
    message = (
        "Failed to create pod sandbox: rpc error: code = Unknown desc = failed to setup network for sandbox "
        f'"{secrets.token_hex(32)}": plugin type="{plugin}" failed (add): {error}'
    )
    return new(
        "Event",
        f"{pod}.{secrets.token_hex(8)}",
        "default",
        involvedObject={"kind": "Pod", "name": pod, "namespace": "default"},
        type="Warning",
        reason="FailedCreatePodSandBox",
        message=message,
        source={"component": "kubelet", "host": node},
        firstTimestamp=timestamp(seconds_ago),
        lastTimestamp=timestamp(seconds_ago),
        count=1,
    )


def apply_manifest(api: Client, relative: str, network: str = "") -> list[Object]:
    """Upstream's manifest as a user applies it, with Flannel's `network` filled in. CRDs are left out, for speed."""
    objects = [obj for obj in load_objects(upstream.file(relative)) if obj["kind"] != "CustomResourceDefinition"]
    for obj in objects:
        if network and "net-conf.json" in obj.get("data", {}):
            obj["data"]["net-conf.json"] = json.dumps({**json.loads(obj["data"]["net-conf.json"]), "Network": network})
        api.apply(obj)
    return objects


def await_ready(api: Client, kind: str, name: str, namespace: str, ready: int) -> None:
    key = "numberReady" if kind == "DaemonSet" else "readyReplicas"
    wait_for(lambda: (api.get(kind, name, namespace) or {}).get("status", {}).get(key) == ready, f"{kind} {name}")


def install_calico(api: Client) -> None:
    """From the plain manifest, into kube-system, on three nodes."""
    apply_manifest(api, CALICO)
    await_ready(api, "DaemonSet", "calico-node", "kube-system", 3)
    await_ready(api, "Deployment", "calico-kube-controllers", "kube-system", 1)


def calico_pods(api: Client) -> dict[str, Object]:
    pods = api.list("Pod", "kube-system", labelSelector="k8s-app=calico-node")
    return {pod["spec"]["nodeName"]: pod for pod in pods if pod["spec"].get("nodeName")}


class StaleTokens(StandIn):
    """On a node given to `spoil`, a pod gets no sandbox until that node's calico-node has been replaced.

    On those in `incurable` it then fails again.
    """

    kinds = ("Pod",)

    def __init__(self, plane: ControlPlane, kubelet: Kubelet) -> None:
        super().__init__(plane)
        self.incurable: set[str] = set()
        self._spoilt: dict[str, tuple[str, str]] = {}
        kubelet.leave_alone = lambda pod: pod["metadata"]["name"].startswith("waiting-")

    def spoil(self, node: str) -> None:
        now = timestamp()
        wait_for(lambda: timestamp() > now, "the next second, so that the event is later than the node's pod")
        name = f"waiting-{secrets.token_hex(3)}"
        self.api.create(new("Pod", name, "default", spec={"nodeName": node, "containers": [_APP]}))
        self.api.create(sandbox_event(name, node, STALE))
        self._spoilt[node] = (calico_pods(self.api)[node]["metadata"]["uid"], name)

    def reconcile(self) -> None:
        for node, (uid, name) in list(self._spoilt.items()):
            agent, waiting = calico_pods(self.api).get(node), self.api.get("Pod", name, "default")
            if agent and waiting and agent["metadata"]["uid"] != uid and is_true(agent, "Ready"):
                if node in self.incurable:
                    # Times are whole seconds, and the kubelet's next try comes some seconds later.
                    self.api.create(sandbox_event(name, node, STALE, seconds_ago=-1))
                else:
                    self.api.set_status(waiting, pod_status(waiting, self.api.request("GET", f"/api/v1/nodes/{node}")))
                del self._spoilt[node]


_APP = {"name": "app", "image": "registry.invalid/app:1"}


def microk8s(lab: Lab) -> tuple[ControlPlane, StaleTokens]:
    """Three nodes as MicroK8s leaves them: no kubeadm-config, no node ranges, and Calico in kube-system."""
    plane = lab.control_plane(controllers=True, service_cidr="10.152.183.0/24")
    for index in range(3):
        seed.add_node(plane.api, f"node-{index}", f"198.51.100.{10 + index}", labels={"microk8s.io/cluster": "true"})
    kubelet = lab.enter_context(Kubelet(plane, "10.1.0.0/16"))
    install_calico(plane.api)
    return plane, lab.enter_context(StaleTokens(plane, kubelet))
