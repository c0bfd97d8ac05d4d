"""A stand-in for the kubelet of one Windows machine, with the kube-proxy that its pods run."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from tests.lab.client import Object, timestamp
from tests.lab.kubelet import pod_status
from tests.lab.windows.calico import Calico
from tests.lab.windows.machine import Machine


@dataclass
class _Run:
    """A pod since it last started."""

    boot: int
    started: str = field(default_factory=timestamp)
    # A failed container sits out a back-off that is longer than any test.
    failure: dict[str, Object] | None = None
    process: Iterator[bool] | None = None


class WindowsKubelet:
    def __init__(self, machine: Machine, cluster_ip: str, config_map: Callable[[str, str], Object]) -> None:
        self.machine = machine
        self.calico = Calico(machine, lambda host: host != cluster_ip or self.proxy_serves)
        self.proxy_serves = False
        # A regular expression for images that cannot be pulled.
        self.unpullable = ""
        # A time to report as the start of its pods, so that a test need not wait for them to age.
        self.pods_since = ""
        self._config_map = config_map
        self._published: Object = {}
        self._runs: dict[str, _Run] = {}

    def status(self, pod: Object, node: Object) -> Object:
        """Let the pod run for a moment, and describe it."""
        uid, app = pod["metadata"]["uid"], pod["metadata"].get("labels", {}).get("k8s-app")
        if uid not in self._runs or self._runs[uid].boot != self.machine.boot:
            self._runs[uid] = _Run(self.machine.boot)
        run = self._runs[uid]
        first = [*pod["spec"].get("initContainers", []), *pod["spec"]["containers"]][0]
        waiting, ready = run.failure, True
        if not pod["spec"].get("hostNetwork") and not self.calico.cni_add():
            waiting = {first["name"]: {"reason": "ContainerCreating"}}
        elif self.unpullable and re.search(self.unpullable, first["image"]):
            said = f'Back-off pulling image "{first["image"]}"'
            waiting = {first["name"]: {"reason": "ImagePullBackOff", "message": said}}
        elif "nanoserver" in first["image"] and app == "kube-proxy-windows":
            waiting = _crash(first, "kube-proxy-service.ps1: 404 Not Found")
        elif app == "kube-proxy-windows":
            self.proxy_serves = self.calico.networked
            ready = self.proxy_serves or "readinessProbe" not in first
        elif app == "calico-node-windows" and not waiting:
            if not run.process:
                self._start_calico(run, pod, first)
            waiting, ready = run.failure, bool(run.process and next(run.process))
        status = _stamped(pod_status(pod, node, waiting), run.started, ready)
        return {**status, "startTime": self.pods_since or run.started}

    def publish(self) -> None:
        """Write what a verifier in another process may know of the machine to its C:\\stand-in.json."""
        machine = self.machine
        with machine.lock:
            seen = {
                "networks": {network["Name"]: network["Type"] for network in machine.hns.switched},
                "endpoints": [endpoint["Name"] for endpoint in machine.hns.endpoints],
                "proxy_serves": self.proxy_serves,
                "blocked_startups": self.calico.blocked_startups,
                "hns_writes": list(machine.hns_writes),
                "sessions": len(machine.sessions),
                "firewall": machine.firewall,
            }
        if seen != self._published:
            machine.write("C:\\stand-in.json", json.dumps(seen))
            self._published = seen

    def _start_calico(self, run: _Run, pod: Object, first: Object) -> None:
        container = next(item for item in pod["spec"]["containers"] if item["name"] == "node")
        env: dict[str, str] = {}
        for source in container.get("envFrom", []):
            env |= self._config_map(source["configMapRef"]["name"], pod["metadata"]["namespace"])["data"]
        env |= {item["name"]: item.get("value", "") for item in container.get("env", [])}
        if last_words := self.calico.install(env, by_operator=first["name"] == "uninstall-calico"):
            run.failure = _crash(first, last_words)
        else:
            run.started, run.process = timestamp(), self.calico.node_service(env)


def _crash(container: Object, said: str) -> dict[str, Object]:
    return {container["name"]: {"reason": "CrashLoopBackOff", "message": said}}


def _stamped(status: Object, started: str, ready: bool) -> Object:
    """With times that hold still, so that an unchanged pod has an unchanged status."""
    for container in [*status["initContainerStatuses"], *status["containerStatuses"]]:
        (state,) = container["state"].values()
        state.update({key: started for key in ("startedAt", "finishedAt") if key in state})
    status["containerStatuses"][-1]["ready"] &= ready
    for condition in status["conditions"]:
        condition["lastTransitionTime"] = started
        if condition["type"] in ("Ready", "ContainersReady") and not ready:
            condition["status"] = "False"
    return status
