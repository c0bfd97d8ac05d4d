"""A stand-in for the probe clients, for clusters of Node objects: Windows nodes, or more nodes than could run here."""

from __future__ import annotations

from collections.abc import Callable

from tests.lab.client import Object
from tests.lab.lab import Workload
from tests.lab.watching import StandIn


def is_client(pod: Object) -> bool:
    return pod["metadata"].get("labels", {}).get("podnet.cni/probe") == "client"


class ProbeClients(StandIn):
    """Ends each client pod with the outcomes that `world(kind, source node, target node)` gives; None is "ok"."""

    kinds = ("Pod",)
    manager = "kubelet"

    def __init__(self, cluster: Workload) -> None:
        super().__init__(cluster.plane)
        others = cluster.kubelet.leave_alone
        cluster.kubelet.leave_alone = lambda pod: is_client(pod) or others(pod)
        self.world: Callable[[str, str, str], str | None] = lambda *_: None
        # The client pods and the Secrets beside them, as they were admitted.
        self.pods: list[Object] = []
        self.secrets: dict[str, Object] = {}

    def reconcile(self) -> None:
        pods = self.cache.list("Pod")
        node_of = {pod["status"].get("podIP"): pod["spec"].get("nodeName") for pod in pods}
        for pod in pods:
            if is_client(pod) and pod["status"]["phase"] == "Pending" and "deletionTimestamp" not in pod["metadata"]:
                self.pods.append(pod)
                for reference in pod["spec"].get("imagePullSecrets", []):
                    secret = self.api.get("Secret", reference["name"], pod["metadata"]["namespace"])
                    self.secrets[reference["name"]] = secret or {}
                self._finish(pod, node_of)

    def _finish(self, pod: Object, node_of: dict[str, str]) -> None:
        (container,), source = pod["spec"]["containers"], pod["spec"]["nodeName"]
        probes = next(variable["value"] for variable in container["env"] if variable["name"] == "PROBES")
        lines = [
            f"{number} {self.world(kind, source, node_of.get(address, source)) or 'ok'}\r\n"
            for number, kind, address, _, _ in (probe.split(",") for probe in probes.split())
        ]
        state = {"terminated": {"exitCode": 0, "message": "".join(lines)}}
        status = {"name": "probe", "image": container["image"], "imageID": "", "ready": False, "restartCount": 0}
        self.cache.note(
            self.api.set_status(pod, {"phase": "Succeeded", "containerStatuses": [{**status, "state": state}]})
        )
