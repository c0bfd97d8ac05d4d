"""The kinds of value that a variable can have. AWX surveys send everything as text, so each kind reads text too."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import yaml

from ..base.errors import CniError
from ..base.text import parse_documents

MOST_CHARACTERS = 1_000_000


@dataclass(frozen=True)
class Kind:
    """`convert` raises ValueError for a value that is not `expected`."""

    expected: str
    convert: Callable[[Any], Any]
    # False where a wrong value may hold a secret, and so must not be quoted.
    quotable: bool = True
    # Ansible's type, where that lets every value through that `convert` takes.
    ansible_type: str = "raw"

    def parse(self, value: Any, variable: str) -> Any:
        if isinstance(value, str) and len(value) > MOST_CHARACTERS:
            raise CniError(f"{variable} is longer than the limit of {MOST_CHARACTERS:,} characters. Shorten it.")
        try:
            return self.convert(value)
        except CniError as error:
            raise CniError(f"{variable}: {error}") from None
        except (ValueError, TypeError, yaml.YAMLError):
            found = f"is {value!r}" if self.quotable else "has a value of the wrong form"
            raise CniError(f"{variable} {found}. Set it to {self.expected}.") from None


def _text(value: Any) -> str:
    if value is None or isinstance(value, (bool, dict, list)):
        raise TypeError
    return str(value)


def _boolean(value: Any) -> bool:
    word = str(value).strip().lower()
    if word in ("true", "yes", "on", "1", "enabled"):
        return True
    if word in ("false", "no", "off", "0", "disabled"):
        return False
    raise ValueError


class _WordsLoader(yaml.SafeLoader):
    """Every scalar but null stays the text that it was written as."""


for _name in ("int", "float", "bool", "timestamp", "value"):
    _WordsLoader.add_constructor(f"tag:yaml.org,2002:{_name}", lambda _loader, node: node.value)


def _structured(value: Any, kind: type, as_written: bool = False) -> Any:
    """Text is read as YAML, within the limits for files. `as_written` keeps 1.10 and 010 from turning into numbers."""
    if isinstance(value, str):
        (parsed,) = parse_documents(value, "the text")
        value = yaml.load(value, _WordsLoader) if as_written else parsed
    if not isinstance(value, kind):
        raise TypeError
    return value


def _strings(value: Any) -> tuple[str, ...]:
    if isinstance(value, str) and not value.lstrip().startswith(("[", "- ")):
        value = [value]
    return tuple(word for item in _structured(value, list, True) for word in re.split(r"[,\s]+", _text(item)) if word)


def _string_map(value: Any) -> dict[str, str]:
    """A null is an entry left out. What YAML has already read as 1.1 may have been 1.10, and is refused."""
    pairs = [(key, item) for key, item in _structured(value, dict, True).items() if item is not None]
    if any(isinstance(item, float) for _key, item in pairs):
        raise ValueError
    return {str(key): str(item).lower() if isinstance(item, bool) else _text(item) for key, item in pairs}


def _records(value: Any) -> list[dict[str, Any]]:
    return [_structured(item, dict) for item in _structured(value, list)]


def objects_or_paths(value: Any) -> list[Any]:
    """One alone needs no list. Text is a path, unless it is YAML."""
    items = value if isinstance(value, list) else [value]
    found: list[Any] = []
    for item in items:
        is_yaml = isinstance(item, str) and ("\n" in item.strip() or item.lstrip().startswith(("[", "{", "- ")))
        for document in parse_documents(item, "the text") if is_yaml else [item]:
            found += document if isinstance(document, list) else [document]
    if not all(isinstance(item, (str, dict)) for item in found):
        raise TypeError
    return [item for item in found if item != ""]


def _path(value: Any) -> str:
    path = os.path.expanduser(_text(value).strip())
    if "\0" in path or re.match(r"~[^/]", path):  # the home of a user who does not exist
        raise ValueError
    return path


def integer(low: int, high: int) -> Kind:
    def convert(value: Any) -> int:
        number = int(_text(value))
        if not low <= number <= high:
            raise ValueError
        return number

    return Kind(f"a whole number from {low} to {high}", convert)


def choice(*words: str) -> Kind:
    def convert(value: Any) -> str:
        return words[[word.lower() for word in words].index(_text(value).strip().lower())]

    return Kind(f"one of {', '.join(words)}", convert, ansible_type="str")


def matching(pattern: str, expected: str, tidy: Callable[[str], str] = str) -> Kind:
    def convert(value: Any) -> str:
        text = tidy(_text(value).strip())
        if not re.fullmatch(pattern, text):
            raise ValueError
        return text

    return Kind(expected, convert, ansible_type="str")


TEXT = Kind("text", lambda value: _text(value).strip(), ansible_type="str")
SECRET = Kind("text", _text, quotable=False)
PATH = Kind("a path on the controller", _path, ansible_type="path")
BOOLEAN = Kind("true or false", _boolean)
STRINGS = Kind("a list, or text with commas between the items", _strings, ansible_type="list")
STRING_MAP = Kind("a dictionary of text values, with numbers such as 1.10 in quotes", _string_map, quotable=False)
DICTIONARY = Kind("a dictionary", lambda value: _structured(value, dict), quotable=False)
RECORDS = Kind("a list of dictionaries", _records, quotable=False, ansible_type="list")
KUBECONFIG = Kind(
    "a kubeconfig's path, text or dictionary", lambda v: v if isinstance(v, dict) else _text(v), quotable=False
)
SECONDS = integer(1, 86400)
VERSION = matching(r"v\d+\.\d+\.\d+", "a full version such as v3.29.7", lambda text: "v" + text.removeprefix("v"))
OBJECT_NAME = matching(r"[a-z0-9]([-a-z0-9.]*[a-z0-9])?", "a Kubernetes name: lower-case letters, digits, - and .")
REGISTRY = Kind(
    "a registry's host and optional path, such as registry.example.com/proxy, with no user or password",
    matching(
        r"(\[[0-9a-fA-F:]+\]|[A-Za-z0-9][-A-Za-z0-9.]*)(:\d+)?(/[a-z0-9][-a-z0-9._]*)*",
        "",
        lambda text: re.sub(r"^https?://", "", text).rstrip("/"),
    ).convert,
    quotable=False,
)
REGISTRY_MAP = Kind(
    "a dictionary from source registry to destination, such as {quay.io: harbor.example.com/quay}",
    lambda value: {REGISTRY.convert(key): REGISTRY.convert(to) for key, to in _string_map(value).items() if to},
    quotable=False,
)
