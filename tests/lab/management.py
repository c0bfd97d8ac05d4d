"""A management cluster: a real API server with Cluster API's and Tanzu's real CRDs, and none of their controllers."""

from __future__ import annotations

import base64
from collections.abc import Sequence
from pathlib import Path

from tests.lab import upstream
from tests.lab.client import Object, new
from tests.lab.control_plane import ControlPlane

UNMANAGED_CNI = "tkg.tanzu.vmware.com/unmanaged-cni"
CLUSTER_LABEL = "cluster.x-k8s.io/cluster-name"


class Management:
    """Serves Clusters as `v1beta1`, with Machines and MachineHealthChecks, or as `v1beta2`, without."""

    def __init__(self, plane: ControlPlane, api_version: str = "v1beta1", tanzu: bool = True) -> None:
        self.plane, self.api, self.audit = plane, plane.api, plane.audit
        self.kubeconfig = plane.kubeconfig()
        self.api_version = api_version
        old = api_version == "v1beta1"
        for plural in ("clusters", "machines", "machinehealthchecks") if old else ("clusters",):
            release = "v1.9.11" if old else "v1.11.11"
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
        self, name: str = "windows-cluster", namespace: str = "default", suffix: str = "md-0", timeout: str = "12m0s"
    ) -> Object:
        """A MachineHealthCheck `<name>-<suffix>` with TKG's defaults."""
        spec = {
            "clusterName": name,
            "selector": {"matchLabels": {CLUSTER_LABEL: name}},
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


def _pool(index: int, worker_class: str, replicas: int, os_name: str) -> Object:
    annotations = {"run.tanzu.vmware.com/resolve-os-image": f"image-type=ova,os-name={os_name}"}
    return {
        "class": worker_class,
        "name": f"md-{index}",
        "replicas": replicas,
        "metadata": {"annotations": annotations},
    }
