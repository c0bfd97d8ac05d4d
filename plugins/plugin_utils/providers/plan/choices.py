"""Pick each value by precedence, and remember where it came from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")
LIVE = "the running cluster"
DEFAULT = "default"


@dataclass(frozen=True)
class Origin:
    name: str
    value: Any
    source: str


class Choices:
    def __init__(self) -> None:
        self.origins: list[Origin] = []

    def maybe(self, name: str, *candidates: tuple[T | None, str]) -> T | None:
        """The first (value, source) that has a value."""
        for value, source in candidates:
            if value is not None:
                return self.note(name, value, source)
        return None

    def first(self, name: str, *candidates: tuple[T | None, str], default: T, why: str = DEFAULT) -> T:
        chosen = self.maybe(name, *candidates)
        return self.note(name, default, why) if chosen is None else chosen

    def note(self, name: str, value: T, source: str) -> T:
        self.origins.append(Origin(name, value, source))
        return value
