"""Typed access to a document, with errors that name the file and the field."""

from __future__ import annotations

import re
from typing import Any

from ..base.errors import CniError
from .placeholders import names_in

_FLAGS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


class Field:
    """A place in a document. What is missing, null or an empty string reads as unset."""

    def __init__(self, value: Any, source: str, path: str = "", unresolved: set[str] | None = None) -> None:
        self.value: Any = None if value == "" else value
        self.source = source
        self.path = path
        # Shared by all fields of one description: the placeholders that were read as unknown.
        self.unresolved = set() if unresolved is None else unresolved

    def __bool__(self) -> bool:
        return self.value is not None

    def __contains__(self, key: str) -> bool:
        return key in self._shaped(dict, "a mapping")

    def __getitem__(self, key: str) -> Field:
        return self.child(self._shaped(dict, "a mapping").get(key), f"{self.path}.{key}".lstrip("."))

    def at(self, dotted: str) -> Field:
        field = self
        for key in dotted.split("."):
            field = field[key]
        return field

    def child(self, value: Any, path: str) -> Field:
        return Field(value, self.source, path, self.unresolved)

    def error(self, problem: str) -> CniError:
        return CniError(f"{self.source}: {self.path} {problem}")

    def names(self) -> list[str]:
        """The keys of a mapping."""
        return [key for key in self._shaped(dict, "a mapping") if isinstance(key, str)]

    def entries(self) -> list[Field]:
        """The items of a list."""
        items = enumerate(self._shaped(list, "a list"))
        return [self.child(item, f"{self.path}[{index}]") for index, item in items if item is not None]

    def by_name(self) -> Field:
        """A list of `{name, value}` as a mapping; a mapping stays as it is."""
        if not isinstance(self.value, list):
            return self
        return self.child({item["name"].written(): item["value"].value for item in self.entries()}, self.path)

    def needed(self) -> Field:
        """This field, whose value cannot be left unknown."""
        names = list(dict.fromkeys(names_in(str(self.value))))
        if names:
            listed = ", ".join(f"${{{name}}}" for name in names)
            raise self.error(
                f"holds {listed}, which has no value. Set {' and '.join(names)} in cni_cluster_vars (the modules' "
                "option `variables`) or in the environment."
            )
        return self

    def written(self) -> str:
        """A single value as text, placeholders included; empty where unset."""
        if isinstance(self.value, (dict, list)):
            raise self.error("must be a single value, not a list or a mapping. Check its indentation and quotes.")
        if isinstance(self.value, bool):
            return str(self.value).lower()
        text = "" if self.value is None else str(self.value).strip()
        if text[:1] in ("\u201c", "\u201d", "\u2018", "\u2019", "\u201e"):
            raise self.error("is in typographic quotes, which YAML takes for part of the value. Use straight quotes.")
        return text

    def text(self) -> str | None:
        """A single value as text; None where unset or an unfilled placeholder."""
        text = self.written()
        return None if not text or self._unknown(text) else text

    def word(self) -> str | None:
        """A choice that must be known, in lower case: `None` reads as `none`."""
        return self._checked(self.needed().written()) or None

    def choices(self) -> list[str]:
        """Several such choices, as a list or a comma string."""
        return [self._checked(word) for word in self.needed().words()]

    def words(self) -> list[str]:
        """A list or a comma string."""
        items = self.entries() if isinstance(self.value, list) else [self]
        return [word for item in items for word in re.split(r"[,\s]+", item.text() or "") if word]

    def number(self) -> int | None:
        text = self.text()
        if text is not None and not re.fullmatch(r"[0-9]{1,12}(\.0)?", text):
            raise self.error("must be a whole number, 0 or more.")
        return None if text is None else int(float(text))

    def flag(self) -> bool | None:
        word = self.word()
        if word is not None and word not in _FLAGS:
            raise self.error("must be true or false.")
        return None if word is None else _FLAGS[word]

    def _checked(self, word: str) -> str:
        if not re.fullmatch(r"[\w.*+-]*(?<!\.)", word, re.ASCII):
            raise self.error("must be one plain word. Remove stray punctuation, and retype any full-width letters.")
        return word.lower()

    def _unknown(self, text: str) -> bool:
        names = names_in(text)
        self.unresolved.update(names)
        return bool(names)

    def _shaped(self, shape: type, described: str) -> Any:
        if isinstance(self.value, shape):
            return self.value
        if self.value is None:
            return shape()
        self.needed()
        raise self.error(f"must be {described}. Check its indentation, and that each colon has a space after it.")
