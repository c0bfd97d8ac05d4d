"""What a run is about to change, kept in the cluster so that any later run can put it back.

Each revision is a Secret, as a manifest's fields may hold a proxy's password or a WireGuard key.
"""

from __future__ import annotations

import base64
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from ..base.errors import CniError
from ..base.objects import Object, name_of, qualified
from ..base.records import rebuilt
from ..kube.api import Api, Call, Query
from ..kube.changes import CRD, Change, Want, write
from ..kube.errors import ApiError, Conflict, Unreachable
from ..kube.paths import identity_of, path_of, stub

if TYPE_CHECKING:
    from .run import Run

FORMAT_VERSION = 1
KEPT = 10
OPEN, DONE, UNDOING, UNDONE = "open", "done", "undoing", "undone"
_LABEL, _KEY = "podnet.cni/revision", "revision.json"
_COLLECTION = "/api/v1/namespaces/kube-system/secrets"


@dataclass
class Entry:
    identity: Object
    # As it was; None for an object that the run creates.
    before: Object | None = None
    # Of an object with other writers, a tree of the fields that the run changes. None stands for all.
    fields: Object | None = None

    def widen(self, fields: Object | None) -> bool:
        """Whether that adds any."""
        had, self.fields = self.fields, None if None in (self.fields, fields) else _joined(self.fields, fields)
        return had != self.fields


def _names(patch: Any) -> Any:
    return {key: _names(value) for key, value in patch.items()} if isinstance(patch, dict) else None


def _joined(one: Any, other: Any) -> Any:
    if one is None or other is None:
        return None
    return {**one, **other, **{key: _joined(one[key], other[key]) for key in one.keys() & other.keys()}}


@dataclass
class Baseline:
    """What was so before the change, and is therefore not its fault."""

    # The newest pods' creation time, and their uids.
    newest: str = ""
    newest_uids: list[str] = field(default_factory=list)
    # Each "<app> <node>" whose pod was not ready or not there, and "node <name>" that was not Ready.
    ailing: list[str] = field(default_factory=list)
    # Each "<finding id> <node>" of the probes; None where none were run.
    failed_probes: list[str] | None = None
    # Each "<node> <address>" of a BGP session that was not established.
    down_sessions: list[str] = field(default_factory=list)
    # What the first changed agent's log must not hold, by container.
    complaints: dict[str, str] = field(default_factory=dict)


@dataclass
class Revision:
    # 0 while the run has none.
    number: int = 0
    state: str = OPEN
    provider: str = ""
    made_at: str = ""
    from_version: str | None = None
    to_version: str | None = None
    # Whether the release that it upgrades to has been seen up.
    has_run: bool = False
    entries: list[Entry] = field(default_factory=list)
    # Secrets that it changes, and whose earlier data is not kept.
    secrets: list[str] = field(default_factory=list)
    is_cluster_wide: bool = False
    # None for a change that is not guarded.
    baseline: Baseline | None = None

    def add(self, changes: Iterable[Change]) -> bool:
        """Whether any was new to it. An object's earliest state is the one that counts."""
        known, is_new = {path_of(entry.identity): entry for entry in self.entries}, False
        for change in changes:
            obj, fields = change.want.obj, _names(change.want.obj) if change.want.fit and change.live else None
            if change.kind in (CRD, "Pod") or (change.kind == "Secret" and qualified(obj) in self.secrets):
                continue
            if path_of(obj) in known:
                is_new |= known[path_of(obj)].widen(fields)
                continue
            is_new = True
            if change.kind == "Secret" and change.live:
                self.secrets.append(qualified(obj))
            else:
                before = change.live and {key: value for key, value in change.live.items() if key != "status"}
                known[path_of(obj)] = Entry(identity_of(obj), before, fields)
                self.entries.append(known[path_of(obj)])
        return is_new


def _secret(number: int) -> Object:
    return stub("v1", "Secret", f"podnet-cni-revision-{number}", "kube-system", type=_LABEL)


def _parsed(secret: Object) -> Revision:
    where = f"The Secret {qualified(secret)}"
    try:
        data = json.loads(base64.b64decode(secret["data"][_KEY]))
        if data["format_version"] != FORMAT_VERSION:
            raise CniError(f"{where} has format_version {data['format_version']}. Upgrade podnet.cni to read it.")
        revision: Revision = rebuilt(Revision, data)
    except (ValueError, LookupError, TypeError):
        raise CniError(f"{where} does not hold a revision in {_KEY}. If it was edited, delete it.") from None
    return revision


def read(api: Api) -> list[Revision]:
    """Oldest first."""
    return sorted(map(_parsed, api.list(_COLLECTION, _LABEL)), key=lambda revision: revision.number)


def unfinished(api: Api) -> list[Revision]:
    """Those of a run that was cut off or halted. An account that may not read revisions has stored none."""
    found = api.read({"": Query(_COLLECTION, labels=f"{_LABEL} in ({OPEN},{UNDOING})")})[""].items
    return sorted(map(_parsed, found), key=lambda revision: revision.number)


def _numbers(api: Api) -> list[int]:
    found = api.read({"": Query(_COLLECTION, labels=_LABEL, metadata_only=True)})[""].items
    return sorted(int(tail) for obj in found if (tail := name_of(obj).rpartition("-")[2]).isdecimal())


def next_number(api: Api) -> int:
    return max(_numbers(api), default=0) + 1


def save(run: Run, revision: Revision) -> None:
    secret, text = _secret(revision.number), json.dumps({"format_version": FORMAT_VERSION, **asdict(revision)})
    secret["metadata"]["labels"] = {_LABEL: revision.state}
    secret["data"] = {_KEY: base64.b64encode(text.encode()).decode()}
    try:
        write(run.api, [Change(Want(secret), None)], dry_run=False)
        run.report.sections["revision"] = revision.number
    except (Unreachable, Conflict):
        raise
    except ApiError as error:
        run.warn(f"No revision is stored, so podnet.cni.rollback cannot undo this run. The backup can. {error.cause}")


def note(run: Run, changes: Iterable[Change]) -> None:
    """Before a write, add to the run's revision whatever it lacks."""
    revision = run.memory.state(Revision)
    if revision.number and revision.add(changes):
        save(run, revision)


def close(run: Run) -> None:
    revision = run.memory.state(Revision)
    if revision.number and revision.state == OPEN:
        revision.state = DONE
        # The state last, so that a run that is cut off leaves the pruning to the next.
        _discard(run.api, _numbers(run.api)[:-KEPT])
        save(run, revision)


def discard_all(api: Api) -> None:
    """With the CNI gone, there is nothing that they could be put back on."""
    _discard(api, _numbers(api))


def _discard(api: Api, numbers: list[int]) -> None:
    api.send([Call("DELETE", path_of(_secret(number)), allow=(403, 404)) for number in numbers])
