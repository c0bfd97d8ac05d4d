"""What calico-node creates at its start where it is missing: an IPv4 pool, and Felix's configuration."""

from __future__ import annotations

import os
import re
from ipaddress import IPv4Network
from typing import Any

from .cluster import Api

CRDS = "/apis/crd.projectcalico.org/v1"
_MODES = {"always": "Always", "crosssubnet": "CrossSubnet", "cross-subnet": "CrossSubnet"}


def ensure_defaults(api: Api) -> None:
    has_pool = any(":" not in pool["spec"]["cidr"] for pool in api.items(f"{CRDS}/ippools"))
    if not has_pool and os.environ.get("NO_DEFAULT_POOLS") != "true":
        _create(api, "IPPool", "default-ipv4-ippool", _default_pool(api))
    _create(api, "FelixConfiguration", "default", {"logSeverityScreen": "Info", "reportingInterval": "0s"})


def _default_pool(api: Api) -> dict[str, Any]:
    def setting(name: str, default: str = "") -> str:
        return os.environ.get(f"CALICO_IPV4POOL_{name}") or default

    return {
        "cidr": str(IPv4Network(setting("CIDR") or _kubeadm_range(api) or "192.168.0.0/16", strict=False)),
        "blockSize": int(setting("BLOCK_SIZE", "26")),
        "ipipMode": _MODES.get(setting("IPIP").lower(), "Never"),
        "vxlanMode": _MODES.get(setting("VXLAN").lower(), "Never"),
        "natOutgoing": setting("NAT_OUTGOING") != "false",
        "nodeSelector": setting("NODE_SELECTOR", "all()"),
        "allowedUses": ["Workload", "Tunnel"],
    }


def _kubeadm_range(api: Api) -> str:
    found = api.send("GET", "/api/v1/namespaces/kube-system/configmaps/kubeadm-config", absent=404)
    line = re.search(r"podSubnet: (\S+)", found["data"]["ClusterConfiguration"]) if found else None
    return next((cidr for cidr in line[1].split(",") if ":" not in cidr), "") if line else ""


def _create(api: Api, kind: str, name: str, spec: dict[str, Any]) -> None:
    obj = {"apiVersion": "crd.projectcalico.org/v1", "kind": kind, "metadata": {"name": name}, "spec": spec}
    api.send("POST", f"{CRDS}/{kind.lower()}s", obj, absent=409)
