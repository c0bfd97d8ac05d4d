"""Antrea's own policies as Calico's, where they mean the same."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from ipaddress import ip_network

from ....base.objects import Object
from ....cluster.sources import NATIVE_API
from ....kube.paths import stub
from . import render
from .model import BASELINE, Pods, Policy, Rule
from .read import policies_of
from .ties import rivals

TRANSLATED_FROM = "podnet.cni/translated-from"
# Antrea's Pass skips all its ordinary tiers and Calico's only one, so they become one. Kubernetes' policies lie
# between these two, at 1,000,000, and so do its admin policies, at 1,000.
_ORDINARY, _BASELINE = "antrea", "antrea-baseline"
_TIER_ORDERS = {_ORDINARY: 500, _BASELINE: 5_000_000}


@dataclass(frozen=True)
class Translation:
    """A policy with a refusal is wholly absent from `objects`, which then no longer give Antrea's verdicts."""

    objects: list[Object]
    refusals: list[str]
    notes: list[str]


@dataclass(frozen=True)
class _Piece:
    """Rules that take one place in the order, and that apply to the same pods."""

    policy: Policy
    rules: tuple[Rule, ...]

    @property
    def place(self) -> tuple[float, float, int]:
        return (*self.policy.level, self.rules[0].index)

    @property
    def tier(self) -> str:
        return _BASELINE if self.policy.level[0] == BASELINE else _ORDINARY


def translate(antrea: Sequence[Object], pod_ranges: Sequence[str] = ()) -> Translation:
    """`pod_ranges` are the pods' CIDRs before and after. An ipBlock must cover all of them or none."""
    policies = policies_of(antrea, [ip_network(each, strict=False) for each in pod_ranges])
    refusals = [line for policy in policies for line in policy.refusals]
    readable = [policy for policy in policies if not policy.refusals]
    interleaved, undefined = set(), set()
    for one, rule, other, rival in rivals(readable):
        interleaved |= {one.title, other.title}
        if rule.index == rival.index:
            undefined |= {one.title, other.title}
            refusals.append(
                f"{one.title}: {rule.path} may contradict {other.title} at the same priority, "
                "where Antrea defines no order"
            )
    kept = [policy for policy in readable if policy.title not in undefined]
    pieces = [piece for policy in kept for piece in _pieces(policy, policy.title in interleaved)]
    return Translation(_objects(pieces), refusals, [line for policy in kept for line in policy.notes])


def _pieces(policy: Policy, is_interleaved: bool) -> Iterator[_Piece]:
    """Across policies of one priority, Antrea takes all the first rules, then all the second."""
    rules = tuple(rule for rule in policy.rules if rule.subjects)
    if is_interleaved or len({rule.subjects for rule in rules}) != 1:
        yield from (_Piece(policy, (rule,)) for rule in rules)
    else:
        yield _Piece(policy, rules)


def _objects(pieces: Sequence[_Piece]) -> list[Object]:
    orders = {place: 10 * rank for rank, place in enumerate(sorted({piece.place for piece in pieces}), 1)}
    tiers = [_tier(name) for name in _TIER_ORDERS if any(piece.tier == name for piece in pieces)]
    return tiers + [
        _policy(piece, number, pods, orders[piece.place])
        for piece in sorted(pieces, key=lambda piece: piece.place)
        for number, pods in enumerate(piece.rules[0].subjects)
    ]


def _tier(name: str) -> Object:
    # Antrea's policies do not isolate the pods that they select.
    tier = stub(NATIVE_API, "Tier", name, spec={"order": _TIER_ORDERS[name], "defaultAction": "Pass"})
    tier["metadata"]["annotations"] = {TRANSLATED_FROM: "Tier baseline" if name == _BASELINE else "Tiers but baseline"}
    return tier


def _policy(piece: _Piece, number: int, pods: Pods, order: int) -> Object:
    policy, home = piece.policy, piece.policy.namespace
    rules: dict[str, list[Object]] = {}
    for rule in piece.rules:
        rules.setdefault(rule.direction, []).extend(map(deepcopy, render.rules(rule, home)))
    digest = hashlib.sha256(f"{policy.title} {piece.rules[0].path} {number}".encode()).hexdigest()[:10]
    name = f"{piece.tier}.{policy.name.replace('.', '-')[:36]}-{digest}"
    types = [direction.title() for direction in rules]
    spec = {"tier": piece.tier, "order": order, **render.selectors(pods, home), "types": types, **rules}
    made = stub(NATIVE_API, "NetworkPolicy" if home else "GlobalNetworkPolicy", name, home, spec=spec)
    # Calico's API lists policies by this label, and adds it only to those that it writes itself.
    made["metadata"] |= {
        "labels": {"projectcalico.org/tier": piece.tier},
        "annotations": {TRANSLATED_FROM: policy.title},
    }
    return made
