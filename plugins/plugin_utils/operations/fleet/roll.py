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

_FILE = "podnet-roll.json"


@dataclass
class Roll:
    hosts: list[str] = field(default_factory=list)
    not_started: list[str] = field(default_factory=list)
    reason: str | None = None

    @classmethod
    def read(cls, folder: Path) -> Roll:
        path = folder / _FILE
        return cls(**json.loads(path.read_bytes())) if path.exists() else cls()

    def save(self, folder: Path) -> None:
        write_atomically(folder / _FILE, json.dumps(asdict(self)).encode())


def report_of(folder: Path, host: str) -> Report | None:
    """The report of the playbook that last ran for a host, if that reached its end."""
    path = Memory.path(folder, host, True)
    memory = Memory.read(path) if path.exists() else None
    return memory.report if memory and memory.closed else None


def must_stop(folder: Path, settings: Fleet, hosts: list[str], batch: list[str]) -> bool:
    """Called before each batch."""
    done = min(map(hosts.index, batch))
    if not done:
        check_first_batch(settings, len(hosts), len(batch))
    failed = [host for host in hosts[:done] if not (report := report_of(folder, host)) or report.error]
    reason = reason_to_stop(settings, hosts, failed)
    Roll(hosts, hosts[done:] if reason else [], reason).save(folder)
    return bool(reason)


def closing_hosts(folder: Path) -> list[str]:
    """The hosts of the closing play: none for a single cluster that did well, which saves it a task."""
    hosts = Roll.read(folder).hosts
    if len(hosts) > 1:
        return hosts
    return [memory.inventory_host for memory in Memory.of_all_hosts(folder) if memory.closed and memory.report.error]


def claim_key(folder: Path, key: str, host: str) -> str:
    """`key`, or `key@host` if another host has it: clusters of two management clusters may share a name."""
    path = Memory.path(folder, key).with_suffix(".key")
    try:
        os.symlink(host, path)
    except FileExistsError:
        return key if os.readlink(path) == host else f"{key}@{host}"
    return key
