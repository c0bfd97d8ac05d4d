"""Changes that hurt a running Calico."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.findings import Finding
from ...base.objects import dig
from ...providers.calico.plan import calico_of
from ..evidence.rule import Facts, Rules

RULES = Rules()


@RULES.add("pool-change")
def pool_change(facts: Facts) -> Iterator[Finding]:
    if not (calico := calico_of(facts.plan)):
        return
    effect = (
        "would refuse the change, or delete the live pool while pods hold its addresses"
        if calico.release.has("reconciles_pools")
        else "would ignore the change, and the Installation would no longer describe the pool"
    )
    for pool in (pool for pool in calico.pools if pool.live):
        before, after = (
            (f"{pool.live_cidr} in /{pool.live_field('blockSize')} blocks"),
            (f"{pool.cidr} in /{pool.block_size} blocks"),
        )
        if before != after:
            yield Finding(
                "pool-change",
                "error",
                f"The run would change the live pool {before} to {after}",
                (f"A pool's range and block size are fixed: Calico {calico.version} {effect}",),
                f"Ask for {before}, or leave the variables unset. To move pods to another range, list both pools in "
                "cni_pod_cidrs (Calico 3.28 or later), and retire the old one once it is empty.",
            )


@RULES.add("encapsulation-change")
def encapsulation_change(facts: Facts) -> Iterator[Finding]:
    if not (calico := calico_of(facts.plan)):
        return
    evidence = [
        f"the pool {pool.cidr} goes from {pool.live_field('encapsulation')} to {pool.encapsulation}"
        for pool in calico.pools
        if pool.live and "encapsulation" not in pool.asked and pool.live_field("encapsulation") != pool.encapsulation
    ]
    bgp = dig(facts.live.one("installation"), "spec", "calicoNetwork", "bgp", default=calico.bgp)
    if bgp != calico.bgp and not calico.bgp_asked:
        evidence.append(f"BGP goes from {bgp} to {calico.bgp}")
    if evidence:
        yield Finding(
            "encapsulation-change",
            "error",
            "Windows needs plain VXLAN without BGP, which would change how this cluster's pod traffic travels",
            tuple(evidence),
            "Traffic between nodes breaks until every calico-node has restarted, and BGP peers lose their routes. "
            "Open UDP 4789 between all nodes, choose a quiet time, and add encapsulation-change to cni_ignore.",
        )
