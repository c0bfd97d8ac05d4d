"""Write the Installation and APIServer, and wait for Calico on the Linux nodes."""

from __future__ import annotations

from ...base.errors import CniError
from ...cluster import sources
from ...engine.converge import converge
from ...engine.run import Run
from ...engine.waiting import wait
from ...kube.api import Query
from ...providers.calico.status import linux_side
from .stages import calico, dropped

_WATCHED = {
    **sources.pick("installation", "apiservers", "tigerastatuses", "nodes"),
    "calico_node": Query("/apis/apps/v1/namespaces/calico-system/daemonsets", "calico-node"),
}


def run(run: Run) -> None:
    if not run.check_mode and not run.live["operator"]:
        raise CniError("The tigera-operator is not installed. Run the role tigera_operator before the role calico.")
    converge(run, calico)
    plan = run.plan.calico
    if run.conduct.cni_wait and not run.check_mode:
        wait(
            run,
            f"Calico {plan.version}",
            _WATCHED,
            lambda live: linux_side(live, plan.version, bool(plan.apiserver)),
            namespaces=("tigera-operator", "calico-system", "calico-apiserver"),
        )
    if run.plan.windows:
        from .switch_on import switch_on

        switch_on(run)
    converge(run, dropped)
