"""The way into the lab: one object that starts clusters and playbooks, and stops them all at the end."""

from __future__ import annotations

import itertools
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from tests.lab import seed, upstream
from tests.lab.control_plane import ControlPlane
from tests.lab.kubelet import Kubelet
from tests.lab.management import Management
from tests.lab.playbook import Playbook, Result
from tests.lab.tigera import Tigera

Variables = Mapping[str, object]


class Lab(ExitStack):
    """Keeps its files in `folder`. Hand it your own servers and stand-ins with `enter_context`."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self._numbers = itertools.count(1)

    def control_plane(self, **options: Any) -> ControlPlane:
        """An empty control plane; the options are ControlPlane's."""
        return self.enter_context(ControlPlane(self.folder / f"plane-{next(self._numbers)}", **options))

    def management(self, api_version: str = "v1beta1", tanzu: bool = True) -> Management:
        return Management(self.control_plane(), api_version, tanzu)

    def cluster(
        self,
        name: str = "windows-cluster",
        *,
        linux: int = 3,
        windows: int = 0,
        pod_cidr: str = "100.96.0.0/11",
        service_cidr: str = "100.64.0.0/13",
        endpoint: str = "203.0.113.10:6443",
        running: bool = True,
        **options: Any,
    ) -> Workload:
        """A kubeadm cluster with no CNI: nodes `linux-0` (the control plane), `linux-1`, ..., `windows-0`, ...

        With `running=False` it is only an API server with these objects, which is cheaper: no pod ever appears.
        """
        options = {"controllers": running, "cluster_cidr": pod_cidr, "service_cidr": service_cidr, **options}
        plane = self.control_plane(**options)
        seed.add_kubeadm_config(plane.api, name, pod_cidr, service_cidr, endpoint)
        seed.add_kube_proxy_config(plane.api, pod_cidr, endpoint)
        seed.add_dns_service(plane.api, service_cidr)
        for index in range(linux):
            seed.add_node(plane.api, f"linux-{index}", f"198.51.100.{10 + index}", control_plane=index == 0)
        for index in range(windows):
            seed.add_node(plane.api, f"windows-{index}", f"198.51.100.{110 + index}", os="windows")
        cluster = Workload(self, plane, Kubelet(plane, pod_cidr.split(",")[0] or "192.168.0.0/16"), Tigera(plane))
        if running:
            self.enter_context(cluster.kubelet)
            self.enter_context(cluster.operator)
        return cluster

    def start(self, playbook: str | Path, variables: Variables | None = None, **options: Any) -> Playbook:
        """Start a playbook in the background; the options are Playbook's."""
        run = Playbook(playbook, variables, folder=self.folder / "ansible", **options)
        self.callback(run.stop)
        return run

    def play(self, playbook: str | Path, variables: Variables | None = None, **options: Any) -> Result:
        return self.start(playbook, variables, **options).wait()


class Workload:
    """A workload cluster, with its stand-in kubelet and its operator."""

    def __init__(self, lab: Lab, plane: ControlPlane, kubelet: Kubelet, operator: Tigera) -> None:
        self.lab, self.plane, self.kubelet, self.operator = lab, plane, kubelet, operator
        self.api, self.audit, self.kubeconfig = plane.api, plane.audit, plane.kubeconfig()

    @property
    def variables(self) -> dict[str, object]:
        """What points a playbook at this cluster and at upstream's manifests. Its pods do not crash by themselves."""
        source = str(upstream.manifest_source())
        return {"cni_kubeconfig": str(self.kubeconfig), "cni_manifest_source": source, "cni_guard_seconds": 0}

    def start(self, playbook: str | Path, variables: Variables | None = None, **options: Any) -> Playbook:
        return self.lab.start(playbook, {**self.variables, **(variables or {})}, **options)

    def play(self, playbook: str | Path, variables: Variables | None = None, **options: Any) -> Result:
        return self.start(playbook, variables, **options).wait()
