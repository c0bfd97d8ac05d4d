"""The objects that the operator creates: real names, images and settings, in much shorter pod templates."""

from __future__ import annotations

import ipaddress
from dataclasses import dataclass

from tests.lab.client import Object, new
from tests.lab.tigera.release import Release
from tests.lab.tigera.spec import family

NAMESPACE = "calico-system"
OWNED = {"app.kubernetes.io/managed-by": "tigera-operator"}
_TOLERATE_ALL = [{"operator": "Exists", "effect": effect} for effect in ("NoSchedule", "NoExecute")]
_TOLERATE_CONTROL_PLANE = [{"key": "node-role.kubernetes.io/control-plane", "effect": "NoSchedule"}]
_HOST_FOLDERS = {"cni-bin-dir": "/opt/cni/bin", "cni-net-dir": "/etc/cni/net.d"}
_MODES = {"": "Always", "CrossSubnet": "CrossSubnet"}


@dataclass(frozen=True)
class Inputs:
    """`spec` is the Installation's, with defaults; `endpoint` the data of `kubernetes-services-endpoint`."""

    release: Release
    spec: Object
    endpoint: dict[str, str]

    def container(self, name: str, image: str, env: Object | None = None, **fields: object) -> Object:
        variables = [{"name": key, "value": str(value)} for key, value in {**(env or {}), **self.endpoint}.items()]
        variables.append({"name": "NODENAME", "valueFrom": {"fieldRef": {"fieldPath": "spec.nodeName"}}})
        return {"name": name, "image": self.release.image(self.spec, image), "env": variables, **fields}

    def workload(self, kind: str, name: str, namespace: str, pod: Object, **fields: object) -> Object:
        labels = {"k8s-app": name, "app.kubernetes.io/name": name}
        pod = {"nodeSelector": {"kubernetes.io/os": "linux"}, "serviceAccountName": name, **pod}
        pod |= {"imagePullSecrets": self.spec["imagePullSecrets"]} if self.spec.get("imagePullSecrets") else {}
        template = {"metadata": {"labels": labels}, "spec": {"terminationGracePeriodSeconds": 1, **pod}}
        spec = {"selector": {"matchLabels": {"k8s-app": name}}, "template": template, **fields}
        return new(kind, name, namespace, labels, spec=spec)


def namespace(name: str) -> Object:
    return new("Namespace", name, labels={"name": name, "pod-security.kubernetes.io/enforce": "privileged"})


def accounts() -> list[Object]:
    names = ("calico-node", "calico-cni-plugin", "calico-typha", "calico-kube-controllers", "calico-node-windows")
    return [new("ServiceAccount", name, NAMESPACE) for name in names]


def protected_rbac() -> list[Object]:
    """The node's and the CNI plugin's rights, which carry a finalizer."""
    core = ["nodes", "nodes/status", "pods", "pods/status", "namespaces", "configmaps", "services", "endpoints"]
    rules = [
        {"apiGroups": [""], "resources": core, "verbs": ["get", "list", "watch", "patch", "update"]},
        {"apiGroups": [""], "resources": ["serviceaccounts/token"], "verbs": ["create"]},
        {"apiGroups": ["networking.k8s.io"], "resources": ["networkpolicies"], "verbs": ["get", "list", "watch"]},
        {"apiGroups": ["crd.projectcalico.org"], "resources": ["*"], "verbs": ["*"]},
    ]
    objects = []
    for name in ("calico-node", "calico-cni-plugin"):
        role = {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": name}
        subjects = [{"kind": "ServiceAccount", "name": name, "namespace": NAMESPACE}]
        objects += [
            new("ClusterRole", name, rules=rules),
            new("ClusterRoleBinding", name, roleRef=role, subjects=subjects),
        ]
    for obj in objects:
        obj["metadata"]["finalizers"] = ["tigera.io/cni-protector"]
    return objects


def node(inputs: Inputs) -> Object:
    network = inputs.spec["calicoNetwork"]
    bgp = network["bgp"] == "Enabled"
    env = {"DATASTORE_TYPE": "kubernetes", "CALICO_NETWORKING_BACKEND": "bird" if bgp else "vxlan"}
    env |= {"IP_AUTODETECTION_METHOD": _detection(network.get("nodeAddressAutodetectionV4", {}))}
    env |= dict.fromkeys(["FELIX_VXLANMTU", "FELIX_IPINIPMTU"], network["mtu"]) if network.get("mtu") else {}
    for pool in reversed(network["ipPools"]):
        prefix, settings = f"CALICO_IPV{family(pool)}POOL", ip_pool(pool)["spec"]
        env |= {f"{prefix}_CIDR": pool["cidr"], f"{prefix}_BLOCK_SIZE": pool["blockSize"]}
        env |= {f"{prefix}_VXLAN": settings["vxlanMode"], f"{prefix}_IPIP": settings["ipipMode"]}
    privileged = {
        "securityContext": {"privileged": True},
        "volumeMounts": [{"name": name, "mountPath": f"/host{path}"} for name, path in _HOST_FOLDERS.items()],
    }
    probe = {"exec": {"command": ["/bin/calico-node", *(["-bird-ready"] * bgp), "-felix-ready"]}, "periodSeconds": 1}
    pod = {
        "hostNetwork": True,
        "tolerations": _TOLERATE_ALL,
        "initContainers": [inputs.container("install-cni", "cni", **privileged)],
        "containers": [inputs.container("calico-node", "node", env, readinessProbe=probe, **privileged)],
        "volumes": [
            {"name": name, "hostPath": {"path": path, "type": "DirectoryOrCreate"}}
            for name, path in _HOST_FOLDERS.items()
        ],
    }
    pod |= _placement(inputs.spec.get("calicoNodeDaemonSet"))
    return inputs.workload("DaemonSet", "calico-node", NAMESPACE, pod, updateStrategy=inputs.spec["nodeUpdateStrategy"])


def windows_node(inputs: Inputs) -> Object:
    backend = "vxlan" if inputs.spec["calicoNetwork"]["bgp"] == "Disabled" else "windows-bgp"
    env = {"CALICO_NETWORKING_BACKEND": backend, "K8S_SERVICE_CIDR": ",".join(inputs.spec["serviceCIDRs"])}
    env |= {"VXLAN_ADAPTER": inputs.spec["windowsNodes"].get("vxlanAdapter", "")}
    names = ["node", "felix", *(["confd"] if backend != "vxlan" else [])]
    pod = {
        "hostNetwork": True,
        "nodeSelector": {"kubernetes.io/os": "windows"},
        "tolerations": _TOLERATE_ALL,
        "securityContext": {"windowsOptions": {"hostProcess": True, "runAsUserName": "NT AUTHORITY\\system"}},
        "initContainers": [
            inputs.container("uninstall-calico", "node-windows"),
            inputs.container("install-cni", "cni-windows", env),
        ],
        "containers": [inputs.container(name, "node-windows", env) for name in names],
    }
    return inputs.workload("DaemonSet", "calico-node-windows", NAMESPACE, pod)


def typha(inputs: Inputs, replicas: int) -> Object:
    pod = {"hostNetwork": True, "tolerations": _TOLERATE_ALL, "containers": [inputs.container("calico-typha", "typha")]}
    pod |= _placement(inputs.spec.get("typhaDeployment"))
    return inputs.workload("Deployment", "calico-typha", NAMESPACE, pod, replicas=replicas)


def control_plane_deployment(inputs: Inputs, name: str, image: str, where: str = NAMESPACE) -> Object:
    """kube-controllers or the API server: on the pod network, so ready only after calico-node."""
    pod = {
        "tolerations": _TOLERATE_CONTROL_PLANE + inputs.spec.get("controlPlaneTolerations", []),
        "nodeSelector": {"kubernetes.io/os": "linux", **inputs.spec.get("controlPlaneNodeSelector", {})},
        "containers": [inputs.container(name, image)],
    }
    return inputs.workload("Deployment", name, where, pod, replicas=1)


def ip_pool(pool: Object) -> Object:
    encapsulation = pool["encapsulation"]
    spec = {
        "cidr": str(ipaddress.ip_network(pool["cidr"], strict=False)),
        "blockSize": pool["blockSize"],
        "ipipMode": _MODES.get(encapsulation.removeprefix("IPIP"), "Never"),
        "vxlanMode": _MODES.get(encapsulation.removeprefix("VXLAN"), "Never"),
        "natOutgoing": pool["natOutgoing"] == "Enabled",
        "nodeSelector": pool["nodeSelector"],
        "allowedUses": pool.get("allowedUses", ["Workload", "Tunnel"]),
    }
    return new("IPPool", pool.get("name", f"default-ipv{family(pool)}-ippool"), spec=spec)


def cluster_information(release: Release) -> Object:
    spec = {"calicoVersion": str(release), "clusterType": "typha,kdd,k8s,operator,kubeadm", "datastoreReady": True}
    return new("ClusterInformation", "default", spec=spec)


def _detection(method: Object) -> str:
    names = {"canReach": "can-reach", "interface": "interface", "skipInterface": "skip-interface", "cidrs": "cidr"}
    for key, name in names.items():
        if value := method.get(key):
            return f"{name}={','.join(value) if isinstance(value, list) else value}"
    return "kubernetes-internal-ip" if "kubernetes" in method else "first-found"


def _placement(override: Object | None) -> Object:
    pod = (override or {}).get("spec", {}).get("template", {}).get("spec", {})
    placement = {key: pod[key] for key in ("tolerations", "affinity") if key in pod}
    return placement | {"nodeSelector": {"kubernetes.io/os": "linux", **pod.get("nodeSelector", {})}}
