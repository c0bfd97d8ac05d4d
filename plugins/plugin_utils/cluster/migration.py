"""How a cluster shows that it is in the middle of a migration, and how far each node has come."""

from __future__ import annotations

import json
from contextlib import suppress

from ..base.findings import Finding, some
from ..base.objects import Object, annotations_of, dig, labels_of, name_of
from ..base.snapshot import Snapshot
from ..kube.api import Query
from .agents import agents

NAME, KEY = "podnet-cni-migration", "migration.json"
COLLECTION = "/api/v1/namespaces/kube-system/configmaps"
PREPARING, SWITCHING, UNDOING, FINISHING = "preparing", "switching", "undoing", "finishing"
# On a Node: its step, and whether the migration cordoned it. A node without a step is on the old CNI.
STEP, CORDONED = "podnet.cni/migration-step", "podnet.cni/migration-cordoned"
DRAINING, MOVING, SWITCHED, RETURNING = "draining", "moving", "switched", "returning"
# Steers Flannel's and Calico's agents. It is upstream's, and keeps Calico from releasing a waiting node's block.
SIDE = "projectcalico.org/node-network-during-migration"
FROM_FLANNEL = ("flannel", "canal")


def _outline(config_map: Object) -> Object:
    with suppress(ValueError):
        data = json.loads(dig(config_map, "data", KEY, default=""))
        return {key: str(dig(data, key)) for key in ("source", "phase")}
    return {"source": "an unknown CNI", "phase": "unknown"}


SOURCE = Query(COLLECTION, NAME, keep=_outline)


def step_of(node: Object) -> str:
    return annotations_of(node).get(STEP, "")


def under_way(live: Snapshot) -> Object | None:
    """Its source and phase. An account that may not read the record can tell by the nodes."""
    marked = any(step_of(node) for node in live.if_allowed("nodes"))
    return live.one_if_allowed("migration") or ({"source": "its old CNI", "phase": SWITCHING} if marked else None)


def waiting_nodes(live: Snapshot) -> list[str]:
    """Those that have joined since Flannel was pinned. Neither agent runs there, as the other could not reach it."""
    state = under_way(live) or {}
    is_pinned = state.get("source") in FROM_FLANNEL and state["phase"] == SWITCHING
    return [name_of(node) for node in live["nodes"] if is_pinned and SIDE not in labels_of(node)]


def refusals(live: Snapshot) -> list[Finding]:
    """For any other operation that would write."""
    if not (state := under_way(live)):
        return []
    switched = [name_of(node) for node in live.if_allowed("nodes") if step_of(node) == SWITCHED]
    return [
        Finding(
            "migration-in-progress",
            "error",
            f"This cluster is in the middle of a migration from {state['source']} to Calico",
            (f"it is {state['phase']}", f"nodes on Calico: {some(switched) or 'none'}"),
            "Go on with podnet.cni.migrate, and end it with migrate_action: finish or rollback.",
        )
    ]


def still_on_flannel(live: Snapshot) -> frozenset[str]:
    """The nodes that enforce no policy, although Calico is in the cluster."""
    has_flannel = any(agent.cni == "flannel" for agent in agents(live.if_allowed("daemonsets")))
    return frozenset(name_of(node) for node in live["nodes"] if has_flannel and labels_of(node).get(SIDE) == "flannel")
