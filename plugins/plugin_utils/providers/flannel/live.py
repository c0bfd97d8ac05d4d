"""Where upstream's manifest puts a flanneld and its configuration, and what a cluster has there."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from ...base.objects import Object, containers, dig, named
from ...base.snapshot import Snapshot
from ...base.versions import numbers
from ...kube.images import split_tag
from . import netconf
from .netconf import NetConf

FLANNELD = "kube-flannel"


@dataclass(frozen=True)
class Layout:
    provider: str
    namespace: str
    daemonset: str
    config_map: str
    # The ConfigMap's key for the CNI configuration.
    cni_key: str
    # The last part of each container's image name. The first container's tag is the release.
    images: dict[str, str]
    # The ConfigMap's key for the name of flanneld's interface, where that is no flag.
    interface_key: str | None = None
    # The Deployment beside the DaemonSet, and the source that holds it.
    controllers: tuple[str, str] | None = None
    # The label that names each pod: the provider's name, or the Deployment's.
    label: str = "app"

    @property
    def release_image(self) -> str:
        return next(iter(self.images.values()))


FLANNEL = Layout(
    "flannel",
    "kube-flannel",
    "kube-flannel-ds",
    "kube-flannel-cfg",
    "cni-conf.json",
    {FLANNELD: "flannel", "install-cni-plugin": "flannel-cni-plugin"},
)


@dataclass(frozen=True)
class Installed:
    """An object that the cluster does not have is empty."""

    layout: Layout
    daemonset: Object
    config_map: Object
    controllers: Object

    @property
    def data(self) -> dict[str, str]:
        return dict(self.config_map.get("data") or {})

    def origin(self, key: str) -> str:
        return f"{key} in the ConfigMap {self.layout.namespace}/{self.layout.config_map}"

    @cached_property
    def conf(self) -> NetConf | None:
        text = self.data.get(netconf.KEY)
        return NetConf.parse(text, self.origin(netconf.KEY)) if text else None

    @property
    def bare(self) -> Installed:
        """Only its networks, which pods have their addresses from."""
        keys = ("Network", "IPv6Network", "EnableIPv4", "EnableIPv6")
        networks = {key: value for key, value in self.conf.data.items() if key in keys} if self.conf else {}
        conf = NetConf({**networks, "Backend": {"Type": "vxlan"}})
        return Installed(self.layout, {}, {"data": {netconf.KEY: conf.text}} if networks else {}, {})

    @property
    def images(self) -> dict[str, str]:
        """By the last part of upstream's name."""
        found = {one["name"]: one["image"] for one in containers(self.daemonset)}
        return {image: found[name] for name, image in self.layout.images.items() if name in found}

    @property
    def version(self) -> str | None:
        image = self.images.get(self.layout.release_image, "")
        found = numbers(split_tag(image)[1])
        return "v{}.{}.{}".format(*found) if len(found) == 3 else None

    @property
    def flags(self) -> list[str]:
        return flags_of(flanneld(self.daemonset))

    @property
    def mtu(self) -> int | None:
        """The pods' MTU, where it is fixed. What the CNI plugin is told wins over what flanneld works out."""
        told = self.data.get("veth_mtu", "").strip()
        with suppress(ValueError):
            plugins = dig(json.loads(self.data.get(FLANNEL.cni_key, "")), "plugins", default=[])
            told = next((str(mtu) for plugin in plugins if (mtu := dig(plugin, "delegate", "mtu"))), "")
        return (int(told) if told.isdecimal() else 0) or (self.conf.mtu if self.conf else None)


def flanneld(daemonset: Object) -> Object:
    return next((one for one in containers(daemonset) if one["name"] == FLANNELD), {})


def flags_of(container: Object) -> list[str]:
    """flanneld's flags, each as one word: `-iface eth0` becomes `--iface=eth0`."""
    flags: list[str] = []
    for word in [*container.get("command", [])[1:], *container.get("args", [])]:
        if word.startswith("-"):
            flags.append(re.sub(r"^-+", "--", word))
        elif flags and "=" not in flags[-1]:
            flags[-1] += f"={word}"
    return flags


def installed(layout: Layout, live: Snapshot) -> Installed:
    return Installed(
        layout,
        named(live["daemonsets"], layout.namespace, layout.daemonset) or {},
        named(live[f"{layout.provider}_config"], layout.namespace, layout.config_map) or {},
        (live.one(layout.controllers[1]) if layout.controllers else None) or {},
    )
