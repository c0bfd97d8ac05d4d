"""Rules and selectors in Calico's words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from ....base.objects import Object, merged
from ....cluster.calico_selector import from_kubernetes
from ....cluster.selector import Requirement
from .model import Peer, Pods, Rule, Service, Span

_ICMP = {4: "ICMP", 6: "ICMPv6"}


def selectors(pods: Pods, home: str) -> Object:
    """For a policy in the namespace `home`, or for a global one."""
    # Without the orchestrator, a selector would match host endpoints and network sets too.
    own = {"orchestrator": "k8s", "namespace": "" if home else pods.namespace, "serviceaccount": pods.account}
    added = [Requirement("", f"projectcalico.org/{key}", (value,), False) for key, value in own.items() if value]
    found = {"selector": from_kubernetes([*added, *pods.labels])}
    if pods.namespace_labels or (home and not pods.namespace):
        found["namespaceSelector"] = from_kubernetes(pods.namespace_labels)
    return found


def rules(rule: Rule, home: str) -> Iterator[Object]:
    """Calico's rule has one peer, one protocol and one IP version."""
    side = "source" if rule.direction == "ingress" else "destination"
    for (version, peer), service in product(_peers(rule.peers, home), _services(rule.services)):
        if version is None or service.get("ipVersion", version) == version:
            yield merged({"action": rule.action, **service}, {side: peer} if peer else {})


def _peers(peers: Sequence[Peer], home: str) -> list[tuple[int | None, Object]]:
    found: list[tuple[int | None, Object]] = [(None, selectors(each, home)) for each in peers if isinstance(each, Pods)]
    for version in (4, 6):
        if nets := [str(each) for each in peers if not isinstance(each, Pods) and each.version == version]:
            found.append((version, {"nets": nets}))
    return found or [(None, {})]


def _services(services: Sequence[Service]) -> list[Object]:
    found: list[Object] = []
    together: dict[tuple[str, Span | None, bool], list[Span | str | None]] = {}
    for each in services:
        if each.protocol == "ICMP":
            icmp = {key: n for key, n in (("type", each.icmp_type), ("code", each.icmp_code)) if n is not None}
            # Antrea matches the same numbers in both.
            found += [_set(protocol=name, ipVersion=version, icmp=dict(icmp)) for version, name in _ICMP.items()]
        else:
            # Windows skips a rule with a port's name, so the numbers stand apart.
            together.setdefault((each.protocol, each.source_port, isinstance(each.port, str)), []).append(each.port)
    for (protocol, source_port, _), ports in together.items():
        found.append(_set(protocol=protocol, source=_ports([source_port]), destination=_ports(ports)))
    return found or [{}]


def _ports(ports: Sequence[Span | str | None]) -> Object:
    return {} if None in ports else {"ports": [_port(each) for each in ports if each]}


def _port(port: Span | str) -> int | str:
    if isinstance(port, str):
        return port
    return port[0] if port[0] == port[1] else f"{port[0]}:{port[1]}"


def _set(**fields: object) -> Object:
    return {key: value for key, value in fields.items() if value}
