"""Rules of different policies with one tier and priority, whose order could change a verdict."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, groupby, product
from typing import TypeVar

from ....cluster.selector import Requirement
from .model import Peer, Pods, Policy, Rule, Service, Span, within

T = TypeVar("T")


def rivals(policies: Sequence[Policy]) -> Iterator[tuple[Policy, Rule, Policy, Rule]]:
    """Each pair that may match one packet and disagrees on it. The policies come sorted by level."""
    for _, tied in groupby(policies, lambda policy: policy.level):
        for one, other in combinations(tied, 2):
            if _same_or_any(one.namespace, other.namespace):
                yield from ((one, a, other, b) for a, b in product(one.rules, other.rules) if _disagree(a, b))


def _disagree(a: Rule, b: Rule) -> bool:
    return (
        a.direction == b.direction
        and a.action != b.action
        and any(_pods_meet(*pair) for pair in product(a.subjects, b.subjects))
        and _meet(a.peers, b.peers, _peers_meet)
        and _meet(a.services, b.services, _services_meet)
    )


def _meet(a: Sequence[T], b: Sequence[T], test: Callable[[T, T], bool]) -> bool:
    return not a or not b or any(test(*pair) for pair in product(a, b))


def _same_or_any(a: object, b: object) -> bool:
    return a == b or a in ("", None) or b in ("", None)


def _peers_meet(a: Peer, b: Peer) -> bool:
    if isinstance(a, Pods) or isinstance(b, Pods):
        return not (isinstance(a, Pods) and isinstance(b, Pods)) or _pods_meet(a, b)
    return within(a, b) or within(b, a)


def _pods_meet(a: Pods, b: Pods) -> bool:
    names = [
        Requirement("", "kubernetes.io/metadata.name", (each.namespace,), False) for each in (a, b) if each.namespace
    ]
    return (
        _same_or_any(a.account, b.account)
        and _can_hold([*a.labels, *b.labels])
        and _can_hold([*a.namespace_labels, *b.namespace_labels, *names])
    )


def _can_hold(requirements: Sequence[Requirement]) -> bool:
    """Each label is tried absent, with each value that is named, and with one that is not."""
    for key in {each.key for each in requirements}:
        same = [each for each in requirements if each.key == key]
        values = {"*", *(value for each in same for value in each.values or ())}
        if not any(all(each.matches(labels) for each in same) for labels in [{}, *({key: each} for each in values)]):
            return False
    return True


def _services_meet(a: Service, b: Service) -> bool:
    return (
        a.protocol == b.protocol
        and _ports_meet(a.port, b.port)
        and _ports_meet(a.source_port, b.source_port)
        and _same_or_any(a.icmp_type, b.icmp_type)
        and _same_or_any(a.icmp_code, b.icmp_code)
    )


def _ports_meet(a: Span | str | None, b: Span | str | None) -> bool:
    return not (isinstance(a, tuple) and isinstance(b, tuple)) or (a[0] <= b[1] and b[0] <= a[1])
