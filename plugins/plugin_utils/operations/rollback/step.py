"""Go back to the state before the last change, or before a numbered revision."""

from __future__ import annotations

from ...base import screen
from ...base.errors import CniError, Stopped
from ...base.findings import Finding, some
from ...base.objects import Object, name_of
from ...checks.before.identity import wrong_cluster
from ...cluster import migration
from ...engine import lock, revisions
from ...engine.consent import require_consent
from ...engine.converge import rehearse
from ...engine.revisions import UNDOING, UNDONE, Revision
from ...engine.run import Run
from ...settings.lifecycle import Rollback
from . import undo


def run(run: Run) -> Object:
    asked = run.settings(Rollback).rollback_revision
    run.announce()
    run.stop_on(run.record(wrong_cluster(run.facts(planned=False))))
    run.stop_on(run.record(migration.refusals(run.target.detailed)))
    stored = revisions.read(run.api)
    chosen = _chosen(run, stored, asked)
    run.say(screen.table([("REVISION", "MADE", "STATE", "RELEASE", "CHANGED"), *map(_row, stored)]))
    if chosen:
        require_consent(run, f"undo revision {some(str(each.number) for each in chosen)}")
        rehearse(run, undo.restorations(run.api, chosen))
    else:
        run.say("That change is undone already. To go further back, set rollback_revision.")
        lock.sweep(run)
    if chosen and lock.take(run):
        chosen = _chosen(run, stored := revisions.read(run.api), asked)
    if chosen:
        undo.undo(run, chosen)
    undo.await_recovery(run, stored[-1].provider)
    run.report.sections["rollback"] = result = {
        "undone": [each.number for each in chosen],
        "revisions": [
            dict(zip(("number", "made_at", "state", "release", "changed"), _row(each), strict=True)) for each in stored
        ],
    }
    return result


def _row(revision: Revision) -> tuple[object, ...]:
    release = " to ".join(dict.fromkeys(map(str, (revision.from_version, revision.to_version))))
    changed = some((f"{entry.identity['kind']} {name_of(entry.identity)}" for entry in revision.entries), 3)
    return revision.number, revision.made_at, revision.state, release, changed


def _chosen(run: Run, stored: list[Revision], asked: int | None) -> list[Revision]:
    """Oldest first. An undoing that was cut off is always among them."""
    numbers = [each.number for each in stored]
    if not stored:
        why = "A first install stores none, and neither does a run that changes nothing"
        remedy = "To take a first install away, run podnet.cni.uninstall."
        run.record([refusal := Finding("rollback-refused", "error", "This cluster has no revision", (why,), remedy)])
        raise Stopped([refusal], "Nothing was changed.")
    if asked and asked not in numbers:
        raise CniError(f"rollback_revision is {asked}, and this cluster has {some(map(str, numbers), 20)}. Choose one.")
    first = min([asked or numbers[-1], *(each.number for each in stored if each.state == UNDOING)])
    chosen = [each for each in stored if each.number >= first and each.state != UNDONE]
    run.stop_on(run.record(undo.objections(run, chosen) if chosen else []))
    return chosen
