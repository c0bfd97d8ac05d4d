"""The difference between two versions of a cluster file, without its secrets."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator

from .tree import Node, parse_tree

HIDDEN = "********"

# Values are hidden unless they are known to be harmless, and comments always: old passwords are kept in them.
_SHOWN_KEYS = {"apiVersion", "apiGroup", "kind", "name", "namespace", "refName", "class", "version", "replicas", "CNI"}
_SHOWN_PREFIXES = ("tkg.tanzu.vmware.com/", "run.tanzu.vmware.com/")
_NEVER_SHOWN = {"data", "stringData", "inline"}


def safe_diff(before: str, after: str, before_name: str, after_name: str) -> str:
    """A unified diff, whose line numbers are the files' own."""
    lines = difflib.unified_diff(_censored(before), _censored(after), before_name, after_name, n=2, lineterm="")
    return "".join(f"{line}\n" for line in lines)


def _censored(text: str) -> list[str]:
    pieces, position = [], 0
    for document in parse_tree(text):
        for node, shown in _scalars(document.root, False, False):
            written = text[node.start : node.end]
            pieces.append(_without_comments(text[position : node.start]))
            pieces.append(written if shown and node.style not in ("|", ">") else re.sub(r"\S[^\r\n]*", HIDDEN, written))
            position = node.end
    pieces.append(_without_comments(text[position:]))
    return re.split(r"\r\n|\n|\r", "".join(pieces).rstrip("\r\n"))


def _without_comments(between_values: str) -> str:
    return re.sub(r"#[^\r\n]*", "# ...", between_values)


def _scalars(node: Node, shown: bool, secret: bool) -> Iterator[tuple[Node, bool]]:
    """Every scalar in the order of the text, and whether it may be shown."""
    if node.kind == "scalar":
        yield node, shown and not secret
    elif node.kind == "list":
        for item in node.children:
            yield from _scalars(item, False, secret)
    name = node.get("name")
    for key, value in node.pairs():
        # A key with no value may be the rest of a password with a comma, inside braces.
        yield key, key.kind == "scalar" and not (node.flow and value.is_null)
        is_cni = key.value == "value" and name is not None and name.value == "cni"
        harmless = is_cni or key.value in _SHOWN_KEYS or key.value.startswith(_SHOWN_PREFIXES)
        yield from _scalars(value, harmless, secret or key.value in _NEVER_SHOWN)
