"""The CNIs that a migration starts from, installed from upstream's manifests as a site would."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from tests.lab import real, upstream
from tests.lab.client import Client, Object, load_objects, new
from tests.lab.nodes.cluster import NodeCluster
from tests.lab.nodes.layout import REGISTRY
from tests.lab.process import wait_for


def containers(obj: Object) -> list[Object]:
    pod = obj.get("spec", {}).get("template", {}).get("spec", {})
    return [*pod.get("initContainers", []), *pod.get("containers", [])]


def apply(api: Client, file: Path, edit: Callable[[Object], None] = lambda _obj: None) -> None:
    objects = sorted(load_objects(file), key=lambda obj: obj["kind"] in ("DaemonSet", "Deployment"))
    for obj in objects:
        edit(obj)
        api.apply(obj, "kubectl")

    def is_up(obj: Object) -> bool:
        status = (api.get(obj["kind"], obj["metadata"]["name"], "kube-system") or {}).get("status", {})
        return (
            0
            < status.get("numberAvailable", status.get("availableReplicas", 0))
            >= status.get("desiredNumberScheduled", 1)
        )

    wait_for(lambda: all(is_up(obj) for obj in objects if containers(obj)), f"the workloads of {file.name}", 400)


def _mirrored(nodes: NodeCluster, obj: Object) -> None:
    for container in containers(obj):
        name = "/".join(container["image"].split("/")[-2:])
        nodes.registry.publish(name)
        container["image"] = f"{REGISTRY}/{name}"


def antrea(nodes: NodeCluster, version: str = "v2.7.0") -> None:
    # The real agent hears of policies from its controller.
    role = {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "view"}
    account = {"kind": "ServiceAccount", "name": "antrea-agent", "namespace": "kube-system"}
    nodes.api.apply(new("ClusterRoleBinding", "stand-in-agent", roleRef=role, subjects=[account]))
    apply(nodes.api, upstream.file(f"antrea/{version}/antrea.yml"), lambda obj: _mirrored(nodes, obj))
    nodes.api.wait("APIService", "v1beta2.controlplane.antrea.io", until="Available")


def calico_manifest(name: str) -> Path:
    """Of the release whose real programs are at hand, where their folder has it."""
    return real.find("calico", "v3.32.1", name) or upstream.file(f"calico/v3.29.7/{name}")


def calico(nodes: NodeCluster, name: str, edit: Callable[[Object], None] = lambda _obj: None) -> None:
    """This kernel has no IPIP, so calico.yaml's pool routes with BGP alone."""

    def fitted(obj: Object) -> None:
        _mirrored(nodes, obj)
        for entry in (entry for container in containers(obj) for entry in container.get("env", [])):
            if entry["name"] == "CALICO_IPV4POOL_IPIP":
                entry["value"] = "Never"
        edit(obj)

    apply(nodes.api, calico_manifest(name), fitted)


def as_kubespray(obj: Object) -> None:
    """What kubespray v2.31's DaemonSet has besides upstream's, with its defaults and with metrics on."""
    if obj["kind"] != "DaemonSet":
        return
    values = {
        "FELIX_DEFAULTENDPOINTTOHOSTACTION": "RETURN",
        "FELIX_HEALTHHOST": "localhost",
        "FELIX_IPTABLESBACKEND": "Auto",
        "FELIX_IPTABLESLOCKTIMEOUTSECS": "10",
        "FELIX_VXLANVNI": "4096",
        "FELIX_VXLANPORT": "4789",
        "FELIX_LOGSEVERITYSCREEN": "info",
        "FELIX_USAGEREPORTINGENABLED": "False",
        "FELIX_CHAININSERTMODE": "Insert",
        "FELIX_PROMETHEUSMETRICSENABLED": "True",
        "FELIX_PROMETHEUSMETRICSPORT": "9091",
        "FELIX_PROMETHEUSGOMETRICSENABLED": "True",
        "FELIX_IGNORELOOSERPF": "False",
        "CALICO_STARTUP_LOGLEVEL": "error",
        "CALICO_MANAGE_CNI": "true",
        "IP_AUTODETECTION_METHOD": "can-reach=$(NODEIP)",
    }
    fields = {"CALICO_K8S_NODE_REF": "spec.nodeName", "NODEIP": "status.hostIP"}
    agent = containers(obj)[-1]
    agent["env"] = [
        *(entry for entry in agent["env"] if entry["name"] not in values),
        *({"name": name, "valueFrom": {"fieldRef": {"fieldPath": path}}} for name, path in fields.items()),
        *({"name": name, "value": value} for name, value in values.items()),
    ]
    obj["spec"]["template"]["metadata"]["annotations"] = {"prometheus.io/scrape": "true", "prometheus.io/port": "9091"}
    obj["spec"]["updateStrategy"]["rollingUpdate"]["maxUnavailable"] = "20%"
