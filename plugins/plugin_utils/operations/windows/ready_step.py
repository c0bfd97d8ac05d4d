"""Wait for Calico and kube-proxy on every Windows node, then remove what is no longer needed."""

from __future__ import annotations

from ...base.snapshot import Snapshot
from ...cluster import sources
from ...engine.run import Run
from ...engine.waiting import wait
from ...kube.nodes import windows_nodes
from ...providers.calico.status import windows_side
from ...providers.calico.windows.nodes import CALICO_NAMESPACE
from ...providers.calico.windows.readiness import ALL_NODES, leftovers, nodes_in
from . import pods

_WATCHED = {**sources.pick("daemonsets", "installation", "tigerastatuses"), **ALL_NODES}


def run(run: Run) -> None:
    live = Snapshot.of(run.api.read(_WATCHED))
    if not windows_nodes(live["nodes"]):
        run.say("No Windows node has joined yet. Those that join later get their network from what is installed.")
    elif run.options.cni_wait and not run.check_mode and not run.inputs.get("only"):
        live = wait(run, "the Windows nodes", _WATCHED, _stuck, namespaces=(CALICO_NAMESPACE,))
    pods.write(run, leftovers(run.api, live))


def _stuck(live: Snapshot) -> list[str]:
    nodes = [f"{node.name}: {', '.join(node.lacks())}" for node in nodes_in(live) if not node.healthy]
    return nodes[:5] + windows_side(live)
