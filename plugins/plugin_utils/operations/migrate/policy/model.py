"""Antrea's policies, with their tiers and groups resolved."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network, ip_network

from ....base.objects import Object
from ....cluster.selector import Requirement

Network = IPv4Network | IPv6Network
Span = tuple[int, int]
BASELINE = 253


@dataclass(frozen=True)
class Pods:
    """Without a `namespace`, those of every namespace whose labels fit."""

    labels: tuple[Requirement, ...] = ()
    namespace: str = ""
    namespace_labels: tuple[Requirement, ...] = ()
    account: str = ""


Peer = Pods | Network


@dataclass(frozen=True)
class Service:
    """None stands for any. `port` is a span of numbers or a name."""

    protocol: str
    port: Span | str | None = None
    source_port: Span | None = None
    icmp_type: int | None = None
    icmp_code: int | None = None


@dataclass(frozen=True)
class Rule:
    """`action` is in Calico's words. With no peers it matches any, and likewise with no services."""

    direction: str
    index: int
    action: str
    subjects: tuple[Pods, ...]
    peers: tuple[Peer, ...]
    services: tuple[Service, ...]

    @property
    def path(self) -> str:
        return f"spec.{self.direction}[{self.index}]"


@dataclass(frozen=True)
class Policy:
    """`level` is its tier's priority, then its own. With refusals, its rules are only a wide guess."""

    title: str
    namespace: str
    name: str
    level: tuple[float, float]
    rules: tuple[Rule, ...]
    refusals: tuple[str, ...]
    notes: tuple[str, ...]


class Remarks:
    """What there is to say of one policy."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.refusals: list[str] = []
        self.notes: list[str] = []

    def refuse(self, path: str, why: str = "has no equivalent in Calico") -> None:
        self.refusals.append(f"{self.title}: {path} {why}")

    def note(self, text: str) -> None:
        self.notes.append(f"{self.title}: {text}")

    def known(self, data: Object, path: str, *fields: str) -> Object:
        """Those of the fields that are set. Any other is refused."""
        for key in sorted(data.keys() - set(fields)):
            if data[key] is not None:
                self.refuse(f"{path}.{key}")
        return {key: data[key] for key in fields if data.get(key) is not None}


def within(inner: Network, outer: Network) -> bool:
    return inner.prefixlen >= outer.prefixlen and inner.network_address in outer


def networks(cidr: str, exceptions: Iterable[str]) -> list[Network]:
    """What is left of a block, since Calico on Windows skips a rule with notNets. Raises ValueError."""
    left = [ip_network(cidr, strict=False)]
    for hole in (ip_network(each, strict=False) for each in exceptions):
        left = [rest for each in left for rest in _without(each, hole)]
    return sorted(left, key=lambda each: int(each.network_address))


def _without(network: Network, hole: Network) -> list[Network]:
    if within(network, hole):
        return []
    if not within(hole, network):
        return [network]
    return [rest for half in network.subnets() for rest in _without(half, hole)]
