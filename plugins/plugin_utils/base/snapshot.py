"""Objects read from a cluster at one moment, by source name. Plans and rules read nothing else of a cluster."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from .errors import CniError
from .objects import Object


class Unreadable(CniError):
    """A source that the account may not read. A rule that needs it is reported as not checked."""

    def __init__(self, source: str, message: str) -> None:
        super().__init__(message)
        self.source = source


class _Listing(Protocol):
    items: list[Object]

    @property
    def denied(self) -> str | None: ...


@dataclass(frozen=True)
class Snapshot:
    """Without a cluster to read, a snapshot is empty and `online` is false."""

    objects: Mapping[str, list[Object]] = field(default_factory=dict)
    denied: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, listings: Mapping[str, _Listing]) -> Snapshot:
        return cls(
            {source: listing.items for source, listing in listings.items() if not listing.denied},
            {source: listing.denied for source, listing in listings.items() if listing.denied},
        )

    @property
    def online(self) -> bool:
        return bool(self.objects or self.denied)

    def __getitem__(self, source: str) -> list[Object]:
        if source in self.denied:
            raise Unreadable(source, self.denied[source])
        return self.objects.get(source, [])

    def one(self, source: str) -> Object | None:
        return next(iter(self[source]), None)

    def if_allowed(self, source: str) -> list[Object]:
        """For sources that only add detail, so that a denial need not stop anything."""
        return self.objects.get(source, [])

    def one_if_allowed(self, source: str) -> Object | None:
        return next(iter(self.if_allowed(source)), None)

    def __or__(self, other: Snapshot) -> Snapshot:
        return Snapshot({**self.objects, **other.objects}, {**self.denied, **other.denied})
