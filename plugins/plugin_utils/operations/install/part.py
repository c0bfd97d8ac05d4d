"""What each of the roles that install does: write its stages, and wait until they work."""

from __future__ import annotations

from dataclasses import dataclass

from ...base.errors import CniError
from ...engine import lock, revisions
from ...engine.converge import changes_of, converge, rehearse
from ...engine.revisions import Revision
from ...engine.run import Run
from ...engine.selection import Selection
from ...kube.changes import Change
from ...providers.plan.agents import is_held
from ...providers.plan.provider import Part
from . import guard, later, preview
from .preflight import refuse_migrating, refuse_unknown


@dataclass
class Installing:
    # Whether a playbook's first role has decided if this is a change to a running cluster.
    has_begun: bool = False


def install(run: Run, role: str) -> None:
    if not run.playbook:
        run.memory.pending_stages = None
        run.memory.begin(Installing())
        run.memory.begin(Revision())
    elif run.memory.pending_stages:
        lock.take(run)  # before the plan is made, so that the cluster is read once
    refuse_migrating(run)
    refuse_unknown(run)
    if not (part := _part(run, role)):
        run.say(f"The plan has nothing for the role {role}. For Windows nodes yet to join, set cni_windows: true.")
        return
    if part.obstacle and not run.check_mode:
        raise CniError(part.obstacle)
    for notice in run.provider.notices(run.plan):
        run.warn(notice)
    if not run.memory.state(Installing).has_begun:
        run.memory.begin(Installing(True))
        _begin(run, role)
    is_last = not _is_continued(run, role)
    with guard.undoing_harm(run):
        was_held = _bring_up(run, role, is_last)
        # The hold kept a new update strategy back.
        if was_held or (part.contested and run.options.cni_wait and not run.check_mode):
            run.refresh()
            _bring_up(run, role, is_last, only_if_changed=True)
        later.follow(run, part)
    if is_last:
        revisions.close(run)
    if part.afterwards and run.report.changes:
        run.refresh()
    for stage in part.afterwards:
        converge(run, stage)


def _part(run: Run, role: str) -> Part | None:
    return next((each for each in run.provider.parts(run.plan) if each.role == role), None)


def _changes(run: Run, roles: list[str]) -> list[Change]:
    run.stop_on(run.check())
    parts = [part for part in run.provider.parts(run.plan) if part.role in roles]
    by_stage = {stage.name: changes_of(run, stage) for part in parts for stage in part.every_stage}
    run.memory.pending_stages = [name for name, found in by_stage.items() if found]
    return [change for found in by_stage.values() for change in found]


def _begin(run: Run, role: str) -> None:
    """For all the roles that a playbook goes on to run. A first install has no revision and no guard."""
    if not run.agents.holder:
        run.memory.is_first_install = True
        return
    selection = Selection(run.task)
    roles = [part.role for part in run.provider.parts(run.plan) if selection.has(part.role)] if run.playbook else [role]
    changes = [] if run.memory.pending_stages == [] else _changes(run, roles)
    if not run.playbook:
        preview.show(run, changes)
    if run.check_mode:
        return
    unfinished = revisions.unfinished(run.api)
    if not (changes or unfinished or is_held(run.agents.holder)):
        return
    if not run.playbook:
        rehearse(run, changes)
    if lock.take(run):
        changes, unfinished = _changes(run, roles), revisions.unfinished(run.api)
    if guard.finish_undoing(run, unfinished):
        changes, unfinished = _changes(run, roles), []
    if changes or unfinished or is_held(run.agents.holder):
        guard.begin(run, changes, unfinished[-1] if unfinished else None)


def _is_continued(run: Run, role: str) -> bool:
    """Whether a later role writes more that the agents need, so that they must not roll out before it."""
    parts = [part for part in run.provider.parts(run.plan) if part.ready]
    if not run.memory.state(Revision).number or role == parts[-1].role or role not in (part.role for part in parts):
        return False
    if run.playbook:
        return Selection(run.task).has(parts[-1].role)
    if is_continued := any(changes_of(run, stage) for stage in parts[-1].stages):
        run.say(f"The agents are left as they are until the role {parts[-1].role} has run.")
    return is_continued


def _bring_up(run: Run, role: str, is_last: bool, only_if_changed: bool = False) -> bool:
    """Gives whether the agents were held."""
    parts, before = [part for part in run.provider.parts(run.plan) if part.ready], len(run.memory.changes)
    part = _part(run, role)
    for stage in part.stages if part else ():
        converge(run, stage)
    if not (part and part.ready) or (only_if_changed and len(run.memory.changes) == before):
        return False
    if part.role == parts[-1].role:
        return guard.await_part(run, part.ready, is_last)
    guard.await_part(run, part.ready, False)
    # No role follows that would let the agents go.
    ready = parts[-1].ready
    return bool(is_last and ready and is_held(run.agents.holder) and guard.await_part(run, ready, True))
