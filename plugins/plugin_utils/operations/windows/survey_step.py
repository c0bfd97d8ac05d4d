"""Choose the Windows nodes to work on, in batches. `inputs.clean` takes all of them, `inputs.only` names some."""

from __future__ import annotations

from ...base.errors import CniError
from ...base.findings import some
from ...base.objects import Object
from ...base.snapshot import Snapshot
from ...engine.run import Run
from ...providers.calico.windows.nodes import CALICO, CALICO_NAMESPACE
from ...providers.calico.windows.readiness import ALL_NODES, nodes_in
from ...settings.windows import WindowsHns
from . import access
from .progress import WindowsProgress


def run(run: Run) -> Object:
    run.announce()
    clean, only = run.inputs.get("clean"), run.inputs.get("only")
    nodes = nodes_in(Snapshot.of(run.api.read(ALL_NODES)))
    chosen = [node for node in nodes if clean or (not node.healthy and (not only or node.name in only))]
    routes = access.routes(run, [node.node for node in chosen])
    skipped = sorted({node.name for node in chosen} - {route.node for route in routes})
    if skipped:
        work = "cleaning" if clean else "inspection and HNS bootstrap"
        run.warn(f"Skipped the {work} of {some(skipped)}: no host is known for them. {access.NO_ACCESS}")
    if clean and routes and not run.check_mode:
        _require_calico_gone(run)
    if not clean and not run.options.cni_wait and routes:
        run.warn(f"Skipped the HNS bootstrap of {some(route.node for route in routes)}, as cni_wait is false.")
        routes = []
    run.memory.begin(WindowsProgress(access.needs_of(run)) if routes else WindowsProgress())
    size = run.settings(WindowsHns).windows_hns_serial
    return {"batches": [list(map(vars, routes[start : start + size])) for start in range(0, len(routes), size)]}


def _require_calico_gone(run: Run) -> None:
    if run.api.get(f"/apis/apps/v1/namespaces/{CALICO_NAMESPACE}/daemonsets/{CALICO}"):
        raise CniError(f"{CALICO} still runs, so the Windows nodes were not cleaned. Run podnet.cni.uninstall.")
