"""The data of Canal's ConfigMap."""

from __future__ import annotations

import json
import re

from ...base.objects import Object
from ..flannel.config_map import data_for
from ..flannel.overlay import OverlayPlan
from ..flannel.workload import plain_interface

CNI_KEY, INTERFACE_KEY = "cni_network_config", "canal_iface"


def canal_data(plan: OverlayPlan, upstream: dict[str, str]) -> dict[str, str]:
    ships_bandwidth = '"bandwidth"' in upstream.get(CNI_KEY, "")
    data = data_for(plan, upstream, lambda plugins: _edit_plugins(plan, plugins, ships_bandwidth))
    if plan.mtu and plan.mtu != plan.kept.mtu:
        data["veth_mtu"] = str(plan.mtu)
    if plan.interface:
        data[INTERFACE_KEY] = plain_interface(plan.interface) or ""
    return data


def _edit_plugins(plan: OverlayPlan, plugins: list[Object], ships_bandwidth: bool) -> None:
    if not ships_bandwidth and not plan.routes.same_release:
        plugins[:] = [plugin for plugin in plugins if plugin.get("type") != "bandwidth"]
    subnets = ["usePodCidrIPv6" if ":" in cidr else "usePodCidr" for cidr in plan.pod_cidrs]
    for plugin in (plugin for plugin in plugins if plugin.get("type") == "calico"):
        if set(re.findall(r"usePodCidr\w*", json.dumps(plugin.get("ipam")))) != set(subnets):
            plugin["ipam"] = {"type": "host-local", "ranges": [[{"subnet": subnet}] for subnet in subnets]}
        if plan.forwards_in_pods:
            plugin["container_settings"] = {"allow_ip_forwarding": True}
