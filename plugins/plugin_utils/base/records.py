"""Dataclasses from the JSON that `asdict` gave."""

from __future__ import annotations

import types
import typing
from dataclasses import fields, is_dataclass
from typing import Any


def rebuilt(kind: Any, value: Any) -> Any:
    """The inverse of `asdict`. A field that this version does not know is passed over, and a missing one defaults."""
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if value is None:
        return None
    if origin in (types.UnionType, typing.Union):
        return rebuilt(inner[0], value)
    if origin in (tuple, frozenset, list):
        return origin(rebuilt(inner[0], item) for item in value)
    if origin is dict:
        return {key: rebuilt(inner[1], item) for key, item in value.items()}
    if isinstance(kind, type) and is_dataclass(kind):
        hints = typing.get_type_hints(kind)
        known = [field.name for field in fields(kind) if field.name in value]
        return kind(**{name: rebuilt(hints[name], value[name]) for name in known})
    return value
