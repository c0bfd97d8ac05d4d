"""Whether Kubernetes' and Calico's network policies let one connection through, at one of its ends."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import groupby
from math import inf
from typing import Any, NamedTuple

from ...base.objects import Object, dig, name_of, namespace_of, qualified
from ...cluster.calico_selector import matcher
from ...cluster.selector import selects

# Where Calico places Kubernetes' policies, and its own default tier.
_KUBERNETES_ORDER, _DEFAULT_TIER_ORDER = 1000, 1_000_000


class Pod(NamedTuple):
    namespace: str
    labels: Mapping[str, str]
    account: str = "default"

    @property
    def of_namespace(self) -> dict[str, str]:
        return dict.fromkeys(("kubernetes.io/metadata.name", "projectcalico.org/name"), self.namespace)

    @property
    def for_calico(self) -> dict[str, str]:
        return {**self.labels, "projectcalico.org/namespace": self.namespace, "projectcalico.org/orchestrator": "k8s"}


class Flow(NamedTuple):
    title: str
    pod: Pod
    # ingress or egress
    direction: str
    # None for the API server, which is outside the pod network.
    other: Pod | None
    protocol: str
    port: int


def denying(objects: Iterable[Object], flow: Flow) -> list[str]:
    """The policies that stop it; empty where it passes. What cannot be known, such as an address, is taken to allow."""
    with suppress(AttributeError, TypeError, ValueError):  # the schema or the server refuses one of them, and says why
        return _denying(list(objects), flow)
    return []


def _denying(objects: list[Object], flow: Flow) -> list[str]:
    tiers = {name_of(obj): obj.get("spec") or {} for obj in objects if obj["kind"] == "Tier"}

    def tier_of(policy: Object) -> tuple[float, str]:
        name = dig(policy, "spec", "tier") or "default"
        return dig(tiers, name, "order", default=_DEFAULT_TIER_ORDER if name == "default" else 0), name

    def order_of(policy: Object) -> float:
        return _KUBERNETES_ORDER if _is_kubernetes(policy) else float(dig(policy, "spec", "order", default=inf))

    applying = sorted((obj for obj in objects if _applies(obj, flow)), key=lambda obj: (tier_of(obj), order_of(obj)))
    for (_, tier), group in groupby(applying, tier_of):
        policies = list(group)
        verdicts = ((policy, action) for policy in policies for action in _actions(policy, flow) if action != "Log")
        policy, action = next(verdicts, (None, dig(tiers, tier, "defaultAction", default="Deny")))
        if action != "Pass":
            return [f"{each['kind']} {qualified(each)}" for each in ([policy] if policy else policies)] * (
                action == "Deny"
            )
    return []


def _is_kubernetes(policy: Object) -> bool:
    return bool(policy["apiVersion"].startswith("networking.k8s.io/"))


def _fits(selector: Any, labels: Mapping[str, str]) -> bool:
    fits = matcher(str(selector or "all()"))
    return bool(fits and fits(labels))


def _applies(obj: Object, flow: Flow) -> bool:
    spec, pod = obj.get("spec") or {}, flow.pod
    if obj["kind"] not in ("NetworkPolicy", "GlobalNetworkPolicy") or namespace_of(obj) not in ("", pod.namespace):
        return False
    if _is_kubernetes(obj):
        types = spec.get("policyTypes") or ["Ingress", *["Egress"] * bool(spec.get("egress"))]
        return flow.direction.title() in types and selects(spec.get("podSelector") or {}, pod.labels)
    types = spec.get("types") or [each for each in ("Ingress", "Egress") if spec.get(each.lower())] or ["Ingress"]
    return (
        "projectcalico.org/" in obj["apiVersion"]
        and flow.direction.title() in types
        and not (spec.get("preDNAT") or spec.get("doNotTrack"))  # these are for hosts alone
        and _fits(spec.get("selector"), pod.for_calico)
        and _fits(spec.get("namespaceSelector"), pod.of_namespace)
        and _fits(spec.get("serviceAccountSelector"), {"projectcalico.org/name": pod.account})
    )


def _actions(policy: Object, flow: Flow) -> Iterable[str]:
    for rule in dig(policy, "spec", flow.direction, default=[]):
        if _is_kubernetes(policy):
            yield from ["Allow"] * _kubernetes_allows(rule or {}, namespace_of(policy), flow)
        elif _calico_matches(rule, namespace_of(policy), flow):
            yield rule.get("action")


def _kubernetes_allows(rule: Object, namespace: str, flow: Flow) -> bool:
    def is_peer(peer: Object) -> bool:
        if "ipBlock" in peer or not flow.other:
            return "ipBlock" in peer
        spaces = peer.get("namespaceSelector")
        is_there = flow.other.namespace == namespace if spaces is None else selects(spaces, flow.other.of_namespace)
        return is_there and selects(peer.get("podSelector") or {}, flow.other.labels)

    def is_port(entry: Object) -> bool:
        port = entry.get("port")
        span = f"{port}:{entry['endPort']}" if "endPort" in entry else port
        return entry.get("protocol", "TCP") == flow.protocol and (port is None or _has_port(span, flow.port))

    peers, ports = rule.get("from" if flow.direction == "ingress" else "to"), rule.get("ports")
    return (not peers or any(map(is_peer, peers))) and (not ports or any(map(is_port, ports)))


def _has_port(written: object, port: int, if_named: bool = True) -> bool:
    low, _, high = str(written).partition(":")
    return int(low) <= port <= int(high or low) if low.isdecimal() else if_named


def _calico_matches(rule: Object, namespace: str, flow: Flow) -> bool:
    is_lenient, names = rule.get("action") != "Deny", (flow.protocol, {"TCP": "6", "UDP": "17"}[flow.protocol])

    def is_end(end: Object, pod: Pod | None) -> bool:
        if end.keys() & {"services", "serviceAccounts", "notNets"} or end.get("nets", ["0.0.0.0/0"]) != ["0.0.0.0/0"]:
            return is_lenient
        if pod and end.get("notSelector") and _fits(end["notSelector"], pod.for_calico):
            return False
        if not (end.get("selector") or end.get("namespaceSelector")):
            return True
        if not pod or not _fits(end.get("selector"), pod.for_calico):
            return False
        spaces = end.get("namespaceSelector")
        return _fits(spaces, pod.of_namespace) if spaces else namespace in ("", pod.namespace)

    source, target = (flow.other, flow.pod) if flow.direction == "ingress" else (flow.pod, flow.other)
    to = rule.get("destination") or {}
    return (
        str(rule.get("protocol") or flow.protocol).upper() in names
        and str(rule.get("notProtocol")).upper() not in names
        and any(_has_port(each, flow.port, is_lenient) for each in to.get("ports") or [flow.port])
        and not any(_has_port(each, flow.port, not is_lenient) for each in to.get("notPorts") or [])
        and (is_lenient or rule.get("ipVersion") != 6)
        and is_end(rule.get("source") or {}, source)
        and is_end(to, target)
    )
