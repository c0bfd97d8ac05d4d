"""A cluster with upstream's operator manifest applied, and ways to ask the operator things. No product code."""

from __future__ import annotations

import time

import pytest

from tests.lab import real, upstream
from tests.lab.client import Client, Object, condition, is_true, new, path_of
from tests.lab.lab import Workload
from tests.lab.process import wait_for

OPERATORS = {"v3.26.1": "v1.30.4", "v3.29.7": "v1.36.16", "v3.32.1": "v1.42.3"}
OPERATOR_ACCOUNT = "system:serviceaccount:tigera-operator:tigera-operator"
SYSTEM = "calico-system"


def require_operators(*versions: str) -> None:
    """With LAB_PROGRAMS set, a stand-in must not answer for an operator that is missing."""
    for tag in (OPERATORS[version] for version in versions):
        if real.folder() and not real.find("operator", tag, "operator"):
            pytest.fail(f"LAB_PROGRAMS has no operator/{tag}/operator", pytrace=False)


def assert_the_right_operator_acted(cluster: Workload) -> None:
    def made_workloads(user: str) -> bool:
        return any(write.resource == "daemonsets" for write in cluster.audit.writes(user))

    assert (made_workloads(OPERATOR_ACCOUNT), made_workloads("stand-in")) == (bool(real.folder()), not real.folder())


def workloads(api: Client) -> dict[str, Object]:
    """Pod specs, by the `namespace/name` of their DaemonSet or Deployment."""
    found = [*api.list("DaemonSet"), *api.list("Deployment")]
    return {"{namespace}/{name}".format(**each["metadata"]): each["spec"]["template"]["spec"] for each in found}


def images(*pods: Object) -> set[str]:
    return {container["image"] for pod in pods for container in [*pod.get("initContainers", []), *pod["containers"]]}


class Site:
    def __init__(self, cluster: Workload, version: str) -> None:
        require_operators(version)
        self.cluster, self.api, self.version = cluster, cluster.api, version
        self.minor = int(version.split(".")[1])
        self._nudged = 0.0
        cluster.operator.pause()  # v1.30 does not see a CRD that is established after its start.
        if self.minor >= 30:
            self.api.apply_file(upstream.file(f"calico/{version}/operator-crds.yaml"))
        self.api.apply_file(upstream.file(f"calico/{version}/tigera-operator.yaml"))
        cluster.operator.resume()

    @property
    def installation(self) -> Object:
        return self.api.get("Installation", "default")

    def ask(self, spec: Object) -> None:
        """Create the Installation, or replace its whole spec."""
        if self.installation:
            change = [{"op": "add", "path": "/spec", "value": spec}]
            self.api.request("PATCH", path_of("Installation", "default"), change, "application/json-patch+json")
        else:
            self.api.create(new("Installation", "default", spec=spec))
        self._nudged = time.monotonic()

    def settled(self) -> bool:
        """Whether every default is filled in, and the operator has rolled out exactly that spec."""
        installation = self.installation
        spec = installation["spec"]
        if "blockSize" in str(spec) and installation.get("status", {}).get("computed") == spec:
            return True
        self.nudge()
        return False

    def nudge(self) -> None:
        """The real operator looks at a rollout again after 30 s, or when a Secret of its namespace changes."""
        if time.monotonic() > self._nudged + 4:
            self._nudged = time.monotonic()
            self.api.apply(new("Secret", "nudge", "tigera-operator", stringData={"at": str(self._nudged)}))

    def status(self, name: str) -> Object:
        return self.api.get("TigeraStatus", name) or {}

    def pod(self, name: str, namespace: str = SYSTEM) -> Object:
        return workloads(self.api).get(f"{namespace}/{name}", {})

    def pools(self) -> dict[str, Object]:
        return {pool["metadata"]["name"]: pool["spec"] for pool in self.api.list("IPPool")}

    def until(self, probe, what: str):
        """Wait, and on a timeout show what the operator says."""
        try:
            return wait_for(probe, what, timeout=120)
        except TimeoutError as error:
            said = [
                f"{status['metadata']['name']} is {each['type']}: {each.get('message')}"
                for status in self.api.list("TigeraStatus")
                for each in status.get("status", {}).get("conditions") or []
                if each["status"] == "True"
            ]
            raise AssertionError("\n".join([str(error), *said])) from None

    def degraded(self, name: str, phrase: str) -> Object:
        """The Degraded condition, once it says the phrase. Releases differ in their capitals."""

        def said() -> Object | None:
            shown = condition(self.status(name), "Degraded")
            return shown if shown.get("status") == "True" and phrase.lower() in shown["message"].lower() else None

        return self.until(said, f"{name} to be Degraded with {phrase!r}")

    def available(self, *names: str) -> None:
        self.until(lambda: all(is_true(self.status(name), "Available") for name in names), f"{names} to be Available")
