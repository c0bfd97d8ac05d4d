"""What one task leaves for the next. It lives in the run's private temporary folder, and holds no credential."""

from __future__ import annotations

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from ..base.files import write_atomically
from ..base.objects import Object
from ..base.records import rebuilt
from .report import Report

T = TypeVar("T")
_PREFIX = "podnet-cni-"


@dataclass
class Memory:
    inventory_host: str
    report: Report = field(default_factory=Report)
    # Every change in turn, repeats too, and where in that list each role began.
    changes: list[Object] = field(default_factory=list)
    role_began: dict[str, int] = field(default_factory=dict)
    # When we last wrote our Lease; None while we hold none.
    lease_renewed: float | None = None
    # In a fleet, what tells this cluster from the others.
    cluster_id: str | None = None
    has_checked: bool = False
    has_written: bool = False
    # This run found no pod network of the provider's.
    is_first_install: bool = False
    # The stages in which preflight found something to write; None where that is not known, or no longer.
    pending_stages: list[str] | None = None
    # What SSH saw on each Linux node.
    linux_hosts: dict[str, Object] = field(default_factory=dict)
    # By image, what its registry said, so that all tasks pin the same.
    digests: dict[str, str] = field(default_factory=dict)
    # The playbook has ended for this cluster, and the next one starts afresh.
    closed: bool = False
    # What `state` and `begin` give, by the name of its class.
    states: dict[str, Any] = field(default_factory=dict)

    def begin(self, state: T) -> T:
        """Keep a dataclass of an operation's own, with whatever is later changed in it."""
        self.states[type(state).__name__] = state
        return state

    def state(self, kind: type[T]) -> T:
        """As an earlier task left it, else with its defaults."""
        kept = self.states.get(kind.__name__, {})
        return kept if isinstance(kept, kind) else self.begin(rebuilt(kind, kept))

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
