"""Changes that hurt a running Calico."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.findings import Finding, some
from ...base.objects import dig
from ...providers.calico.bgp.plan import MESH
from ...providers.calico.ippools import is_for_pods
from ...providers.calico.plan import calico_of
from ...providers.calico.retiring import is_closed
from ...providers.calico.waypoint import awaits_first_pool, switches_routing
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
                "cni_pod_cidrs (Calico 3.28 or later), and the old one in calico_retire_pools.",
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


@RULES.add("encapsulation-change")
def both_in_one_write(facts: Facts) -> Iterator[Finding]:
    calico = calico_of(facts.plan)
    if calico and not facts.plan.waits and switches_routing(calico, facts.live):
        yield Finding(
            "encapsulation-change",
            "error",
            "With cni_wait false, the encapsulation and BGP would change in one write, and leave nodes without routes",
            (),
            "Leave cni_wait true, which makes one change and then the other.",
        )


@RULES.add("needs-waiting")
def needs_waiting(facts: Facts) -> Iterator[Finding]:
    if not (calico := calico_of(facts.plan)) or facts.plan.waits:
        return
    has_mesh = dig(facts.live.one_if_allowed("bgp_config"), "spec", MESH) is not False
    steps = {
        "turning the BGP mesh off": has_mesh and calico.routing.fields.get(MESH) is False,
        "a change to or from eBPF": calico.dataplane
        and (calico.dataplane.name == "BPF") != (calico.dataplane.running == "BPF"),
        "adding a pool for LoadBalancers": awaits_first_pool(calico, facts.live),
        "closing a pool": any(not each.is_closed for each in calico.retired),
    }
    if asked := [step for step, is_asked in steps.items() if is_asked]:
        summary = f"With cni_wait false, nothing would be proven before {some(asked)}"
        yield Finding("needs-waiting", "error", summary, (), "Leave cni_wait true for this run.")


@RULES.add("pool-retirement")
def pool_retirement(facts: Facts) -> Iterator[Finding]:
    if not (calico := calico_of(facts.plan)) or not calico.retired:
        return
    staying = {pool.family for pool in calico.pools if is_for_pods(pool.spec) and not is_closed(pool.spec)}
    of_pods = [each.cidr for each in calico.retired if each.ippool and is_for_pods(each.ippool["spec"])]
    last = [cidr for cidr in of_pods if (6 if ":" in cidr else 4) not in staying]
    obstacles = {
        (f"Calico {calico.version} takes one pool of a family", "Upgrade to v3.28.0 or later first."): not (
            calico.release.has("reconciles_pools")
        ),
        ("a Windows node keeps its one block for life", "Remove the Windows nodes first."): facts.plan.windows,
        (f"no open pool would take the place of {some(last)}", "Give the new range in cni_pod_cidrs."): last,
    }
    for why, remedy in (obstacle for obstacle, holds in obstacles.items() if holds):
        yield Finding("pool-retirement", "error", f"calico_retire_pools cannot be used, as {why}", (), remedy)
