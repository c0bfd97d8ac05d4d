"""Switch on the strict affinity that Windows nodes need."""

from __future__ import annotations

from ...errors import CniError
from ...findings import Finding
from ...objects import dig
from ...rules.engine import Facts
from ...run import Run
from ...sources import WORKLOAD
from ...windows.repairs import set_strict_affinity
from ..repair import Repair

FINDING = "windows-strict-affinity"
ORDER = 20


def plan(run: Run, facts: Facts, finding: Finding) -> list[Repair]:
    def make() -> None:
        set_strict_affinity(run)
        stored = run.api.items(WORKLOAD["ipam_config"])
        if not run.check_mode and not any(dig(config, "spec", "strictAffinity") for config in stored):
            raise CniError("it is off again, so something else manages the IPAMConfig.")

    return [Repair("set strictAffinity in the IPAMConfig default", make)]
