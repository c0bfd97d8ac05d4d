"""Pausing MachineHealthChecks, with a record on each so that any later run can undo it."""

from __future__ import annotations

import json
from datetime import datetime, timezone

from ..base.errors import CniError
from ..base.objects import Object, annotations_of, name_of, namespace_of, qualified
from ..kube.changes import Want
from ..kube.paths import stub

PAUSED = "cluster.x-k8s.io/paused"
# A stored format: {"format_version": 1, "since": time, "added": {annotation: value}}.
RECORD = "podnet.cni/hold"
FORMAT_VERSION = 1


def is_held(check: Object) -> bool:
    return RECORD in annotations_of(check)


def holds(checks: list[Object], now: float) -> list[Want]:
    """The pause and its record are one write. A check that someone else paused is not ours to resume."""
    added = {PAUSED: "podnet.cni"}
    since = datetime.fromtimestamp(now, timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")
    record = json.dumps({"format_version": FORMAT_VERSION, "since": since, "added": added})
    return [_annotate(check, {**added, RECORD: record}) for check in checks if PAUSED not in annotations_of(check)]


def release(check: Object) -> Want:
    """An annotation whose value someone has changed since is theirs now, and stays."""
    notes = annotations_of(check)
    try:
        record = json.loads(notes[RECORD])
        added = dict(record["added"]) if record["format_version"] == FORMAT_VERSION else None
    except (ValueError, KeyError, TypeError):
        added = None
    if added is None:
        raise CniError(
            f"The annotation {RECORD} of MachineHealthCheck {qualified(check)} is not in format {FORMAT_VERSION}, so "
            f"the check stays paused. Run the newer podnet.cni that wrote it, or remove it and {PAUSED} by hand."
        )
    return _annotate(check, dict.fromkeys([RECORD, *(key for key, value in added.items() if notes.get(key) == value)]))


def _annotate(check: Object, notes: Object) -> Want:
    obj = stub(check["apiVersion"], "MachineHealthCheck", name_of(check), namespace_of(check))
    obj["metadata"]["annotations"] = notes
    return Want(obj, "patch")
