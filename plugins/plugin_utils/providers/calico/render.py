"""Calico's objects, from the plan. Pure."""

from __future__ import annotations

from ...base.errors import CniError
from ...base.objects import Object, containers, dig, merged, name_of, pod_spec
from ...base.versions import numbers
from ...cluster.sources import BACKING_API
from ...kube.changes import CRD
from ...kube.images import has_login, pull_secret, split_tag
from ...kube.nodes import OS_LABEL
from ...kube.paths import stub
from ..plan.model import NetworkPlan
from ..plan.provider import Files
from . import image_set as image_sets
from .operator import NAMESPACE, PRIVILEGED, OperatorPlan, operator_container, tells_endpoint
from .plan import CalicoPlan
from .windows import agent, kube_proxy, scripts
from .windows.nodes import CALICO_NAMESPACE

Plan = NetworkPlan[CalicoPlan]


def upstream_objects(calico: CalicoPlan, files: Files) -> list[Object]:
    return [obj for name in calico.release.operator_files for obj in files.manifest(calico.manifest(name))]


def endpoint_config(api_endpoint: str) -> Object:
    return stub("v1", "ConfigMap", "kubernetes-services-endpoint", NAMESPACE, data=agent.endpoint_data(api_endpoint))


def operator(plan: Plan, files: Files) -> list[Object]:
    """Its namespace, the API endpoint, its CRDs, then its own objects."""
    objects = upstream_objects(plan.cni, files)
    deployment = next((obj for obj in objects if obj["kind"] == "Deployment"), None)
    if not deployment:
        raise CniError(f"The tigera-operator.yaml of Calico {plan.cni.version} has no Deployment. Fetch it again.")
    _place(deployment, plan.cni.operator)
    _pin(operator_container(deployment), plan.cni, files)
    is_upgrade = plan.cni.installed_version not in (None, plan.cni.version)
    # Beside native CRDs, the backing ones would make the operator switch to them at its next start, and find nothing.
    unwanted = BACKING_API.partition("/")[0] if plan.cni.native_crds else None
    return [
        *(merged(obj, PRIVILEGED) for obj in objects if obj["kind"] == "Namespace"),
        *([endpoint_config(str(plan.api_endpoint))] if tells_endpoint(plan) else []),
        *([pull_secret(plan.registries, NAMESPACE, plan.cni.images)] if has_login(plan.registries) else []),
        *(obj for obj in objects if obj["kind"] == CRD and obj["spec"]["group"] != unwanted),
        *(obj for obj in objects if obj["kind"] not in ("Namespace", CRD, "Deployment")),
        # The new operator stops unless it finds the ImageSet of its release.
        *(image_set(plan.cni, files) if is_upgrade else []),
        deployment,
    ]


def _place(deployment: Object, plan: OperatorPlan) -> None:
    spec, container = pod_spec(deployment), operator_container(deployment)
    container["image"] = plan.image(split_tag(container["image"])[1] or "latest").destination
    spec.update(plan.placement.fields)
    spec["nodeSelector"] = {OS_LABEL: "linux", **dig(spec, "nodeSelector", default={})}
    if plan.pull_secrets:
        spec["imagePullSecrets"] = plan.pull_secrets
    if plan.dns_policy:
        spec["dnsPolicy"] = plan.dns_policy


def _pin(container: Object, calico: CalicoPlan, files: Files) -> None:
    tagged, _, digest = container["image"].partition("@")
    if calico.pins_images and not digest:
        container["image"] = f"{tagged}@{files.digest(tagged)}"
    elif calico.pins_images is False and split_tag(tagged)[1]:
        container["image"] = tagged


def image_set(calico: CalicoPlan, files: Files) -> list[Object]:
    if not calico.pins_images:
        return []
    # 3.26's Windows image is not the operator's.
    images = {name: calico.image(name) for name in calico.image_names if name != "windows"}
    return [image_sets.render(calico.image_set_name, images, calico.image_set, files.digest)]


def installation(calico: CalicoPlan, files: Files) -> Object:
    """As the Linux nodes need it. A null of the user's override stands for a field that is to go."""
    template = "installation.yaml.j2"
    obj = files.templates.one(template, "Installation", calico=calico)
    # A pool that leaves the list is deleted, so only pools that were checked may be written.
    if name_of(obj) != "default" or dig(obj, "spec", "calicoNetwork", "ipPools", default=[]) != calico.pool_specs:
        raise CniError(
            f"The template {files.templates.path(template)} must keep the name `default` and the line "
            "`ipPools: {{ calico.pool_specs }}`. Set the pools with calico_ip_pools, which are checked."
        )
    return {**obj, "spec": merged(merged(calico.fields, obj.get("spec") or {}), calico.installation_override)}


def linux(plan: Plan, files: Files) -> list[Object]:
    calico = plan.cni
    if not calico.apiserver:
        return [installation(calico, files)]
    apiserver = merged({"spec": {}}, files.templates.one("apiserver.yaml.j2", "APIServer", calico=calico))
    own = {"metadata": {"name": calico.apiserver}, "spec": calico.apiserver_override}
    return [merged(apiserver, own), installation(calico, files)]


def affinity(plan: Plan, _files: Files) -> list[Object]:
    """A Windows node cannot route addresses that another node borrowed from its block."""
    windows = plan.cni.windows
    return [agent.strict_affinity(windows.ipam_config, windows.calico_api)] if windows else []


def _windows_image(calico: CalicoPlan) -> str:
    if calico.release.has("operator_windows"):
        return calico.image("node-windows").destination
    running = next(
        (container["image"] for container in containers((calico.windows and calico.windows.agent) or {})), None
    )
    if running and not calico.registry:
        repository, tag = split_tag(running)
        return f"{repository}:{calico.version}" if tag else str(running)
    return calico.image("windows").destination


def windows_keeper(plan: Plan, files: Files) -> list[Object]:
    """Each node's pod readies it for Calico, after a reboot or a replacement too."""
    calico, values = plan.cni, plan.cni.windows and plan.cni.windows.keeper_values
    if not values:
        return []
    script = scripts.source("keep", supply="supply", create="create_network")
    container = scripts.container("keeper", _windows_image(calico), script, values)
    return [files.templates.one("keeper.yaml.j2", "DaemonSet", container=container, pull_secrets=calico.pull_secrets)]


def windows_agent(plan: Plan, files: Files) -> list[Object]:
    """From 3.27 the operator's, which rolls over a DaemonSet from 3.26's manifest node by node."""
    calico, windows = plan.cni, plan.cni.windows
    if not windows:
        return []
    if calico.release.has("operator_windows"):
        spec = agent.operator_spec(windows.kept_service_cidrs or agent.service_cidrs(plan), windows.settings)
        return [merged({"spec": spec}, installation(calico, files))]
    shipped = files.manifest(calico.manifest(agent.MANIFEST))
    return [
        merged(stub("v1", "Namespace", CALICO_NAMESPACE), PRIVILEGED),
        *agent.from_manifest(shipped, plan, windows, _windows_image(calico), calico.pull_secrets, calico.detection_v4),
    ]


def knows_proxy_version(plan: Plan) -> bool:
    """A description may give no full Kubernetes version, where the API server always does."""
    asked = plan.cni.windows and plan.cni.windows.proxy_settings.kube_proxy_windows_version
    return plan.online or len(numbers(asked or plan.kubernetes_version)) == 3


def windows_proxy(plan: Plan, files: Files) -> list[Object]:
    """kube-proxy, which the operator does not install."""
    windows = plan.cni.windows
    if not (windows and windows.installs_proxy and knows_proxy_version(plan)):
        return []
    return kube_proxy.objects(plan, windows, files.templates)
