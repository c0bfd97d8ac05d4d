"""The variables that a migration's plan is made from."""

from __future__ import annotations

from dataclasses import fields, replace
from typing import Any

from ...base.findings import some
from ...base.objects import Object
from ...engine.run import Run
from ...settings.base import Variables, is_set
from ...settings.networking import Bgp, Dataplane, ExtraObjects, Retiring
from .record import Record

# What the crossing decides, or could not stand. install applies these afterwards, under its guard.
_HELD_BACK = (
    *(field.name for group in (Bgp, Dataplane, Retiring, ExtraObjects) for field in fields(group)),
    *("calico_whisker", "calico_dataplane", "calico_installation_override", "calico_node_selector", "calico_mtu"),
    *("cni_pod_cidrs", "calico_ip_pools", "calico_encapsulation", "calico_nat_outgoing", "calico_block_size"),
    *("calico_pool_node_selector", "calico_bgp", "cni_exact", "cni_windows", "cni_wait", "verify_node_selector"),
)
_REMEMBERED = (
    *("cni_registry", "cni_registry_map", "calico_registry", "tigera_operator_registry", "verify_image"),
    *("calico_address_detection", "migrate_loosen_policy"),
)


def remember(record: Record, given: Variables) -> None:
    record.remembered |= {name: given(name) for name in _REMEMBERED if is_set(given(name))}


def pin(run: Run, record: Record, given: Variables) -> None:
    def variables(name: str) -> Any:
        if name in record.pinned or name in _HELD_BACK:
            return record.pinned.get(name)
        return given(name) if is_set(given(name)) else record.remembered.get(name)

    run.task = replace(run.task, variables=variables)
    vars(run).pop("options", None)
    run.refresh()


def say_what_waits(run: Run, record: Record, given: Variables) -> None:
    pool: Object = next(iter(record.pinned.get("calico_ip_pools", [])), {})
    same = {**record.pinned, "cni_pod_cidrs": pool.get("cidr"), "calico_encapsulation": pool.get("encapsulation")}
    names = [name for name in (*_HELD_BACK, *record.pinned) if name.startswith(("calico_", "cni_extra", "cni_pod"))]
    if waiting := [
        name
        for name in dict.fromkeys(names)
        if is_set(given(name)) and given(name) not in (same.get(name), [same.get(name)])
    ]:
        run.warn(f"A migration does not take {some(waiting, 10)}. Once it is finished, podnet.cni.install does.")
