"""What a rule is, what it is given, and how rules are run."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from ...base.findings import SEVERITIES, Finding
from ...base.objects import Object
from ...base.snapshot import Snapshot, Unreadable
from ...cluster.agents import agents
from ...cluster.catalog import Catalog
from ...cluster.facts import ClusterFacts
from ...providers.catalog import PROVIDERS, running_traffic
from ...providers.plan.model import NetworkPlan
from ...providers.plan.provider import Provider
from ...providers.plan.traffic import Traffic
from ...settings.base import S, Variables, load
from ..signatures.table import Table
from .failing import GRACE_SECONDS


class _NoPlan(Exception):
    """The rule is about what a run would do, and this run (doctor) has no plan."""


@dataclass(frozen=True)
class Facts:
    # The description, or what the cluster itself shows where `described` is false.
    cluster: ClusterFacts
    described: bool = True
    # What the cluster itself shows; None without access to it.
    running: ClusterFacts | None = None
    live: Snapshot = field(default_factory=Snapshot)
    # Sources of the management cluster; empty without access to it.
    management: Snapshot = field(default_factory=Snapshot)
    # A Supervisor's releases, images and libraries, where one was read.
    catalog: Catalog | None = None
    # What SSH saw on each Linux node of the inventory.
    hosts: Mapping[str, Object] = field(default_factory=dict)
    planned: NetworkPlan | None = None
    now: float = 0.0
    variables: Variables = lambda _name: None
    signatures: Table = field(default_factory=Table)
    # How long a pod or a node may take to come up.
    grace: float = GRACE_SECONDS
    # The plan is only shown or exported.
    only_looks: bool = False

    @property
    def plan(self) -> NetworkPlan:
        """A rule that reads this is skipped where there is no plan. One that serves doctor too reads `planned`."""
        if self.planned is None:
            raise _NoPlan
        return self.planned

    @property
    def provider(self) -> Provider | None:
        """The planned one; without a plan, the one that runs."""
        if self.planned:
            return PROVIDERS[self.planned.provider]
        return next((PROVIDERS.get(agent.cni) for agent in agents(self.live["daemonsets"])), None)

    @property
    def traffic(self) -> Traffic:
        """As it is planned; without a plan, as it runs."""
        return self.planned.cni.traffic if self.planned else running_traffic(self.live)

    def settings(self, group: type[S]) -> S:
        return load(group, self.variables)


@dataclass(frozen=True)
class Rule:
    id: str
    check: Callable[[Facts], Iterable[Finding]]

    def __call__(self, facts: Facts) -> list[Finding]:
        try:
            found = list(self.check(facts))
        except _NoPlan:
            return []
        # The contract, cni_ignore and "not checked" all go by the rule's id.
        if strays := {finding.id for finding in found} - {self.id}:
            raise ValueError(f"The rule {self.id} gave the findings {strays}")
        return found


class Rules(list[Rule]):
    """The rules of one file, in the order in which they are written."""

    def add(self, finding_id: str) -> Callable[[Callable[[Facts], Iterable[Finding]]], Rule]:
        def listed(check: Callable[[Facts], Iterable[Finding]]) -> Rule:
            self.append(Rule(finding_id, check))
            return self[-1]

        return listed


@dataclass(frozen=True)
class Verdict:
    findings: list[Finding]
    # The rules that could not be checked, each with the denial that stopped it.
    unchecked: dict[str, Unreadable]


def evaluate(chosen: Iterable[Rule], facts: Facts, ignore: Iterable[str] = ()) -> Verdict:
    """Worst first. An ignored error is still reported, as a warning."""
    findings: list[Finding] = []
    unchecked = {}
    for each in chosen:
        try:
            findings += each(facts)
        except Unreadable as error:
            unchecked[each.id] = error
    findings = [let_pass(finding, ignore) for finding in findings]
    return Verdict(sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity)), unchecked)


def let_pass(finding: Finding, ignore: Iterable[str]) -> Finding:
    if finding.severity != "error" or finding.id not in ignore:
        return finding
    return replace(finding, severity="warning", evidence=(*finding.evidence, "An error, let pass by cni_ignore."))
