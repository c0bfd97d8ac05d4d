"""Where one write of the Installation would cut the cluster off, the state to stop at on the way."""

from __future__ import annotations

from dataclasses import replace

from ...base.objects import Object, dig, merged
from ...base.snapshot import Snapshot
from . import dataplane
from .ippools import ippool_of, is_for_pods
from .plan import CalicoPlan
from .pools import Pool
from .retiring import is_closed


def reencapsulated(calico: CalicoPlan) -> list[Pool]:
    return [pool for pool in calico.pools if pool.live and pool.live_field("encapsulation") != pool.encapsulation]


def switches_routing(calico: CalicoPlan, live: Snapshot) -> bool:
    """Whether BGP and an encapsulation change together."""
    bgp = dig(live.one("installation"), "spec", "calicoNetwork", "bgp", default=calico.bgp)
    return bgp != calico.bgp and bool(reencapsulated(calico))


def unmade_pools(calico: CalicoPlan, live: Snapshot) -> list[str]:
    return [
        pool.cidr for pool in calico.pools if not is_closed(pool.spec) and not ippool_of(pool.spec, live["ippools"])
    ]


def waypoint(calico: CalicoPlan, live: Snapshot) -> CalicoPlan | None:
    """None where the Installation can go straight to its final state."""
    first = calico
    needs_peers = any(not pool.encapsulation.startswith("VXLAN") for pool in reencapsulated(calico))
    if switches_routing(calico, live) or (needs_peers and calico.routing.own_peers):
        first = replace(first, bgp="Enabled")
        if calico.bgp == "Enabled":
            changing = reencapsulated(calico)
            first = _with_specs(
                first,
                {pool.cidr: {**pool.spec, "encapsulation": pool.live_field("encapsulation")} for pool in changing},
            )
    if calico.dataplane and dataplane.unready_for(calico.dataplane, live):
        running = {"calicoNetwork": {"linuxDataplane": calico.dataplane.running}}
        first = replace(first, installation_override=merged(first.installation_override, running))
    # Nodes that are left without an open pool give up their tunnels' addresses.
    opened = {each.cidr for each in calico.retired if not each.is_closed}
    if opened and unmade_pools(calico, live):
        first = _with_specs(first, {pool.cidr: pool.live or {} for pool in calico.pools if pool.cidr in opened})
        first = replace(first, retired=())
    if awaits_first_pool(calico, live):
        first = replace(first, pools=tuple(pool for pool in first.pools if is_for_pods(pool.spec)))
    return None if first is calico else first


def awaits_first_pool(calico: CalicoPlan, live: Snapshot) -> bool:
    """While no pool exists, the operator refuses any outside kubeadm's pod range, as those for LoadBalancers are."""
    return not live["ippools"] and not all(is_for_pods(pool.spec) for pool in calico.pools)


def _with_specs(calico: CalicoPlan, specs: dict[str, Object]) -> CalicoPlan:
    return replace(calico, pools=tuple(replace(pool, spec=specs.get(pool.cidr, pool.spec)) for pool in calico.pools))
