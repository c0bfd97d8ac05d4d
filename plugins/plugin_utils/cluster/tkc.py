"""A Supervisor's TanzuKubernetesCluster, v1alpha1 to v1alpha3."""

from __future__ import annotations

from . import tanzu
from .common import endpoint, proxy, with_cni, with_ranges
from .facts import ClusterFacts, MachinePool
from .fields import Field
from .machines import OS_IMAGE_SELECTOR, selects_windows


def read_tkc(cluster: Field) -> ClusterFacts:
    network, topology = cluster.at("spec.settings.network"), cluster.at("spec.topology")
    selector = cluster.at("metadata.annotations")[OS_IMAGE_SELECTOR].text()

    def pool(name: str, entry: Field) -> MachinePool:
        return MachinePool(name, (entry["replicas"] or entry["count"]).number(), selects_windows(selector), selector)

    pools = [pool(entry["name"].written(), entry) for entry in topology["nodePools"].entries()]
    if topology["workers"]:
        pools.append(pool("workers", topology["workers"]))
    release = topology.at("controlPlane.tkr.reference.name").text()
    version = (cluster.at("spec.distribution.fullVersion") or cluster.at("spec.distribution.version")).text()
    addresses = cluster.at("status.apiEndpoints").entries()
    declared = network["proxy"]
    facts = ClusterFacts(
        kind="tkc",
        source=cluster.source,
        name=cluster.at("metadata.name").text(),
        namespace=cluster.at("metadata.namespace").text(),
        api_endpoint=endpoint(addresses[0]["host"], addresses[0]["port"].number()) if addresses else None,
        service_domain=network["serviceDomain"].text() or "cluster.local",
        kubernetes_version=release.replace("---", "+") if release else version,
        tkr_name=release or tanzu.release_name(version),
        proxy=proxy(declared["httpProxy"], declared["httpsProxy"], declared["noProxy"]),
        windows=any(one.windows for one in pools),
        control_plane=pool("control-plane", topology["controlPlane"]),
        pools=tuple(pools),
        allocates_node_cidrs=True,
        unready_timeout=tanzu.UNREADY_TIMEOUT,
    )
    facts = with_ranges(facts, network.at("pods.cidrBlocks"), network.at("services.cidrBlocks"), ("192.168.0.0/16",))
    return with_cni(facts, network.at("cni.name"), "antrea")
