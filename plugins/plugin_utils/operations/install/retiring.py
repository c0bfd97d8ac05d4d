"""Empty the pools of calico_retire_pools as far as is allowed, and say what still holds their addresses."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from itertools import groupby

from ...base.addresses import is_inside
from ...base.findings import Finding, some
from ...base.objects import Object, qualified
from ...base.snapshot import Snapshot
from ...checks.evidence.workloads import node_of
from ...engine import evict, lock
from ...engine.run import Run
from ...engine.waiting import TimedOut, wait
from ...kube.api import Query
from ...providers.calico import retiring
from ...providers.calico.retiring import Retired
from ...settings.networking import Retiring

# Long enough for nodes to move their tunnels, and for the plugin to release what a pod that has gone had.
_RELEASE_SECONDS = 30


def _await(run: Run, title: str, stuck_on: Callable[[Retired], bool], seconds: float | None = None) -> None:
    cidrs, calico = tuple(each.cidr for each in run.plan.cni.retired), run.plan.cni
    queries = {"ippools": Query(f"/apis/{calico.api}/ippools"), **retiring.sources(run.task.variables, run.live)}

    def stuck(live: Snapshot) -> list[str]:
        found = filter(stuck_on, retiring.decide_retired(cidrs, live))
        return [f"the pool {each.cidr}" + f": {some(each.holders)}" * bool(each.holders) for each in found]

    wait(run, title, queries, stuck, seconds=seconds, is_brief=True)
    run.refresh()


def empty(run: Run) -> None:
    _await(run, "the operator to close pools", lambda pool: not pool.is_closed)
    if run.settings(Retiring).calico_retire_evict and (pods := _movable(run)):
        lock.take(run)
        for node, found in groupby(sorted(pods, key=node_of), node_of):
            evict.replace_pods(run, list(found), f"the pods of {node}")
        seen = {f"pod {qualified(pod)}" for pod in pods}
    else:
        seen = set()
    if run.report.changes:
        with suppress(TimedOut):
            _await(
                run,
                "addresses to be released",
                lambda pool: any(each in seen or each.startswith("the tunnel") for each in pool.holders),
                _RELEASE_SECONDS,
            )
        run.refresh()


def _movable(run: Run) -> list[Object]:
    cidrs = [each.cidr for each in run.plan.cni.retired if each.holders]

    def keep(pod: Object) -> Object | None:
        is_in = any(is_inside(address, cidr) for address in retiring.pod_addresses(pod) for cidr in cidrs)
        return evict.slim(pod) if is_in and not evict.loss(pod) else None

    return run.api.items(Query("/api/v1/pods", keep=keep)) if cidrs else []


def conclude(run: Run) -> None:
    if run.options.cni_wait and not run.check_mode:
        _await(run, "the operator to delete pools", lambda pool: pool.may_go)
    for pool in (each for each in run.plan.cni.retired if each.holders):
        how = (
            "Delete these pods"
            if run.settings(Retiring).calico_retire_evict
            else "Set calico_retire_evict: true, or restart these pods"
        )
        run.record(
            [
                Finding(
                    "pool-in-use",
                    "warning",
                    f"The pool {pool.cidr} is not removed while it is in use: by {some(pool.holders, 3)}",
                    pool.holders[:500],
                    f"{how} yourself, and run install again. An address that no pod has is a leak: see doctor.",
                )
            ]
        )
