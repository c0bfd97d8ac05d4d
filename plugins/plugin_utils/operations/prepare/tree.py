"""Where each value of a YAML or JSON text sits in it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Literal

import yaml

from ...base.text import events

_NULLS = ("", "~", "null", "Null", "NULL")


@dataclass
class Node:
    """A value and its span of characters. An alias is a leaf: it is not followed."""

    kind: Literal["mapping", "list", "scalar", "alias"]
    start: int
    end: int
    # Of a scalar: its text, and its quote or block indicator.
    value: str = ""
    style: str = ""
    # Of a collection: whether it is in brackets, where its content starts, and its items (keys and values in turn).
    flow: bool = False
    opened: int = 0
    children: list[Node] = field(default_factory=list)

    def pairs(self) -> list[tuple[Node, Node]]:
        return list(zip(self.children[::2], self.children[1::2], strict=True)) if self.kind == "mapping" else []

    def get(self, key: int | str) -> Node | None:
        if isinstance(key, int):
            return self.children[key] if self.kind == "list" and key < len(self.children) else None
        return next((value for name, value in reversed(self.pairs()) if name.value == key), None)

    @property
    def is_null(self) -> bool:
        return self.kind == "scalar" and not self.style and self.value in _NULLS


@dataclass(frozen=True)
class Document:
    """A document that is not empty. Its span runs from its `---`, or the top of the text, to the next document."""

    root: Node
    start: int
    end: int
    explicit: bool


def parse_tree(text: str) -> list[Document]:
    found: list[tuple[int, bool, Node]] = []
    stack: list[Node] = []
    # JSON writes characters past U+FFFF as pairs of escapes, which YAML lacks. Only their length matters here.
    for event in events(re.sub(r"(?<=\\u)[dD](?=[89a-fA-F])", "1", text)):
        start, end = event.start_mark.index, event.end_mark.index
        if isinstance(event, yaml.DocumentStartEvent):
            stack = [Node("list", start, end)]
            found.append((start if event.explicit else 0, bool(event.explicit), stack[0]))
        elif isinstance(event, yaml.CollectionStartEvent):
            kind: Literal["mapping", "list"] = "mapping" if isinstance(event, yaml.MappingStartEvent) else "list"
            node = Node(kind, start, end, flow=bool(event.flow_style), opened=end)
            stack[-1].children.append(node)
            stack.append(node)
        elif isinstance(event, yaml.CollectionEndEvent):
            node = stack.pop()
            node.end = end if node.flow else node.children[-1].end
        elif isinstance(event, yaml.ScalarEvent):
            stack[-1].children.append(Node("scalar", start, end, event.value, event.style or ""))
        elif isinstance(event, yaml.AliasEvent):
            stack[-1].children.append(Node("alias", start, end))
    ends = [*(start for start, _, _ in found[1:]), len(text)]
    return [
        Document(holder.children[0], start, end, explicit)
        for (start, explicit, holder), end in zip(found, ends, strict=False)
        if not holder.children[0].is_null
    ]
