"""Small stand-ins for a Calico and a Flannel release, for where upstream's manifests are out of reach."""

from __future__ import annotations

import hashlib
from pathlib import Path

import yaml

from tests.lab.client import API_VERSIONS, Object, new, path_of

VERSION, OPERATOR_IMAGE = "v3.29.7", "quay.io/tigera/operator:v1.36.16"
FLANNEL_VERSION = "v0.28.9"
_NAME = "tigera-operator"


def write(folder: Path) -> dict[str, object]:
    """Write the release under `folder`, and give the variables that make a playbook use it."""
    groups = ("operator.tigera.io/v1", "crd.projectcalico.org/v1")
    crds = [_crd(kind) for kind, version in API_VERSIONS.items() if version in groups]
    labels = {"name": _NAME, "k8s-app": _NAME}
    pod = {
        "hostNetwork": True,
        "serviceAccountName": _NAME,
        "nodeSelector": {"kubernetes.io/os": "linux"},
        "tolerations": [{"operator": "Exists"}],
        "containers": [{"name": _NAME, "image": OPERATOR_IMAGE}],
    }
    template = {"metadata": {"labels": labels}, "spec": pod}
    spec = {"replicas": 1, "selector": {"matchLabels": {"name": _NAME}}, "template": template}
    objects = [
        new("Namespace", _NAME),
        *crds,
        new("ServiceAccount", _NAME, _NAME),
        new("Deployment", _NAME, _NAME, {"k8s-app": _NAME}, spec=spec),
    ]
    return {
        "cni_manifest_source": str(folder),
        "calico_version": VERSION,
        "calico_checksums": _saved(folder / "calico" / VERSION / "tigera-operator.yaml", objects),
        "flannel_checksums": _saved(folder / "flannel" / FLANNEL_VERSION / "kube-flannel.yml", _flannel()),
    }


def _saved(file: Path, objects: list[Object]) -> dict[str, str]:
    file.parent.mkdir(parents=True)
    file.write_text(yaml.safe_dump_all(objects))
    return {file.name: hashlib.sha256(file.read_bytes()).hexdigest()}


def _flannel() -> list[Object]:
    home, labels = "kube-flannel", {"app": "flannel"}
    flanneld = {"name": home, "image": f"ghcr.io/flannel-io/flannel:{FLANNEL_VERSION}", "command": ["flanneld"]}
    pod = {"hostNetwork": True, "tolerations": [{"operator": "Exists"}], "containers": [flanneld]}
    spec = {"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": pod}}
    data = {"cni-conf.json": '{"plugins": [{"type": "flannel"}]}', "net-conf.json": "{}"}
    return [
        new("Namespace", home),
        new("ConfigMap", "kube-flannel-cfg", home, data=data),
        new("DaemonSet", "kube-flannel-ds", home, labels, spec=spec),
    ]


def _crd(kind: str) -> Object:
    _, _, group, version, plural = path_of(kind).split("/")
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    served = {"name": version, "served": True, "storage": True, "schema": schema, "subresources": {"status": {}}}
    spec = {"group": group, "scope": "Cluster", "names": {"kind": kind, "plural": plural}, "versions": [served]}
    return new("CustomResourceDefinition", f"{plural}.{group}", spec=spec)
