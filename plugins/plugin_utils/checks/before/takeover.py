"""What stands in the way of taking over, or upgrading, a CNI that already runs."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.addresses import is_inside
from ...base.findings import Finding, some
from ...base.objects import dig, name_of
from ...cluster.agents import agents
from ...cluster.owners import foreign_owners
from ...providers.calico.dropped import left_behind
from ...providers.calico.ippools import encapsulation_of, ippool_of, is_owned
from ...providers.calico.plan import calico_of
from ...providers.calico.releases import Release
from ...providers.catalog import PROVIDERS
from ...providers.flannel.overlay import overlay_of
from ..evidence.rule import Facts, Rules

RULES = Rules()

_DELETE = "Delete it: kubectl delete ippools.crd.projectcalico.org"


@RULES.add("owned-elsewhere")
def owned_elsewhere(facts: Facts) -> Iterator[Finding]:
    provider = facts.plan.provider
    return foreign_owners(facts.live, provider, PROVIDERS[provider].own_sources, facts.only_looks)


@RULES.add("owned-elsewhere")
def owned_by_rke(facts: Facts) -> Iterator[Finding]:
    """RKE marks nothing that it deploys. It keeps the manifest in a ConfigMap, and applies it again."""
    if facts.plan and facts.live.if_allowed("rke_plugin"):
        yield Finding(
            "owned-elsewhere",
            "error",
            "This cluster's network plugin is managed by RKE, and the next `rke up` would undo what this run does",
            ("its nodes are RKE's, and the ConfigMap kube-system/rke-network-plugin exists",),
            "Make the change in cluster.yml. To take over, set network.plugin: none there and delete that ConfigMap.",
        )


def _gains(facts: Facts, behaviour: str) -> bool:
    """Whether the run upgrades Calico to a release that has the behaviour from one that lacks it."""
    calico = calico_of(facts.plan)
    if not (calico and calico.installed_version):
        return False
    return calico.release.has(behaviour) and not Release(calico.installed_version).has(behaviour)


@RULES.add("pool-recreated")
def pool_recreated(facts: Facts) -> Iterator[Finding]:
    ippools = facts.live["ippools"] if _gains(facts, "reconciles_pools") else []
    if not ippools:
        return
    entries = dig(facts.live.one("installation"), "spec", "calicoNetwork", "ipPools", default=[])
    if retired := [entry["cidr"] for entry in entries if not ippool_of(entry, ippools)]:
        yield Finding(
            "pool-recreated",
            "error",
            f"Calico {facts.plan.cni.version} would create the pool {', '.join(retired)}, which is not in use",
            (
                "the Installation lists it, and from 3.28 the operator creates every pool that is listed",
                *(f"IPPool {name_of(ippool)} has {ippool['spec']['cidr']}" for ippool in ippools),
            ),
            "Before upgrading, make spec.calicoNetwork.ipPools list the pools in use: "
            "kubectl edit installation default.",
        )


@RULES.add("registry-moved")
def registry_moved(facts: Facts) -> Iterator[Finding]:
    if not _gains(facts, "images_on_quay") or facts.plan.cni.registry:
        return
    yield Finding(
        "registry-moved",
        "warning",
        f"Nodes will pull Calico {facts.plan.cni.version} from quay.io, no longer from docker.io",
        ("the default registry changed in v3.30.4, and the Installation names none",),
        "Make sure that every node can pull from quay.io, or set calico_registry to docker.io or to your mirror.",
    )


@RULES.add("policy-api-dropped")
def policy_api_dropped(facts: Facts) -> Iterator[Finding]:
    cni = facts.plan.cni
    for dropped in left_behind(facts.plan, facts.live):
        if names := list(map(name_of, facts.live[dropped.plural])):
            yield Finding(
                "policy-api-dropped",
                "error" if dropped.is_in(cni.installed_version) else "warning",
                f"Calico {cni.version} does not enforce {dropped.kind} objects, and this cluster has {len(names)}",
                (f"{dropped.kind} {some(names)}",),
                "Rewrite them as GlobalNetworkPolicy (or, from 3.32, ClusterNetworkPolicy), and delete them. "
                "Their CRD is kept for as long as one exists.",
            )


@RULES.add("leftover-pool")
def pool_of_canal(facts: Facts) -> Iterator[Finding]:
    """Canal's calico-node makes a pool that it never uses, without encapsulation. It stays with the CRDs."""
    calico = calico_of(facts.plan)
    if not calico or facts.live["installation"] or any(a.runs_calico_node for a in agents(facts.live["daemonsets"])):
        return
    blocks = [block["cidr"] for block in facts.live.if_allowed("block_ranges")]
    for ippool in facts.live["ippools"]:
        cidr = ippool["spec"]["cidr"]
        is_plain = (
            name_of(ippool).startswith("default-") and encapsulation_of(ippool) == "None" and not is_owned(ippool)
        )
        is_meant = any(ippool_of(pool.spec, [ippool]) and "encapsulation" in pool.asked for pool in calico.pools)
        if is_plain and not is_meant and not any(is_inside(block, cidr) for block in blocks):
            yield Finding(
                "leftover-pool",
                "error",
                f"The pool {cidr} looks like one that Canal left, and would give Calico no encapsulation",
                (f"IPPool {name_of(ippool)} has neither VXLAN nor IPIP, and no node has a block of it",),
                f"{_DELETE} {name_of(ippool)}. Or keep it, and set calico_encapsulation to what it should have.",
            )


@RULES.add("leftover-pool")
def pool_of_calico(facts: Facts) -> Iterator[Finding]:
    """Felix builds a tunnel for every pool that asks for one, under Canal too."""
    overlay = overlay_of(facts.plan)
    if not (overlay and PROVIDERS[facts.plan.provider].crd_groups):
        return
    if found := [ippool for ippool in facts.live["ippools"] if encapsulation_of(ippool) != "None"]:
        yield Finding(
            "leftover-pool",
            "warning" if overlay.live.daemonset else "error",
            "A pool that Calico left makes Felix build a tunnel of its own beside Flannel's",
            tuple(f"IPPool {name_of(ippool)} has {encapsulation_of(ippool)}" for ippool in found),
            f"{_DELETE} {' '.join(map(name_of, found))}."
            + " Then restart Canal's pods, as Felix takes the routes with it." * bool(overlay.live.daemonset),
        )
