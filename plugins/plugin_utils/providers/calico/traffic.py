"""How Calico carries pod traffic."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from ...base.objects import Object, dig
from ...base.snapshot import Snapshot
from ..plan.traffic import Opening, Traffic
from .felix import WIREGUARD
from .ippools import encapsulation_of, is_for_pods

_OVERHEAD = {("VXLAN", False): 50, ("VXLAN", True): 70, ("IPIP", False): 20}
# In place of the tunnel's.
WIREGUARD_OVERHEAD = {4: 60, 6: 80}


def traffic_of(pools: Iterable[tuple[str, str]], bgp: bool, mtu: int | None, felix: Object | None) -> Traffic:
    """`pools` has each pool's CIDR and encapsulation, and `felix` is the FelixConfiguration."""
    tunnels = {(mode, mode.removesuffix("CrossSubnet"), ":" in cidr) for cidr, mode in pools}
    modes, kinds = {mode for mode, _, _ in tunnels}, {kind for _, kind, _ in tunnels}
    settings = dig(felix, "spec", default={})
    encrypted = [family for family, key in WIREGUARD.items() if settings.get(key)]
    overheads = [_OVERHEAD.get((kind, is_ipv6), 0) for _, kind, is_ipv6 in tunnels]
    openings = {
        Opening(f"udp/{settings.get('vxlanPort') or 4789}", "VXLAN", "VXLAN" not in modes): "VXLAN" in kinds,
        Opening(None, "IP protocol 4 (IPIP)"): "IPIP" in kinds,
        Opening(f"udp/{settings.get('wireguardListeningPort') or 51820}", "WireGuard"): 4 in encrypted,
        Opening(f"udp/{settings.get('wireguardListeningPortV6') or 51821}", "WireGuard for IPv6"): 6 in encrypted,
        # Even where VXLAN carries everything: calico-node is not ready until a BGP session is up.
        Opening("tcp/179", "BGP"): bgp,
        Opening(None, "packets with pod addresses"): modes - {"VXLAN", "IPIP"},
        Opening("tcp/5473", "Typha", carries_pods=False): True,
    }
    return Traffic(
        tuple(opening for opening, needed in openings.items() if needed),
        max([*overheads, *map(WIREGUARD_OVERHEAD.__getitem__, encrypted)], default=0),
        mtu,
        "calico_mtu",
        "vxlan.calico" if "VXLAN" in kinds else None,
    )


def live_pools(live: Snapshot) -> list[tuple[str, str]]:
    found = [pool for pool in live.if_allowed("ippools") if is_for_pods(pool["spec"])]
    return [(pool["spec"]["cidr"], encapsulation_of(pool)) for pool in found]


def running_traffic(live: Snapshot) -> Traffic | None:
    installation, pools = live.one_if_allowed("installation"), live_pools(live)
    network = dig(installation, "spec", "calicoNetwork", default={})
    pools = pools or [
        (pool.get("cidr", ""), pool.get("encapsulation", "IPIP")) for pool in network.get("ipPools") or []
    ]
    found = traffic_of(pools, network.get("bgp") != "Disabled", network.get("mtu"), live.one_if_allowed("felix"))
    # Of a Calico from a manifest, only the pools are known.
    return found if installation else replace(found, openings=()) if pools else None
