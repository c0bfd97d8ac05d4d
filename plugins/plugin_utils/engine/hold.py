"""Keep the agents' pods as they are while a change is tried on one node, by the update strategy OnDelete."""

from __future__ import annotations

import json

from ..base.objects import Object, annotations_of, dig, name_of, namespace_of
from ..kube.changes import Change, Want, present, write
from ..kube.compare import merge_patch
from ..kube.paths import stub
from ..providers.plan.agents import HELD, Agents, is_held
from . import lock
from .run import Run

FORMAT_VERSION = 1


def _patch(run: Run, holder: Object, note: str | None, spec: Object) -> Change:
    """One write, so that the strategy never changes without the note that says how to put it back."""
    patch = stub(holder["apiVersion"], holder["kind"], name_of(holder), namespace_of(holder), spec=spec)
    patch["metadata"]["annotations"] = {HELD: note}
    lock.confirm(run)
    write(run.api, [change := Change(Want(patch, "patch"), holder)], dry_run=False)
    run.refresh()
    return change


def hold(run: Run, agents: Agents) -> None:
    """Agents that a site updates by hand are left so."""
    strategy = dig(agents.holder, "spec", agents.strategy)
    if agents.holder and dig(strategy, "type") != "OnDelete":
        note = json.dumps({"format_version": FORMAT_VERSION, "strategy": strategy})
        _patch(run, agents.holder, note, {agents.strategy: {"type": "OnDelete"}})


def release(run: Run, agents: Agents) -> bool:
    """Whether there was a hold."""
    held = list(filter(is_held, present(run.api, [agents.holder] if agents.holder else [])))
    for holder in held:
        try:
            strategy = json.loads(annotations_of(holder)[HELD])["strategy"]
        except (ValueError, LookupError, TypeError):
            strategy = {"type": "RollingUpdate"}
        change = _patch(
            run, holder, None, {agents.strategy: merge_patch(holder["spec"].get(agents.strategy), strategy)}
        )
        if not run.report.changes:
            run.note_change(change.as_dict())
    return bool(held)
