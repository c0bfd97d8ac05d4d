"""A provider's agents, and what a change does to them: all that the preview and the guard need to know."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from ...base.objects import Object, annotations_of
from ...kube.api import Query

# On the object whose update strategy is changed for the time of a change: the strategy to put back, as JSON.
HELD = "podnet.cni/held-strategy"


def is_held(holder: Object | None) -> bool:
    return HELD in annotations_of(holder or {})


@dataclass(frozen=True)
class Agents:
    namespace: str
    daemonset: str
    # The fields of a pod's spec that decide on which nodes the plan runs them, and the variables that set those.
    placement: Object
    placed_by: str
    # The live object that holds their update strategy, and where in its spec. None before the first install.
    holder: Object | None
    strategy: str
    # The workload whose image is the release.
    leader: Object
    # All the network's Linux pods.
    pods: Mapping[str, Query]
    # Where an operator makes the DaemonSet: the field of the holder's spec that overrides it.
    override: str | None = None


@dataclass(frozen=True)
class Disturbance:
    # Workloads, as namespace/name.
    restarts: tuple[str, ...] = ()
    # What reaches all nodes at once, and so cannot be tried on one.
    cluster_wide: tuple[str, ...] = ()
    # Why running pods must be recreated afterwards.
    recreate_pods: tuple[str, ...] = ()
    # Those of `restarts` that are DaemonSets which a cluster need not have.
    where_present: tuple[str, ...] = ()
    # By container: a pattern for the line with which an agent logs that it runs on in spite of the change.
    complaints: Mapping[str, str] = field(default_factory=dict)
