"""Put back what revisions hold."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...base.findings import Finding, some
from ...base.objects import Object, annotations_of, containers, dig, is_true, merged, name_of
from ...checks.evidence.workloads import pods_of
from ...engine import hold, revisions
from ...engine.converge import settle
from ...engine.revisions import Entry, Revision
from ...engine.run import Run
from ...engine.waiting import wait
from ...kube.api import Api
from ...kube.changes import BOOKKEEPING, Change, Want, present, write
from ...kube.compare import essence, merge_patch
from ...kube.paths import collection_path, path_of
from ...providers.catalog import PROVIDERS, decide
from ...providers.plan.agents import Agents
from ...providers.plan.model import Inputs, NetworkPlan


def _as_it_runs(run: Run, provider: str) -> NetworkPlan:
    """Without the user's variables, which may be the very ones that did the harm."""
    target = run.target
    return decide(Inputs(lambda _name: None, target.cluster, target.running, target.detailed), provider)


def _agents(run: Run, provider: str) -> Agents:
    return PROVIDERS[provider].agents(_as_it_runs(run, provider), run.live)


def _entries(undone: Sequence[Revision]) -> list[Entry]:
    earliest: dict[str, Entry] = {}
    for entry in (entry for revision in undone for entry in revision.entries):
        earliest.setdefault(path_of(entry.identity), replace(entry)).widen(entry.fields)
    # Settings before the workloads that read them, and what was created once nothing uses it.
    return sorted(earliest.values(), key=lambda entry: (not entry.before, bool(dig(entry.before, "spec", "template"))))


def _comparable(obj: Object) -> Object:
    bare = essence(obj)
    bare["metadata"].setdefault("labels", {})
    bare["metadata"]["annotations"] = {key: text for key, text in annotations_of(obj).items() if key not in BOOKKEEPING}
    return bare


def _only(data: Any, fields: Object | None) -> Any:
    if fields is None or not isinstance(data, (dict, type(None))):
        return data
    return {key: _only(dig(data, key), inner) for key, inner in fields.items()}


def _back(live: Object, before: Object, fields: Object | None) -> Object:
    return dict(merge_patch(_only(_comparable(live), fields), _only(_comparable(before), fields)))


def restorations(api: Api, undone: Sequence[Revision]) -> list[Change]:
    entries, found = _entries(undone), []
    existing = {path_of(obj): obj for obj in present(api, [entry.identity for entry in entries])}
    for entry in entries:
        live = existing.get(path_of(entry.identity))
        if entry.before and not live and not entry.fields:
            found.append(Change(Want(essence(entry.before)), None))
        elif entry.before and live and (patch := _back(live, entry.before, entry.fields)):
            found.append(
                Change(Want(merged(entry.identity, patch), "patch", live["metadata"]["resourceVersion"]), live)
            )
        elif (
            live and not entry.before and live["kind"] != "Namespace" and not dig(live, "metadata", "deletionTimestamp")
        ):
            found.append(Change(Want(entry.identity, "delete"), live))
    return found


def has_run(api: Api, revision: Revision, leader: Object) -> bool:
    """Whether the release that it upgrades to is, or has been, up."""
    if revision.from_version == revision.to_version or revision.state == revisions.UNDOING:
        return False
    before = next((entry.before for entry in revision.entries if entry.identity == leader), None)
    if revision.has_run or not before:
        return revision.has_run
    old = {container["image"] for container in containers(before)}
    pods = pods_of(before, api.list(collection_path("v1", "Pod", leader["metadata"]["namespace"])))
    return any(is_true(pod, "Ready") and {each["image"] for each in containers(pod)} - old for pod in pods)


def objections(run: Run, undone: Sequence[Revision]) -> list[Finding]:
    first, entries = undone[0], _entries(undone)
    earlier = [entry.before for entry in entries if entry.before]
    agents = _agents(run, first.provider)
    reasons = PROVIDERS[first.provider].irreversible(run.api, run.live, earlier)
    reasons += [
        f"it was the first install of {name_of(entry.identity)}"
        for entry in entries
        if not entry.before and entry.identity["kind"] == "DaemonSet"
    ]
    uids = {path_of(obj): dig(obj, "metadata", "uid") for obj in earlier}
    if not agents.holder or uids.get(path_of(agents.holder)) not in (None, agents.holder["metadata"]["uid"]):
        reasons.append(f"the {first.provider} that it changed has been removed since")
    found = []
    if reasons:
        summary = f"Revision {first.number} cannot be undone safely: {reasons[0]}"
        remedy = "Change what you want back with podnet.cni.install, or remove the CNI with podnet.cni.uninstall."
        found.append(Finding("rollback-refused", "error", summary, tuple(reasons[1:]), remedy))
    for upgrade in (each for each in undone if has_run(run.api, each, agents.leader)):
        found.append(
            Finding(
                "downgrade",
                "error",
                f"Revision {upgrade.number} is an upgrade, and {upgrade.to_version} has already run",
                (f"{upgrade.from_version} may not read what a newer release has stored",),
                "Mend the cause and run podnet.cni.install again, which goes on from here. To go back regardless, run "
                "podnet.cni.rollback with downgrade in cni_ignore. The newer CRDs then stay.",
            )
        )
    return found


def undo(run: Run, undone: Sequence[Revision]) -> None:
    """Under the Lease, and oldest first. The states let the next run finish an undoing that was cut off."""
    provider, mine = undone[0].provider, [] if run.check_mode else undone
    for revision in (each for each in mine if each.state != revisions.UNDOING):
        revision.state = revisions.UNDOING
        revisions.save(run, revision)
    if secrets := [name for revision in undone for name in revision.secrets]:
        run.warn(f"The Secret {some(dict.fromkeys(secrets))} keeps its new data, as a revision holds no Secret's data.")
    settle(run, lambda: restorations(run.api, undone))
    if run.check_mode:
        return
    _restore_ownership(run.api, _entries(undone))
    run.refresh()
    hold.release(run, _agents(run, provider))
    for revision in reversed(mine):
        revision.state = revisions.UNDONE
        revisions.save(run, revision)


def _restore_ownership(api: Api, entries: list[Entry]) -> None:
    """Else the fields that were put back would be ours for good, and no later upgrade could drop them."""
    for entry in entries:
        if not entry.fields and (owners := dig(entry.before, "metadata", "managedFields")):
            patch = merged(entry.identity, {"metadata": {"managedFields": owners}})
            write(api, [Change(Want(patch, "patch"), entry.before)], dry_run=False)


def await_recovery(run: Run, provider: str) -> None:
    for part in PROVIDERS[provider].parts(_as_it_runs(run, provider)):
        if (ready := part.ready) and run.options.cni_wait and not run.check_mode:
            wait(run, f"{ready.title} as it was", ready.queries, ready.stuck, namespaces=ready.namespaces)
