"""Which node probes which: a few probes for each node, however many nodes there are."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Literal

from .blame import Pair, healthy_core

Kind = Literal["pod", "service", "dns", "api", "policy"]

# With two peers each way, a node's own fault looks different from its neighbour's.
RING_STEPS = (1, 2)
# No node gets more partners than this from the other operating system, or in the second round.
MOST_PARTNERS = 4


@dataclass(frozen=True, order=True)
class Probe:
    """One question, asked by a pod on `source`. Only "pod" probes have another node as `target`."""

    kind: Kind
    source: str
    target: str
    family: int = 4

    @property
    def crosses(self) -> bool:
        return self.source != self.target


@dataclass(frozen=True)
class Answer:
    """What the probe script saw.

    Outcomes: ok; none (no answer); small (only small packets); ping (ping but no TCP); no-tcp (no TCP, and the
    image cannot ping); open (a forbidden port answered); unable (the image lacks the tool).
    """

    outcome: str
    largest_packet: int | None = None
    pod_mtu: int | None = None

    @property
    def connects(self) -> bool:
        return self.outcome in ("ok", "small")


Answers = Mapping[Probe, Answer]


def first_round(
    families: Mapping[str, Collection[int]], windows: Collection[str], guarded: Collection[str]
) -> list[Probe]:
    """`families` has the IP families of each node's pods; `guarded` the nodes on which to test policy."""
    probes = []
    for family in (4, 6):
        nodes = sorted(node for node in families if family in families[node])
        groups = [node for node in nodes if node not in windows], [node for node in nodes if node in windows]
        pairs = [(node, node) for node in nodes] + _ring(groups[0]) + _ring(groups[1]) + _partners(*groups)
        probes += [Probe("pod", source, target, family) for source, target in pairs]
    kinds: tuple[Kind, ...] = ("service", "dns", "api", "policy")
    for node in sorted(families):
        probes += [Probe(kind, node, node) for kind in kinds if kind != "policy" or node in guarded]
    return probes


def second_round(answers: Answers, windows: Collection[str]) -> list[Probe]:
    """Try each node that had a failure against a healthy one, so that none is blamed for its neighbours."""
    probes = []
    for family in (4, 6):
        links = {pair: answer.outcome == "ok" for pair, answer in crossings(answers, family).items()}
        suspects = {node for pair, works in links.items() if not works for node in pair}
        core = healthy_core(links, windows, break_ties=True)
        references = sorted(core - suspects) or sorted(core)
        load: Counter[str] = Counter()
        for suspect, reference in zip(sorted(suspects), cycle(references), strict=False):
            load[reference] += 1
            pairs = [(suspect, reference)] + [(reference, suspect)] * (load[reference] <= MOST_PARTNERS)
            probes += [Probe("pod", *pair, family) for pair in pairs if suspect != reference and pair not in links]
    return sorted(set(probes))


def crossings(answers: Answers, family: int) -> dict[Pair, Answer]:
    return {
        (probe.source, probe.target): answer
        for probe, answer in answers.items()
        if probe.crosses and probe.family == family
    }


def by_source(probes: Iterable[Probe]) -> dict[str, list[Probe]]:
    grouped: dict[str, list[Probe]] = {}
    for probe in probes:
        grouped.setdefault(probe.source, []).append(probe)
    return grouped


def read_answers(probes: Sequence[Probe], message: str) -> dict[Probe, Answer]:
    """The answers in a client pod's termination message, whose lines start with a probe's position."""
    answers = {}
    for words in map(str.split, message.splitlines()):
        if len(words) < 2 or not words[0].isdecimal() or int(words[0]) >= len(probes):
            continue
        if words[1] in ("ok", "none", "small", "ping", "no-tcp", "open", "unable"):
            figures = [int(word) for word in words[2:4] if word.isdecimal()]
            answers[probes[int(words[0])]] = Answer(words[1], *figures)
    return answers


def _ring(nodes: Sequence[str]) -> list[Pair]:
    steps = [step for step in RING_STEPS if step < len(nodes)]
    return [(node, nodes[(index + step) % len(nodes)]) for index, node in enumerate(nodes) for step in steps]


def _partners(linux: Sequence[str], windows: Sequence[str]) -> list[Pair]:
    few, many = sorted((linux, windows), key=len)
    pairs = list(zip(many[: MOST_PARTNERS * len(few)], cycle(few), strict=False))
    return pairs + [(second, first) for first, second in pairs]
