"""Which clusters a playbook has, and how each has fared. Kept beside their `Memory`."""

from __future__ import annotations

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path

from ...base.files import write_atomically
from ...engine.memory import Memory
from ...engine.report import Report
from ...settings.fleet import Fleet
from .batches import check_first_batch, reason_to_stop

_FILE = "podnet-fleet.json"


@dataclass
class FleetProgress:
    hosts: list[str] = field(default_factory=list)
    not_started: list[str] = field(default_factory=list)
    reason: str | None = None
    # The hosts of the latest batch.
    batch: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, folder: Path) -> FleetProgress:
        path = folder / _FILE
        return cls(**json.loads(path.read_bytes())) if path.exists() else cls()

    def save(self, folder: Path) -> None:
        write_atomically(folder / _FILE, json.dumps(asdict(self)).encode())


def report_of(folder: Path, host: str) -> Report | None:
    """The report of the playbook that last ran for a host, if that reached its end."""
    path = Memory.path(folder, host, True)
    memory = Memory.read(path) if path.exists() else None
    return memory.report if memory and memory.closed else None


def has_failed(folder: Path, host: str) -> bool:
    """In the playbook that is running."""
    return bool(Memory.resume(Memory.path(folder, host, True), host).report.error)


def must_stop(folder: Path, settings: Fleet, hosts: list[str], batch: list[str]) -> bool:
    """Called for each host of a batch as it starts. The batches before it have ended, so the first answer holds."""
    done, known = hosts.index(batch[0]), FleetProgress.read(folder)
    if done and (known.hosts, known.batch) == (hosts, batch):
        return bool(known.reason)
    failed = [host for host in hosts[:done] if not (report := report_of(folder, host)) or report.error]
    reason = reason_to_stop(settings, hosts, failed)
    FleetProgress(hosts, hosts[done:] if reason else [], reason, batch).save(folder)
    if not done:
        check_first_batch(settings, len(hosts), len(batch))
    return bool(reason)


def closing_hosts(folder: Path) -> list[str]:
    """The hosts of the closing play: those that are to fail, and for a fleet one more at most, to show the table."""
    known = FleetProgress.read(folder)
    ended = {memory.inventory_host: memory.report for memory in Memory.of_all_hosts(folder) if memory.closed}
    failing = [*(host for host, report in ended.items() if report.error), *known.not_started]
    speakers = [host for host in known.hosts if host in ended] if len(known.hosts) > 1 else []
    unreported = [host for host in known.hosts if host not in ended]
    return list(dict.fromkeys([*speakers[:1], *failing, *unreported]))


def claim_key(folder: Path, key: str, host: str) -> str:
    """`key`, or `key@host` if another host has it: clusters of two management clusters may share a name."""
    path = Memory.path(folder, key).with_suffix(".key")
    try:
        os.symlink(host, path)
    except FileExistsError:
        return key if os.readlink(path) == host else f"{key}@{host}"
    return key
