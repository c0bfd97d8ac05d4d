"""Let a namespace run the network's privileged pods."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from ...base.findings import Finding
from ...base.objects import Object, name_of, namespace_of
from ...base.snapshot import Snapshot
from ...checks.evidence.refusals import title
from ...checks.evidence.rule import Facts
from ...checks.evidence.slim import REPAIRED
from ...checks.evidence.workloads import lacks_pods
from ...checks.running.admission import ENFORCE, too_strict
from ...engine.converge import apply
from ...engine.run import Run
from ...engine.waiting import TimedOut, wait
from ...kube.api import Query
from ...kube.changes import Want, pending
from ...kube.paths import collection_path, stub
from ...settings.doctor import Doctor
from .repair import Repair


def plan(run: Run, facts: Facts, finding: Finding) -> list[Repair]:
    refused = {each.subject: each.namespace for each in too_strict(facts.live)}
    workloads = [each for each in facts.live["cni_workloads"] if title(each) in refused]
    return [
        Repair(
            f"label the namespace {name} {ENFORCE}=privileged",
            partial(_label, run, name, [each for each in workloads if namespace_of(each) == name]),
        )
        for name in sorted(set(refused.values()))
    ]


def _label(run: Run, name: str, workloads: list[Object]) -> str | None:
    namespace = stub("v1", "Namespace", name)
    namespace["metadata"]["labels"] = {ENFORCE: "privileged"}
    apply(run, pending(run.api, [Want(namespace, "patch")]))
    if run.check_mode or not workloads:
        return None
    queries = {title(each): Query(collection_path("apps/v1", each["kind"], name), name_of(each)) for each in workloads}

    def stuck(live: Snapshot) -> list[str]:
        return [f"{subject} still lacks pods" for subject in queries if any(map(lacks_pods, live[subject]))]

    with suppress(TimedOut):
        wait(run, f"pods in {name}", queries, stuck, seconds=run.settings(Doctor).doctor_settle_seconds)
        return "its pods have been created"
    # After many refusals a controller waits up to 17 minutes to try again, unless its object changes.
    nudges = [stub("apps/v1", each["kind"], name_of(each), name) for each in workloads]
    for nudge in nudges:
        nudge["metadata"]["annotations"] = {REPAIRED: f"{run.api.now():.0f}"}
    apply(run, pending(run.api, [Want(nudge, "patch") for nudge in nudges]))
    wait(run, f"pods in {name}", queries, stuck)
    return "its pods have been created"
