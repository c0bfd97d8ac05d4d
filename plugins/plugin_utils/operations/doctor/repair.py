"""What a repair is."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from ...base.findings import Finding
from ...base.objects import Object


@dataclass
class Repairing:
    """What doctor's first look leaves for the one after the role has worked on Windows nodes."""

    # As the report lists them.
    repairs: list[Object] = field(default_factory=list)
    repaired: list[Finding] = field(default_factory=list)
    # What the last look put into the report.
    reported: list[Object] = field(default_factory=list)
    # The nodes on which the role goes on to bootstrap HNS.
    hns_nodes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Repair:
    """`make` writes (as a dry run in check mode), waits until that has worked, and raises CniError if it has not.

    It may give a clause that says how it knows.
    """

    title: str
    make: Callable[[], str | None]
    node: str | None = None
