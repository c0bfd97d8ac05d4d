"""Install or upgrade Flannel or Canal, and wait for the Linux nodes."""

from __future__ import annotations

from typing import cast

from ...base.objects import labels_of, pod_spec
from ...base.snapshot import Snapshot
from ...cluster import sources
from ...engine.converge import converge
from ...engine.run import Run
from ...engine.waiting import wait
from ...kube import rollout
from ...kube.api import Query
from ...kube.nodes import linux_nodes
from ...providers.flannel.live import CANAL, Layout
from ...providers.flannel.overlay import OverlayPlan
from .stages import dropped, overlay

_CONTROLLERS = "calico-kube-controllers"


def run(run: Run) -> None:
    converge(run, overlay)
    if run.conduct.cni_wait and not run.check_mode:
        plan = cast("OverlayPlan", run.plan.cni)
        layout = plan.live.layout
        apps = f"/apis/apps/v1/namespaces/{layout.namespace}"
        watched = {**sources.pick("nodes"), "agent": Query(f"{apps}/daemonsets", layout.daemonset)}
        if layout is CANAL:
            watched["controllers"] = Query(f"{apps}/deployments", _CONTROLLERS)
        title = f"{layout.provider.title()} {plan.version}"
        wait(run, title, watched, lambda live: _stuck(live, layout), namespaces=(layout.namespace,))
    if dropped.applies(run.plan):
        converge(run, dropped)


def _stuck(live: Snapshot, layout: Layout) -> list[str]:
    agent = live.one("agent")
    selector = pod_spec(agent or {}).get("nodeSelector", {})
    served = [node for node in linux_nodes(live["nodes"]) if selector.items() <= labels_of(node).items()]
    reasons = rollout.daemonset(agent, f"{layout.namespace}/{layout.daemonset}") + rollout.nodes(served)
    if layout is CANAL:
        reasons += rollout.deployment(live.one("controllers"), f"{layout.namespace}/{_CONTROLLERS}")
    return reasons
