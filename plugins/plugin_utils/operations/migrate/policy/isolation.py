"""The pods whose ingress depends on who is asking, and so may misjudge traffic that arrives masqueraded."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ....base.objects import Object, dig, labels_of, name_of, namespace_of, qualified
from ....cluster.selector import requirements_of
from .model import BASELINE, Peer, Pods, networks
from .read import policies_of

# Kubernetes' policies come after Antrea's ordinary tiers, and end in a denial.
_ALLOWANCE, _ISOLATION = (BASELINE - 1, 0, 0), (BASELINE - 1, 0, 1)


@dataclass(frozen=True)
class Misfires:
    """By policy, the pods that may wrongly deny a masqueraded source, and those that may wrongly admit one."""

    denied: dict[str, list[str]]
    admitted: dict[str, list[str]]


@dataclass(frozen=True)
class _Check:
    """An ingress rule of either kind of policy. `is_vague` where its peers may be other than they seem."""

    title: str
    place: tuple[float, float, int]
    action: str
    subjects: Sequence[Pods]
    peers: Sequence[Peer] = ()
    has_ports: bool = False
    is_vague: bool = False


def ingress_isolated(
    pods: Sequence[Object], namespaces: Sequence[Object], kubernetes: Sequence[Object], antrea: Sequence[Object]
) -> Misfires:
    """It may list a pod too many, never one too few."""
    checks = [*(check for policy in kubernetes for check in _of_kubernetes(policy)), *_of_antrea(antrea)]
    labels = {name_of(each): labels_of(each) for each in namespaces}
    found = Misfires({}, {})
    for pod in sorted(pods, key=qualified):
        if dig(pod, "spec", "hostNetwork") or dig(pod, "status", "phase") in ("Succeeded", "Failed"):
            continue
        theirs = labels.get(namespace_of(pod), {})
        applied = [check for check in checks if any(_selects(each, pod, theirs) for each in check.subjects)]
        for title, is_denial in sorted(set(_risks(applied, _versions(pod)))):
            (found.denied if is_denial else found.admitted).setdefault(title, []).append(qualified(pod))
    return found


def _risks(checks: Sequence[_Check], versions: set[int]) -> Iterator[tuple[str, bool]]:
    """A masqueraded source loses its match with a selector, and may lose or gain one with a block."""
    if any(each.place == _ALLOWANCE and not each.has_ports and _takes_all(each, versions) for each in checks):
        checks = [each for each in checks if each.place < _ALLOWANCE]
    last_denial = max((each.place for each in checks if each.action == "Deny" or each.is_vague), default=None)
    for check in checks:
        if last_denial is None or check.place > last_denial or _takes_all(check, versions):
            continue
        blocks = [each for each in check.peers if not isinstance(each, Pods)]
        if check.is_vague or any(each.prefixlen and each.version in versions for each in blocks):
            yield from ((check.title, True), (check.title, False))
        elif len(blocks) < len(check.peers):
            wrongly_denies = {"Allow": [True], "Deny": [False], "Pass": [True, False]}[check.action]
            yield from ((check.title, each) for each in wrongly_denies)


def _takes_all(check: _Check, versions: set[int]) -> bool:
    whole = {each.version for each in check.peers if not isinstance(each, Pods) and not each.prefixlen}
    return not check.peers or versions <= whole


def _versions(pod: Object) -> set[int]:
    return {6 if ":" in each["ip"] else 4 for each in dig(pod, "status", "podIPs", default=[])} or {4, 6}


def _selects(pods: Pods, pod: Object, namespace_labels: Mapping[str, str]) -> bool:
    return (
        pods.namespace in ("", namespace_of(pod))
        and pods.account in ("", dig(pod, "spec", "serviceAccountName", default="default"))
        and all(each.matches(labels_of(pod)) for each in pods.labels)
        and all(each.matches(namespace_labels) for each in pods.namespace_labels)
    )


def _of_antrea(antrea: Sequence[Object]) -> Iterator[_Check]:
    for policy in policies_of(antrea):
        for rule in policy.rules:
            if rule.direction == "ingress":
                is_vague = any(f": {rule.path}" in line for line in policy.refusals)
                title, place = f"Antrea {policy.title}", (*policy.level, rule.index)
                yield _Check(title, place, rule.action, rule.subjects, rule.peers, is_vague=is_vague)


def _of_kubernetes(policy: Object) -> Iterator[_Check]:
    if "Ingress" not in (dig(policy, "spec", "policyTypes") or ["Ingress"]):
        return
    title = f"NetworkPolicy {qualified(policy)}"
    subjects = [Pods(requirements_of(dig(policy, "spec", "podSelector", default={})), namespace_of(policy))]
    for rule in dig(policy, "spec", "ingress", default=[]):
        peers = [each for peer in rule.get("from") or [] for each in _peers(peer.get("ipBlock"))]
        yield _Check(title, _ALLOWANCE, "Allow", subjects, peers, bool(rule.get("ports")))
    yield _Check(title, _ISOLATION, "Deny", subjects)


def _peers(block: Object | None) -> Sequence[Peer]:
    """Only the kind of peer matters: any selector will do, and any block for one that cannot be read."""
    try:
        return (networks(block["cidr"], block.get("except") or []) if block else []) or [Pods()]
    except ValueError:
        return networks("0.0.0.0/1", [])
