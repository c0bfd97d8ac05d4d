"""What Flannel and Canal do alike."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from contextlib import suppress

from ...base.errors import CniError
from ...base.objects import Object, containers, dig, labels_of, name_of, named, pod_spec
from ...base.snapshot import Snapshot
from ...cluster import sources
from ...cluster.agents import Agent
from ...kube import rollout
from ...kube.api import Query
from ...kube.changes import Change, Want
from ...kube.manifests import ManifestFile
from ...kube.nodes import linux_nodes
from ...kube.paths import stub
from ..plan import extras
from ..plan.agents import Agents, Disturbance
from ..plan.model import NetworkPlan
from ..plan.provider import Files, Needed, Part, Provider, Readiness, Stage
from ..plan.traffic import Traffic
from .live import Installed, Layout, installed
from .overlay import OverlayPlan
from .render import render
from .workload import image_for

Plan = NetworkPlan[OverlayPlan]


class OverlayProvider(Provider[OverlayPlan]):
    layout: Layout

    @abstractmethod
    def config_data(self, plan: OverlayPlan, upstream: dict[str, str]) -> dict[str, str]: ...

    def parts(self, plan: Plan) -> tuple[Part[OverlayPlan], ...]:
        layout, apps = self.layout, f"/apis/apps/v1/namespaces/{self.layout.namespace}"
        watched = {**sources.pick("nodes"), "daemonsets": Query(f"{apps}/daemonsets", layout.daemonset)}
        if layout.controllers:
            watched[layout.controllers[1]] = Query(f"{apps}/deployments", layout.controllers[0])
        ready = Readiness(f"{self.title} {plan.cni.version}", watched, self._stuck, (layout.namespace,))
        own: Stage = Stage(
            extras.STAGE, lambda plan, _: list(plan.extra_objects), lambda _, found, __: list(map(Want, found))
        )
        stages = (Stage("10-overlay", self._render, self._reconcile),)
        return (Part(self.name, stages, ready, later=(own,) if plan.extra_objects else ()),)

    def _render(self, plan: Plan, files: Files) -> list[Object]:
        return render(plan, files.manifest(plan.cni.manifest), self.config_data)

    def _reconcile(self, plan: Plan, objects: list[Object], _live: Snapshot) -> list[Want]:
        """The ConfigMap was worked out from the live one, which must not have changed since."""
        based_on = {("ConfigMap", self.layout.config_map): dig(plan.cni.live.config_map, "metadata", "resourceVersion")}
        return [Want(obj, based_on=based_on.get((obj["kind"], name_of(obj)))) for obj in objects]

    def _stuck(self, live: Snapshot) -> list[str]:
        layout = self.layout
        agent = named(live["daemonsets"], layout.namespace, layout.daemonset)
        selector = pod_spec(agent or {}).get("nodeSelector", {})
        served = [node for node in linux_nodes(live["nodes"]) if selector.items() <= labels_of(node).items()]
        reasons = rollout.daemonset(agent, f"{layout.namespace}/{layout.daemonset}") + rollout.nodes(served)
        if layout.controllers:
            name, source = layout.controllers
            reasons += rollout.deployment(live.one(source), f"{layout.namespace}/{name}")
        return reasons

    def manifests(self, plan: Plan) -> list[ManifestFile]:
        return [plan.cni.manifest]

    def images(self, plan: Plan, files: Files) -> list[Needed]:
        found = [container["image"] for obj in files.manifest(plan.cni.manifest) for container in containers(obj)]
        return [Needed(self.title, image_for(plan.cni, reference)) for reference in found]

    def agents(self, plan: Plan, live: Snapshot) -> Agents:
        layout = self.layout
        names = ",".join([layout.provider, *(layout.controllers or ())[:1]])
        return Agents(
            layout.namespace,
            layout.daemonset,
            plan.cni.placement.fields,
            "flannel_node_selector and flannel_tolerations",
            plan.cni.live.daemonset or None,
            "updateStrategy",
            stub("apps/v1", "DaemonSet", layout.daemonset, layout.namespace),
            {"own": Query(f"/api/v1/namespaces/{layout.namespace}/pods", labels=f"{layout.label} in ({names})")},
        )

    def disturbance(self, plan: Plan, changes: Sequence[Change]) -> Disturbance:
        """Nodes with different tunnels cannot reach each other."""
        overlay, before = plan.cni, plan.cni.live.conf
        names = ("backend", "port", "vni", "networks") if before else ()
        wide = tuple(f"the {name}" for name in names if getattr(before, name) != getattr(overlay.conf, name))
        return Disturbance((), wide, (*wide, *["the MTU"] * (overlay.mtu != overlay.live.mtu)))

    def adopts(self, agent: Agent) -> bool:
        """An agent for Windows is the site's own."""
        is_upstreams = named([agent.daemonset], self.layout.namespace, self.layout.daemonset)
        return agent.cni == self.name and bool(is_upstreams or agent.windows)

    def running(self, live: Snapshot) -> Installed | None:
        is_there = named(live["daemonsets"], self.layout.namespace, self.layout.daemonset)
        return installed(self.layout, live) if is_there else None

    def traffic(self, live: Snapshot) -> Traffic | None:
        with suppress(CniError):  # what cannot be read or parsed is for a rule to report
            if (found := self.running(live)) and found.conf:
                return found.conf.traffic(found.mtu)
        return None
