"""A diagnosis on the screen, and in the report."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import asdict

from ...base import screen
from ...base.findings import some
from ...base.objects import Object
from ...checks.diagnosis.causes import Cause
from ...checks.diagnosis.components import components, verdict
from ...checks.diagnosis.diagnosis import Diagnosis
from ...checks.evidence.rule import let_pass

_MOST_SYMPTOMS = 5
_VERDICTS = {
    "broken": "BROKEN",
    "incomplete": "INCOMPLETE: no error in what could be checked, and some checks could not be made",
    "attention": "no error, but something needs attention",
    "healthy": "healthy",
}


def _lines(label: str, texts: Iterable[str]) -> list[str]:
    return [screen.wrapped(label, text) for text in texts]


def _folded(root: Cause, ignore: tuple[str, ...]) -> Iterator[str]:
    yield screen.finding_text(let_pass(root.finding, ignore))
    for effect in list(root.walk())[1:]:
        finding = effect.finding
        yield from _lines("        causes: ", [f"{finding.id}: {finding.summary}"])
    symptoms = [symptom for cause in root.walk() for symptom in cause.symptoms]
    more = [f"and {len(symptoms) - _MOST_SYMPTOMS} more"] * (len(symptoms) > _MOST_SYMPTOMS)
    yield from _lines("        shows:  ", symptoms[:_MOST_SYMPTOMS] + more)


def text(diagnosis: Diagnosis, ignore: tuple[str, ...] = ()) -> str:
    parts = components(diagnosis)
    lines = [f"Pod network: {_VERDICTS[verdict(diagnosis, parts)]}"]
    lines.append(screen.table([("COMPONENT", "STATE", "DETAIL"), *((p.name, p.state, p.detail) for p in parts)]))
    lines += [line for root in diagnosis.roots for line in _folded(root, ignore)]
    lines += _lines("ALSO    ", map(str, diagnosis.unexplained[:_MOST_SYMPTOMS]))
    by_reason: dict[str, list[str]] = {}
    for check, reason in diagnosis.unchecked.items():
        by_reason.setdefault(reason, []).append(check)
    lines += _lines("NOT CHECKED ", (f"{some(checks, 30)}: {reason}" for reason, checks in by_reason.items()))
    return "\n".join(lines)


def _tree(cause: Cause) -> Object:
    return {"id": cause.finding.id, "symptoms": cause.symptoms, "causes": [_tree(each) for each in cause.effects]}


def section(diagnosis: Diagnosis) -> Object:
    parts = components(diagnosis)
    return {
        "verdict": verdict(diagnosis, parts),
        "components": [asdict(part) for part in parts],
        "root_causes": [_tree(root) for root in diagnosis.roots],
        "unexplained": list(map(str, diagnosis.unexplained)),
    }
