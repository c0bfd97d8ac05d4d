"""The tigera-operator: its namespace, the API endpoint, its CRDs, then its own objects."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....base.errors import CniError
from ....base.objects import Object, dig, merged, pod_spec
from ....kube.changes import CRD, Want
from ....kube.images import has_login, pull_secret, split_tag
from ....kube.nodes import OS_LABEL
from ....kube.paths import stub
from ....providers.calico.manifests import manifest_file
from ....providers.calico.operator import operator_container
from ....providers.plan.model import NetworkPlan
from ....providers.plan.network import split_endpoint
from ....settings.calico import CalicoRelease
from ....settings.common import Network

if TYPE_CHECKING:
    from ....engine.run import Run

ORDER = 10
NAMESPACE = "tigera-operator"
PRIVILEGED = {"metadata": {"labels": {"pod-security.kubernetes.io/enforce": "privileged"}}}


def applies(plan: NetworkPlan) -> bool:
    return plan.provider == "calico"


def upstream_objects(run: Run) -> list[Object]:
    release, settings = run.plan.calico.release, run.settings(CalicoRelease)
    files = [manifest_file(release, name, settings) for name in release.operator_files]
    return [obj for file in files for obj in run.manifests.objects(file)]


def wants(run: Run) -> list[Want]:
    plan, objects = run.plan, upstream_objects(run)
    deployment = next((obj for obj in objects if obj["kind"] == "Deployment"), None)
    if not deployment:
        raise CniError(f"The tigera-operator.yaml of Calico {plan.calico.version} has no Deployment. Fetch it again.")
    _place(deployment, plan)
    # From 3.30 a running operator keeps the CRDs as it wants them, and two writers would undo each other for ever.
    own_crds = plan.calico.release.has("separate_crds") and plan.calico.installed_version == plan.calico.version
    login = [pull_secret(plan.registries, NAMESPACE, plan.cni.images)] if has_login(plan.registries) else []
    return [
        *(Want(merged(obj, PRIVILEGED)) for obj in objects if obj["kind"] == "Namespace"),
        *_endpoint(run),
        *map(Want, login),
        *(Want(obj, "create" if own_crds else "apply") for obj in objects if obj["kind"] == CRD),
        *(Want(obj) for obj in objects if obj["kind"] not in ("Namespace", CRD, "Deployment")),
        Want(deployment),
    ]


def _endpoint(run: Run) -> list[Want]:
    """Written where Windows needs it or the user asks. Elsewhere it would only restart every calico-node."""
    if not run.plan.api_endpoint or not (run.plan.windows or run.settings(Network).cni_api_endpoint):
        return []
    host, port = split_endpoint(run.plan.api_endpoint)
    data = {"KUBERNETES_SERVICE_HOST": host, "KUBERNETES_SERVICE_PORT": port}
    return [Want(stub("v1", "ConfigMap", "kubernetes-services-endpoint", NAMESPACE, data=data), "merge")]


def _place(deployment: Object, plan: NetworkPlan) -> None:
    operator, spec, container = plan.calico.operator, pod_spec(deployment), operator_container(deployment)
    container["image"] = operator.image(split_tag(container["image"])[1] or "latest").destination
    spec.update(operator.placement.fields)
    spec["nodeSelector"] = {OS_LABEL: "linux", **dig(spec, "nodeSelector", default={})}
    if operator.pull_secrets:
        spec["imagePullSecrets"] = operator.pull_secrets
