"""Decide flanneld's net-conf.json. Keys that the plan knows nothing of keep their live values."""

from __future__ import annotations

from ipaddress import ip_network
from typing import Any

from ...base.errors import CniError
from ...base.objects import Object, dig, merged
from ...kube.compare import without_nulls
from ...settings import flannel as kinds
from ...settings.flannel import Flannel
from ...settings.kinds import Kind
from ..plan.choices import LIVE, Choices
from ..plan.model import Common, Inputs
from .live import Installed
from .netconf import DEDUCTED, PORTS, WINDOWS_PORT, WINDOWS_VNI, NetConf, respelled

OVERRIDE = "flannel_net_conf_override"
_FOR_WINDOWS = "Windows needs it"


def _described(inputs: Inputs, live: Installed, name: str, kind: Kind) -> tuple[Any, str]:
    """The candidate from the cluster's file, which counts only where Flannel is not configured yet."""
    value, source = None if live.conf else getattr(inputs.cluster.network, name), inputs.cluster.source
    return None if value is None else kind.parse(value, f"The network's {name} in {source}"), source


def decide_mtu(inputs: Inputs, live: Installed, choices: Choices) -> int | None:
    asked = inputs.settings(Flannel).flannel_mtu
    return choices.maybe("MTU", (asked, "flannel_mtu"), (live.mtu, LIVE), _described(inputs, live, "mtu", kinds.MTU))


def decide_conf(inputs: Inputs, common: Common, live: Installed, mtu: int | None, choices: Choices) -> NetConf:
    settings = inputs.settings(Flannel)
    override = respelled(settings.flannel_net_conf_override or {})
    if override.keys() & {"Network", "IPv6Network", "EnableIPv4", "EnableIPv6"} or dig(override, "Backend", "Type"):
        raise CniError(f"{OVERRIDE} cannot set the networks or the Type. Use cni_pod_cidrs and flannel_backend.")
    data = {
        **(live.conf.data if live.conf else {}),
        **_networks(common, live.conf, choices),
        "Backend": _backend(inputs, common, live, mtu, choices),
    }
    if override:
        choices.note("net-conf.json overridden", sorted(override), OVERRIDE)
    return NetConf.checked(without_nulls(merged(data, override)), OVERRIDE)


def _networks(common: Common, live: NetConf | None, choices: Choices) -> Object:
    cidrs = choices.maybe(
        "pod ranges",
        (common.asked_pod_cidrs or None, "cni_pod_cidrs"),
        ((live.networks or None) if live else None, LIVE),
        (common.cluster_pod_cidrs or None, "the cluster's pod ranges"),
    )
    if not cidrs:
        raise CniError(
            "The cluster does not show its pod range. Set cni_pod_cidrs to kube-controller-manager's --cluster-cidr."
        )
    by_family = {ip_network(cidr).version: cidr for cidr in cidrs}
    if len(by_family) < len(cidrs):
        raise CniError(f"Flannel takes one range of each family, not {', '.join(cidrs)}. Name them in cni_pod_cidrs.")
    if live and set(cidrs) == set(live.networks):
        return {}
    return {
        "Network": by_family.get(4),
        "EnableIPv4": None if 4 in by_family else False,
        "IPv6Network": by_family.get(6),
        "EnableIPv6": True if 6 in by_family else None,
    }


def _backend(inputs: Inputs, common: Common, live: Installed, mtu: int | None, choices: Choices) -> Object:
    settings = inputs.settings(Flannel)
    backend = choices.first(
        "backend",
        (settings.flannel_backend, "flannel_backend"),
        (live.conf.backend if live.conf else None, LIVE),
        _described(inputs, live, "backend", kinds.BACKEND),
        default="vxlan",
    )
    kept = live.conf if live.conf and live.conf.backend == backend else None
    current = kept or NetConf({"Backend": {"Type": backend}})
    options, windows = current.options, common.windows and backend == "vxlan"

    def choose(title: str, key: str, name: str, kind: Kind, needed: int | None) -> None:
        now = getattr(current, name)
        value = choices.first(
            title,
            (getattr(settings, f"flannel_{name}"), f"flannel_{name}"),
            # RKE's port option is VXLAN's.
            _described(inputs, live, name, kind) if backend == "vxlan" else (None, ""),
            (needed, _FOR_WINDOWS),
            (now if kept else None, LIVE),
            default=now,
        )
        if value != now:
            options[key] = value

    if backend in PORTS:
        choose("UDP port", PORTS[backend][0], "port", kinds.PORT, WINDOWS_PORT if windows else None)
    if backend == "vxlan":
        choose("VNI", "VNI", "vni", kinds.VNI, WINDOWS_VNI if windows and (current.vni or 0) < WINDOWS_VNI else None)
    if mtu and backend in DEDUCTED and (not kept or mtu != live.mtu):
        options["MTU"] = mtu + DEDUCTED[backend]
    return options
