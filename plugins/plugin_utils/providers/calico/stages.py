"""The stages of the role calico, in the order in which they are safe."""

from __future__ import annotations

from dataclasses import replace

from ...base.objects import Object, name_of
from ...base.snapshot import Snapshot
from ...cluster import sources
from ...kube.api import Query
from ...kube.changes import Want
from ...kube.paths import stub
from ..plan import extras
from ..plan.provider import Files, Readiness, Stage
from . import dataplane, image_set, reconcile, render, stored, waypoint
from .bgp import objects as bgp
from .extras import is_calicos
from .ippools import is_owned
from .render import Plan

_FLOW_LOGS = ("Goldmane", "Whisker")


def _settings(plan: Plan, files: Files) -> list[Object]:
    calico = plan.cni
    return [
        *render.image_set(calico, files),
        *([stored.make(calico.api, "FelixConfiguration", "default", calico.felix)] if calico.felix else []),
        *bgp.additions(calico.routing, calico.api),
    ]


def _want(obj: Object) -> Want:
    if is_calicos(obj):
        return stored.want(obj, "all" if obj["kind"] in ("BGPPeer", "BGPFilter") else "none")
    return Want(obj, "create" if obj["kind"] == "Namespace" else "apply")


def _write_settings(plan: Plan, objects: list[Object], live: Snapshot) -> list[Want]:
    calico = plan.cni
    unpinned = image_set.unwanted(live, calico.image_set_name) if calico.pins_images is False else []
    return [
        *(Want(obj, "delete") for obj in unpinned),
        *map(_want, objects),
        *bgp.reflectors(calico.routing, joining=True),
        *(dataplane.before_the_switch(calico.dataplane, calico.api) if calico.dataplane else []),
    ]


def _at_waypoint(plan: Plan) -> Plan:
    return replace(plan, cni=plan.cni.waypoint) if plan.cni.waypoint and plan.waits else plan


def _linux(plan: Plan, files: Files) -> list[Object]:
    flow_logs = [stub(image_set.API, kind, "default", spec={}) for kind in _FLOW_LOGS if plan.cni.whisker]
    return [*render.linux(_at_waypoint(plan), files), *flow_logs]


def _write_linux(plan: Plan, objects: list[Object], live: Snapshot) -> list[Want]:
    unwanted = [stub(image_set.API, kind, "default") for kind in reversed(_FLOW_LOGS) if plan.cni.whisker is False]
    return [*reconcile.linux(_at_waypoint(plan), objects, live), *(Want(obj, "delete") for obj in unwanted)]


def _installation(plan: Plan, files: Files) -> list[Object]:
    return [render.installation(plan.cni, files)]


def _first_step_taken(plan: Plan) -> Readiness:
    calico = plan.cni

    def stuck(live: Snapshot) -> list[str]:
        unmade = [f"the operator has not made the pool {cidr} yet" for cidr in waypoint.unmade_pools(calico, live)]
        return unmade * bool(calico.retired) + (
            dataplane.unready_for(calico.dataplane, live) if calico.dataplane else []
        )

    queries = {**sources.pick("daemonsets"), "ippools": Query(f"/apis/{calico.api}/ippools")}
    return Readiness("the first step of the change", queries, stuck, ())


def _bpf_is_on(plan: Plan) -> Readiness:
    queries = {"felix": Query(f"/apis/{plan.cni.api}/felixconfigurations", "default")}
    return Readiness("eBPF", queries, lambda live: dataplane.bpf_not_on(plan.cni.release, live), ())


def _write_pools(plan: Plan, objects: list[Object], live: Snapshot) -> list[Want]:
    """The operator deletes only pools of its own. Calico's API releases a pool's blocks, and its CRD would not."""
    found = reconcile.linux(plan, objects, live)
    for each in plan.cni.retired:
        if each.ippool and not is_owned(each.ippool) and each.may_go:
            found.append(Want(stub(sources.NATIVE_API, "IPPool", name_of(each.ippool)), "delete"))
    return found


def _nothing(_plan: Plan, _files: Files) -> list[Object]:
    return []


SETTINGS = Stage("15-calico-settings", _settings, _write_settings, reconcile.validate)
LINUX = Stage("20-calico", _linux, _write_linux, reconcile.validate)
SECOND_STEP = Stage("22-calico-second-step", _installation, reconcile.linux, reconcile.validate, _first_step_taken)
FEWER_SESSIONS: Stage = Stage(
    "24-calico-fewer-sessions",
    lambda plan, _files: bgp.without_mesh(plan.cni.routing, plan.cni.api),
    lambda plan, objects, _live: [*map(_want, objects), *bgp.removals(plan.cni.routing, plan.cni.api)],
)
PARKING = Stage(
    "25-kube-proxy-parked",
    _nothing,
    lambda plan, _objects, _live: dataplane.parking(plan.cni.dataplane) if plan.cni.dataplane else [],
    awaits=_bpf_is_on,
)
FELIX_ALONE = Stage(
    "26-felix-alone",
    _nothing,
    lambda plan, *_: dataplane.after_the_switch(plan.cni.dataplane, plan.cni.api) if plan.cni.dataplane else [],
    awaits=lambda _plan: Readiness("kube-proxy", sources.pick("daemonsets"), dataplane.proxy_unsettled, ()),
)
RETIREMENT = Stage("28-pools-retired", _installation, _write_pools, reconcile.validate)
EXTRAS = Stage(
    extras.STAGE,
    lambda plan, _files: list(plan.cni.extra_objects),
    lambda _plan, objects, _live: [stored.want(obj, "ours") if is_calicos(obj) else Want(obj) for obj in objects],
    reconcile.validate,
)


def later(plan: Plan) -> tuple[Stage, ...]:
    calico, routing = plan.cni, plan.cni.routing
    needed = {
        SECOND_STEP: calico.waypoint and plan.waits,
        FEWER_SESSIONS: bgp.without_mesh(routing, calico.api) or bgp.removals(routing, calico.api),
        PARKING: calico.dataplane,
        FELIX_ALONE: calico.dataplane,
        RETIREMENT: calico.retired,
        EXTRAS: calico.extra_objects,
    }
    return tuple(stage for stage, is_needed in needed.items() if is_needed)
