"""Programs that run beside the API server for as long as their pod is ready, with that pod's rights and settings."""

from __future__ import annotations

import base64
import ipaddress
import subprocess
import threading
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from tests.lab import real
from tests.lab.client import ApiError, Object, is_true, path_of
from tests.lab.control_plane import ControlPlane
from tests.lab.process import Process
from tests.lab.tigera import v3_api
from tests.lab.tigera.release import tag_of
from tests.lab.watching import StandIn

RESTART_SECONDS = 1


class PodProgram(StandIn):
    """One copy, for the newest ready pod with the label `k8s-app: <app>`. It is started again when it exits."""

    kinds = ("Pod",)
    app = ""

    def __init__(self, plane: ControlPlane) -> None:
        super().__init__(plane)
        self.log = plane.folder / f"{self.app}.log"
        self._lock, self._running = threading.RLock(), ExitStack()
        self._uid: str | None = None

    def start(self, pod: Object, running: ExitStack) -> None:
        raise NotImplementedError

    def reconcile(self) -> None:
        pods = [pod for pod in self.cache.list("Pod") if self._serves(pod)]
        pods.sort(key=lambda pod: pod["metadata"]["creationTimestamp"])
        with self._lock:
            if self.paused or self._uid in [pod["metadata"]["uid"] for pod in pods]:
                return
            self._stop()
            if pods:
                self.start(pods[-1], self._running)
                self._uid = pods[-1]["metadata"]["uid"]

    def pause(self) -> None:
        super().pause()
        self._stop()

    def __exit__(self, *_: object) -> None:
        try:
            super().__exit__()
        finally:
            self._stop()

    def run(self, pod: Object, command: Sequence[object], running: ExitStack) -> None:
        """Start a real program with nothing in its environment but what the pod would have."""
        real.require_no_route_out()
        variables = [f"{name}={value}" for name, value in self._environment(pod).items()]
        process, stopped = Process(["env", "-i", *variables, *command], self.log), threading.Event()
        running.callback(process.stop)
        running.callback(stopped.set)

        def restart_after_exit() -> None:
            process.popen.wait()
            if not stopped.wait(RESTART_SECONDS):
                self._stop()
                self.poke()

        threading.Thread(target=restart_after_exit, daemon=True).start()

    def kubeconfig(self, pod: Object) -> Path:
        """With a token of the pod's ServiceAccount."""
        account = path_of("ServiceAccount", pod["spec"]["serviceAccountName"], pod["metadata"]["namespace"])
        answer = self.api.request("POST", f"{account}/token", {"spec": {"expirationSeconds": 24 * 3600}})
        return self.plane.kubeconfig(self.app, token=answer["status"]["token"])

    def _environment(self, pod: Object) -> Mapping[str, object]:
        meta, container = pod["metadata"], pod["spec"]["containers"][0]
        service = ipaddress.ip_network(self.plane.service_cidr.split(",")[0])[1]
        env = {"KUBERNETES_SERVICE_HOST": service, "KUBERNETES_SERVICE_PORT": 443}
        for source in container.get("envFrom", []):
            env |= (self.api.get("ConfigMap", source["configMapRef"]["name"], meta["namespace"]) or {}).get("data", {})
        for item in container.get("env", []):
            field = item.get("valueFrom", {}).get("fieldRef", {}).get("fieldPath", "")
            env[item["name"]] = meta.get(field.removeprefix("metadata."), "") if field else item.get("value", "")
        return env | {"KUBECONFIG": self.kubeconfig(pod)}

    def _serves(self, pod: Object) -> bool:
        meta = pod["metadata"]
        ours = meta.get("labels", {}).get("k8s-app") == self.app
        return ours and is_true(pod, "Ready") and "deletionTimestamp" not in meta

    def _stop(self) -> None:
        with self._lock:
            self._uid = None
            self._running.close()


class RealOperator(PodProgram):
    app = "tigera-operator"

    def start(self, pod: Object, running: ExitStack) -> None:
        container = pod["spec"]["containers"][0]
        if program := real.find("operator", tag_of(container["image"]), "operator"):
            # Outside a pod it cannot tell where its Lease belongs, and only one copy runs.
            self.run(pod, [program, *container.get("args", []), "--enable-leader-election=false"], running)


class CalicoApi(PodProgram):
    """Serves projectcalico.org/v3 at its Service's address: Calico's API server, or else a stand-in for it."""

    app = "calico-apiserver"

    def start(self, pod: Object, running: ExitStack) -> None:
        namespace, container = pod["metadata"]["namespace"], pod["spec"]["containers"][0]
        if not container.get("args"):
            return  # The stand-in operator made this pod, and registers no API.
        service = self.api.get("Service", "calico-api", namespace)
        secret = self.api.get("Secret", "calico-apiserver-certs", namespace)
        if not service or not secret:
            raise ApiError(404, "the API server's Service or certificate is not there yet")
        address, port = service["spec"]["clusterIP"], service["spec"]["ports"][0]["port"]
        cert, key = (self.plane.folder / f"{self.app}.{name}" for name in ("tls.crt", "tls.key"))
        cert.write_bytes(base64.b64decode(secret["data"]["tls.crt"]))
        key.write_bytes(base64.b64decode(secret["data"]["tls.key"]))
        real.require_no_route_out()
        _loopback_address("replace", address)
        running.callback(_loopback_address, "delete", address)
        program = real.find("calico", tag_of(container["image"]), "apiserver")
        if not program:
            running.enter_context(v3_api.serving(self.api, (address, port), cert, key))
            return
        kubeconfig = self.kubeconfig(pod)
        flags = {"bind-address": address, "secure-port": port, "tls-cert-file": cert, "tls-private-key-file": key}
        flags |= {f"{use}kubeconfig": kubeconfig for use in ("", "authentication-", "authorization-")}
        self.run(pod, [program, *container["args"], *(f"--{name}={value}" for name, value in flags.items())], running)


def _loopback_address(verb: str, address: str) -> None:
    subprocess.run(["ip", "address", verb, address, "dev", "lo"], check=True, capture_output=True, env=real.ENV)
