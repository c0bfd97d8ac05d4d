"""Order findings as causes and effects, and hang each symptom under the finding that accounts for it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from ...base.findings import SEVERITIES, Finding
from .symptoms import NO_NETWORK, Symptom

UNEXPLAINED = "network-degraded"
_NO_CALICO_NODE = ("image-pull", "pod-security", "webhook-blocks-cni", "unschedulable", "typha-capacity")
# The findings that each of these can follow from, likeliest first.
_FOLLOWS = {
    "node-cidr-missing": ("node-cidr-exhausted",),
    "api-via-proxy": ("no-proxy-missing",),
    "node-address-mismatch": ("autodetect-vip",),
    "cni-missing": (
        *_NO_CALICO_NODE,
        "pod-subnet-missing",
        "pool-outside-pod-cidr",
        "windows-strict-affinity",
        "operator-degraded",
    ),
    "machine-health-check": NO_NETWORK,
}
# What the operator's complaint sounds like when one of these findings is behind it.
_COMPLAINTS = {
    r"linux nodes to schedule|typha": ("typha-capacity", "unschedulable"),
    r"strict ?affinity": ("windows-strict-affinity",),
    r"not within|pod network CIDR|podSubnet": ("pod-subnet-missing", "pool-outside-pod-cidr"),
    r"encapsulation": ("windows-encapsulation",),
    r"PodSecurity": ("pod-security",),
    r"webhook": ("webhook-blocks-cni",),
    r"ImagePull|pull (container )?image": ("image-pull",),
    r"projectcalico\.org/v3|API ?server": ("apiservice-down",),
    r"PodFailure|\bpods?\b.*(fail|crash|not)|is not (yet )?(available|scheduled)|wait for calico-node": tuple(
        name for name in NO_NETWORK if name != "cni-missing"
    ),
    r"waiting for": (*_NO_CALICO_NODE, "pod-subnet-missing", "operator-degraded"),
}


@dataclass(eq=False)
class Cause:
    finding: Finding
    effects: list[Cause] = field(default_factory=list)
    symptoms: list[str] = field(default_factory=list)

    def walk(self) -> Iterator[Cause]:
        yield self
        for effect in self.effects:
            yield from effect.walk()


def _among(causes: list[Cause], ids: Iterable[str], severity: str = "error") -> list[Cause]:
    """Those with these ids, in that order. A warning never accounts for an error."""
    grave = SEVERITIES[: SEVERITIES.index(severity) + 1]
    return [each for name in ids for each in causes if each.finding.id == name and each.finding.severity in grave]


def _without_explained_complaints(causes: list[Cause]) -> list[Cause]:
    standing = [each for each in causes if each.finding.id != "operator-degraded"]
    complaints = [each for each in causes if each.finding.id == "operator-degraded"]
    for complaint in sorted(complaints, key=lambda each: "waiting for" in each.finding.evidence[0].lower()):
        said = complaint.finding.evidence[0]
        words = said.partition(": ")[2]
        ids = [name for sign, names in _COMPLAINTS.items() if re.search(sign, words, re.IGNORECASE) for name in names]
        if behind := _among(standing, ids):
            behind[0].symptoms.append(said)
        else:
            standing.append(complaint)
    return standing


def _hang(symptom: Symptom, causes: list[Cause]) -> tuple[list[Cause], Symptom | None]:
    """The findings that took the symptom, each for its own nodes, and what is left of it."""
    takers = []
    for cause in _among(causes, symptom.causes):
        # The nodes of ipam-leak are the ones that are gone.
        reach = set() if cause.finding.id == "ipam-leak" else set(cause.finding.nodes)
        shared = tuple(node for node in symptom.nodes if not reach or node in reach)
        if shared or not symptom.nodes:
            cause.symptoms.append(str(replace(symptom, nodes=shared)))
            takers.append(cause)
            symptom = replace(symptom, nodes=tuple(node for node in symptom.nodes if reach and node not in reach))
            if not symptom.nodes:
                return takers, None
    return takers, symptom


def _unexplained(symptoms: list[Symptom]) -> Finding:
    lasting = any(each.lasting for each in symptoms)
    return Finding(
        UNEXPLAINED,
        "error" if lasting else "warning",
        "Parts of the pod network are not working, and no known cause fits",
        tuple(map(str, symptoms)),
        ("" if lasting else "They may only be starting: run again in a few minutes. ")
        + "Read the logs of the CNI pods on those nodes (kubectl logs --previous), and run podnet.cni.verify.",
        tuple(sorted({node for each in symptoms for node in each.nodes})),
    )


def arrange(findings: Iterable[Finding], symptoms: Iterable[Symptom]) -> tuple[list[Cause], list[Symptom]]:
    """The root causes, worst first, and the symptoms that no finding accounts for.

    Where there is no error at all, those symptoms are a finding themselves, so that they never pass for health.
    """
    causes = _without_explained_complaints([Cause(finding) for finding in findings])
    left, behind_api = [], []
    for symptom in symptoms:
        takers, rest = _hang(symptom, causes)
        left += [rest] if rest else []
        behind_api += takers if symptom.component.endswith("/calico-apiserver") else []
    roots: list[Cause] = []
    for cause in causes:
        finding = cause.finding
        above = _among(causes, _FOLLOWS.get(finding.id, ()), finding.severity)
        above = behind_api if finding.id == "apiservice-down" else above
        (above[0].effects if above else roots).append(cause)
    if left and not any(cause.finding.severity == "error" for cause in causes):
        roots, left = [*roots, Cause(_unexplained(left))], []
    return sorted(roots, key=lambda root: (SEVERITIES.index(root.finding.severity), -len(root.effects))), left
