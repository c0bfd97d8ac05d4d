"""What one task leaves for the next. It lives in the run's private temporary folder, and holds no secret."""

from __future__ import annotations

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from ..base.files import write_atomically
from ..base.objects import Object
from .report import Report

_PREFIX = "podnet-cni-"


@dataclass
class Memory:
    inventory_host: str
    report: Report = field(default_factory=Report)
    # When we last wrote our Lease; None while we hold none.
    lease_renewed: float | None = None
    # For steps to leave notes to later ones.
    notes: Object = field(default_factory=dict)
    # The playbook has ended for this cluster, and the next one starts afresh.
    closed: bool = False

    @staticmethod
    def path(folder: Path, *identity: object) -> Path:
        return folder / f"{_PREFIX}{hashlib.sha256(repr(identity).encode()).hexdigest()[:24]}.json"

    @classmethod
    def read(cls, path: Path) -> Memory:
        data = json.loads(path.read_text(encoding="utf-8"))
        return cls(**{**data, "report": Report(**data["report"])})

    @classmethod
    def resume(cls, path: Path, inventory_host: str) -> Memory:
        earlier = cls.read(path) if path.exists() else None
        return earlier if earlier and not earlier.closed else cls(inventory_host)

    @classmethod
    def of_all_hosts(cls, folder: Path) -> list[Memory]:
        return [cls.read(path) for path in sorted(folder.glob(f"{_PREFIX}*.json"), key=lambda p: p.stat().st_mtime)]

    def save(self, path: Path) -> None:
        write_atomically(path, json.dumps(asdict(self)).encode())
