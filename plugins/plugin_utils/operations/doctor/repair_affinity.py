"""Switch on the strict affinity that Windows nodes need."""

from __future__ import annotations

from ...base.errors import CniError
from ...base.findings import Finding
from ...base.objects import dig
from ...checks.evidence.rule import Facts
from ...cluster import sources
from ...engine.run import Run
from .repair import Repair
from .repair_windows import set_strict_affinity


def plan(run: Run, facts: Facts, finding: Finding) -> list[Repair]:
    def make() -> None:
        set_strict_affinity(run)
        stored = sources.read(run.api)["ipam_config"]
        if not run.check_mode and not any(dig(config, "spec", "strictAffinity") for config in stored):
            raise CniError("it is off again, so something else manages the IPAMConfig.")

    return [Repair("set strictAffinity in the IPAMConfig default", make)]
