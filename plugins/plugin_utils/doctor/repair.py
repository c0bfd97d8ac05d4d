"""What a repair is, and which ones a diagnosis calls for.

Each module of `repairs/` has FINDING, ORDER and `plan(run, facts, finding)`, which gives its repairs and only reads.
It may have UNSAFE_WITH: the findings under which its repairs could make things worse.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..discover import modules
from ..findings import Finding

if TYPE_CHECKING:
    from ..run import Run
    from .diagnosis import Diagnosis

# The note that names the nodes on which the role goes on to bootstrap HNS.
HNS_NODES = "doctor_hns_nodes"


@dataclass(frozen=True)
class Repair:
    """`make` writes (as a dry run in check mode), waits until that has worked, and raises CniError if it has not.

    It may give a clause that says how it knows.
    """

    title: str
    make: Callable[[], str | None]
    node: str | None = None


def repairs_for(run: Run, diagnosis: Diagnosis) -> list[tuple[Finding, Repair]]:
    """In the order to make them. There are none on the wrong cluster, and none for a finding in cni_ignore."""
    errors = [each for each in diagnosis.findings if each.severity == "error" and each.id not in run.conduct.cni_ignore]
    planned = []
    for module in sorted(modules("doctor.repairs"), key=lambda module: module.ORDER):
        obstacles = [each.id for each in errors if each.id in ("wrong-cluster", *getattr(module, "UNSAFE_WITH", ()))]
        obstacles += ["an unchecked wrong-cluster"] if "wrong-cluster" in diagnosis.unchecked else []
        for finding in (each for each in errors if each.id == module.FINDING):
            if obstacles:
                run.warn(f"{finding.id} is not repaired while {obstacles[0]} stands, as that could make things worse.")
            else:
                planned += [(finding, repair) for repair in module.plan(run, diagnosis.facts, finding)]
    return planned
