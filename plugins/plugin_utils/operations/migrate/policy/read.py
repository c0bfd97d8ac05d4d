"""Read Antrea's policies, in any version that it serves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ....base.objects import Object, name_of, namespace_of, qualified
from .model import BASELINE, Network, Pods, Policy, Remarks, Rule
from .peers import Scope
from .services import services_of

_TIERS = {
    "emergency": 50,
    "securityops": 100,
    "networkops": 150,
    "platform": 200,
    "application": 250,
    "baseline": BASELINE,
}
_ACTIONS = {"Allow": "Allow", "Drop": "Deny", "Reject": "Deny", "Pass": "Pass"}
_RULE = ("action", "appliedTo", "ports", "protocols", "name", "enableLogging", "logLabel")
_PEERS = {"ingress": "from", "egress": "to"}


def policies_of(antrea: Sequence[Object], pod_ranges: Sequence[Network] = ()) -> list[Policy]:
    """In the order of their levels."""

    def by_name(*kinds: str) -> dict[tuple[str, str], Object]:
        ours = (obj for obj in antrea if obj["kind"] in kinds and obj["apiVersion"].startswith("crd.antrea.io/"))
        return {(namespace_of(obj), name_of(obj)): obj for obj in ours}

    tiers = {name: {"priority": priority} for name, priority in _TIERS.items()}
    tiers |= {name: obj.get("spec") or {} for (_, name), obj in by_name("Tier").items()}
    groups = by_name("ClusterGroup", "Group")
    found = [
        _policy(obj, tiers, Scope(Remarks(f"{obj['kind']} {qualified(obj)}"), namespace, groups, pod_ranges))
        for (namespace, _), obj in by_name("ClusterNetworkPolicy", "NetworkPolicy").items()
    ]
    return sorted(found, key=lambda policy: (policy.level, policy.title))


def _policy(obj: Object, tiers: Mapping[str, Object], scope: Scope) -> Policy:
    remarks = scope.remarks
    spec = remarks.known(obj.get("spec") or {}, "spec", "tier", "priority", "appliedTo", *_PEERS)
    if "priority" not in spec:
        remarks.refuse("spec.priority", "is missing")
    level = (_tier_priority(spec.get("tier") or "application", tiers, remarks), spec.get("priority", 0))
    subjects = scope.subjects(spec["appliedTo"], "spec.appliedTo") if spec.get("appliedTo") else None
    rules = tuple(
        _rule(rule, direction, index, subjects, scope)
        for direction in _PEERS
        for index, rule in enumerate(spec.get(direction, []))
    )
    for rule in rules:
        if rule.action == "Pass" and level[0] == BASELINE:
            remarks.refuse(f"{rule.path}.action", "is Pass, which the baseline tier does not take")
    refusals, notes = (tuple(dict.fromkeys(lines)) for lines in (remarks.refusals, remarks.notes))
    return Policy(remarks.title, scope.namespace, name_of(obj), level, rules, refusals, notes)


def _tier_priority(name: str, tiers: Mapping[str, Object], remarks: Remarks) -> float:
    # Antrea still takes the built-in tiers in their first spelling, such as SecurityOps.
    tier = remarks.known(tiers.get(name.lower(), {}), f"spec.tier({name})", "priority", "description")
    if "priority" not in tier:
        remarks.refuse(f"spec.tier({name})", "does not exist")
    priority: float = tier.get("priority", _TIERS["application"])
    return priority


def _rule(rule: Object, direction: str, index: int, subjects: tuple[Pods, ...] | None, scope: Scope) -> Rule:
    remarks, path, side = scope.remarks, f"spec.{direction}[{index}]", _PEERS[direction]
    given = remarks.known(rule, path, side, *_RULE)
    action = given.get("action", "")
    if action not in _ACTIONS:
        remarks.refuse(f"{path}.action")
    if action == "Reject":
        remarks.note("Reject becomes Deny, so a client waits for its timeout and gets no reset")
    if given.get("enableLogging"):
        remarks.note("Antrea's audit log of its rules ends")
    if (subjects is None) != bool(given.get("appliedTo")):
        remarks.refuse(f"{path}.appliedTo", "must be set either here or in spec")
    subjects = (*(subjects or ()), *scope.subjects(given.get("appliedTo", []), f"{path}.appliedTo"))
    peers, services = scope.peers(given.get(side, []), f"{path}.{side}"), services_of(given, path, remarks)
    has_name = any(isinstance(each.port, str) for each in services)
    if direction == "egress" and has_name and not all(isinstance(each, Pods) for each in peers):
        remarks.refuse(f"{path}.ports", "has a port's name for an ipBlock, which only Calico would look up")
    return Rule(direction, index, _ACTIONS.get(action, "Deny"), subjects, peers, services)
