"""Install or upgrade the operator, and wait until it is up."""

from __future__ import annotations

from ...cluster import sources
from ...engine.converge import converge
from ...engine.run import Run
from ...engine.waiting import wait
from ...providers.calico.status import operator_side
from .stages import operator


def run(run: Run) -> None:
    converge(run, operator)
    if run.conduct.cni_wait and not run.check_mode:
        wait(run, "the operator", sources.pick("operator"), operator_side, namespaces=(operator.NAMESPACE,))
