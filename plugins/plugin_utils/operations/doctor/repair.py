"""What a repair is."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    pass

# The note that names the nodes on which the role goes on to bootstrap HNS.
HNS_NODES = "doctor_hns_nodes"


@dataclass(frozen=True)
class Repair:
    """`make` writes (as a dry run in check mode), waits until that has worked, and raises CniError if it has not.

    It may give a clause that says how it knows.
    """

    title: str
    make: Callable[[], str | None]
    node: str | None = None
