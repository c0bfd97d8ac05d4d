"""Read whom an Antrea rule applies to, and its peers."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ....base.objects import Object
from ....cluster.selector import Requirement, requirements_of
from .model import Network, Peer, Pods, Remarks, networks, within

_SELECTORS = ("podSelector", "namespaceSelector")
_SUBJECT = (*_SELECTORS, "group", "serviceAccount")
_PEER = (*_SUBJECT, "ipBlock", "scope")
_GROUP = (*_SELECTORS, "ipBlock", "ipBlocks", "childGroups")
_LABEL = re.compile(r"[\w./-]+", re.ASCII)
_TAKES_VALUES = {"In": True, "NotIn": True, "Exists": False, "DoesNotExist": False}
# Labels that one of the two makes up, so that the other does not see them.
_RESERVED = ("projectcalico.org/", "pcns.", "pcsa.", "internal.antrea.io/", "antrea.io/metadata.name")
# Calico labels no pod with a longer name of a service account.
_LONGEST_ACCOUNT = 62


@dataclass(frozen=True)
class Scope:
    """Where one policy's entries are read. What is refused stands for every pod."""

    remarks: Remarks
    namespace: str
    groups: Mapping[tuple[str, str], Object]
    pod_ranges: Sequence[Network]

    def subjects(self, entries: Sequence[Object], path: str) -> tuple[Pods, ...]:
        found = []
        for index, entry in enumerate(entries):
            for each in self._entry(entry, f"{path}[{index}]", _SUBJECT):
                if not isinstance(each, Pods):
                    self.remarks.note(f"{path}[{index}] has addresses, which Antrea ignores there too")
                    continue
                if each.namespace != self.namespace and self.namespace:
                    self.remarks.refuse(f"{path}[{index}]", "reaches beyond the policy's namespace")
                found.append(each)
        return tuple(dict.fromkeys(found))

    def peers(self, entries: Sequence[Object], path: str) -> tuple[Peer, ...]:
        found = (each for index, entry in enumerate(entries) for each in self._entry(entry, f"{path}[{index}]", _PEER))
        return tuple(dict.fromkeys(found))

    def _entry(self, entry: Object, path: str, fields: Sequence[str], depth: int = 0) -> list[Peer]:
        before = len(self.remarks.refusals)
        given = {key: value for key, value in self.remarks.known(entry, path, *fields).items() if value not in ("", [])}
        if given.pop("scope", "Cluster") != "Cluster":
            self.remarks.refuse(f"{path}.scope")
        if len(self.remarks.refusals) == before and len({key in _SELECTORS or key for key in given}) != 1:
            self.remarks.refuse(path, "must select in exactly one way")
        if len(self.remarks.refusals) > before:
            return [Pods(namespace=self.namespace)]
        return self._members(given, path, depth)

    def _members(self, given: Object, path: str, depth: int) -> list[Peer]:
        if "group" in given:
            return self._group(given["group"], f"{path}.group", depth)
        if "childGroups" in given:
            return [each for name in given["childGroups"] for each in self._group(name, f"{path}.childGroups", depth)]
        if "ipBlock" in given:
            return self._block(given["ipBlock"], f"{path}.ipBlock")
        if "ipBlocks" in given:
            blocks = enumerate(given["ipBlocks"])
            return [each for index, block in blocks for each in self._block(block, f"{path}.ipBlocks[{index}]")]
        if "serviceAccount" in given:
            return [self._account(given["serviceAccount"], f"{path}.serviceAccount")]
        labels, namespace_labels = (self._selector(given.get(key, {}), f"{path}.{key}") for key in _SELECTORS)
        return [Pods(labels, "" if "namespaceSelector" in given else self.namespace, namespace_labels)]

    def _group(self, name: str, path: str, depth: int) -> list[Peer]:
        group, path = self.groups.get((self.namespace, name)), f"{path}({name})"
        if group is None or depth > 1:
            self.remarks.refuse(path, "does not exist" if group is None else "is nested deeper than Antrea allows")
            return [Pods(namespace=self.namespace)]
        return self._entry(group.get("spec") or {}, path, _GROUP, depth + 1)

    def _account(self, account: Object, path: str) -> Pods:
        given = self.remarks.known(account, path, "name", "namespace")
        name, namespace = given.get("name", ""), given.get("namespace", "")
        if self.namespace or not (name and namespace):
            self.remarks.refuse(path, "needs a name, a namespace and a cluster-wide policy")
        elif len(name) > _LONGEST_ACCOUNT:
            self.remarks.refuse(f"{path}.name", f"is longer than the {_LONGEST_ACCOUNT} characters that Calico matches")
        return Pods(namespace=namespace, account=name)

    def _selector(self, selector: Object, path: str) -> tuple[Requirement, ...]:
        given = self.remarks.known(selector, path, "matchLabels", "matchExpressions")
        for index, each in enumerate(given.get("matchExpressions", [])):
            at = f"{path}.matchExpressions[{index}]"
            self.remarks.known(each, at, "key", "operator", "values")
            if not each.get("key") or _TAKES_VALUES.get(each.get("operator")) != bool(each.get("values")):
                self.remarks.refuse(at, "is not valid")
        found = sorted(requirements_of(given), key=lambda each: each.key)
        for requirement in found:
            if requirement.key.startswith(_RESERVED):
                self.remarks.refuse(path, f"uses the label {requirement.key}, which Antrea and Calico see differently")
            elif not _is_spelt_well(requirement):
                self.remarks.refuse(path, f"has a label that is not valid: {requirement.key!r}")
        return tuple(found)

    def _block(self, block: Object, path: str) -> list[Peer]:
        given = self.remarks.known(block, path, "cidr", "except")
        try:
            found = networks(given.get("cidr", ""), given.get("except", []))
        except ValueError:
            found = []
        if not found:
            self.remarks.refuse(path, "holds no address")
            return [Pods()]
        if all(each.is_multicast for each in found):
            self.remarks.refuse(path, "is multicast, which Calico does not carry")
        for version in {each.version for each in found}:
            ranges = [each for each in self.pod_ranges if each.version == version]
            has_some = any(within(each, pods) or within(pods, each) for each in found for pods in ranges)
            if has_some and not all(any(within(pods, each) for each in found) for pods in ranges):
                self.remarks.refuse(path, "covers only part of the pods' addresses, which will change")
        return list(found)


def _is_spelt_well(requirement: Requirement) -> bool:
    """Antrea's webhook leaves expressions unchecked, and a quote in one would end Calico's text."""
    return bool(_LABEL.fullmatch(requirement.key + "".join(requirement.values or ())))
