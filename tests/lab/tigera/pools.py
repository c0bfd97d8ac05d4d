"""A stand-in for the controller that, from 3.28, keeps IPPools in step with the Installation's list."""

from __future__ import annotations

from tests.lab.client import Client, Object, new
from tests.lab.tigera import v3
from tests.lab.tigera.status import Refusal
from tests.lab.watching import Cache

OWNED = {"app.kubernetes.io/managed-by": "tigera-operator"}
_MODES = {"": "Always", "CrossSubnet": "CrossSubnet"}
_UNSET = {"ipipMode": "Never", "vxlanMode": "Never", "assignmentMode": "Automatic"}
_UNSET |= dict.fromkeys(["natOutgoing", "disabled", "disableBGPExport"], False)


def ip_pool(pool: Object) -> Object:
    """The IPPool for an entry of the list."""
    encapsulation = pool["encapsulation"]
    spec = {key: pool[key] for key in ("cidr", "blockSize", "nodeSelector", "allowedUses") if key in pool}
    spec |= {
        "ipipMode": _MODES.get(encapsulation.removeprefix("IPIP"), "Never"),
        "vxlanMode": _MODES.get(encapsulation.removeprefix("VXLAN"), "Never"),
        "natOutgoing": pool["natOutgoing"] == "Enabled",
    }
    spec |= {"disabled": True} if pool.get("disableNewAllocations") else {}
    spec |= {key: pool[key] for key in ("disableBGPExport", "assignmentMode") if pool.get(key)}
    return new("IPPool", pool.get("name", ""), labels=OWNED, spec=spec)


def reconcile(api: Client, cache: Cache, entries: list[Object], api_ready: bool) -> None:
    """Pools are matched by the text of their CIDR. Only the first ones can be made without Calico's API server."""
    live, wanted = cache.list("IPPool"), {entry["cidr"]: ip_pool(entry) for entry in entries}
    by_cidr = {pool["spec"]["cidr"]: pool for pool in live}
    ours = {cidr: pool for cidr, pool in by_cidr.items() if _owned(pool) or _adoptable(pool, wanted.get(cidr))}
    # Someone else's pool of the same range is left as it is, and the status does not say so.
    wanted_of_ours = {cidr: pool for cidr, pool in wanted.items() if cidr in ours or cidr not in by_cidr}
    stale = [pool for cidr, pool in ours.items() if cidr not in wanted]
    if not api_ready and live:
        if any(cidr not in ours or not _same(ours[cidr], pool) for cidr, pool in wanted_of_ours.items()):
            raise Refusal("Unable to modify IP pools while Calico API server is unavailable", "ResourceNotReady")
        if stale:
            raise Refusal("Unable to delete IP pools while Calico API server is unavailable", "ResourceNotReady")
        return
    for pool in wanted_of_ours.values():
        if api_ready:
            _write_through_v3(api, cache, pool)
        else:
            cache.note(api.create(pool))
    for pool in stale:
        api.delete("IPPool", pool["metadata"]["name"])


def _write_through_v3(api: Client, cache: Cache, pool: Object) -> None:
    if fault := v3.pool_fault(pool, cache.list("IPPool")):
        raise Refusal(f"Error creating / updating IPPools: {fault}", "ResourceUpdateError")
    old, stored = cache.get("IPPool", pool["metadata"]["name"]), v3.stored(pool)
    if not old:
        cache.note(api.create(stored))
    elif not _same(old, pool) or not _owned(old) or old["metadata"].get("labels"):
        meta = v3.served(old)["metadata"]
        cache.note(api.update(v3.stored(pool | {"metadata": meta | {"labels": meta.get("labels", {}) | OWNED}})))


def _owned(pool: Object) -> bool:
    return OWNED.items() <= v3.served(pool)["metadata"].get("labels", {}).items()


def _same(live: Object, wanted: Object) -> bool:
    return _UNSET | live["spec"] == _UNSET | wanted["spec"]


def _adoptable(live: Object, wanted: Object | None) -> bool:
    """An exact match. No unencapsulated pool is one: the operator reads its encapsulation as "", not as "None"."""
    if not wanted or wanted["metadata"]["name"] != live["metadata"]["name"]:
        return False
    return _same(live, wanted) and {wanted["spec"]["ipipMode"], wanted["spec"]["vxlanMode"]} != {"Never"}
