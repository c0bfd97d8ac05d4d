"""The kinds of value that a variable can have. AWX surveys send everything as text, so each kind reads text too."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import yaml

from ..base.errors import CniError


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
        try:
            return self.convert(value)
        except (ValueError, TypeError, yaml.YAMLError):
            found = f"is {value!r}" if self.quotable else "has a value of the wrong form"
            raise CniError(f"{variable} {found}. Set it to {self.expected}.") from None


def _text(value: Any) -> str:
    if isinstance(value, (bool, dict, list)):
        raise TypeError
    return str(value)


def _boolean(value: Any) -> bool:
    word = str(value).strip().lower()
    if word in ("true", "yes", "on", "1", "enabled"):
        return True
    if word in ("false", "no", "off", "0", "disabled"):
        return False
    raise ValueError


def _structured(value: Any, kind: type) -> Any:
    value = yaml.safe_load(value) if isinstance(value, str) else value
    if not isinstance(value, kind):
        raise TypeError
    return value


def _strings(value: Any) -> tuple[str, ...]:
    if isinstance(value, str) and not value.lstrip().startswith(("[", "- ")):
        value = [value]
    return tuple(word for item in _structured(value, list) for word in re.split(r"[,\s]+", _text(item)) if word)


def _string_map(value: Any) -> dict[str, str]:
    pairs = _structured(value, dict).items()
    return {str(key): str(item).lower() if isinstance(item, bool) else _text(item) for key, item in pairs}


def _records(value: Any) -> list[dict[str, Any]]:
    return [_structured(item, dict) for item in _structured(value, list)]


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
PATH = Kind("a path on the controller", lambda value: os.path.expanduser(_text(value).strip()), ansible_type="path")
BOOLEAN = Kind("true or false", _boolean)
STRINGS = Kind("a list, or text with commas between the items", _strings, ansible_type="list")
STRING_MAP = Kind("a dictionary of text values", _string_map, quotable=False)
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
