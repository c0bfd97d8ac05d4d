"""The cluster's DNS: real CoreDNS in a pod, which like kubeadm's waits for a pod network. It forwards nothing."""

from __future__ import annotations

from tests.lab import seed
from tests.lab.client import Client, new
from tests.lab.nodes.catalogue import DNS
from tests.lab.nodes.layout import REGISTRY, SERVICE_CIDR

COREFILE = ".:53 {\n  errors\n  ready\n  kubernetes cluster.local in-addr.arpa\n}\n"


def add_dns(api: Client, node: str) -> None:
    read = {"verbs": ["list", "watch"]}
    rules = [
        {"apiGroups": [""], "resources": ["endpoints", "services", "pods", "namespaces"], **read},
        {"apiGroups": ["discovery.k8s.io"], "resources": ["endpointslices"], **read},
    ]
    role = {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "coredns"}
    subjects = [{"kind": "ServiceAccount", "name": "coredns", "namespace": "kube-system"}]
    container = {
        "name": "coredns",
        "image": f"{REGISTRY}/{DNS}",
        "args": ["-conf", "/etc/coredns/Corefile"],
        "readinessProbe": {"httpGet": {"path": "/ready", "port": 8181}, "periodSeconds": 2, "timeoutSeconds": 10},
        "volumeMounts": [{"name": "configuration", "mountPath": "/etc/coredns"}],
    }
    pod = {
        "serviceAccountName": "coredns",
        "dnsPolicy": "Default",
        "nodeSelector": {"kubernetes.io/hostname": node},
        "tolerations": [{"key": seed.CONTROL_PLANE_ROLE, "effect": "NoSchedule"}],
        "containers": [container],
        "volumes": [{"name": "configuration", "configMap": {"name": "coredns"}}],
    }
    labels = {"k8s-app": "kube-dns"}
    spec = {"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": pod}}
    for obj in (
        new("ServiceAccount", "coredns", "kube-system"),
        new("ClusterRole", "coredns", rules=rules),
        new("ClusterRoleBinding", "coredns", roleRef=role, subjects=subjects),
        new("ConfigMap", "coredns", "kube-system", data={"Corefile": COREFILE}),
        new("Deployment", "coredns", "kube-system", labels, spec=spec),
    ):
        api.apply(obj)
    seed.add_dns_service(api, SERVICE_CIDR)
