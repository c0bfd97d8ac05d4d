"""From the probes' answers, the nodes at fault and for what. A symptom of another fault is not counted again."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field

from .blame import at_fault
from .probed import ProbedCluster
from .probes import Answers, Kind, crossings


@dataclass
class Faults:
    """Node names, by what is wrong there."""

    local: set[str] = field(default_factory=set)
    blocked: set[str] = field(default_factory=set)
    ping_only: set[str] = field(default_factory=set)
    narrow: set[str] = field(default_factory=set)
    service: set[str] = field(default_factory=set)
    api: set[str] = field(default_factory=set)
    dns: set[str] = field(default_factory=set)
    policy: set[str] = field(default_factory=set)

    @property
    def cut_off(self) -> set[str]:
        return self.local | self.blocked | self.ping_only


def locate(answers: Answers, probed: ProbedCluster) -> Faults:
    faults = Faults()
    for probe, answer in answers.items():
        if probe.kind == "pod" and not probe.crosses:
            if not answer.connects:
                faults.local.add(probe.source)
            elif answer.outcome == "small":
                faults.narrow.add(probe.source)
    for family in (4, 6):
        _locate_between_nodes(answers, family, probed.windows, faults)

    def failing(kind: Kind) -> set[str]:
        return {p.source for p, answer in answers.items() if p.kind == kind and answer.outcome not in ("ok", "unable")}

    faults.service = failing("service") - faults.local
    faults.api = failing("api") - faults.local
    faults.policy = failing("policy") - faults.local
    if faults.cut_off.isdisjoint(probed.dns_nodes):
        faults.dns = failing("dns") - faults.cut_off - faults.service
    return faults


def _locate_between_nodes(answers: Answers, family: int, windows: Collection[str], faults: Faults) -> None:
    seen = crossings(answers, family)
    blamed = at_fault({pair: answer.connects for pair, answer in seen.items()}, windows)
    outcomes: dict[str, list[tuple[bool, str]]] = {node: [] for node in blamed}
    for pair, answer in seen.items():
        if not answer.connects:
            for node in blamed.intersection(pair):
                outcomes[node].append((blamed.issuperset(pair), answer.outcome))
    for node in blamed:
        # A link to another faulty node says little about this one.
        telling = {outcome for shared, outcome in outcomes[node] if not shared} or {o for _, o in outcomes[node]}
        if "ping" in telling and "none" not in telling:
            faults.ping_only.add(node)
        elif node not in faults.local:
            faults.blocked.add(node)
    faults.narrow |= at_fault(
        {pair: answer.outcome == "ok" for pair, answer in seen.items() if answer.connects}, windows
    )
