"""Take a running cluster to Calico, back again, or past the point of no return."""

from __future__ import annotations

from collections.abc import Iterable

from ...base.errors import CniError, Stopped
from ...base.findings import Finding, some
from ...base.objects import Object, name_of, qualified
from ...checks.before.identity import wrong_cluster
from ...checks.before.migration import EXPECTED
from ...cluster.agents import agents
from ...cluster.migration import FINISHING, NAME, PREPARING, SWITCHED, SWITCHING, UNDOING, step_of, waiting_nodes
from ...engine import backup, lock, revisions
from ...engine.consent import require_consent
from ...engine.run import Run
from ...kube.paths import identity_of
from ...settings.migrate import Migrate
from ..install import health_checks, preflight
from ..verify import step as verify
from . import assessment, beside, blockers, leaving, nodes, pinning, tanzu
from . import record as records
from .antrea import FromAntrea
from .flannel import FromFlannel
from .record import Record
from .takeover import TOO_LATE, Takeover
from .way import NodeByNode, Way, unsupported

_WAYS: dict[str, type[Way]] = {"calico": Takeover, "flannel": FromFlannel, "canal": FromFlannel, "antrea": FromAntrea}
# Besides what doctor expects: the pools are pinned, and the old CNI's owner is looked for here.
_WAIVED = EXPECTED | {"migration-in-progress", "pool-change", "encapsulation-change", "owned-elsewhere"}
_NEVER_IGNORED = ("migration-unsupported", "migration-policy")
_DEEDS = {"switch": "move this cluster to Calico", "rollback": "go back", "finish": "remove the old CNI for good"}


def run(run: Run) -> Object:
    settings, given = run.settings(Migrate), run.task.variables
    run.announce()
    run.stop_on(run.record(wrong_cluster(run.facts(planned=False))))
    record = records.read(run.api)
    try:
        if way := _way(run, record, settings.migrate_action):
            pinning.remember(way.record, given)
            _go(way, record is None, settings)
        elif not run.check_mode:
            lock.sweep(run)
            health_checks.after_preflight(run, may_hold=False, has_work=False)
    finally:
        if not run.playbook:
            health_checks.at_finish(run)
    run.refresh()
    now = records.read(run.api)
    is_node_by_node = bool(now and now.source != "calico")
    result = {"phase": now and now.phase, **assessment.nodes_by_side(run.live["nodes"] if is_node_by_node else [])}
    run.report.sections["migration"] = run.report.sections.get("migration", {}) | result
    return result


def _stop_on(run: Run, findings: Iterable[Finding]) -> None:
    """All that blocks is said at once."""
    found = list(findings)
    firm = [each for each in found if each.severity == "error" and each.id in _NEVER_IGNORED]
    for finding in firm:
        run.report.add(finding)
    run.stop_on([*firm, *run.record(each for each in found if each not in firm)])


def _way(run: Run, record: Record | None, action: str) -> Way | None:
    """None where there is nothing to do."""
    if record and record.source not in _WAYS:
        raise CniError(f"The ConfigMap kube-system/{NAME} has the source {record.source}. Undo that edit.")
    if record:
        return _WAYS[record.source](run, record)
    running = [agent for agent in agents(run.live["daemonsets"]) if not agent.windows]
    old = [agent for agent in running if not agent.by_operator]
    if running and not old:
        if action == "rollback":
            raise CniError(
                "This cluster runs Calico under the operator, and no migration that could be undone is open."
            )
        run.say("This cluster runs Calico under the operator, and no migration is under way.")
        return None
    if action == "finish":
        raise CniError("No migration is under way. Begin one with migrate_action: switch.")
    if action == "rollback":
        run.say("No migration is under way, so there is nothing to undo.")
        return None
    limits = list(blockers.of_the_cluster(run))
    if not limits and (len(old) != 1 or old[0].cni not in _WAYS):
        seen = f"it runs {some(qualified(agent.daemonset) for agent in running)}" if running else "it has no CNI"
        remedy = (
            "Run podnet.cni.install."
            if not running
            else "In a maintenance window, remove that and run podnet.cni.install."
        )
        limits.append(
            unsupported(
                f"A cluster migrates from one of Flannel, Canal, Antrea and a Calico manifest, and {seen}", remedy
            )
        )
    _stop_on(run, limits)
    return _WAYS[old[0].cni](run, Record(old[0].cni, identity_of(old[0].daemonset)))


def _go(way: Way, is_new: bool, settings: Migrate) -> None:
    run, record, action, given = way.run, way.record, settings.migrate_action, way.run.task.variables
    _refuse_out_of_turn(way, action)
    if action == "switch":
        limits = [*blockers.of_the_cluster(run), *way.limits()]
        _stop_on(run, [*limits, *blockers.of_the_start(way)] if is_new and limits else limits)
    if is_new:
        record.pinned = way.pins()
    run.waived = _WAIVED
    pinning.pin(run, record, given)
    record.pinned.setdefault("calico_version", run.plan.cni.version)
    pinning.say_what_waits(run, record, given)
    due = nodes.chosen(run, action == "rollback") if isinstance(way, NodeByNode) and action != "finish" else []
    assessment.show(way, action, due, bool(settings.migrate_nodes))
    _stop_on(run, _blockers(way, action, due, is_new))
    require_consent(run, _DEEDS[action])
    if not _has_work(way, action, due, bool(settings.migrate_nodes)):
        lock.sweep(run)
        health_checks.after_preflight(run, may_hold=False, has_work=False)
    elif run.check_mode:
        _foresee(way, action, due)
    else:
        _begin(way, is_new)
        {"switch": _switch, "rollback": _roll_back, "finish": _finish}[action](way)


def _refuse_out_of_turn(way: Way, action: str) -> None:
    phase, is_takeover = way.record.phase, isinstance(way, Takeover)
    if phase == UNDOING and action != "rollback":
        raise CniError("A rollback was cut off while it removed Calico. Run it again, with migrate_action: rollback.")
    if phase == FINISHING and action != "finish":
        raise CniError("This migration is past its point of no return. Run it again, with migrate_action: finish.")
    if action == "rollback" and is_takeover and not way.daemonset:
        raise CniError(TOO_LATE)
    if action == "finish" and phase != FINISHING:
        waiting = waiting_nodes(way.run.target.detailed)
        left = [
            name_of(node)
            for node in way.run.live["nodes"]
            if step_of(node) != SWITCHED and name_of(node) not in waiting
        ]
        if phase == PREPARING or (way.daemonset if is_takeover else left):
            what = "The takeover is not done" if is_takeover else f"{some(left)} is not on Calico"
            raise CniError(f"{what} yet. Go on with migrate_action: switch first. Nothing was changed.")


def _blockers(way: Way, action: str, due: list[Object], is_new: bool) -> list[Finding]:
    """A rollback is never held up by the checks of a plan."""
    run, source = way.run, way.record.source
    found = list(blockers.of_draining(run, due))
    if action == "rollback":
        return found
    # Antrea is left as it is until the end.
    if way.daemonset and (action == "finish") == (source == "antrea"):
        found += blockers.of_the_owner(way, bool(tanzu.packages(run, source)))
    if action == "finish":
        found += tanzu.limits(run, source)
    if way.record.phase != FINISHING:
        found += [*blockers.of_the_nodes(run), *way.findings(), *(blockers.of_the_start(way) if is_new else ())]
    preflight.refuse_unknown(run)
    run.memory.has_checked = False
    return found + run.check()


def _has_work(way: Way, action: str, due: list[Object], is_limited: bool) -> bool:
    if action != "switch":
        return way.record.phase == UNDOING or action == "finish" or bool(due) or not is_limited
    return bool(due) or way.record.phase == PREPARING or way.is_unsettled()


def _foresee(way: Way, action: str, due: list[Object]) -> None:
    """With no write at all, not even a dry run."""
    run = way.run
    for change in preflight.pending_changes(run) if action == "switch" and way.record.phase == PREPARING else ():
        is_moot = isinstance(way, Takeover) and change.kind in ("Installation", "APIServer")
        run.note_change(change.as_dict(), None if is_moot else change.diff())
    for node in due:
        run.note_change({"action": "update", "kind": "Node", "namespace": None, "name": name_of(node)})
    verb = "delete" if action == "finish" else "update"
    run.note_change({"action": verb, "kind": "DaemonSet", "namespace": way.namespace, "name": way.name})


def _begin(way: Way, is_new: bool) -> None:
    run, record = way.run, way.record
    if is_new and (errors := run.record(verify.errors_now(run))):
        raise Stopped(errors, "Traffic must flow before a migration begins. Nothing was changed.")
    lock.take(run)
    now = records.read(run.api)
    if (now and now.phase) != (None if is_new else record.phase):
        raise CniError("Another run has moved this migration on meanwhile. Run again.")
    health_checks.after_preflight(run, may_hold=True, has_work=True)
    if is_new:
        record.saved, record.kept = list(map(leaving.storable, way.to_save())), leaving.already_there(run)
    backup.before_first_write(run, [*record.saved, *way.to_back_up()])
    records.save(run, record)


def _switch(way: Way) -> None:
    run, record = way.run, way.record
    if record.phase == PREPARING:
        way.prepare()
        records.enter(run, record, SWITCHING)
    if isinstance(way, Takeover):
        way.take_over()
    elif isinstance(way, NodeByNode):
        way.admit()
        while due := nodes.chosen(run, is_going_back=False):
            nodes.switch(way, due[0])
            way.admit()
    if isinstance(way, NodeByNode) and (left := assessment.nodes_by_side(run.live["nodes"])["remaining"]):
        run.say(f"Still on {record.source}: {some(left)}. Run again to go on.")
    else:
        run.say("Every node is on Calico. When you are sure of it, end the migration with migrate_action: finish.")


def _roll_back(way: Way) -> None:
    run = way.run
    if isinstance(way, Takeover):
        way.hand_back()
        leaving.remove_calico(way, lambda: None, has_own_state=False)
    elif isinstance(way, NodeByNode):
        while due := nodes.chosen(run, is_going_back=True):
            way.admit(is_going_back=True)
            nodes.revert(way, due[0])
            run.refresh()
        if run.settings(Migrate).migrate_nodes and way.record.phase != UNDOING:
            way.admit()
            return
        records.enter(run, way.record, UNDOING)
        leaving.remove_calico(way, way.clean, has_own_state=True)
    run.say(f"The cluster is on {way.record.source} as it was, and the migration is over.")


def _finish(way: Way) -> None:
    run = way.run
    if isinstance(way, FromAntrea) and way.record.phase != FINISHING:
        way.admit()  # the last translation of its policies
    records.enter(run, way.record, FINISHING)
    way.retire()
    beside.await_calico(run)
    revisions.discard_all(run.api)
    leaving.end(run)
    run.say("The migration is over. Whatever installed the old CNI, such as kubespray or cni_provider, must no longer.")
