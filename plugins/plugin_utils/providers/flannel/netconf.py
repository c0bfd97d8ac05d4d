"""flanneld's net-conf.json."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from ...base.errors import CniError
from ...base.objects import Object
from ...cluster.cidrs import parse_cidr
from ..plan.traffic import Opening, Traffic

KEY = "net-conf.json"
WINDOWS_PORT, WINDOWS_VNI = 4789, 4096
# The key that holds each backend's UDP port, and its default.
PORTS = {"vxlan": ("Port", 8472), "wireguard": ("ListenPort", 51820), "udp": ("Port", 8285)}
# What flanneld takes off Backend.MTU, in either address family.
DEDUCTED = {"vxlan": 50, "wireguard": 80}
_TITLES = {"vxlan": "VXLAN", "wireguard": "WireGuard", "udp": "the udp backend"}
_NUMBERS = ("Port", "VNI", "MTU", "ListenPort", "ListenPortV6")
_KEYS = ("Network", "IPv6Network", "EnableIPv4", "EnableIPv6", "Backend", "Type", "DirectRouting", "GBP", *_NUMBERS)
_SPELLING = {key.lower(): key for key in _KEYS}


def respelled(data: Any) -> Any:
    """flanneld reads keys in any case."""
    if not isinstance(data, dict):
        return data
    return {_SPELLING.get(str(key).lower(), key): respelled(value) for key, value in data.items()}


@dataclass(frozen=True)
class NetConf:
    data: Object

    @classmethod
    def parse(cls, text: str, origin: str) -> NetConf:
        try:
            return cls.checked(json.loads(text), origin)
        except json.JSONDecodeError as error:
            raise CniError(f"{origin} is not JSON ({error.msg}, line {error.lineno}). Correct it.") from None

    @classmethod
    def checked(cls, data: Any, origin: str) -> NetConf:
        data = respelled(data)
        if not isinstance(data, dict) or not isinstance(data.get("Backend", {}), dict):
            raise CniError(f"{origin} and its Backend must be dictionaries. Correct it.")
        for key in _NUMBERS:
            if type(data.get("Backend", {}).get(key, 0)) is not int:
                raise CniError(f"Backend.{key} of {origin} must be a whole number, without quotes. Correct it.")
        for key in ("Network", "IPv6Network"):
            if data.get(key):
                parse_cidr(str(data[key]), f"{key} of {origin}")
        return cls(data)

    @property
    def text(self) -> str:
        return json.dumps(self.data, indent=2) + "\n"

    @property
    def networks(self) -> tuple[str, ...]:
        return tuple(self.networks_by_key.values())

    @property
    def networks_by_key(self) -> dict[str, str]:
        enabled = {"Network": self.data.get("EnableIPv4", True), "IPv6Network": self.data.get("EnableIPv6")}
        return {key: str(parse_cidr(self.data[key], key)) for key, on in enabled.items() if on and self.data.get(key)}

    @property
    def options(self) -> Object:
        return dict(self.data.get("Backend", {}))

    @property
    def backend(self) -> str:
        return str(self.options.get("Type", "udp")).lower()

    @property
    def port(self) -> int | None:
        key, default = PORTS.get(self.backend, ("", None))
        return self.options.get(key) or default

    @property
    def vni(self) -> int | None:
        return self.options.get("VNI", 1) if self.backend == "vxlan" else None

    @property
    def mtu(self) -> int | None:
        """The pods' MTU, where Backend.MTU fixes it."""
        stated = self.options.get("MTU")
        return stated - DEDUCTED[self.backend] if stated and self.backend in DEDUCTED else None

    def traffic(self, mtu: int | None) -> Traffic:
        is_vxlan, has_ipv6 = self.backend == "vxlan", any(":" in network for network in self.networks)
        openings = [Opening(f"udp/{self.port}", _TITLES[self.backend])] if self.port else []
        if self.backend == "wireguard" and has_ipv6:
            openings.append(Opening(f"udp/{self.options.get('ListenPortV6') or 51821}", "WireGuard over IPv6"))
        if self.backend == "host-gw":
            openings.append(
                Opening(None, "packets with pod addresses (host-gw needs all nodes on one layer 2 network)")
            )
        overhead = 70 if is_vxlan and has_ipv6 else {**DEDUCTED, "udp": 28}.get(self.backend, 0)
        return Traffic(tuple(openings), overhead, mtu, "flannel_mtu", f"flannel.{self.vni}" if is_vxlan else None)
