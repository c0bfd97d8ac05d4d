"""A management cluster: a real API server with Cluster API's and Tanzu's real CRDs.

No controller runs unless a test starts Cluster API's, with `Management.controller`.
"""

from __future__ import annotations

import base64
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tests.lab import real, upstream
from tests.lab.client import Object, condition, is_true, new, timestamp
from tests.lab.control_plane import ControlPlane
from tests.lab.process import Process, free_port
from tests.lab.resource_sets import ResourceSets
from tests.lab.watching import StandIn

UNMANAGED_CNI = "tkg.tanzu.vmware.com/unmanaged-cni"
CLUSTER_LABEL = "cluster.x-k8s.io/cluster-name"
PAUSED = "cluster.x-k8s.io/paused"
V1BETA1_RELEASE = "v1.9.11"


class Management:
    """Serves Clusters as `v1beta1`, with Machines and MachineHealthChecks, or as `v1beta2`, without."""

    def __init__(self, plane: ControlPlane, api_version: str = "v1beta1", tanzu: bool = True) -> None:
        self.plane, self.api, self.audit = plane, plane.api, plane.audit
        self.kubeconfig = plane.kubeconfig()
        self.api_version = api_version
        old = api_version == "v1beta1"
        for plural in ("clusters", "machines", "machinehealthchecks") if old else ("clusters",):
            release = V1BETA1_RELEASE if old else "v1.11.11"
            self.api.apply_file(upstream.file(f"cluster-api/{release}/cluster.x-k8s.io_{plural}.yaml"))
        if tanzu:
            self.api.apply_file(upstream.file("tanzu/run.tanzu.vmware.com_clusterbootstraps.yaml"))

    def add_cluster(
        self,
        name: str = "windows-cluster",
        namespace: str = "default",
        *,
        linux: int = 2,
        windows: int = 0,
        pod_cidr: str = "100.96.0.0/11",
        service_cidr: str = "100.64.0.0/13",
        endpoint: str = "203.0.113.10:6443",
        labels: Object | None = None,
        cni: str = "none",
    ) -> Object:
        """A TKG Cluster with one control-plane node and these workers. Add its ClusterBootstrap yourself."""
        self.api.apply(new("Namespace", namespace))
        host, port = endpoint.rsplit(":", 1)
        pools = [("tkg-worker", linux, "ubuntu"), ("tkg-worker-windows", windows, "windows")]
        class_name = "tkg-vsphere-default-v1.1.0"
        topology = {
            **({"class": class_name} if self.api_version == "v1beta1" else {"classRef": {"name": class_name}}),
            "version": "v1.26.5+vmware.2",
            "controlPlane": {"replicas": 1},
            "variables": [{"name": "cni", "value": cni}],
            "workers": {"machineDeployments": [_pool(index, *pool) for index, pool in enumerate(pools) if pool[1]]},
        }
        spec = {
            "clusterNetwork": {
                "pods": {"cidrBlocks": pod_cidr.split(",")},
                "services": {"cidrBlocks": service_cidr.split(",")},
            },
            "controlPlaneEndpoint": {"host": host, "port": int(port)},
            "topology": topology,
        }
        labels = {"tkg.tanzu.vmware.com/cluster-name": name, **(labels or {})}
        return self.api.apply(new(f"cluster.x-k8s.io/{self.api_version}/Cluster", name, namespace, labels, spec=spec))

    def add_bootstrap(self, name: str = "windows-cluster", namespace: str = "default", cni: str = "none") -> Object:
        spec = {"kapp": {"refName": "kapp-controller.tanzu.vmware.com.0.41.7+vmware.1-tkg.1"}}
        spec |= {} if cni == "none" else {"cni": {"refName": f"{cni}.tanzu.vmware.com.1.9.0+vmware.2-tkg.1"}}
        annotations = {UNMANAGED_CNI: ""} if cni == "none" else None
        return self.api.apply(new("ClusterBootstrap", name, namespace, annotations=annotations, spec=spec))

    def add_kubeconfig_secret(self, file: Path, name: str = "windows-cluster", namespace: str = "default") -> Object:
        fields = {"type": "cluster.x-k8s.io/secret", "data": {"value": base64.b64encode(file.read_bytes()).decode()}}
        return self.api.apply(new("Secret", f"{name}-kubeconfig", namespace, {CLUSTER_LABEL: name}, **fields))

    def add_machines(self, nodes: Sequence[Object], name: str = "windows-cluster", namespace: str = "default") -> None:
        """One Machine for each of the workload cluster's Node objects."""
        for node in nodes:
            node_name = node["metadata"]["name"]
            control_plane = "node-role.kubernetes.io/control-plane" in node["metadata"]["labels"]
            role = {"cluster.x-k8s.io/control-plane": ""} if control_plane else {}
            spec = {
                "clusterName": name,
                "bootstrap": {"dataSecretName": node_name},
                "infrastructureRef": {"kind": "VSphereMachine", "name": node_name},
            }
            machine = self.api.apply(new("Machine", node_name, namespace, {CLUSTER_LABEL: name, **role}, spec=spec))
            status = {
                "phase": "Running",
                "nodeRef": {"apiVersion": "v1", "kind": "Node", "name": node_name},
                "addresses": node["status"]["addresses"],
                "nodeInfo": node["status"]["nodeInfo"],
            }
            self.api.set_status(machine, status)

    def add_health_check(
        self,
        name: str = "windows-cluster",
        namespace: str = "default",
        suffix: str = "md-0",
        timeout: str = "12m0s",
        selector: Object | None = None,
    ) -> Object:
        """A MachineHealthCheck `<name>-<suffix>` with TKG's defaults."""
        spec = {
            "clusterName": name,
            "selector": {"matchLabels": {CLUSTER_LABEL: name, **(selector or {})}},
            "maxUnhealthy": "100%",
            "nodeStartupTimeout": "20m0s",
            "unhealthyConditions": [
                {"type": "Ready", "status": "Unknown", "timeout": "5m0s"},
                {"type": "Ready", "status": "False", "timeout": timeout},
            ],
        }
        return self.api.apply(
            new("MachineHealthCheck", f"{name}-{suffix}", namespace, {CLUSTER_LABEL: name}, spec=spec)
        )

    def provision(self, name: str = "windows-cluster", namespace: str = "default") -> None:
        """Say, as its providers would, that the Cluster is up. Until then no health check judges its Machines."""
        reached = ("InfrastructureReady", "ControlPlaneInitialized")
        conditions = [{"type": each, "status": "True", "lastTransitionTime": timestamp()} for each in reached]
        status = {"infrastructureReady": True, "conditions": conditions}
        self.api.patch("Cluster", name, {"status": status}, namespace, "status")

    @contextmanager
    def controller(self, workload: ControlPlane) -> Iterator[None]:
        """Cluster API's core controller from LAB_PROGRAMS, as the user `admin2`; else stand-ins for parts of it."""
        program = real.find("cluster-api", V1BETA1_RELEASE, "manager")
        if not program:
            for plural in ("clusterresourcesets", "clusterresourcesetbindings"):
                name = f"cluster-api/{V1BETA1_RELEASE}/addons.cluster.x-k8s.io_{plural}.yaml"
                self.api.apply_file(upstream.file(name))
            with HealthChecker(self.plane, workload), ResourceSets(self.plane, workload):
                yield
            return
        # It watches all of its kinds. Its webhooks are served, but not registered.
        for file in sorted(program.with_name("crds").glob("*.yaml")):
            self.api.apply_file(file)
        cert, key = self.plane.authority.issue("capi-webhook", ["127.0.0.1"])
        flags = {"kubeconfig": self.plane.kubeconfig("admin2"), "health-addr": 0, "diagnostics-address": 0}
        flags |= {"webhook-port": free_port(), "webhook-cert-dir": cert.parent}
        flags |= {"webhook-cert-name": cert.name, "webhook-key-name": key.name}
        real.require_no_route_out()
        command = ["env", "-i", program, *(f"--{name}={value}" for name, value in flags.items())]
        process = Process(command, self.plane.folder / "cluster-api.log")
        try:
            yield
            process.check()
        finally:
            process.stop()


class HealthChecker(StandIn):
    """A stand-in for one cluster's MachineHealthCheck controller. It acts when an object changes, not by the clock."""

    kinds = ("Cluster", "Machine", "MachineHealthCheck")

    def __init__(self, plane: ControlPlane, workload: ControlPlane) -> None:
        super().__init__(plane)
        self._workload = workload.cache
        self._workload.follow("Node", self._changed)

    def reconcile(self) -> None:
        for check in self.cache.list("MachineHealthCheck"):
            meta, spec = check["metadata"], check["spec"]
            cluster = self.cache.get("Cluster", spec["clusterName"], meta["namespace"])
            if not cluster or cluster["spec"].get("paused") or PAUSED in meta.get("annotations", {}):
                continue
            wanted = spec["selector"]["matchLabels"].items()
            machines = self.cache.list("Machine", meta["namespace"])
            machines = [machine for machine in machines if wanted <= machine["metadata"]["labels"].items()]
            self.api.set_status(check, {"expectedMachines": len(machines)})
            for machine in machines if is_true(cluster, "InfrastructureReady") else ():
                if self._overstays(machine, spec["unhealthyConditions"]) and not condition(machine, "OwnerRemediated"):
                    asked = {"type": "OwnerRemediated", "status": "False", "reason": "WaitingForRemediation"}
                    self.api.set_status(machine, {"conditions": [asked | {"lastTransitionTime": timestamp()}]})

    def _overstays(self, machine: Object, limits: list[Object]) -> bool:
        node = self._workload.get("Node", machine["status"]["nodeRef"]["name"]) or {}
        for limit in limits:
            parts = re.findall(r"(\d+)([hms])", limit["timeout"])
            seconds = sum(int(count) * {"h": 3600, "m": 60, "s": 1}[unit] for count, unit in parts)
            state = condition(node, limit["type"])
            if state.get("status") == limit["status"] and state["lastTransitionTime"] < timestamp(seconds):
                return True
        return False


def _pool(index: int, worker_class: str, replicas: int, os_name: str) -> Object:
    annotations = {"run.tanzu.vmware.com/resolve-os-image": f"image-type=ova,os-name={os_name}"}
    return {
        "class": worker_class,
        "name": f"md-{index}",
        "replicas": replicas,
        "metadata": {"annotations": annotations},
    }
