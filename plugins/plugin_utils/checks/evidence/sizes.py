"""How many nodes a cluster has, or is declared to have."""

from __future__ import annotations

from .rule import Facts


def declared(facts: Facts) -> tuple[int, int] | None:
    """The Linux and the Windows machines of the description, if it gives a number for every pool."""
    control_plane = facts.cluster.control_plane
    pools = [control_plane, *facts.cluster.pools] if control_plane else []
    if not pools or any(pool.replicas is None for pool in pools):
        return None
    windows = sum(pool.replicas or 0 for pool in pools if pool.windows)
    return sum(pool.replicas or 0 for pool in pools) - windows, windows


def node_count(facts: Facts) -> int:
    """The larger of the live and the declared count."""
    pools = filter(None, [facts.cluster.control_plane, *facts.cluster.pools])
    return max(len(facts.live["nodes"]), sum(pool.replicas or 0 for pool in pools))
