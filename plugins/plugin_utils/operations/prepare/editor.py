"""Edits YAML or JSON by splicing its text, so that all else stays as it was written.

Round-trip libraries re-indent and re-wrap what they did not change. Here each edit is also made on the parsed data,
and the spliced text must parse to exactly that, or the edit is refused.
"""

from __future__ import annotations

import copy
import json
import re
from typing import Any

import yaml

from ...base.errors import CniError
from ...base.files import dumper_from
from ...base.text import parse_documents
from ...cluster.documents import Path
from .tree import Node, parse_tree

_BREAK = re.compile(r"\r\n|\n|\r")
_ESCAPE = re.compile(r"(\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2})|\\.")


class Editor:
    """A path starts with the index of a document, empty ones not counted."""

    def __init__(self, text: str, source: str) -> None:
        self.text = text.rstrip("\x1a\0")
        self.trailer = text[len(self.text) :]
        self._source = source
        self._data = _unshared(parse_documents(self.text, source))
        first_break = _BREAK.search(text)
        self._newline = first_break.group() if first_break else "\n"
        try:
            self._documents = parse_tree(self.text)
        except yaml.YAMLError:
            raise self._refusal("the file") from None

    def get(self, path: Path, shape: type = object) -> Any:
        """The value there, which must have that shape; None where it is missing or empty text."""
        value = self.get(path[:-1], list if isinstance(path[-1], int) else dict) if path else self._data
        if path and value is not None:
            value = value[int(path[-1])] if isinstance(value, list) else value.get(path[-1])
        if value not in (None, "") and not isinstance(value, shape):
            expected = "a list" if shape is list else "a mapping"
            raise CniError(f"{self._source}: {_dotted(path)} must be {expected}. Check its indentation.")
        return None if value == "" else value

    def set(self, path: Path, value: Any) -> None:
        """Set a key, and make the mappings above it that are missing."""
        above, key = path[:-1], path[-1]
        if self.get(above, dict) is None:
            self.set(above, {key: value})
        elif self.get(above).get(key) != value:
            parent = self._node(above)
            node = parent.get(key)
            self.get(above)[key] = copy.deepcopy(value)
            self._commit(self._replaced(parent, node, value) if node else self._added(parent, {key: value}), path)

    def set_all(self, paths: list[Path], value: str) -> None:
        """As `set` for each, with one parse for all those that already have a plain value on a line."""
        edits = []
        for path in (path for path in paths if self.get(path) != value):
            node = self._node(path[:-1]).get(path[-1])
            if node and node.kind == "scalar" and self.get(path) is not None and node.style not in ("|", ">"):
                edits.append((node, path))
        pieces, end = [], 0
        for node, path in sorted(edits, key=lambda edit: edit[0].start):
            whole = self._replaced(self._node(path[:-1]), node, value)
            pieces += [self.text[end : node.start], whole[node.start : len(whole) - (len(self.text) - node.end)]]
            end, self.get(path[:-1])[path[-1]] = node.end, value
        if edits:
            self._commit("".join([*pieces, self.text[end:]]), edits[0][1])
        for path in paths:
            self.set(path, value)

    def append(self, path: Path, value: Any) -> None:
        """Add an item to a list, which need not exist."""
        if self.get(path, list) is None:
            self.set(path, [value])
        else:
            node = self._node(path)
            self.get(path).append(value)
            self._commit(self._added(node, [value]), path)

    def remove(self, path: Path) -> None:
        """Remove a key from a mapping that has others."""
        parent = self._node(path[:-1])
        pairs = parent.pairs()
        index = next((index for index, (key, _) in enumerate(pairs) if key.value == path[-1]), None)
        if index is None or len(pairs) == 1:
            raise self._refusal(_dotted(path))
        key, value = pairs[index]
        if not parent.flow:
            start, end = self._line_start(key.start), self._line_end(value.end)
        elif index + 1 < len(pairs):
            start, end = key.start, pairs[index + 1][0].start
        else:
            start, end = pairs[index - 1][1].end, value.end
        del self.get(path[:-1])[path[-1]]
        self._commit(self._spliced(start, end, ""), path)

    def insert_before(self, path: Path, document: dict[str, Any], *more: dict[str, Any]) -> None:
        """Put a new object just before the one at `path`, be that a document or an item of a List. `more` follow it."""
        index = int(path[-1])
        if len(path) > 1:
            text = self._item_inserted(self._node(path[:-1]), index, document)
            self.get(path[:-1]).insert(index, document)
        else:
            following = self._documents[index]
            body = self._lines("---\n").join(self._block(each, 0) for each in (document, *more))
            if not following.explicit:
                body += self._lines("---\n")
            else:
                body = self._lines("---\n") + body + self._lines("...\n" if self.text[following.start] == "%" else "")
            text = self._spliced(following.start, following.start, body)
            if len(self._documents) == 1 and self.text.lstrip().startswith("{"):
                # JSON is about to be read as YAML, which has one escape for a character past U+FFFF and not a pair.
                text = _ESCAPE.sub(_yaml_escape, text)
            self._data[index:index] = [document, *more]
        self._commit(text, path)

    def remove_documents(self, indices: list[int]) -> None:
        text = self.text
        for index in sorted(indices, reverse=True):
            text = text[: self._documents[index].start] + text[self._documents[index].root.end :]
            del self._data[index]
        self._commit(text, (0,))

    def move_after(self, index: int, later: int) -> None:
        """Move a document to just after a later one."""
        moved, end = self._documents[index], self._documents[later].end
        chunk = self._lines("" if moved.explicit else "---\n") + self.text[moved.start : moved.end]
        text = self._ended(self.text[: moved.start] + self.text[moved.end : end]) + chunk + self.text[end:]
        self._data.insert(later, self._data.pop(index))
        self._commit(text, (index,))

    def _node(self, path: Path) -> Node:
        node: Node | None = self._documents[int(path[0])].root
        for key in path[1:]:
            node = node.get(key) if node else None
        if not node or node.kind == "alias":
            raise self._refusal(_dotted(path))
        return node

    def _replaced(self, parent: Node, node: Node, value: Any) -> str:
        if isinstance(value, str) and node.style in ("'", '"'):
            written = _dump(value, default_style=node.style).strip()
        elif parent.flow:
            written = json.dumps(value, ensure_ascii=False)
        elif isinstance(value, str):
            written = _dump({"k": value})[len("k: ") :].strip()
        else:
            # A collection in the place of a null goes on lines of its own, after any comment.
            end = self._line_end(node.end)
            head = self.text[: node.start].rstrip(" ") + self.text[node.end : end]
            return self._ended(head) + self._block(value, self._column(parent.children[0].start) + 2) + self.text[end:]
        if node.start == node.end:
            written = f" {written}"
        return self._spliced(node.start, node.start + len(self.text[node.start : node.end].rstrip()), written)

    def _added(self, parent: Node, entry: dict[Any, Any] | list[Any]) -> str:
        """The text with a mapping's new key or a list's new item."""
        if not parent.flow:
            first = parent.children[0].start if parent.kind == "mapping" else self._dash(parent, 0)
            end = self._line_end(parent.end)
            if end == parent.end == len(self.text) and _ends_in_block_scalar(parent):
                # A line end added to such a text would become part of its last value.
                last = (
                    parent.children[-2].start
                    if parent.kind == "mapping"
                    else self._dash(parent, len(parent.children) - 1)
                )
                end = self._line_start(last) if self._ended(self.text) != self.text else end
            return self._ended(self.text[:end]) + self._block(entry, self._column(first)) + self.text[end:]
        written = json.dumps(entry, ensure_ascii=False)[1:-1]
        if not parent.children:
            return self._spliced(parent.opened, parent.opened, written)
        if parent.kind == "mapping":
            return self._flow_inserted(parent.children[0], written)
        item = parent.children[-1]
        return self._spliced(item.end, item.end, f",{self._gap(item)}{written}")

    def _item_inserted(self, parent: Node, index: int, value: Any) -> str:
        if parent.flow:
            return self._flow_inserted(parent.children[index], json.dumps(value, ensure_ascii=False))
        dash = self._dash(parent, index)
        return self._spliced(self._line_start(dash), self._line_start(dash), self._block([value], self._column(dash)))

    def _flow_inserted(self, following: Node, written: str) -> str:
        return self._spliced(following.start, following.start, f"{written},{self._gap(following)}")

    def _gap(self, item: Node) -> str:
        """What goes between items in brackets: a new line where this one has a line of its own."""
        indent = self.text[self._line_start(item.start) : item.start]
        return " " if indent.strip() else self._newline + indent

    def _dash(self, parent: Node, index: int) -> int:
        """Where the `-` of a block list's item is. Only blanks and comments lie between it and the item before."""
        start = parent.children[index - 1].end if index else self._line_start(parent.opened)
        found = re.compile(r"(?<![^\r\n]) *-").search(self.text, start)
        return found.end() - 1 if found else start

    def _block(self, value: Any, column: int) -> str:
        return "".join(" " * column + line + self._newline for line in _dump(value).splitlines())

    def _lines(self, text: str) -> str:
        return text.replace("\n", self._newline)

    def _ended(self, text: str) -> str:
        return text if not text or text[-1] in "\r\n" else text + self._newline

    def _line_start(self, position: int) -> int:
        return max(self.text.rfind("\n", 0, position), self.text.rfind("\r", 0, position)) + 1

    def _line_end(self, position: int) -> int:
        """The start of the line after a value that ends here. A block scalar's span already takes in its line end."""
        if position == self._line_start(position):
            return position
        found = _BREAK.search(self.text, position)
        return found.end() if found else len(self.text)

    def _column(self, position: int) -> int:
        return position - self._line_start(position)

    def _spliced(self, start: int, end: int, text: str) -> str:
        return self.text[:start] + text + self.text[end:]

    def _commit(self, text: str, path: Path) -> None:
        try:
            correct = parse_documents(text, self._source) == self._data
            self._documents = parse_tree(text)
        except (CniError, yaml.YAMLError):
            correct = False
        if not correct:
            raise self._refusal(_dotted(path))
        self.text = text

    def _refusal(self, what: str) -> CniError:
        return CniError(
            f"{self._source}: {what} cannot be edited without changing something else, as where it is shared through "
            "a YAML anchor or alias. Write it out as plain YAML documents with `---` between them, and run again."
        )


def _yaml_escape(found: re.Match[str]) -> str:
    character = found[1] and json.loads(f'"{found[1]}"')
    return f"\\U{ord(character):08x}" if character else found[0]


def _ends_in_block_scalar(node: Node) -> bool:
    return _ends_in_block_scalar(node.children[-1]) if node.children else node.style in ("|", ">")


def _dotted(path: Path) -> str:
    keys = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in path[1:]).lstrip(".")
    return f"{keys} of document {int(path[0]) + 1}".removeprefix(" of ")


def _unshared(value: Any) -> Any:
    """A copy in which aliases no longer share their anchor's value."""
    if isinstance(value, dict):
        return {key: _unshared(item) for key, item in value.items()}
    return list(map(_unshared, value)) if isinstance(value, list) else value


# libyaml would escape the characters past U+FFFF that mask placeholders.
_DUMPER = dumper_from(yaml.SafeDumper)


def _dump(value: Any, default_style: str | None = None) -> str:
    text = yaml.dump(
        value, None, _DUMPER, default_style=default_style, sort_keys=False, allow_unicode=True, width=10_000
    )
    return re.sub(r": ''$", ': ""', text, flags=re.MULTILINE)
