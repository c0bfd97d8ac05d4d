"""YAML or JSON text to plain documents, within limits. No message quotes the text, which may hold secrets."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import yaml

from .encoding import read_text
from .errors import CniError

MAX_DEPTH = 100
MAX_VALUES = 1_000_000
# Long text counts as one value more for each so many characters.
_VALUE_LENGTH = 64

_TAG = "tag:yaml.org,2002:"
_KNOWN_TAGS = {None, "!", *(_TAG + name for name in ("str", "int", "float", "bool", "null", "map", "seq", "binary"))}
_NUMBERED = re.compile(r"\s*(\d+)(?:[\s:|.│]|$)")
_ODD_SPACE = re.compile("^[ -]{0,200}(?:[\\w./-]{1,200}: {0,40})?[\u00a0\u2000-\u200b\u202f\u3000]", re.MULTILINE)
_MARK_AT_LINE_START = re.compile("^\ufeff+", re.MULTILINE)


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Reads scalars as Kubernetes does: dates, `=` and base-60 numbers stay text."""

    def construct_number(self, node: yaml.ScalarNode) -> Any:
        return node.value if ":" in node.value else yaml.SafeLoader.yaml_constructors[node.tag](self, node)


for _name in ("timestamp", "value"):
    _Loader.add_constructor(_TAG + _name, _Loader.construct_yaml_str)
for _name in ("int", "float"):
    _Loader.add_constructor(_TAG + _name, _Loader.construct_number)


def camel(key: object) -> str:
    """blockSize, of that or of block_size."""
    first, *rest = str(key).split("_")
    return first + "".join(word.title() for word in rest)


def read_documents(path: str) -> list[Any]:
    """The documents of a YAML or JSON file, without the empty ones."""
    return parse_documents(read_text(path).text, path)


def parse_documents(text: str, source: str) -> list[Any]:
    """The documents of YAML or JSON text, without the empty ones. `source` names the text in messages."""
    # Joined files carry a byte order mark each, and `copy /a` ends a file with Ctrl-Z.
    text = _MARK_AT_LINE_START.sub("", text).rstrip("\x1a\0")
    documents = _json_documents(text, source)
    if documents is None:
        _refuse_line_numbers(text, source)
        documents = _yaml_documents(text, source)
    return [document for document in documents if document is not None]


def _json_documents(text: str, source: str) -> list[Any] | None:
    """One JSON value or several in a row, as jq prints them; None where the text is not JSON."""
    if text.lstrip()[:1] not in ("{", "["):
        return None
    decoder, blank = json.JSONDecoder(), re.compile(r"\s*")
    documents, position = [], 0
    try:
        while (position := blank.match(text, position).end()) < len(text):  # type: ignore[union-attr]
            document, position = decoder.raw_decode(text, position)
            documents.append(document)
    except RecursionError:
        raise _too_deep(source) from None
    except ValueError:
        return None
    level: list[Any] = documents
    for _ in range(MAX_DEPTH + 1):
        level = [child for item in level for child in _children(item)]
    if level:
        raise _too_deep(source)
    return documents


def _children(value: Any) -> Iterable[Any]:
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list) else ()


def _yaml_documents(text: str, source: str) -> list[Any]:
    try:
        _check_events(text, source)
        return list(yaml.load_all(text, Loader=_Loader))
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, source) from None
    except (yaml.reader.ReaderError, UnicodeEncodeError):
        raise CniError(
            f"{source} holds control characters, so it is not YAML. If it was captured from a terminal, "
            "redirect the command's output to a file instead."
        ) from None
    except (ValueError, KeyError):
        raise CniError(f"{source} holds a number or a tagged value that cannot be read. Put it in quotes.") from None


class _Open:
    """A mapping or list whose end has not been seen yet."""

    def __init__(self, event: yaml.CollectionStartEvent, values_before: int) -> None:
        self.anchor = event.anchor
        self.values_before = values_before
        self.is_mapping = isinstance(event, yaml.MappingStartEvent)
        self.key: Any = None
        self.entries: dict[str, tuple[Any, Any]] = {}

    def add(self, event: Any, source: str) -> None:
        """Take a mapping's next key or value, and refuse a key that comes twice with different values."""
        if self.key is None:
            self.key = event
            return
        key, self.key = self.key, None
        if not isinstance(key, yaml.ScalarEvent) or key.value == "<<":
            return
        value = getattr(event, "value", event)
        first, first_value = self.entries.setdefault(key.value, (key, value))
        if first_value != value:
            raise CniError(
                f"{source}, line {_line(key)}: this key is already set on line "
                f"{_line(first)}. Remove one of them, or put `---` between two documents."
            )


def events(text: str) -> Iterator[Any]:
    """The parser's events, whose marks count characters."""
    return iter(yaml.parse(text, Loader=_Loader))


def _check_events(text: str, source: str) -> None:
    """Measure the text before building it: the builder recurses, and whoever walks the result expands aliases."""
    stack: list[_Open] = []
    sizes: dict[str, int] = {}
    values = 0
    for event in events(text):
        if isinstance(event, yaml.CollectionEndEvent):
            closed = stack.pop()
            if closed.anchor:
                sizes[closed.anchor] = values - closed.values_before
        elif isinstance(event, yaml.NodeEvent):
            if stack and stack[-1].is_mapping:
                stack[-1].add(event, source)
            is_alias = isinstance(event, yaml.AliasEvent)
            if event.anchor not in sizes if is_alias else getattr(event, "tag", None) not in _KNOWN_TAGS:
                raise CniError(
                    f"{source}, line {_line(event)}: a value starts with `*` or `!`, which YAML takes "
                    "for an alias or a tag, and there is no such one. Put the value in quotes."
                )
            size = sizes[event.anchor or ""] if is_alias else 1 + len(getattr(event, "value", "")) // _VALUE_LENGTH
            if isinstance(event, yaml.CollectionStartEvent):
                stack.append(_Open(event, values))
                if len(stack) > MAX_DEPTH:
                    raise _too_deep(source)
            elif event.anchor and not is_alias:
                sizes[event.anchor] = size
            values += size
            if values > MAX_VALUES:
                raise CniError(
                    f"{source} holds more than the limit of {MAX_VALUES:,} values once its aliases are expanded. "
                    "Keep one cluster's documents in it."
                )
        elif isinstance(event, yaml.DocumentStartEvent):
            sizes.clear()


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _too_deep(source: str) -> CniError:
    return CniError(f"{source} is nested deeper than the limit of {MAX_DEPTH} levels. Check that it is the right file.")


def _refuse_line_numbers(text: str, source: str) -> None:
    """Numbered lines can parse, as keys such as `1 apiVersion`, so they are looked for first."""
    lines = [match.group() for match in islice(re.finditer(r"[^\r\n]*\S[^\r\n]*", text[:8192]), 20)]
    numbers = [int(match.group(1)[:9]) for match in map(_NUMBERED.match, lines) if match]
    if len(numbers) >= max(2, len(lines) * 0.8) and numbers == sorted(set(numbers)):
        raise CniError(
            f"{source}: the lines start with an editor's line numbers. Copy the text again without the line numbers."
        )


def odd_space_error(text: str, source: str) -> CniError | None:
    """The error for a space that YAML does not take for one, as web pages and word processors put in."""
    found = _ODD_SPACE.search(text)
    if not found:
        return None
    line = text.count("\n", 0, found.end()) + 1
    return CniError(
        f"{source}, line {line}: there is a non-breaking or other special space (U+{ord(found.group()[-1]):04X}), as "
        "in text copied from a web page. Replace these with plain spaces."
    )


def _syntax_error(error: yaml.MarkedYAMLError, text: str, source: str) -> CniError:
    mark = error.problem_mark or error.context_mark
    number = mark.line if mark else 0
    line = "".join(text.splitlines()[number : number + 1])
    if "nesting depth" in (error.problem or ""):
        return _too_deep(source)
    if re.match(r"[ -]*\t", line):
        advice = "it is indented with a tab, and YAML allows no tabs there. Replace the tabs with spaces"
    elif re.search(r"^(<{7}|>{7}) ", text, re.MULTILINE):
        advice = "the file holds the markers of a merge conflict. Resolve the conflict"
    elif line.startswith("```"):
        advice = "this is a Markdown code fence. Remove the fences around the YAML"
    elif "{{" in line:
        advice = "`{{ }}` is not rendered here, and is not valid YAML without quotes. Render the template first"
    elif odd := odd_space_error(text, source):
        return odd
    else:
        problem = (error.problem or "").partition(", but ")[0]
        advice = f"not valid YAML or JSON ({problem}). Check the indentation and quotes on this line and the one before"
    return CniError(f"{source}, line {number + 1}: {advice}.")
