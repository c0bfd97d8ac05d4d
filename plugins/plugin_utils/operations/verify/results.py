"""Each node's verdict for each check. What was not tested is skipped, with the reason; it never counts as passed."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from .explain import describe
from .faults import Faults
from .probed import ProbedCluster
from .probes import Answer, Answers, Probe

Status = Literal["passed", "failed", "skipped"]
CHECKS = ("same-node", "cross-node", "linux-windows", "full-size", "service", "dns", "api-server", "network-policy")
_CHECK_OF = {"service": "service", "dns": "dns", "api": "api-server", "policy": "network-policy"}


@dataclass(frozen=True)
class Result:
    node: str
    check: str
    status: Status
    detail: str = ""


def results(answers: Answers, faults: Faults, probed: ProbedCluster) -> list[Result]:
    """A link that fails counts against the node at fault, and not against its healthy end."""
    windows = probed.windows
    good: Counter[tuple[str, str]] = Counter()
    bad: dict[tuple[str, str], list[str]] = defaultdict(list)
    for probe, answer in sorted(answers.items()):
        for check, passed in _verdicts(probe, answer, windows):
            for node in {probe.source, probe.target}:
                if passed:
                    good[node, check] += 1
                else:
                    bad[node, check].append(describe(probe, answer))
    crossing = faults.cut_off
    blamed = {
        "same-node": faults.local,
        "cross-node": crossing,
        "linux-windows": crossing,
        "full-size": faults.narrow,
        "service": faults.service,
        "dns": faults.dns,
        "api-server": faults.api,
        "network-policy": faults.policy,
    }
    unable = {probe.source for probe, answer in answers.items() if answer.outcome == "unable"}
    both_systems = 0 < len(windows) < len(probed.nodes)
    why_not = {
        "cross-node": "no other node could be probed",
        "linux-windows": "no node of the other system was paired with it"
        if both_systems
        else "the nodes all run one operating system",
        "full-size": "no small packet crossed to or from another node",
        "network-policy": probed.no_policy,
    }

    def result(node: str, check: str) -> Result:
        failures = bad.get((node, check))
        if failures and node in blamed[check]:
            return Result(node, check, "failed", "; ".join(failures))
        if good[node, check]:
            return Result(node, check, "passed")
        if failures:
            return Result(node, check, "skipped", "another fault is in the way")
        if check == "network-policy" and node in probed.unguarded:
            return Result(node, check, "skipped", "the node is still on Flannel")
        if check == "dns" and node in unable:
            return Result(node, check, "skipped", "the probe image has no nslookup")
        return Result(node, check, "skipped", probed.untested.get(node) or why_not.get(check) or "it gave no answer")

    return [result(node.name, check) for node in probed.nodes for check in CHECKS]


def _verdicts(probe: Probe, answer: Answer, windows: frozenset[str]) -> Iterator[tuple[str, bool]]:
    if probe.kind != "pod":
        if answer.outcome != "unable":
            yield _CHECK_OF[probe.kind], answer.outcome == "ok"
        return
    yield "cross-node" if probe.crosses else "same-node", answer.connects
    if (probe.source in windows) != (probe.target in windows):
        yield "linux-windows", answer.connects
    # Full-size packets within one node prove nothing about the wire, but their loss is a fault.
    if answer.outcome == "small" or (answer.outcome == "ok" and probe.crosses):
        yield "full-size", answer.outcome == "ok"


def totals(found: Sequence[Result]) -> dict[str, int]:
    counted = Counter(result.status for result in found)
    return {"passed": counted["passed"], "failed": counted["failed"], "skipped": counted["skipped"]}
