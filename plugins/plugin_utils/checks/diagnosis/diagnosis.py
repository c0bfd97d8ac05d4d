"""Name the causes of what is wrong on a running cluster."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ...base.findings import Finding
from ...cluster.migration import under_way
from ..before.migration import EXPECTED
from ..catalog import RULES, RUNNING
from ..evidence.rule import Facts, Rule, evaluate
from .causes import UNEXPLAINED, Cause, arrange
from .symptoms import Symptom, symptoms

NO_API = "there is no workload API to read"
_DENIAL = re.compile(r'cannot (\w+) resource "([^"]+)" in API group "([^"]*)"')


@dataclass(frozen=True)
class Diagnosis:
    facts: Facts
    roots: list[Cause]
    symptoms: list[Symptom]
    # Symptoms that no finding accounts for.
    unexplained: list[Symptom]
    # Why a check was not made: by rule, and by source for a denial that only cost some detail.
    unchecked: dict[str, str]

    @property
    def findings(self) -> list[Finding]:
        """Root causes first, each followed by its effects."""
        return [cause.finding for root in self.roots for cause in root.walk()]


def _reason(denial: str) -> str:
    rights = dict.fromkeys(f"{verb} {name}.{group}".rstrip(".") for verb, name, group in _DENIAL.findall(denial))
    return f"the account may not {', '.join(rights)}" if rights else denial


def examine(facts: Facts, rules: Iterable[Rule] = RULES) -> Diagnosis:
    """Pure, so that a support bundle gives what the cluster gave."""
    expected = EXPECTED if under_way(facts.live) else frozenset()
    verdict = evaluate((rule for rule in rules if rule.id not in expected), facts)
    unchecked = {name: _reason(str(denial)) for name, denial in verdict.unchecked.items()}
    for source, denial in {**facts.live.denied, **facts.management.denied}.items():
        if _reason(denial) not in unchecked.values():
            unchecked[source] = _reason(denial)
    if not facts.live.online:
        unchecked.update(dict.fromkeys((each.id for each in RUNNING), NO_API))
    seen = symptoms(facts)
    denials = [log["unread"] for log in facts.live.if_allowed("logs") if _DENIAL.search(log.get("unread", ""))]
    if denials and any(symptom.severity != "info" for symptom in seen):
        unchecked["logs"] = _reason(denials[0])
    roots, unexplained = arrange(verdict.findings, seen)
    return Diagnosis(facts, roots, seen, unexplained, unchecked)


def causes_of_delay(facts: Facts) -> tuple[list[Finding], list[Symptom]]:
    """For a wait that timed out, which has said that the CNI is missing. Nothing is only starting any more."""
    diagnosis = examine(replace(facts, grace=0), RUNNING)
    found = [each for each in diagnosis.findings if each.id not in (UNEXPLAINED, "cni-missing")]
    return [each for each in found if each.severity != "info"], [each for each in diagnosis.symptoms if each.said]
