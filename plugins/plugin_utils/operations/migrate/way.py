"""What each way to Calico has to provide."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from ...base.findings import Finding
from ...base.objects import Object, name_of, named, namespace_of, pod_spec
from ...engine.run import Run
from .record import Record


@dataclass(frozen=True)
class Outline:
    method: str
    steps: tuple[str, ...]
    disruption: str
    point_of_no_return: str


def unsupported(summary: str, remedy: str, *evidence: str) -> Finding:
    """cni_ignore does not apply to these."""
    return Finding("migration-unsupported", "error", summary, evidence, remedy)


def not_ready(summary: str, remedy: str, *evidence: str) -> Finding:
    return Finding("migration-not-ready", "error", summary, evidence, remedy)


class Way(ABC):
    """Every method that writes can be called again, from any state that a killed run leaves."""

    def __init__(self, run: Run, record: Record) -> None:
        self.run, self.record = run, record
        self.namespace, self.name = namespace_of(record.agents), name_of(record.agents)

    @property
    def daemonset(self) -> Object:
        """Empty once it is gone."""
        return named(self.run.live["daemonsets"], self.namespace, self.name) or {}

    def reads_usual_folder(self) -> bool:
        volumes = pod_spec(self.daemonset).get("volumes", [])
        return any(each.get("hostPath", {}).get("path", "").rstrip("/") == "/etc/cni/net.d" for each in volumes)

    @abstractmethod
    def limits(self) -> Iterator[Finding]:
        """What rules this way out, from the old CNI alone. It is asked before there is a plan."""

    @abstractmethod
    def pins(self) -> Object:
        """The variables that the crossing depends on. It is asked once."""

    def findings(self) -> Iterator[Finding]:
        """With the plan, before each switch."""
        yield from ()

    def policies(self) -> list[Object]:
        """What it makes, for review."""
        return []

    @abstractmethod
    def outline(self) -> Outline: ...

    @abstractmethod
    def to_save(self) -> list[Object]:
        """Live objects that a rollback puts back."""

    def to_back_up(self) -> list[Object]:
        """Besides those, for the file that each run saves."""
        return []

    @abstractmethod
    def is_unsettled(self) -> bool:
        """Whether a switch has work, although no node is due."""

    @abstractmethod
    def prepare(self) -> None:
        """Bring Calico in beside the old CNI."""

    @abstractmethod
    def retire(self) -> None:
        """Remove the old CNI for good."""


class NodeByNode(Way):
    @abstractmethod
    def admit(self, is_going_back: bool = False) -> None:
        """Fit the crossing to the nodes that there are now. It is called between any two."""

    @abstractmethod
    def switch(self, node: str) -> None:
        """From now on the drained node's new pods get Calico."""

    @abstractmethod
    def revert(self, node: str) -> None: ...

    def confirm(self, node: str) -> None:
        """Raises CniError unless the switched node's pods are Calico's."""
        return

    def clean(self) -> None:
        """In a rollback, once Calico's agents are gone."""
        return
