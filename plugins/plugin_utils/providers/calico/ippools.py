"""From Calico 3.28 the operator takes over an older IPPool, but only if the Installation describes it exactly."""

from __future__ import annotations

from ipaddress import ip_network

from ...base.objects import Object, dig
from .stored import shown

_OWNER = "app.kubernetes.io/managed-by"
# Fields that an entry and its IPPool spell alike or nearly, each with what the operator takes it to be when left out.
_COPIED = (
    ("nodeSelector", "nodeSelector", "all()"),
    ("disableBGPExport", "disableBGPExport", False),
    ("disableNewAllocations", "disabled", False),
    ("allowedUses", "allowedUses", ["Workload", "Tunnel"]),
)


def is_owned(ippool: Object) -> bool:
    return shown(ippool, "labels").get(_OWNER) == "tigera-operator"


def ippool_of(entry: Object, ippools: list[Object]) -> Object | None:
    network = ip_network(entry["cidr"], strict=False)
    return next((pool for pool in ippools if ip_network(pool["spec"]["cidr"], strict=False) == network), None)


def as_running(entries: list[Object], ippools: list[Object]) -> list[Object]:
    """The Installation's entries, corrected by the IPPools that the operator does not own yet: pods live by those."""
    pairs = [(entry, ippool_of(entry, ippools)) for entry in entries]
    return [corrected(entry, ippool) if ippool and not is_owned(ippool) else entry for entry, ippool in pairs]


def corrected(entry: Object, ippool: Object) -> Object:
    spec, ipv4 = ippool["spec"], ":" not in entry["cidr"]
    block = 26 if ipv4 else 122
    fields = [
        ("encapsulation", encapsulation_of(ippool), "IPIP" if ipv4 else "None"),
        ("natOutgoing", "Enabled" if spec.get("natOutgoing") else "Disabled", "Enabled" if ipv4 else "Disabled"),
        ("blockSize", spec.get("blockSize", block), block),
        *((key, spec.get(stored, default), default) for key, stored, default in _COPIED),
    ]
    return {**entry, **{key: value for key, value, default in fields if entry.get(key, default) != value}}


def encapsulation_of(ippool: Object) -> str:
    """An IPPool's modes, in the Installation's words."""
    for key, word in (("vxlanMode", "VXLAN"), ("ipipMode", "IPIP")):
        mode = dig(ippool, "spec", key, default="Never")
        if mode != "Never":
            return word + ("CrossSubnet" if mode == "CrossSubnet" else "")
    return "None"


def modes_of(encapsulation: str) -> Object:
    mode = "CrossSubnet" if encapsulation.endswith("CrossSubnet") else "Always"
    return {
        "vxlanMode": mode if encapsulation.startswith("VXLAN") else "Never",
        "ipipMode": mode if encapsulation.startswith("IPIP") else "Never",
    }


def is_for_pods(spec: Object) -> bool:
    """Of an IPPool's spec, or of an entry of the Installation."""
    return "Workload" in (spec.get("allowedUses") or ["Workload"])
