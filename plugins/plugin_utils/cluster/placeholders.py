"""clusterctl's `${NAME}` and `${NAME:=default}`.

Placeholders are masked before the text is parsed and filled afterwards. So `[${CIDR}]` parses, and a value can never
change the structure of the file around it.
"""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any

from ..base.errors import CniError
from ..base.text import parse_documents

MAX_PLACEHOLDERS = 10_000

_NAME = r"[A-Za-z_]\w*"
# A default may hold braces or another placeholder, two levels deep.
_DEFAULT = r"(?:[^{}\r\n]|\{(?:[^{}\r\n]|\{[^{}\r\n]*\})*\}){0,2000}"
_PLACEHOLDER = re.compile(rf"(?<!\$)\$\{{ ?({_NAME}) ?(?::?[=-]({_DEFAULT}))?\}}")
# A mask is as long as its placeholder: a private-use character that numbers it, then padding.
_FIRST, _PADDING = 0xF0000, "\U000ffffd"
_MASK = re.compile(f"([{chr(_FIRST)}-{chr(_FIRST + MAX_PLACEHOLDERS)}]){_PADDING}+")


def names_in(text: str) -> list[str]:
    """The placeholders that are left in a value."""
    return re.findall(rf"\$\{{ ?({_NAME})", text)


class Template:
    """Text whose placeholders are masked. Every other character keeps its position."""

    def __init__(self, text: str, source: str, variables: Mapping[str, Any]) -> None:
        self._source = source
        self._variables = variables
        self._numbers: dict[str, int] = {}
        self.masked = _PLACEHOLDER.sub(self._mask, text)
        self._written = {chr(_FIRST + number): written for written, number in self._numbers.items()}

    def documents(self) -> list[Any]:
        """The parsed documents. A placeholder with neither value nor default stays as `${NAME}`."""
        documents = parse_documents(self.masked, self._source)
        return list(map(self._filled, documents)) if self._numbers else documents

    def fill(self, masked: str) -> str:
        return _MASK.sub(lambda mask: self._expand(self._written.get(mask.group(1), "")), masked)

    def unmask(self, masked: str) -> str:
        """Masked text, edited or not, with its placeholders as they were written."""
        return _MASK.sub(lambda mask: self._written.get(mask.group(1), mask.group()), masked)

    def _mask(self, found: re.Match[str]) -> str:
        number = self._numbers.setdefault(found.group(), len(self._numbers))
        if number >= MAX_PLACEHOLDERS:
            raise CniError(f"{self._source} holds more than the limit of {MAX_PLACEHOLDERS:,} different placeholders.")
        return chr(_FIRST + number).ljust(len(found.group()), _PADDING)

    def _expand(self, written: str) -> str:
        return _PLACEHOLDER.sub(self._value, written)

    def _value(self, found: re.Match[str]) -> str:
        name, default = found.groups()
        value = self._variables.get(name)
        if value is not None and value != "":
            return value if isinstance(value, str) else json.dumps(value, default=str)
        return f"${{{name}}}" if default is None else self._expand(default.replace('\\"', '"'))

    def _filled(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {self.fill(key) if isinstance(key, str) else key: self._filled(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(self._filled, value))
        if not isinstance(value, str):
            return value
        text = self.fill(value)
        if _MASK.fullmatch(value) and text[:1] in ("[", "{", '"', "'"):
            # A whole value in flow style, such as the default in ${POD_CIDR:=["192.168.0.0/16"]}.
            try:
                return parse_documents(text, self._source)[0]
            except CniError:
                return text
        return text
