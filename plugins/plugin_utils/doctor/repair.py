"""What a repair is, and which ones a diagnosis calls for.

Each module of `repairs/` has FINDING, ORDER and `plan(run, facts, finding)`, which gives its repairs and only reads.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..discover import modules
from ..findings import Finding
from ..objects import Object

if TYPE_CHECKING:
    from ..run import Run
    from .diagnosis import Diagnosis


@dataclass(frozen=True)
class Repair:
    """`make` writes (as a dry run in check mode), waits until that has worked, and raises CniError if it has not.

    It may give a clause that says how it knows. `role` is included afterwards, for work on the nodes themselves.
    """

    title: str
    make: Callable[[], str | None]
    node: str | None = None
    role: str | None = None
    variables: Object = field(default_factory=dict)


def repairs_for(run: Run, diagnosis: Diagnosis) -> list[tuple[Finding, Repair]]:
    """In the order to make them. There are none on the wrong cluster, and none for a finding in cni_ignore."""
    findings = [finding for finding in diagnosis.findings if finding.id not in run.conduct.cni_ignore]
    if any(finding.id == "wrong-cluster" and finding.severity == "error" for finding in findings):
        return []
    return [
        (finding, repair)
        for module in sorted(modules("doctor.repairs"), key=lambda module: module.ORDER)
        for finding in findings
        if finding.id == module.FINDING
        for repair in module.plan(run, diagnosis.facts, finding)
    ]
