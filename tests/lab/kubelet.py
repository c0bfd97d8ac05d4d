"""A stand-in for the kubelets of Node objects. It starts no container; it reports pods as a kubelet would."""

from __future__ import annotations

import contextlib
import ipaddress
import itertools
import re
from collections.abc import Callable

from tests.lab import seed
from tests.lab.client import ApiError, Object, is_true, new, timestamp
from tests.lab.control_plane import ControlPlane
from tests.lab.watching import StandIn

CNI_CONTAINERS = {"calico-node", "kube-flannel", "antrea-agent", "felix"}  # felix is Windows'.


class Kubelet(StandIn):
    """Pods run at once, except that a pod off the host network waits for its node's CNI.

    A node turns Ready when a CNI pod runs on it, and stays so, as the CNI's files outlast the pod.
    Pods for which `leave_alone` is true keep whatever status a test gives them. Nodes named in `leave_nodes`, and
    their pods, are left wholly to another stand-in.
    """

    kinds = ("Node", "Pod")
    manager = "kubelet"

    def __init__(self, plane: ControlPlane, pod_cidr: str = "100.96.0.0/11") -> None:
        super().__init__(plane)
        self.leave_alone: Callable[[Object], bool] = lambda pod: False
        self.leave_nodes: set[str] = set()
        self._pull_failures: list[tuple[str, str, str]] = []
        addresses = itertools.cycle(itertools.islice(ipaddress.ip_network(pod_cidr, False).hosts(), 1, 4096))
        self.address_for: Callable[[str], str] = lambda _node: str(next(addresses))

    def fail_pulls(self, image_pattern: str, message: str = "not found", node: str = "") -> None:
        """From now on, images that match the regular expression cannot be pulled (on `node`, if given)."""
        self._pull_failures.append((image_pattern, message, node))

    def allow_pulls(self, image_pattern: str = "") -> None:
        """Undo `fail_pulls` for that pattern, or for all."""
        self._pull_failures = [failure for failure in self._pull_failures if image_pattern not in ("", failure[0])]
        self.poke()

    def reconcile(self) -> None:
        for pod in self.cache.list("Pod"):
            node = self.cache.get("Node", pod["spec"].get("nodeName", ""))
            if node and node["metadata"]["name"] not in self.leave_nodes:
                self._sync(pod, node)

    def _sync(self, pod: Object, node: Object) -> None:
        meta = pod["metadata"]
        if "deletionTimestamp" in meta:
            self.api.delete("Pod", meta["name"], meta["namespace"], gracePeriodSeconds=0)
            return
        if self.leave_alone(pod):
            return
        if pod["status"].get("phase") not in ("Succeeded", "Failed") and not is_true(pod, "Ready"):
            status = pod_status(pod, node, self._obstacles(pod, node))
            if _states(status) != _states(pod["status"]):
                if status["phase"] == "Running":
                    address = (
                        status["hostIP"]
                        if pod["spec"].get("hostNetwork")
                        else self.address_for(pod["spec"]["nodeName"])
                    )
                    status |= {"podIP": address, "podIPs": [{"ip": address}]}
                pod = self.cache.note(self.api.set_status(pod, status))
                self._record_pull_failures(pod)
                if is_true(pod, "Ready") and "felix" in _container_names(pod):
                    seed.set_calico_up(self.api, node["metadata"]["name"], timestamp())
        if is_true(pod, "Ready") and not is_true(node, "Ready") and CNI_CONTAINERS & _container_names(pod):
            self.cache.note(seed.set_ready(self.api, node["metadata"]["name"], True))

    def _obstacles(self, pod: Object, node: Object) -> dict[str, Object]:
        """Why containers wait, by container name."""
        spec, waiting = pod["spec"], {}
        if not spec.get("hostNetwork") and not is_true(node, "Ready"):
            return {name: {"reason": "ContainerCreating"} for name in _container_names(pod)}
        for container in [*spec.get("initContainers", []), *spec["containers"]]:
            image = container["image"]
            for pattern, message, where in self._pull_failures:
                if re.search(pattern, image) and where in ("", spec["nodeName"]):
                    text = f'failed to pull and unpack image "{image}": {message}'
                    waiting[container["name"]] = {"reason": "ErrImagePull", "message": text}
        if not waiting and "kube-flannel" in _container_names(pod) and not node["spec"].get("podCIDR"):
            text = f'Error registering network: node "{spec["nodeName"]}" pod cidr not assigned'
            waiting["kube-flannel"] = {"reason": "CrashLoopBackOff", "message": text}
        return waiting

    def _record_pull_failures(self, pod: Object) -> None:
        meta = pod["metadata"]
        for name, state in _states(pod["status"]).items():
            if state.get("reason") == "ErrImagePull":
                event = new(
                    "Event",
                    f"{meta['name']}.{name}",
                    meta["namespace"],
                    involvedObject={"kind": "Pod", **{key: meta[key] for key in ("name", "namespace", "uid")}},
                    type="Warning",
                    reason="Failed",
                    message=f"Failed to pull image: {state['message']}",
                    source={"component": "kubelet", "host": pod["spec"]["nodeName"]},
                    firstTimestamp=timestamp(),
                    lastTimestamp=timestamp(),
                    count=1,
                )
                with contextlib.suppress(ApiError):
                    self.api.create(event)


def pod_status(pod: Object, node: Object, waiting: dict[str, Object] | None = None) -> Object:
    """The status of a running pod, or of one whose containers named in `waiting` wait with that reason and message."""
    waiting, now = waiting or {}, timestamp()
    blocked = False

    def describe(container: Object, init: bool) -> Object:
        nonlocal blocked
        why = {"reason": "PodInitializing"} if blocked else waiting.get(container["name"])
        blocked = blocked or (init and bool(why))
        done = {"terminated": {"exitCode": 0, "reason": "Completed", "startedAt": now, "finishedAt": now}}
        state = {"waiting": why} if why else done if init else {"running": {"startedAt": now}}
        identity = {"name": container["name"], "image": container["image"], "imageID": ""}
        return {**identity, "ready": not why, "started": not (why or init), "restartCount": 0, "state": state}

    init_statuses = [describe(container, True) for container in pod["spec"].get("initContainers", [])]
    statuses = [describe(container, False) for container in pod["spec"]["containers"]]
    truths = {"PodScheduled": True, "Initialized": not blocked, "ContainersReady": not waiting, "Ready": not waiting}
    crashing = any(why["reason"] == "CrashLoopBackOff" for why in waiting.values())
    return {
        "phase": "Running" if crashing or not waiting else "Pending",
        "hostIP": next(a["address"] for a in node["status"]["addresses"] if a["type"] == "InternalIP"),
        "startTime": pod["status"].get("startTime", now),
        "conditions": [{"type": name, "status": str(true), "lastTransitionTime": now} for name, true in truths.items()],
        "initContainerStatuses": init_statuses,
        "containerStatuses": statuses,
    }


def _states(status: Object) -> dict[str, Object]:
    containers = [*status.get("initContainerStatuses", []), *status.get("containerStatuses", [])]
    return {container["name"]: container["state"].get("waiting", {}) for container in containers}


def _container_names(pod: Object) -> set[str]:
    return {container["name"] for container in pod["spec"]["containers"]}
