"""Install or upgrade the operator, and wait until it is up."""

from __future__ import annotations

from .. import sources
from ..calico.status import operator_side
from ..converge import converge
from ..run import Run
from ..stages import operator
from ..waiting import wait


def run(run: Run) -> None:
    converge(run, operator)
    if run.conduct.cni_wait and not run.check_mode:
        wait(run, "the operator", sources.pick("operator"), operator_side, namespaces=(operator.NAMESPACE,))
