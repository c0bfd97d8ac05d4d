"""The data of Flannel's and Canal's ConfigMap. A text that means what the plan wants is kept as it is written."""

from __future__ import annotations

import json
import re
from collections.abc import Callable

from ...base.errors import CniError
from ...base.objects import Object, dig
from . import netconf
from .live import CANAL
from .overlay import OverlayPlan
from .workload import plain_interface

# Canal's installer fills this in, and it stands in the JSON without quotes.
_BARE_MTU = re.compile(r'(?<!")__CNI_MTU__')


def data_for(plan: OverlayPlan, upstream: dict[str, str]) -> dict[str, str]:
    live, layout = plan.live, plan.live.layout
    data = {key: live.data.get(key, text) for key, text in upstream.items()}
    if not live.conf or live.conf.data != plan.conf.data:
        data[netconf.KEY] = plan.conf.text
    text, origin = data.get(layout.cni_key, ""), live.origin(layout.cni_key)
    if layout is not CANAL:
        return {**data, layout.cni_key: _edited(text, origin, lambda plugins: _flannel_plugins(plan, plugins))}
    shipped = '"bandwidth"' in upstream.get(layout.cni_key, "")
    data[layout.cni_key] = _edited(text, origin, lambda plugins: _canal_plugins(plan, plugins, shipped))
    if plan.mtu and plan.mtu != live.mtu:
        data["veth_mtu"] = str(plan.mtu)
    if plan.interface:
        data["canal_iface"] = plain_interface(plan.interface) or ""
    return data


def _edited(text: str, origin: str, edit: Callable[[list[Object]], None]) -> str:
    quoted = _BARE_MTU.sub('"__CNI_MTU__"', text)
    try:
        config = json.loads(quoted)
    except json.JSONDecodeError:
        config = None
    plugins = dig(config, "plugins")
    if not isinstance(plugins, list) or not all(isinstance(plugin, dict) for plugin in plugins):
        raise CniError(
            f"{origin} is not JSON with a list of `plugins`. Correct it, or remove the key to get upstream's."
        )
    edit(plugins)
    if config == json.loads(quoted):
        return text
    return json.dumps(config, indent=2).replace('"__CNI_MTU__"', "__CNI_MTU__") + "\n"


def _flannel_plugins(plan: OverlayPlan, plugins: list[Object]) -> None:
    """host-gw has no MTU of its own, so the bridge is told."""
    for plugin in (plugin for plugin in plugins if plugin.get("type") == "flannel"):
        if plan.mtu and (plan.conf.backend not in netconf.DEDUCTED or dig(plugin, "delegate", "mtu")):
            plugin.setdefault("delegate", {})["mtu"] = plan.mtu


def _canal_plugins(plan: OverlayPlan, plugins: list[Object], ships_bandwidth: bool) -> None:
    if not ships_bandwidth and not plan.routes.same_release:
        plugins[:] = [plugin for plugin in plugins if plugin.get("type") != "bandwidth"]
    subnets = ["usePodCidrIPv6" if ":" in cidr else "usePodCidr" for cidr in plan.pod_cidrs]
    for plugin in (plugin for plugin in plugins if plugin.get("type") == "calico"):
        if set(re.findall(r"usePodCidr\w*", json.dumps(plugin.get("ipam")))) != set(subnets):
            plugin["ipam"] = {"type": "host-local", "ranges": [[{"subnet": subnet}] for subnet in subnets]}
        if plan.forwards_in_pods:
            plugin["container_settings"] = {"allow_ip_forwarding": True}
