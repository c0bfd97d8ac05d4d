"""How Calico's rendered objects are to be written, given what is live."""

from __future__ import annotations

from copy import deepcopy
from ipaddress import ip_network

from ...base.errors import CniError
from ...base.objects import Object, dig, merged, name_of, pod_spec
from ...base.snapshot import Snapshot
from ...cluster.sources import calico_api
from ...kube.changes import CRD, Want
from ...kube.compare import is_ours_alone
from ...kube.paths import stub
from ..plan.agents import is_held
from ..plan.provider import Files
from . import schema
from .extras import is_calicos
from .ippools import is_owned, modes_of
from .plan import CalicoPlan
from .render import Plan, upstream_objects
from .retiring import NO_NODE
from .windows.nodes import CALICO_NAMESPACE, KEEPER

# Dictionaries that are one choice, so that a new value replaces the live one and is not merged into it.
_REPLACED = (
    ("calicoNetwork", "nodeAddressAutodetectionV4"),
    ("calicoNetwork", "nodeAddressAutodetectionV6"),
    ("controlPlaneNodeSelector",),
    ("typhaDeployment", "spec", "template", "spec", "nodeSelector"),
    ("calicoNodeDaemonSet", "spec", "template", "spec", "nodeSelector"),
)


_SET_BY = {
    "Installation": "calico_installation_override",
    "APIServer": "calico_apiserver_override",
    "FelixConfiguration": "calico_felix",
    "BGPPeer": "calico_bgp_peers",
    "BGPFilter": "calico_bgp_filters",
}
# What cni_exact leaves: what the cluster is, and what other stages and the guard write.
_NEVER_UNDONE = {
    "cni",
    "kubernetesProvider",
    "variant",
    "ipPools",
    "nodeUpdateStrategy",
    "serviceCIDRs",
    "windowsDataplane",
    "windowsNodes",
}


def operator(plan: Plan, objects: list[Object], live: Snapshot) -> list[Want]:
    is_installed = plan.cni.installed_version == plan.cni.version
    # From 3.30 a running operator keeps the CRDs as it wants them, and two writers would undo each other for ever.
    keeps_crds = is_installed and plan.cni.release.has("separate_crds")
    # The Deployment is written after the CRDs of its release.
    crds_were_applied = is_installed and is_ours_alone(live.one("operator"))

    def want(obj: Object) -> Want:
        if obj["kind"] == CRD:
            return Want(obj, "create" if keeps_crds else "apply", was_applied=crds_were_applied)
        return Want(obj, "merge" if obj["kind"] == "ConfigMap" else "apply")

    return list(map(want, objects))


def merge(plan: Plan, objects: list[Object], live: Snapshot) -> list[Want]:
    """For objects that the operator or a site writes to as well. A DaemonSet is wholly ours."""
    current = live.one("installation")
    return [
        Want(
            installation(plan.cni, _exact(obj, current) if plan.is_exact else obj, current),
            "merge",
            dig(current, "metadata", "resourceVersion"),
        )
        if obj["kind"] == "Installation"
        else Want(obj, "apply" if obj["kind"] == "DaemonSet" else "merge")
        for obj in objects
    ]


def linux(plan: Plan, objects: list[Object], live: Snapshot) -> list[Want]:
    return merge(plan, objects, live) + _ippools(plan.cni, live["ippools"], calico_api(live))


def windows_keeper(plan: Plan, objects: list[Object], _live: Snapshot) -> list[Want]:
    unwanted = not objects and plan.cni.windows and plan.cni.windows.keeper
    return (
        [Want(stub("apps/v1", "DaemonSet", KEEPER, CALICO_NAMESPACE), "delete")]
        if unwanted
        else list(map(Want, objects))
    )


def windows_proxy(plan: Plan, objects: list[Object], _live: Snapshot) -> list[Want]:
    """An apply over another's DaemonSet would mix the two pods' variables and volumes. A merge patch replaces them."""
    foreign = plan.cni.windows and plan.cni.windows.foreign_proxy
    wants = []
    for obj in objects:
        if foreign and obj["kind"] == "DaemonSet":
            obj = deepcopy(obj)
            pod_spec(obj).update(dict.fromkeys(pod_spec(foreign).keys() - pod_spec(obj).keys()))
        wants.append(Want(obj, "merge" if foreign and obj["kind"] == "DaemonSet" else "apply"))
    return wants


def validate(plan: Plan, files: Files, obj: Object) -> None:
    """The server drops a field that it does not know without a word, and on a first run it has no schema yet."""
    if not (variable := _SET_BY.get(obj["kind"], "cni_extra_objects" if is_calicos(obj) else None)):
        return
    if found := schema.problems([crd for crd in upstream_objects(plan.cni, files) if crd["kind"] == CRD], obj):
        what, fix = f"the {obj['kind']} {name_of(obj)}", variable
        if variable.endswith("_override"):
            own = " or your template," if files.templates.folder else ""
            what, fix = f"this {obj['kind']}", f"{variable},{own} or the calico_ variable that sets the field"
        raise CniError(f"Calico {plan.cni.version} does not take {what}: {'; '.join(found)}. Correct {fix}.")


def _exact(obj: Object, live: Object | None) -> Object:
    """With a null for each field that it lacks, and that someone other than the operator has set."""
    owned: dict[bool, Object] = {True: {}, False: {}}
    for entry in dig(live, "metadata", "managedFields", default=[]):
        is_default = entry["manager"] == "operator"
        owned[is_default] = merged(owned[is_default], dig(entry, "fieldsV1", "f:spec", default={}))
    return {**obj, "spec": merged(_nulls(owned[False], owned[True], obj["spec"]), obj["spec"])}


def _nulls(set_by_others: Object, defaults: Object, wanted: Object) -> Object:
    found: Object = {}
    for key, inner in set_by_others.items():
        if not key.startswith("f:") or (name := key[2:]) in _NEVER_UNDONE:
            continue
        if name not in wanted and key not in defaults:
            found[name] = None
        elif isinstance(wanted.get(name, {}), dict) and (
            deeper := _nulls(inner, defaults.get(key, {}), wanted.get(name, {}))
        ):
            found[name] = deeper
    return found


def _sparing_the_hold(patch: Object | None) -> Object:
    """The same patch of calicoNodeDaemonSet, but that it neither sets nor removes minReadySeconds."""
    patch = {"metadata": None, "spec": None} if patch is None else patch
    spec = {"template": None} if patch.get("spec", {}) is None else patch.get("spec", {})
    return {**patch, "spec": {key: value for key, value in spec.items() if key != "minReadySeconds"}}


def installation(calico: CalicoPlan, obj: Object, live: Object | None) -> Object:
    """The merge patch that turns the live Installation into the rendered one."""
    spec, current = deepcopy(obj["spec"]), dig(live, "spec", default={})
    for path in _REPLACED:
        if isinstance(chosen := dig(spec, *path), dict):
            dig(spec, *path[:-1])[path[-1]] = {**dict.fromkeys(dig(current, *path, default={})), **chosen}
    if is_held(live):
        spec.pop("nodeUpdateStrategy", None)
        if "calicoNodeDaemonSet" in spec:
            spec["calicoNodeDaemonSet"] = _sparing_the_hold(spec["calicoNodeDaemonSet"])
    if calico.registry and current.get("registry") == calico.registry:
        spec["registry"] = calico.registry  # from 3.31 it may be stored without the slash, and means the same
    if (
        live
        and "bgp" not in dig(current, "calicoNetwork", default={})
        and calico.bgp == "Enabled"
        and not calico.bgp_asked
    ):
        dig(spec, "calicoNetwork", default={}).pop("bgp", None)  # the operator has yet to fill in its default
    return {**obj, "spec": spec}


def _ippools(calico: CalicoPlan, ippools: list[Object], api_version: str) -> list[Want]:
    """Up to 3.27 calico-node creates a pool once, and edits of the Installation never reach it until it is adopted."""
    if calico.release.has("reconciles_pools"):
        ippools = [ippool for ippool in ippools if not is_owned(ippool)]
    by_cidr = {ip_network(ippool["spec"]["cidr"], strict=False): ippool for ippool in ippools}
    found = []
    for pool in calico.pools:
        ippool, spec = by_cidr.get(ip_network(pool.cidr)), {}
        if not ippool:
            continue
        if calico.windows or "encapsulation" in pool.asked:
            spec.update(modes_of(pool.encapsulation))
        if "natOutgoing" in pool.asked:
            spec["natOutgoing"] = pool.spec["natOutgoing"] == "Enabled"
        if "nodeSelector" in pool.asked:
            spec["nodeSelector"] = pool.spec["nodeSelector"]
        stored = {"vxlanMode": "Never", "ipipMode": "Never", "natOutgoing": False, **ippool["spec"]}
        if spec := {key: value for key, value in spec.items() if stored.get(key) != value}:
            found.append(Want(stub(api_version, "IPPool", name_of(ippool), spec=spec), "patch"))
    for each in calico.retired:
        if each.ippool in ippools and not each.is_closed:
            closed = {"disabled": True} if calico.release.has("closes_pools") else {"nodeSelector": NO_NODE}
            found.append(Want(stub(api_version, "IPPool", name_of(each.ippool or {}), spec=closed), "patch"))
    return found
