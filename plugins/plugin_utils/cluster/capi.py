"""A Cluster API Cluster, v1beta1 or v1beta2: TKG's, a Supervisor's or a plain one."""

from __future__ import annotations

from dataclasses import replace

from . import machines, platforms, tanzu
from .common import endpoint, proxy, with_allocation, with_ranges
from .documents import referred
from .facts import ClusterFacts, Proxy
from .fields import Field

_MANAGEMENT_LABEL = "cluster-role.tkg.tanzu.vmware.com/management"
_ENDPOINT_ANNOTATION = "tkg.tanzu.vmware.com/cluster-controlplane-endpoint"


def read_capi(cluster: Field, documents: list[Field]) -> ClusterFacts:
    kind = tanzu.flavour(cluster, documents)
    is_tanzu = kind != "capi-cluster"
    network, labels = cluster.at("spec.clusterNetwork"), cluster.at("metadata.labels")
    topology = cluster.at("spec.topology")
    variables = topology["variables"].by_name()
    plane = referred(cluster, documents, cluster.at("spec.controlPlaneRef"))
    kubeadm = plane.at("spec.kubeadmConfigSpec.clusterConfiguration")
    version = (topology["version"] or plane.at("spec.version")).text()
    repository = variables["imageRepository"] or kubeadm["imageRepository"]
    pools = machines.worker_pools(cluster, documents)
    facts = ClusterFacts(
        kind=kind,
        source=cluster.source,
        name=cluster.at("metadata.name").text(),
        namespace=cluster.at("metadata.namespace").text(),
        api_version=cluster["apiVersion"].written().rpartition("/")[2],
        cni_reason="Cluster API installs no CNI",
        api_endpoint=_api_endpoint(cluster, documents, variables, kubeadm),
        service_domain=network["serviceDomain"].text() or "cluster.local",
        kubernetes_version=version,
        tkr_name=labels[tanzu.RELEASE_LABEL].text() or tanzu.release_name(version),
        registry=(repository["host"] if isinstance(repository.value, dict) else repository).text(),
        platform=platforms.named(cluster.at("spec.infrastructureRef.kind").text() or _class_platform(topology)),
        management=_MANAGEMENT_LABEL in labels,
        windows=any(pool.windows for pool in pools),
        control_plane=machines.control_plane(cluster, documents),
        pools=pools,
        class_name=(topology["class"] or topology.at("classRef.name")).text(),
        class_namespace=(topology["classNamespace"] or topology.at("classRef.namespace")).text(),
        images_resolved=tanzu.is_created(cluster) and "TKR_DATA" in variables,
        unready_timeout=machines.unready_timeout(cluster, documents, tanzu.UNREADY_TIMEOUT if is_tanzu else None),
    )
    facts = with_ranges(
        facts,
        _blocks(network["pods"], kubeadm.at("networking.podSubnet")),
        _blocks(network["services"], kubeadm.at("networking.serviceSubnet")),
    )
    # A class may patch the controller manager's flags, unseen here; VMware's classes leave allocation on.
    allocates = bool(facts.pod_cidrs) if is_tanzu or plane else None
    facts = with_allocation(facts, kubeadm.at("controllerManager.extraArgs").by_name(), allocates)
    facts = replace(facts, proxy=_proxy(facts, variables))
    return tanzu.with_managed_cni(facts, cluster, documents) if is_tanzu else facts


def _class_platform(topology: Field) -> str:
    """Classes are named for their infrastructure, as tkg-azure-default and aws-quick-start are."""
    return (topology["class"] or topology.at("classRef.name")).written().removeprefix("tkg-")


def _blocks(ranges: Field, kubeadm: Field) -> Field:
    if ranges.names() and "cidrBlocks" not in ranges:
        raise ranges.error("has no cidrBlocks. Check the spelling and indentation of the key below it.")
    return ranges["cidrBlocks"] or kubeadm


def _api_endpoint(cluster: Field, documents: list[Field], variables: Field, kubeadm: Field) -> str | None:
    infrastructure = referred(cluster, documents, cluster.at("spec.infrastructureRef"))
    for declared in (cluster.at("spec.controlPlaneEndpoint"), infrastructure.at("spec.controlPlaneEndpoint")):
        if declared["host"]:
            return endpoint(declared["host"], declared["port"].number())
    address = cluster.at("metadata.annotations")[_ENDPOINT_ANNOTATION] or variables["apiServerEndpoint"]
    port = variables["apiServerPort"] or cluster.at("spec.clusterNetwork.apiServerPort")
    return endpoint(address or kubeadm["controlPlaneEndpoint"], port.number())


def _proxy(facts: ClusterFacts, variables: Field) -> Proxy | None:
    if system := variables.at("osConfiguration.systemProxy"):
        return proxy(system["http"], system["https"], system["noProxy"])
    declared = variables["proxy"]
    if not isinstance(declared.value, dict):
        return None
    added = (*facts.service_cidrs, *facts.pod_cidrs, *tanzu.NO_PROXY) if facts.kind == "tkg-cluster" else ()
    return proxy(declared["httpProxy"], declared["httpsProxy"], declared["noProxy"], added)
