"""The objects that the operator creates: real names, images and settings, in much shorter pod templates."""

from __future__ import annotations

from dataclasses import dataclass

from tests.lab.client import Object, new
from tests.lab.tigera.pools import ip_pool
from tests.lab.tigera.release import Release
from tests.lab.tigera.spec import family, pools_of

NAMESPACE = "calico-system"
_TOLERATE_CRITICAL = [{"key": "CriticalAddonsOnly", "operator": "Exists"}]
_TOLERATE_ALL = _TOLERATE_CRITICAL + [{"operator": "Exists", "effect": each} for each in ("NoSchedule", "NoExecute")]
_TOLERATE_CONTROL_PLANE = [
    {"key": f"node-role.kubernetes.io/{role}", "effect": "NoSchedule"} for role in ("master", "control-plane")
]
_HOST_FOLDERS = {"cni-bin-dir": "/opt/cni/bin", "cni-net-dir": "/etc/cni/net.d"}


@dataclass(frozen=True)
class Inputs:
    """`spec` is the Installation's, with defaults; `endpoint` the data of `kubernetes-services-endpoint`.

    `digests` are the ImageSet's, and `operator_pod` is the spec of the operator's own pods.
    """

    release: Release
    spec: Object
    endpoint: dict[str, str]
    digests: dict[str, str] | None
    operator_pod: Object

    def container(self, name: str, image: str, env: Object | None = None, **fields: object) -> Object:
        variables = [{"name": key, "value": str(value)} for key, value in {**(env or {}), **self.endpoint}.items()]
        variables.append({"name": "NODENAME", "valueFrom": {"fieldRef": {"fieldPath": "spec.nodeName"}}})
        return {"name": name, "image": self.release.image(self.spec, image, self.digests), "env": variables, **fields}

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
    return [new("ServiceAccount", name, NAMESPACE) for name in (*names, "csi-node-driver")]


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


def uses_bpf(inputs: Inputs) -> bool:
    return inputs.spec["calicoNetwork"]["linuxDataplane"] == "BPF"


def node(inputs: Inputs) -> Object:
    network = inputs.spec["calicoNetwork"]
    bgp = network["bgp"] == "Enabled"
    env = {"DATASTORE_TYPE": "kubernetes", "CALICO_NETWORKING_BACKEND": "bird" if bgp else "vxlan"}
    env |= {"IP_AUTODETECTION_METHOD": _detection(network.get("nodeAddressAutodetectionV4", {}))}
    env |= dict.fromkeys(["FELIX_VXLANMTU", "FELIX_IPINIPMTU"], network["mtu"]) if network.get("mtu") else {}
    env |= {"NO_DEFAULT_POOLS": "true"} if inputs.release.minor >= 28 else _pool_variables(pools_of(inputs.spec))
    privileged = {
        "securityContext": {"privileged": True},
        "volumeMounts": [{"name": name, "mountPath": f"/host{path}"} for name, path in _HOST_FOLDERS.items()],
    }
    probe = {"exec": {"command": ["/bin/calico-node", *(["-bird-ready"] * bgp), "-felix-ready"]}, "periodSeconds": 1}
    first = {"flexvol-driver": "pod2daemon-flexvol"} if inputs.spec["flexVolumePath"] != "None" else {}
    first |= {"ebpf-bootstrap": "node"} if inputs.release.minor >= 31 else {}
    pod = {
        "hostNetwork": True,
        "tolerations": _TOLERATE_ALL,
        "initContainers": [
            *(inputs.container(*each) for each in first.items()),
            inputs.container("install-cni", "cni", **privileged),
        ],
        "containers": [inputs.container("calico-node", "node", env, readinessProbe=probe, **privileged)],
        "volumes": [
            {"name": name, "hostPath": {"path": path, "type": "DirectoryOrCreate"}}
            for name, path in _HOST_FOLDERS.items()
        ],
    }
    pod["volumes"] += [{"name": "bpffs", "hostPath": {"path": "/sys/fs/bpf"}}] * uses_bpf(inputs)
    pod |= _node_dns(inputs)
    pod |= _placement(inputs.spec.get("calicoNodeDaemonSet"))
    rollout = {
        "updateStrategy": inputs.spec["nodeUpdateStrategy"],
        "minReadySeconds": inputs.spec.get("calicoNodeDaemonSet", {}).get("spec", {}).get("minReadySeconds", 0),
    }
    return inputs.workload("DaemonSet", "calico-node", NAMESPACE, pod, **rollout)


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
    """Its port on the host keeps replicas on separate nodes."""
    container = inputs.container("calico-typha", "typha", ports=[{"containerPort": 5473, "name": "calico-typha"}])
    tolerations = inputs.spec.get("controlPlaneTolerations") or _TOLERATE_ALL
    pod = {"hostNetwork": True, "tolerations": tolerations, "containers": [container]}
    pod |= _placement(inputs.spec.get("typhaDeployment"))
    strategy = {"type": "RollingUpdate", "rollingUpdate": {"maxUnavailable": 1, "maxSurge": "100%"}}
    return inputs.workload("Deployment", "calico-typha", NAMESPACE, pod, replicas=replicas, strategy=strategy)


def csi(inputs: Inputs) -> Object:
    images = {"calico-csi": "csi", "csi-node-driver-registrar": "node-driver-registrar"}
    pod = {"tolerations": _TOLERATE_ALL, "containers": [inputs.container(*each) for each in images.items()]}
    pod |= _placement(inputs.spec.get("csiNodeDriverDaemonSet"))
    return inputs.workload("DaemonSet", "csi-node-driver", NAMESPACE, pod)


def kube_controllers(inputs: Inputs) -> Object:
    name = "calico-kube-controllers"
    return _control_plane(inputs, name, {name: "kube-controllers"}, _TOLERATE_CRITICAL)


def apiserver(inputs: Inputs, where: str) -> Object:
    name = "calico-apiserver"
    return _control_plane(inputs, name, {name: "apiserver"}, [], where, inputs.spec["controlPlaneReplicas"])


def flow_logs(inputs: Inputs, name: str) -> Object:
    """`goldmane` or `whisker`."""
    images = ["whisker", "whisker-backend"] if name == "whisker" else [name]
    return _control_plane(inputs, name, {image: image for image in images}, _TOLERATE_CRITICAL)


def _control_plane(
    inputs: Inputs, name: str, images: dict[str, str], tolerated: list[Object], where: str = NAMESPACE, count: int = 1
) -> Object:
    """On the pod network, so ready only after calico-node. `images` are by container."""
    pod = {
        "tolerations": inputs.spec.get("controlPlaneTolerations", []) + _TOLERATE_CONTROL_PLANE + tolerated,
        "nodeSelector": {"kubernetes.io/os": "linux", **inputs.spec.get("controlPlaneNodeSelector", {})},
        "containers": [inputs.container(*each) for each in images.items()],
    }
    return inputs.workload("Deployment", name, where, pod, replicas=count)


def _node_dns(inputs: Inputs) -> Object:
    if inputs.release.minor >= 31:
        return {key: inputs.operator_pod[key] for key in ("dnsPolicy", "dnsConfig") if key in inputs.operator_pod}
    if inputs.release.minor == 30:
        return {"dnsPolicy": "Default" if inputs.release.patch >= 4 else "ClusterFirstWithHostNet"}
    return {}


def _pool_variables(pools: list[Object]) -> Object:
    """Until 3.27 calico-node creates the pools, from these."""
    env = {}
    for pool in pools:
        prefix, spec = f"CALICO_IPV{family(pool)}POOL", ip_pool(pool)["spec"]
        env |= {f"{prefix}_CIDR": pool["cidr"], f"{prefix}_BLOCK_SIZE": pool["blockSize"]}
        env |= {f"{prefix}_VXLAN": spec["vxlanMode"], f"{prefix}_IPIP": spec["ipipMode"]}
        env |= {f"{prefix}_NAT_OUTGOING": str(spec["natOutgoing"]).lower()}
        env |= {f"{prefix}_NODE_SELECTOR": pool["nodeSelector"]}
    return env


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
