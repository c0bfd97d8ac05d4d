"""Keep the other agents' pods as they are while a change is tried on one node.

A DaemonSet of our own gets the update strategy OnDelete. The operator refuses that, so there the rollout is slowed:
one node at a time, and none counts as available before a long minReadySeconds.
"""

from __future__ import annotations

import json
import time

from ..base.objects import Object, annotations_of, condition, dig, is_true, name_of, namespace_of, timestamp
from ..kube.changes import Change, Want, present, write
from ..kube.compare import merge_patch
from ..kube.paths import stub
from ..providers.plan.agents import HELD, Agents, is_held
from ..settings.lifecycle import Guarding
from . import lock
from .run import Run

FORMAT_VERSION = 1
_ONE_BY_ONE = {"type": "RollingUpdate", "rollingUpdate": {"maxUnavailable": 1}}
_LONGEST_PAUSE = 600


def _patch(run: Run, holder: Object, note: str | None, spec: Object) -> Change:
    """One write, so that the strategy never changes without the note that says how to put it back."""
    patch = stub(holder["apiVersion"], holder["kind"], name_of(holder), namespace_of(holder), spec=spec)
    patch["metadata"]["annotations"] = {HELD: note}
    lock.confirm(run)
    write(run.api, [change := Change(Want(patch, "patch"), holder)], dry_run=False)
    run.refresh()
    return change


def _pause(run: Run, pods: list[Object]) -> int:
    """Never longer than an agent has been ready: that one would count as unavailable, and be replaced at once."""
    since = [timestamp(condition(pod, "Ready").get("lastTransitionTime")) or 0 for pod in pods if is_true(pod, "Ready")]
    age, needed = int(run.api.now() - max(since, default=0)) - 2, 2 * run.settings(Guarding).cni_guard_seconds + 5
    if (lacking := min(needed - age, needed + 2)) > 0:
        run.say(f"An agent has only just come up. Waiting {lacking}s before the change.")
        time.sleep(lacking)
    return max(min(age + max(lacking, 0), max(_LONGEST_PAUSE, needed)), 0)


def hold(run: Run, agents: Agents, pods: list[Object]) -> None:
    """Agents that a site updates by hand are left so."""
    holder, strategy = agents.holder, dig(agents.holder, "spec", agents.strategy)
    if not holder or is_held(holder) or dig(strategy, "type") == "OnDelete":
        return
    note: Object = {"format_version": FORMAT_VERSION, "strategy": strategy}
    spec: Object = {agents.strategy: {"type": "OnDelete"}}
    if agents.override:
        note["min_ready_seconds"] = dig(holder, "spec", agents.override, "spec", "minReadySeconds")
        spec = {agents.strategy: _ONE_BY_ONE, agents.override: {"spec": {"minReadySeconds": _pause(run, pods)}}}
    _patch(run, holder, json.dumps(note), spec)


def _unpaused(override: Object, seconds: int | None) -> Object | None:
    """The patch that leaves no empty shell behind."""
    if seconds is not None or set(override.get("spec", {})) - {"minReadySeconds"}:
        return {"spec": {"minReadySeconds": seconds}}
    return {"spec": None} if set(override) - {"spec"} else None


def release(run: Run, agents: Agents) -> bool:
    """Whether there was a hold."""
    held = list(filter(is_held, present(run.api, [agents.holder] if agents.holder else [])))
    for holder in held:
        try:
            note = json.loads(annotations_of(holder)[HELD])
            strategy, seconds = note["strategy"], note.get("min_ready_seconds")
        except (ValueError, LookupError, TypeError):
            strategy, seconds = {"type": "RollingUpdate"}, None
        spec: Object = {agents.strategy: merge_patch(holder["spec"].get(agents.strategy), strategy)}
        if agents.override:
            spec[agents.override] = _unpaused(holder["spec"].get(agents.override, {}), seconds)
        change = _patch(run, holder, None, spec)
        if not run.report.changes:
            run.note_change(change.as_dict())
    return bool(held)
