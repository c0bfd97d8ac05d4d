"""What a migration keeps in the cluster, so that any run from any machine can go on with it or undo it."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

from ...base.errors import CniError
from ...base.objects import Object
from ...base.records import rebuilt
from ...cluster.migration import COLLECTION, KEY, NAME, PREPARING
from ...engine import lock
from ...engine.converge import settle
from ...engine.run import Run
from ...kube.api import Api
from ...kube.changes import Change, Want, pending, write
from ...kube.paths import stub

FORMAT_VERSION = 1
# On whatever a migration makes for its own length.
MARK = "podnet.cni/migration"
_IDENTITY = stub("v1", "ConfigMap", NAME, "kube-system")


@dataclass
class Record:
    # calico, flannel, canal or antrea.
    source: str
    # The identity of the old agents' DaemonSet.
    agents: Object
    phase: str = PREPARING
    # Variables that hold for the whole migration, whatever a later run is given.
    pinned: Object = field(default_factory=dict)
    # Variables that a later run need not be given again.
    remembered: Object = field(default_factory=dict)
    # The old CNI's objects that it changes, as they were.
    saved: list[Object] = field(default_factory=list)
    # The paths of objects that removing Calico would delete, and that were there before it.
    kept: list[str] = field(default_factory=list)


def read(api: Api) -> Record | None:
    if not (config_map := api.get(f"{COLLECTION}/{NAME}")):
        return None
    where = f"The ConfigMap kube-system/{NAME}"
    try:
        data = json.loads(config_map["data"][KEY])
        if data["format_version"] != FORMAT_VERSION:
            raise CniError(f"{where} has format_version {data['format_version']}. Upgrade podnet.cni to go on.")
        record: Record = rebuilt(Record, data)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise CniError(f"{where} does not hold a migration in {KEY}. If it was edited, undo the edit.") from None
    return record


def save(run: Run, record: Record) -> None:
    text = json.dumps({"format_version": FORMAT_VERSION, **asdict(record)}, sort_keys=True)
    _write(run, Want({**_IDENTITY, "data": {KEY: text}}))


def enter(run: Run, record: Record, phase: str) -> None:
    record.phase = phase
    save(run, record)


def close(run: Run) -> None:
    _write(run, Want(_IDENTITY, "delete"))


def _write(run: Run, want: Want) -> None:
    """With no diff, as it holds whole objects as text."""
    changes: list[Change] = pending(run.api, [want])
    lock.confirm(run)
    for change, _ in write(run.api, changes, dry_run=False):
        run.note_change(change.as_dict())


def bring(run: Run, wants: Sequence[Want]) -> None:
    """Write what differs."""
    settle(run, lambda: pending(run.api, wants))
