"""Kubernetes label selectors."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

_NAME = r"[A-Za-z0-9](?:[A-Za-z0-9_.-]{0,61}[A-Za-z0-9])?"
_KEY = rf"(?:[a-z0-9][a-z0-9.-]{{0,252}}/)?{_NAME}"
_REQUIREMENT = re.compile(
    rf"!\s*(?P<absent>{_KEY})"
    rf"|(?P<key>{_KEY})(?:\s*(?P<operator>==?|!=)\s*(?P<value>{_NAME}|)|\s+(?P<set>in|notin)\s*\((?P<values>[^()]*)\))?"
)


class BadSelector(ValueError):
    """Its message is the part of the selector that does not parse."""


@dataclass(frozen=True)
class Requirement:
    """A label must have one of `values` (with None, any value); `negated` turns that round."""

    text: str
    key: str
    values: tuple[str, ...] | None
    negated: bool

    def matches(self, labels: Mapping[str, str]) -> bool:
        return (self.key in labels and (self.values is None or labels[self.key] in self.values)) != self.negated

    def wants(self, key: str) -> tuple[str, ...]:
        """The values of that label of which this asks for one."""
        return self.values or () if self.key == key and not self.negated else ()


def parse_selector(text: str) -> tuple[Requirement, ...]:
    """The requirements, all of which must hold. Empty text matches everything."""
    return tuple(_requirement(part.strip()) for part in re.split(r",(?![^(]*\))", text)) if text.strip() else ()


def _requirement(text: str) -> Requirement:
    found = _REQUIREMENT.fullmatch(text)
    if not found:
        raise BadSelector(text)
    if found["set"]:
        values = tuple(value.strip() for value in found["values"].split(","))
        if not all(re.fullmatch(f"{_NAME}|", value) for value in values):
            raise BadSelector(text)
        return Requirement(text, found["key"], values, found["set"] == "notin")
    if found["operator"]:
        return Requirement(text, found["key"], (found["value"],), found["operator"] == "!=")
    return Requirement(text, found["key"] or found["absent"], None, bool(found["absent"]))


def requirements_of(selector: Mapping[str, Any]) -> tuple[Requirement, ...]:
    """Of a selector in its structured form, with matchLabels and matchExpressions."""
    found = [Requirement("", key, (str(value),), False) for key, value in (selector.get("matchLabels") or {}).items()]
    for each in selector.get("matchExpressions") or []:
        values = tuple(map(str, each.get("values") or ())) if each.get("operator") in ("In", "NotIn") else None
        found.append(Requirement("", each.get("key", ""), values, each.get("operator") in ("NotIn", "DoesNotExist")))
    return tuple(found)


def selects(selector: Mapping[str, Any], labels: Mapping[str, str]) -> bool:
    return all(each.matches(labels) for each in requirements_of(selector))
