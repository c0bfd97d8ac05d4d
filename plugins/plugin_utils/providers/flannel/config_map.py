"""The data of Flannel's and Canal's ConfigMap. A text that means what the plan wants is kept as it is written."""

from __future__ import annotations

import json
import re
from collections.abc import Callable

from ...base.errors import CniError
from ...base.objects import Object, dig
from . import netconf
from .overlay import OverlayPlan

# Canal's installer fills this in, and it stands in the JSON without quotes.
_BARE_MTU = re.compile(r'(?<!")__CNI_MTU__')


def data_for(
    plan: OverlayPlan, upstream: dict[str, str], edit_plugins: Callable[[list[Object]], None]
) -> dict[str, str]:
    live, key = plan.live, plan.live.layout.cni_key
    data = {name: plan.kept.data.get(name, text) for name, text in upstream.items()}
    if not live.conf or live.conf.data != plan.conf.data:
        data[netconf.KEY] = plan.conf.text
    else:
        data[netconf.KEY] = live.data[netconf.KEY]
    return {**data, key: _edited(data.get(key, ""), live.origin(key), edit_plugins)}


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


def flannel_data(plan: OverlayPlan, upstream: dict[str, str]) -> dict[str, str]:
    def tell_the_bridge(plugins: list[Object]) -> None:
        """host-gw has no MTU of its own."""
        for plugin in (plugin for plugin in plugins if plugin.get("type") == "flannel"):
            if plan.mtu and (plan.conf.backend not in netconf.DEDUCTED or dig(plugin, "delegate", "mtu")):
                plugin.setdefault("delegate", {})["mtu"] = plan.mtu

    return data_for(plan, upstream, tell_the_bridge)
