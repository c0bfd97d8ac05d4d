"""Declare a variable once: its kind, default and documentation. Role argument specs are generated from these."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from typing import Any, ClassVar, NoReturn, TypeVar

from .kinds import Kind

# Gives a play variable's value, templated, or None where it is not defined.
Variables = Callable[[str], Any]
# The roles that make a whole plan, and so read every setting of it.
PLANNERS = ("preflight", "export", "migrate")


class Settings:
    """A group of variables. Field names are the variables' names.

    Each group is a dataclass with no methods of its own: generating them would slow the start of every run.
    """

    # The roles that read them.
    ROLES: ClassVar[tuple[str, ...]] = ()
    __dataclass_fields__: ClassVar[dict[str, dataclasses.Field[Any]]]

    def __init_subclass__(cls) -> None:
        dataclasses.dataclass(init=False, repr=False, eq=False)(cls)

    def __init__(self, **values: Any) -> None:
        if strays := values.keys() - self.__dataclass_fields__.keys():
            raise TypeError(f"{type(self).__name__} has no {strays}")
        vars(self).update(values)

    def __setattr__(self, name: str, value: NoReturn) -> None:
        raise dataclasses.FrozenInstanceError(f"cannot assign to field {name!r}")


S = TypeVar("S", bound=Settings)


def option(kind: Kind, doc: str, default: Any = None, *, usual: Any = None, sets: str | None = None) -> Any:
    """A default of None means unset: the plan then takes the live value, the Cluster's, or its own default.

    `usual` is that last one, for the documentation. `sets` is the dotted path of a field in the Installation's spec
    that takes the value as it is, which is all that a plain Calico setting needs.
    """
    metadata = {"kind": kind, "doc": doc, "usual": usual, "sets": sets}
    return dataclasses.field(default=default, metadata=metadata)


def is_set(value: Any) -> bool:
    return value is not None and not (isinstance(value, str) and not value.strip())


def load(group: type[S], variables: Variables) -> S:
    values = {}
    for field in dataclasses.fields(group):
        value = variables(field.name)
        if is_set(value):
            values[field.name] = field.metadata["kind"].parse(value, field.name)
    return group(**values)
