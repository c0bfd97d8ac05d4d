"""The APIServer and the Installation, and the IPPools that an older operator does not keep in step."""

from __future__ import annotations

from ipaddress import ip_network
from typing import TYPE_CHECKING

from ....base.errors import CniError
from ....base.objects import Object, dig, merged, name_of
from ....base.templates import render
from ....kube.changes import CRD, Want
from ....kube.paths import stub
from ....providers.calico import schema
from ....providers.calico.ippools import is_owned
from ....providers.calico.plan import CalicoPlan
from ....providers.calico.pools import modes_of
from ....providers.plan.model import NetworkPlan
from . import operator

if TYPE_CHECKING:
    from ....engine.run import Run

ORDER = 20
# Dictionaries that are one choice, so that a new value replaces the live one and is not merged into it.
_REPLACED = (
    ("calicoNetwork", "nodeAddressAutodetectionV4"),
    ("calicoNetwork", "nodeAddressAutodetectionV6"),
    ("controlPlaneNodeSelector",),
    ("typhaDeployment", "spec", "template", "spec", "nodeSelector"),
    ("calicoNodeDaemonSet", "spec", "template", "spec", "nodeSelector"),
)


def applies(plan: NetworkPlan) -> bool:
    return plan.provider == "calico"


def wants(run: Run) -> list[Want]:
    calico, live = run.plan.calico, run.live.one("installation")
    found = [Want(installation(calico, live), "merge", dig(live, "metadata", "resourceVersion"))]
    if calico.apiserver:
        (apiserver,) = render("calico", "apiserver.yaml.j2")
        apiserver = merged(apiserver, {"metadata": {"name": calico.apiserver}, "spec": calico.apiserver_override})
        found.insert(0, Want(apiserver, "merge"))
    return found + _ippools(calico, run.live["ippools"])


def validate(run: Run, changed: list[Want]) -> None:
    """The server drops a field that it does not know without a word, and on a first run it has no schema yet."""
    crds = [obj for obj in operator.upstream_objects(run) if obj["kind"] == CRD]
    for obj in (want.obj for want in changed):
        if found := schema.problems(crds, obj):
            raise CniError(
                f"Calico {run.plan.calico.version} does not take this {obj['kind']}: {'; '.join(found)}. "
                f"Correct calico_{obj['kind'].lower()}_override, or the calico_ variable that sets the field."
            )


def installation(calico: CalicoPlan, live: Object | None) -> Object:
    (obj,) = render("calico", "installation.yaml.j2", calico=calico)
    spec, current = merged(obj["spec"], calico.installation_override), dig(live, "spec", default={})
    for path in _REPLACED:
        if isinstance(chosen := dig(spec, *path), dict):
            dig(spec, *path[:-1])[path[-1]] = {**dict.fromkeys(dig(current, *path, default={})), **chosen}
    if calico.registry and current.get("registry") == calico.registry:
        spec["registry"] = calico.registry  # from 3.31 it may be stored without the slash, and means the same
    if (
        live
        and "bgp" not in dig(current, "calicoNetwork", default={})
        and calico.bgp == "Enabled"
        and not calico.bgp_asked
    ):
        del spec["calicoNetwork"]["bgp"]  # the operator has yet to fill in its default
    return {**obj, "spec": spec}


def _ippools(calico: CalicoPlan, ippools: list[Object]) -> list[Want]:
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
            found.append(Want(stub("crd.projectcalico.org/v1", "IPPool", name_of(ippool), spec=spec), "patch"))
    return found
