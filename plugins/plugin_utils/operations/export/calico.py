"""What an export of Calico needs besides the plan's own objects."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...base.findings import some
from ...base.objects import Object, annotations_of, dig, merged, name_of, namespace_of
from ...cluster import sources
from ...engine.run import Run
from ...engine.settled import bare
from ...kube.api import Query
from ...kube.compare import without_nulls
from ...kube.paths import collection_path, path_of, stub
from ...providers.calico import dataplane, image_set, render, stored
from ...providers.calico.bgp.plan import CLUSTER_ID, PASSWORDS
from ...providers.calico.ippools import ippool_of
from ...providers.calico.operator import PRIVILEGED
from ...providers.calico.plan import CalicoPlan
from ...providers.calico.pools import with_operator_defaults
from ...providers.calico.status import NAMESPACE
from ...providers.calico.waypoint import awaits_first_pool

SETTINGS = (
    "IPAMConfig",
    "IPPool",
    "IPReservation",
    "FelixConfiguration",
    "BGPConfiguration",
    "BGPFilter",
    "BGPPeer",
)
# The operator writes these, whatever they are set to.
_OF_THE_OPERATOR = ("bpfEnabled", "nftablesMode", "programClusterRoutes")
_INSTALL_FIRST = "Make this change with podnet.cni.install, which proves each step, and then export."


def obstacles(run: Run) -> Iterator[tuple[str, str]]:
    """What files that are applied all at once cannot do, each with its remedy."""
    calico, live = run.plan.cni, run.target.detailed
    routing, windows = calico.routing, calico.windows
    if windows and windows.installs_proxy and not render.knows_proxy_version(run.plan):
        yield "The version of kube-proxy for Windows is not known", "Set kube_proxy_windows_version, such as v1.26.5."
    ids = {name_of(node): annotations_of(node).get(CLUSTER_ID) for node in live["nodes"]}
    unmarked = [node for node, wanted in routing.cluster_ids.items() if ids[node] != wanted]
    has_reflectors = any(spec.get("peerSelector") for spec in routing.own_peers.values())
    if unmarked or (has_reflectors and not live["nodes"] and not routing.has_mesh):
        yield (
            "Route reflectors are marked on their Nodes, which no export can "
            f"do{f': {some(unmarked)}' * bool(unmarked)}",
            "Deliver the cluster with its mesh, set calico_route_reflectors with podnet.cni.install, and export again.",
        )
    had_mesh = dig(live.one_if_allowed("bgp_config"), "spec", "nodeToNodeMeshEnabled") is not False
    if live["installation"] and had_mesh and not routing.has_mesh:
        yield "The mesh may go only once its replacements are proven", _INSTALL_FIRST
    if calico.waypoint and not awaits_first_pool(calico, live):
        yield "This change of the pools, of BGP or of the dataplane is safe only in two steps", _INSTALL_FIRST


def left_to_install(run: Run) -> Iterator[tuple[str, str]]:
    calico, later = run.plan.cni, "Run podnet.cni.install once the cluster is up"
    plane = calico.dataplane
    if plane and plane.name == "BPF" and not plane.proxy_keeper and not dataplane.is_parked(plane.kube_proxy):
        yield "kube-proxy will run beside eBPF, as an export cannot park it", f"{later}, and export again."
    if not run.live["nodes"] and any(spec.get("peerSelector") for spec in calico.routing.own_peers.values()):
        yield "No node is a route reflector until it is marked as one", f"{later}."
    if awaits_first_pool(calico, run.live):
        yield (
            "The pools for LoadBalancers are left out, as the operator takes none at first",
            f"{later}, or export again then.",
        )
    if calico.windows and not calico.windows.keeper_values:
        yield "Nothing readies new Windows nodes for Calico", "Set windows_hns_unattended: true."


def first_delivery(run: Run) -> None:
    if run.plan.cni.waypoint and awaits_first_pool(run.plan.cni, run.live):
        run.plan = replace(run.plan, cni=run.plan.cni.waypoint)


def completed(run: Run, final: dict[str, Object | None]) -> list[Object]:
    """With the live settings that no variable names, and with the defaults that would otherwise show as drift."""
    calico = run.plan.cni
    found = final | {path: obj for obj in _live_settings(run) if (path := path_of(obj)) not in final}
    plane = calico.dataplane
    if plane and plane.name == "BPF" and not dataplane.is_parked(plane.kube_proxy):
        felix = stub(calico.api, "FelixConfiguration", "default", spec=plane.side_by_side)
        found[path_of(felix)] = merged(found.get(path_of(felix)) or {}, felix)
    if any(obj and namespace_of(obj) == NAMESPACE for obj in found.values()):
        namespace = merged(stub("v1", "Namespace", NAMESPACE), PRIVILEGED)
        found = {path_of(namespace): namespace} | found
    return [_stable(calico, obj) for obj in found.values() if obj]


def _live_settings(run: Run) -> list[Object]:
    if not run.live["installation"]:
        return []
    calico, rbac = run.plan.cni, "rbac.authorization.k8s.io/v1"
    queries = [
        sources.WORKLOAD["endpoint_config"],
        *(Query(collection_path(rbac, kind, NAMESPACE), PASSWORDS) for kind in ("Role", "RoleBinding")),
        *(Query(collection_path(image_set.API, kind)) for kind in ("APIServer", "Goldmane", "Whisker")),
        Query(collection_path(image_set.API, "ImageSet"), calico.image_set_name),
        *(Query(collection_path(calico.api, kind)) for kind in SETTINGS if kind != "IPAMConfig"),
    ]
    found = [obj for query in queries for obj in run.api.items(query)] + run.live["ipam_config"]
    # The Installation is the one source of the pools that it lists.
    listed = [ippool_of(spec, run.live["ippools"]) for spec in calico.pool_specs]
    elsewhere = {name_of(pool) for pool in listed if pool} | {name_of(each.ippool or {}) for each in calico.retired}
    return [bare(obj) for obj in found if obj["kind"] != "IPPool" or name_of(obj) not in elsewhere]


def _stable(calico: CalicoPlan, obj: Object) -> Object:
    """As its other writers leave it, so that applying it again changes nothing."""
    if obj["kind"] == "Installation":
        spec = _without_empty_lists(obj["spec"])
        if pools := dig(spec, "calicoNetwork", "ipPools"):
            pools = [with_operator_defaults(entry, calico.release) for entry in pools]
            spec = merged(spec, {"calicoNetwork": {"ipPools": pools}})
        return {**obj, "spec": spec}
    if obj["kind"] in ("FelixConfiguration", "BGPConfiguration"):
        # Calico's API would move the mark into an annotation of its own.
        notes = {key: text for key, text in annotations_of(obj).items() if key != stored.FIELDS}
        patch = {"metadata": {"annotations": notes or None}, "spec": dict.fromkeys(_OF_THE_OPERATOR)}
        return dict(without_nulls(merged(merged(obj, {"metadata": {"annotations": None}}), patch)))
    return obj


def _without_empty_lists(spec: Object) -> Object:
    """The operator drops them whenever it writes its defaults."""
    return {
        key: _without_empty_lists(value) if isinstance(value, dict) else value
        for key, value in spec.items()
        if value != []
    }


def password_secrets(obj: Object) -> list[str]:
    fields = ("password", "nodeMeshPassword") if obj["kind"].startswith("BGP") else ()
    return [name for field in fields if (name := dig(obj, "spec", field, "secretKeyRef", "name"))]
