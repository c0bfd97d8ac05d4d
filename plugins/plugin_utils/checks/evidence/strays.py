"""Addresses that Calico holds for pods and tunnels which no longer exist."""

from __future__ import annotations

import re
from collections import Counter

from ...base.objects import Object, annotations_of, name_of, qualified, timestamp
from ...base.snapshot import Snapshot
from ...cluster.ipam import allocations, holder_of
from ...kube.api import Api, Query

# Each costs a list of its pods, and of its blocks.
MOST_NODES = 25
# calico-kube-controllers' own leakGracePeriod, and some time to act.
_GRACE_SECONDS = 20 * 60


def _is_old(allocation: Object, now: float) -> bool:
    """Go writes 2026-01-02 03:04:05.678 +0000 UTC. A tunnel's address has no time."""
    found = re.match(r"(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)", str(allocation.get("timestamp")))
    return not found or now - (timestamp(f"{found[1]}T{found[2]}Z") or 0) > _GRACE_SECONDS


def read(api: Api, live: Snapshot, calico_api: str) -> Snapshot:
    """Of the nodes that hold the most addresses. The blocks are read first, so a pod that is new is never missed."""
    nodes, used = {name_of(node): node for node in live.if_allowed("nodes")}, Counter[str]()
    for block in live.if_allowed("ipam_blocks"):
        used[block["node"]] += block["used"] * (block["node"] in nodes)
    if not (chosen := {name for name, count in used.most_common(MOST_NODES) if count}):
        return Snapshot()

    def held(block: Object) -> Object | None:
        is_theirs = str(block["spec"].get("affinity")).removeprefix("host:") in chosen
        return {"held": [each for each in allocations(block) if each.get("node") in chosen]} if is_theirs else None

    blocks = api.read({"": Query(f"/apis/{calico_api}/ipamblocks", keep=held)})[""].items
    if not (old := [each for block in blocks for each in block["held"] if _is_old(each, api.now())]):
        return Snapshot()
    pods = api.read(
        {
            node: Query("/api/v1/pods", fields=f"spec.nodeName={node}", metadata_only=True, cached=True)
            for node in chosen
        }
    )
    names = {node: set(map(qualified, listing.items)) for node, listing in pods.items() if not listing.denied}

    def is_stray(each: Object) -> bool:
        if str(each.get("type")).endswith("TunnelAddress"):
            return each["address"] not in annotations_of(nodes[each["node"]]).values()
        name = f"{each.get('namespace')}/{each.get('pod')}"
        return bool(each.get("pod")) and each["node"] in names and name not in names[each["node"]]

    found = [
        {"address": each["address"], "node": each["node"], "holder": holder_of(each)} for each in old if is_stray(each)
    ]
    return Snapshot({"ipam_strays": found})
