import os
from pathlib import Path

import yaml

from tests.lab import upstream
from tests.lab.lab import Lab
from tests.lab.scenario import Setup


def require() -> None:
    upstream.manifest_source()


def build(lab: Lab) -> Setup:
    if kubeconfig := os.environ.get("MOLECULE_KUBECONFIG"):
        variables: dict[str, object] = {"cni_kubeconfig": Path(kubeconfig).expanduser().resolve(strict=True)}
    else:
        # As kind makes it: one node, its ranges, and a client certificate.
        ranges = {"pod_cidr": "10.244.0.0/16", "service_cidr": "10.96.0.0/16"}
        cluster = lab.cluster("kind", linux=1, endpoint="kind-control-plane:6443", **ranges)
        variables = {**cluster.variables, "cni_kubeconfig": cluster.plane.kubeconfig("certificate")}
    if file := os.environ.get("MOLECULE_VARIABLES"):
        variables |= yaml.safe_load(Path(file).expanduser().read_text())
    return Setup(variables, {})
