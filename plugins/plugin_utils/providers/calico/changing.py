"""What the operator does to a running cluster when its objects change, or change back."""

from __future__ import annotations

from collections.abc import Sequence

from ...base.addresses import is_inside
from ...base.objects import Object, dig, merged, name_of, pod_spec
from ...base.snapshot import Snapshot
from ...cluster.sources import calico_api
from ...kube.api import Api, Query
from ...kube.changes import Change
from ...kube.compare import contains
from ...kube.paths import path_of, stub
from ..plan.agents import Agents, Disturbance
from .bgp.objects import is_about_bgp
from .bgp.plan import PASSWORDS, secret_of
from .felix import WIREGUARD
from .ippools import ippool_of
from .operator import NAMESPACE as OPERATOR
from .plan import CalicoPlan
from .status import NAMESPACE
from .waypoint import reencapsulated
from .windows.nodes import CALICO, KEEPER, SCRIPT

_NODE, _TYPHA, _CONTROLLERS, _WINDOWS = (
    f"{NAMESPACE}/calico-{name}" for name in ("node", "typha", "kube-controllers", "node-windows")
)
_CSI = f"{NAMESPACE}/csi-node-driver"
_ALL = (_NODE, _TYPHA, _CONTROLLERS, _CSI, _WINDOWS)
# What a field of the Installation restarts, where that is not just calico-node.
_RESTARTS = {
    **dict.fromkeys(("registry", "imagePath", "imagePrefix", "imagePullSecrets"), _ALL),
    **dict.fromkeys(
        ("controlPlaneTolerations", "controlPlaneNodeSelector", "calicoKubeControllersDeployment"), (_CONTROLLERS,)
    ),
    **dict.fromkeys(("typhaDeployment", "typhaAffinity", "typhaMetricsPort"), (_TYPHA,)),
    **dict.fromkeys(("windowsNodes", "windowsDataplane", "serviceCIDRs", "calicoNodeWindowsDaemonSet"), (_WINDOWS,)),
    **dict.fromkeys(("controlPlaneReplicas", "nodeUpdateStrategy"), ()),
    "csiNodeDriverDaemonSet": (_CSI,),
}  # calico-node stays up on the address that it had, and only a new node would fail.
_KEEPS_ITS_ADDRESS = r"Autodetection of IPv[46] address failed.*"


def agents(calico: CalicoPlan, live: Snapshot) -> Agents:
    overridden = pod_spec(dig(calico.installation_override, "calicoNodeDaemonSet", default={}))
    linux = f"k8s-app notin ({CALICO},{KEEPER},{SCRIPT})"
    return Agents(
        NAMESPACE,
        "calico-node",
        merged(calico.node.fields, overridden),
        "calico_node_selector and calico_node_tolerations",
        live.one("installation"),
        "nodeUpdateStrategy",
        stub("apps/v1", "Deployment", OPERATOR, OPERATOR),
        {
            name: Query(f"/api/v1/namespaces/{name}/pods", labels=linux)
            for name in (OPERATOR, NAMESPACE, "calico-apiserver")
        },
        "calicoNodeDaemonSet",
    )


def _flat(obj: Object | None) -> Object:
    spec = dict(dig(obj, "spec", default={}))
    return {**(spec.pop("calicoNetwork", None) or {}), **spec}


def disturbance(calico: CalicoPlan, changes: Sequence[Change]) -> Disturbance:
    fields = {
        name
        for change in changes
        if change.kind == "Installation"
        for name, value in _flat(change.want.obj).items()
        if not contains(_flat(change.live).get(name), value)
    }
    restarts = {**_RESTARTS, **({"ipPools": ()} if calico.release.has("reconciles_pools") else {})}
    found = [workload for name in sorted(fields) for workload in restarts.get(name, (_NODE,))]
    kinds = {change.kind for change in changes}
    if calico.installed_version != calico.version or "ImageSet" in kinds:
        found += _ALL
    if "Goldmane" in kinds:
        found.append(_NODE)
    if any(name_of(change.want.obj) == "kubernetes-services-endpoint" for change in changes):
        found += (_NODE, _TYPHA, _CONTROLLERS, _WINDOWS)
    has_pools = "ipPools" in fields or "IPPool" in kinds
    felix = {name for change in changes if change.kind == "FelixConfiguration" for name in change.want.obj["spec"]}
    wide = {
        "the pools": has_pools,
        "whether BGP runs": "bgp" in fields,
        "BGP's sessions": any(is_about_bgp(change.want.obj) for change in changes),
        "Felix's settings": bool(felix),
        "the dataplane": "linuxDataplane" in fields,
    }
    recreate = {
        "the MTU": "mtu" in fields,
        "the encapsulation, and with it the MTU": bool(reencapsulated(calico)) and not calico.mtu,
        "WireGuard, which changes the MTU": not felix.isdisjoint(WIREGUARD.values()) and not calico.mtu,
    }
    detects_anew = any(name.startswith("nodeAddressAutodetection") for name in fields)
    return Disturbance(
        tuple(found),
        tuple(filter(wide.get, wide)),
        tuple(filter(recreate.get, recreate)),
        (_CSI, _WINDOWS),
        {"calico-node": _KEEPS_ITS_ADDRESS} if detects_anew else {},
    )


def _lost_passwords(api: Api, earlier: Sequence[Object]) -> list[str]:
    secrets = {name_of(obj): secret_of(obj.get("spec") or {}) for obj in earlier if obj["kind"] == "BGPPeer"}
    keys = {name: found[1] for name, found in secrets.items() if found and found[0] == PASSWORDS}
    kept = dig(api.get(path_of(stub("v1", "Secret", PASSWORDS, NAMESPACE))), "data", default={}) if keys else {}
    return [f"the password that the peer {name} had is no longer kept" for name, key in keys.items() if key not in kept]


def irreversible(api: Api, live: Snapshot, earlier: Sequence[Object]) -> list[str]:
    before = next((_flat(obj) for obj in earlier if obj["kind"] == "Installation"), None)
    now, reasons = _flat(live.one("installation")), _lost_passwords(api, earlier)
    if before is None:
        return reasons
    if now.get("windowsDataplane") == "HNS" != before.get("windowsDataplane"):
        reasons.append("it was the first install for Windows, whose agents the operator would leave running")
    listed = [{"spec": entry} for entry in before.get("ipPools") or []]
    if leaving := [entry["cidr"] for entry in now.get("ipPools") or [] if not ippool_of(entry, listed)]:
        blocks = api.items(
            Query(f"/apis/{calico_api(live)}/ipamblocks", keep=lambda obj: {"cidr": obj["spec"]["cidr"]})
        )
        used = [cidr for cidr in leaving if any(is_inside(block["cidr"], cidr) for block in blocks)]
        reasons += [f"the operator would delete the pool {cidr}, which is in use" for cidr in used]
    return reasons
