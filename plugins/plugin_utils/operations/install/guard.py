"""A change to a running cluster: store a revision, try it on one node, watch it, and undo it if it does harm."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timezone

from ...base.errors import CniError, Stopped
from ...base.findings import Finding
from ...base.objects import Object, dig
from ...base.snapshot import Snapshot
from ...checks.diagnosis.diagnosis import causes_of_delay
from ...checks.evidence.workloads import pods_of
from ...engine import backup, hold, lock, revisions
from ...engine.revisions import Revision
from ...engine.run import Run
from ...engine.waiting import TimedOut, wait
from ...kube.changes import Change, Want, present
from ...providers.calico.bgp.objects import is_about_bgp
from ...providers.plan.agents import is_held
from ...providers.plan.provider import Readiness
from ...settings.common import Install
from ...settings.lifecycle import Guarding
from ..rollback import undo
from ..verify import step as verify
from . import harm, preview, sessions
from .canary import Canary, Steadiness
from .harm import Harmed

_LOOK_SECONDS = 2


def finish_undoing(run: Run, unfinished: Sequence[Revision]) -> bool:
    if cut_off := [each for each in unfinished if each.state == revisions.UNDOING]:
        run.say(f"Finishing the rollback of revision {cut_off[0].number}, which was cut off.")
        undo.undo(run, cut_off)
        undo.await_recovery(run, cut_off[0].provider)
    return bool(cut_off)


def begin(run: Run, changes: Sequence[Change], unfinished: Revision | None) -> None:
    """Under the Lease, before the first write. A change that was never finished goes on in its own revision."""
    agents, cni, found = run.agents, run.plan.cni, preview.disturbance_of(run, changes)
    live = Snapshot.of(run.api.read(harm.queries_of(agents)))
    made_at = datetime.fromtimestamp(run.api.now(), timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")
    revision = run.memory.begin(unfinished or Revision(revisions.next_number(run.api), provider=run.plan.provider))
    revision.made_at, revision.from_version = (
        revision.made_at or made_at,
        revision.from_version or cni.installed_version,
    )
    revision.to_version, revision.is_cluster_wide = cni.version, revision.is_cluster_wide or bool(found.cluster_wide)
    restarts_agents = f"{agents.namespace}/{agents.daemonset}" in found.restarts
    works = not live.denied and dig(live.one("agent"), "status", "numberReady")
    if not run.options.cni_wait or "change-failed" in run.options.cni_ignore or not (works or revision.baseline):
        revision.baseline = None
    elif not revision.baseline:
        revision.baseline = harm.baseline_of(live)
        if (restarts_agents or found.cluster_wide) and run.settings(Install).cni_verify and run.playbook:
            run.say("Probing before the change, to know what works now.")
            revision.baseline.failed_probes = _failures(verify.errors_now(run))
        if any(is_about_bgp(change.want.obj) for change in changes):
            revision.baseline.down_sessions = sessions.down_now(run)
    elif changes:
        harm.start_afresh(revision.baseline, live)
    if revision.baseline:
        revision.baseline.complaints |= found.complaints
    holds = bool(revision.baseline and restarts_agents)
    revision.add(changes)
    revision.add(
        Change(Want(holder, "patch"), holder)
        for holder in present(run.api, [agents.holder] if holds and agents.holder else [])
    )
    backup.before_first_write(run, [change.live for change in changes if change.live])
    revisions.save(run, revision)
    if holds:
        hold.hold(run, agents, pods_of(live.one("agent") or {}, harm.pods_in(live)))


def next_step(run: Run, changes: Sequence[Change]) -> None:
    """Before a later write of the same change: traffic must still flow, and agents are again tried one first."""
    revision, agents = run.memory.state(Revision), run.agents
    if not revision.baseline:
        return
    found = preview.disturbance_of(run, changes)
    if revision.baseline.failed_probes is not None and run.report.changes:
        run.say("Probing before the next step.")
        _stop_on_new(revision, verify.errors_now(run))
    if f"{agents.namespace}/{agents.daemonset}" in found.restarts:
        live = Snapshot.of(run.api.read(harm.queries_of(agents)))
        harm.start_afresh(revision.baseline, live)
        hold.hold(run, agents, pods_of(live.one("agent") or {}, harm.pods_in(live)))


def await_part(run: Run, ready: Readiness, is_last: bool) -> bool:
    """Wait until it is ready. With `is_last` the agents roll out now; gives whether they were held until then."""
    revision, agents = run.memory.state(Revision), run.agents
    if not revision.baseline:
        was_held = is_last and not run.check_mode and is_held(agents.holder) and hold.release(run, agents)
        if run.options.cni_wait and not run.check_mode:
            wait(run, ready.title, ready.queries, ready.stuck, namespaces=ready.namespaces)
        return was_held
    watcher, queries = harm.Watcher(revision.baseline, agents), {**ready.queries, **harm.queries_of(agents)}
    steadiness, was_held = Steadiness(run), is_last and is_held(agents.holder)

    def stuck(live: Snapshot) -> list[str]:
        watcher.check(live)
        if not (is_last and revision.is_cluster_wide):
            return ready.stuck(live)
        return steadiness.stuck(ready.stuck(live), pods_of(live.one("agent") or {}, harm.pods_in(live)))

    if was_held:
        canary = Canary(run, ready, watcher)
        wait(run, "the first changed node", queries, canary.stuck, namespaces=ready.namespaces, every=_LOOK_SECONDS)
        canary.check_log(revision.baseline.complaints)
        if revision.baseline.failed_probes is not None and not revision.is_cluster_wide:
            _stop_on_new(revision, verify.errors_now(run))
        revision.has_run = revision.from_version != revision.to_version
        hold.release(run, agents)
    wait(run, ready.title, queries, stuck, namespaces=ready.namespaces, every=_LOOK_SECONDS)
    return was_held


def _failures(errors: Sequence[Finding]) -> list[str]:
    return [f"{error.id} {node}" for error in errors for node in error.nodes or ("",)]


def _stop_on_new(revision: Revision, errors: Sequence[Finding]) -> None:
    known = revision.baseline.failed_probes if revision.baseline else None
    if known is not None and set(_failures(errors)) - set(known):
        raise Harmed(errors)


def prove(run: Run) -> Object:
    """The role verify. At the end of a guarded install, what it finds newly broken is the change's doing."""
    with undoing_harm(run):
        try:
            return verify.run(run)
        except Stopped as error:
            if run.playbook:
                _stop_on_new(run.memory.state(Revision), error.findings)
            raise


@contextmanager
def undoing_harm(run: Run) -> Iterator[None]:
    try:
        yield
    except Harmed as error:
        if not run.memory.state(Revision).baseline:
            raise
        raise _undone(run, list(error.findings)) from None
    except TimedOut as error:
        baseline = run.memory.state(Revision).baseline
        # Where something was failing already, the wait would have run out without the change too.
        if not baseline or any(not each.startswith("bare ") for each in baseline.ailing):
            raise
        raise _undone(run, [harm.failed("The change did not come up in time", (error.cause,))]) from None


def _undone(run: Run, errors: list[Finding]) -> Stopped:
    revision = run.memory.state(Revision)
    run.refresh()
    with suppress(CniError):  # the undoing matters more than the explanation
        errors += [each for each in causes_of_delay(run.evidence())[0] if each.id == "image-pull"]
    errors = run.record(errors)
    if not run.settings(Guarding).cni_rollback_on_failure:
        return Stopped(
            errors, "The change is halted. podnet.cni.install goes on with it, and podnet.cni.rollback undoes it."
        )
    if objections := undo.objections(run, [revision]):
        revision.has_run = undo.has_run(run.api, revision, run.agents.leader)
        revisions.save(run, revision)
        return Stopped(errors, f"The change is halted, and not undone. {objections[0].summary}. {objections[0].remedy}")
    run.say(f"The change has failed. Rolling back revision {revision.number}.")
    try:
        lock.take(run)
        undo.undo(run, [revision])
        undo.await_recovery(run, revision.provider)
    except CniError as error:
        return Stopped(errors, f"Rolling it back has not worked so far: {error}")
    run.report.sections["rolled_back"] = True
    return Stopped(errors, "The change was rolled back, and the network is as it was.")
