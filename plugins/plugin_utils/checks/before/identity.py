"""Whether this is the right cluster, and whether its pod network is ours to make."""

from __future__ import annotations

from collections.abc import Iterator
from ipaddress import ip_address

from ...base.addresses import split_endpoint
from ...base.findings import Finding
from ...base.objects import qualified
from ...cluster.agents import agents
from ...cluster.facts import ClusterFacts
from ...providers.catalog import PROVIDERS
from ...providers.flannel.overlay import overlay_of
from ..evidence.rule import Facts, Rules

RULES = Rules()
_MOVABLE = ("antrea", "calico", "canal", "flannel")
_PREPARE = "Run podnet.cni.prepare on the cluster's file"
_SWITCH_OFF = {
    **dict.fromkeys(("tkg-cluster", "vks-cluster", "tanzu-config"), _PREPARE),
    "tkc": "A TanzuKubernetesCluster always has VMware's CNI: describe it as a Cluster, run podnet.cni.prepare on that",
    "kind": "Set networking.disableDefaultCNI: true",
    "k3s": "Set flannel-backend: none and disable-network-policy: true",
    "rke1": "Set network.plugin: none",
    "rke2": "Set cni: none",
    "kubespray": "Set kube_network_plugin: cni",
}


@RULES.add("cni-still-managed")
def cni_still_managed(facts: Facts) -> Iterator[Finding]:
    cluster, provider = facts.cluster, facts.plan.provider
    # k3s builds Flannel in, so no DaemonSet gives it away on a running cluster.
    if cluster.cni == "none" or not (facts.described or cluster.kind == "k3s"):
        return
    fix = _SWITCH_OFF.get(cluster.kind, "Switch the bundled CNI off")
    remedy = f"{fix}, then create the cluster. For one that exists already, see podnet.cni.migrate."
    if cluster.windows and cluster.kind in ("vks-cluster", "tkc"):
        remedy = "Keep Antrea: on a Supervisor, Windows workers run with nothing else."
    # An RKE1 file's network section is what Canal and Flannel carry over, so it may well name the same provider.
    carried_over = cluster.kind == "rke1" and cluster.cni == provider and overlay_of(facts.plan)
    yield Finding(
        "cni-still-managed",
        "warning" if carried_over else "error",
        f"The cluster's installer brings its own {cluster.cni}, which would run beside this {provider}",
        (f"{cluster.source}: {cluster.cni_reason}",),
        remedy,
    )


@RULES.add("other-cni-present")
def other_cni_present(facts: Facts) -> Iterator[Finding]:
    provider = PROVIDERS[facts.plan.provider]
    others = [agent for agent in agents(facts.live["daemonsets"]) if not provider.adopts(agent)]
    for cni in dict.fromkeys(agent.cni for agent in others):
        is_same = cni == provider.name
        name = f"Another installation of {provider.title}, which cannot be taken over," if is_same else cni
        keep = f", or set cni_provider: {cni} to manage it" if cni in PROVIDERS and not is_same else ""
        yield Finding(
            "other-cni-present",
            "error",
            f"{name} already runs in this cluster",
            tuple(f"DaemonSet {qualified(agent.daemonset)}" for agent in others if agent.cni == cni),
            f"Two CNIs cannot share a node. Remove it and its files in /etc/cni/net.d first{keep}."
            + " podnet.cni.migrate moves a running cluster from it." * (provider.name == "calico" and cni in _MOVABLE),
        )


def _stated_name(view: ClusterFacts) -> str | None:
    return None if "name" in view.defaulted or view.name == "kubernetes" else view.name


def _address(view: ClusterFacts) -> tuple[bool, str] | None:
    """Whether the endpoint's host is an address, and the host. A name and an address cannot be compared."""
    if not view.api_endpoint:
        return None
    host = split_endpoint(view.api_endpoint)[0].lower()
    try:
        return True, str(ip_address(host))
    except ValueError:
        return False, host


@RULES.add("wrong-cluster")
def wrong_cluster(facts: Facts) -> Iterator[Finding]:
    described, running = facts.cluster, facts.running
    if not running:
        return
    wanted = _stated_name(described) if facts.described else facts.variables("cni_cluster_name") or None
    if wanted or facts.described:
        facts.live["kubeadm_config"]  # a denial must not pass for a cluster without an identity
    pairs = [("clusterName", wanted, _stated_name(running))]
    ours, theirs = _address(described) if facts.described else None, _address(running)
    if ours and theirs and ours[0] == theirs[0]:
        pairs.append(("controlPlaneEndpoint", ours[1], theirs[1]))
    compared = [(key, expected, found) for key, expected, found in pairs if expected and found]
    different = [
        f"kubeadm-config's {key} is {found}, not {expected}" for key, expected, found in compared if expected != found
    ]
    if different:
        yield Finding(
            "wrong-cluster",
            "error",
            f"The credentials reach another cluster than {wanted or 'the one described'}",
            tuple(different),
            "Point cni_kubeconfig (and cni_context) at that cluster, or let cni_management_kubeconfig fetch its own.",
        )
    elif (
        facts.planned
        and facts.live["cluster_api"]
        and not compared
        and (_stated_name(running) or not wanted or facts.described)
    ):
        yield Finding(
            "wrong-cluster",
            "error",
            "The credentials reach a management cluster that was not named",
            ("it serves the API group cluster.x-k8s.io",),
            "For a workload cluster, give these credentials as cni_management_kubeconfig, with cni_cluster_name. "
            f"If you do mean this one, set only cni_cluster_name: {_stated_name(running) or '<its name>'}.",
        )
    elif facts.planned and (wanted or facts.described) and not compared:
        yield Finding(
            "wrong-cluster",
            "info",
            f"The cluster shows no identity, so it is taken to be {wanted or 'the one described'}",
            ("it has no kubeadm-config with a clusterName or controlPlaneEndpoint to compare",),
            "Check the server's address in the first line of the output.",
        )
