"""What a change will disturb on a running cluster."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...base.findings import some
from ...base.objects import dig, qualified
from ...checks.before.coverage import losing_nodes
from ...engine.run import Run
from ...kube.changes import Change
from ...providers.plan.agents import Disturbance


def disturbance_of(run: Run, changes: Sequence[Change]) -> Disturbance:
    found = run.provider.disturbance(run.plan, changes)
    own = [qualified(change.want.obj) for change in changes if change.restarts_pods]
    return replace(found, restarts=tuple(dict.fromkeys([*own, *found.restarts])))


def show(run: Run, changes: Sequence[Change]) -> None:
    """A first install disturbs nothing."""
    if not (changes and run.agents.holder):
        return
    found, losing = disturbance_of(run, changes), losing_nodes(run.agents, run.live)
    daemonsets = {qualified(each): each for each in run.live["daemonsets"]}
    restarts = [
        {"workload": name, "nodes": dig(daemonsets.get(name), "status", "desiredNumberScheduled")}
        for name in found.restarts
        if name in daemonsets or name not in found.where_present
    ]
    run.report.sections["preview"] = {
        "restarts": restarts,
        "nodes_losing_their_agent": list(losing),
        "cluster_wide": list(found.cluster_wide),
        "recreate_pods": list(found.recreate_pods),
    }
    names = [each["workload"] + (f" on {n} node{'s' * (n != 1)}" if (n := each["nodes"]) else "") for each in restarts]
    lines = [f"This change restarts {', '.join(names) or 'no agent'}."]
    lines += [f"It changes {' and '.join(found.cluster_wide)}, for all nodes at once."] if found.cluster_wide else []
    lines.append(f"These nodes lose their agent: {some(losing)}." if losing else "Every node keeps its agent.")
    why = " and ".join(found.recreate_pods)
    lines.append(f"Pods must be recreated afterwards, for {why}." if why else "No other pod must be recreated.")
    run.say("\n".join(lines))
