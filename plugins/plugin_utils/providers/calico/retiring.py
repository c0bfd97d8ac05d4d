"""Pools that are being taken out of use: closed first, and dropped from the Installation only once they are empty."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from ipaddress import ip_network

from ...base.addresses import is_inside
from ...base.objects import Object, dig, qualified
from ...base.snapshot import Snapshot
from ...cluster.cidrs import canonical_cidrs
from ...cluster.ipam import allocations, holder_of
from ...cluster.sources import calico_api
from ...kube.api import Query
from ...settings.base import Variables, load
from ...settings.networking import Retiring
from .ippools import ippool_of
from .releases import Release

NO_NODE = "!all()"


@dataclass(frozen=True)
class Retired:
    cidr: str
    # None where the pool is gone, and only the Installation still lists it.
    ippool: Object | None
    # Pods, Services and tunnels.
    holders: tuple[str, ...]

    @property
    def is_closed(self) -> bool:
        return not self.ippool or is_closed(self.ippool["spec"])

    @property
    def may_go(self) -> bool:
        """Only a closed pool stays empty."""
        return self.is_closed and not self.holders


def is_closed(spec: Object) -> bool:
    """Of an IPPool's spec, or of an entry of the Installation."""
    return bool(spec.get("disabled") or spec.get("disableNewAllocations") or spec.get("nodeSelector") == NO_NODE)


def closing(release: Release) -> Object:
    """A pod's annotation can name a pool whatever its selector, so the switch is the better of the two."""
    return {"disableNewAllocations": True} if release.has("closes_pools") else {"nodeSelector": NO_NODE}


def asked(variables: Variables) -> tuple[str, ...]:
    return canonical_cidrs(load(Retiring, variables).calico_retire_pools, "calico_retire_pools")[0]


def pod_addresses(pod: Object) -> list[str]:
    """Those that it holds on the pod network."""
    if dig(pod, "spec", "hostNetwork") or dig(pod, "status", "phase") in ("Succeeded", "Failed"):
        return []
    return [each["ip"] for each in dig(pod, "status", "podIPs", default=[])]


def _of_pod(cidrs: list[str], pod: Object) -> Object | None:
    inside = [address for address in pod_addresses(pod) if any(is_inside(address, cidr) for cidr in cidrs)]
    return {"held": dict.fromkeys(inside, f"pod {qualified(pod)}")} if inside else None


def _of_block(cidrs: list[str], block: Object) -> Object | None:
    is_ours = any(is_inside(block["spec"]["cidr"], cidr) for cidr in cidrs)
    return {"held": {each["address"]: holder_of(each) for each in allocations(block)}} if is_ours else None


def sources(variables: Variables, live: Snapshot) -> dict[str, Query]:
    """The pods too, as host-local IPAM keeps no blocks."""
    cidrs = [cidr for cidr in asked(variables) if ippool_of({"cidr": cidr}, live.if_allowed("ippools"))]
    queries = {
        "retiring_pods": Query("/api/v1/pods", keep=partial(_of_pod, cidrs)),
        "retiring_blocks": Query(f"/apis/{calico_api(live)}/ipamblocks", keep=partial(_of_block, cidrs)),
    }
    return queries if cidrs else {}


def decide_retired(cidrs: tuple[str, ...], live: Snapshot) -> tuple[Retired, ...]:
    """Those that the cluster still has."""
    entries = dig(live.one("installation"), "spec", "calicoNetwork", "ipPools", default=[])
    listed = {str(ip_network(entry["cidr"], strict=False)) for entry in entries}
    records = [*live["retiring_blocks"], *live["retiring_pods"]] if cidrs else []
    held = {address: holder for record in records for address, holder in record["held"].items()}
    return tuple(
        Retired(cidr, ippool, tuple(sorted({who for address, who in held.items() if is_inside(address, cidr)})))
        for cidr in cidrs
        if (ippool := ippool_of({"cidr": cidr}, live["ippools"])) or cidr in listed
    )
