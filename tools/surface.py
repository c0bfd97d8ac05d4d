"""What the collection offers its users, read from the code: for the reference pages and the contract."""

from __future__ import annotations

import ast
import dataclasses
from pathlib import Path
from typing import Any

import yaml

from plugins.plugin_utils.settings.catalog import GROUPS
from tools.role_specs import ROOT

Document = dict[str, Any]


def variables() -> dict[Any, list[dataclasses.Field]]:
    """Each group of settings with its variables. A variable appears once."""
    found = {}
    seen: set[str] = set()
    for group in GROUPS:
        if fields := [field for field in dataclasses.fields(group) if field.name not in seen]:
            found[group] = fields
            seen.update(field.name for field in fields)
    return found


def roles() -> dict[str, Document]:
    """Each role's entry points."""
    files = sorted(ROOT.glob("roles/[a-z]*/meta/argument_specs.yml"))
    return {file.parents[1].name: yaml.safe_load(file.read_bytes())["argument_specs"] for file in files}


def _texts(path: Path) -> dict[str, str]:
    nodes = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Assign)]
    named = {ast.unparse(node.targets[0]): node.value for node in nodes}
    return {name: ast.literal_eval(named[name]) for name in ("DOCUMENTATION", "EXAMPLES", "RETURN") if name in named}


def plugins() -> dict[tuple[str, str], Document]:
    """Each public plugin's documentation by (type, name), with this collection's fragments filled in."""
    found = {}
    for kind, folder in (("module", "modules"), ("inventory", "inventory")):
        for path in sorted(ROOT.glob(f"plugins/{folder}/[a-z]*.py")):
            texts = _texts(path)
            doc = yaml.safe_load(texts["DOCUMENTATION"])
            doc.update(examples=texts["EXAMPLES"], returns=yaml.safe_load(texts.get("RETURN", "")) or {}, inherits=[])
            fragments = doc.get("extends_documentation_fragment", [])
            for name in [fragments] if isinstance(fragments, str) else fragments:
                if name.startswith("podnet.cni."):
                    fragment = _texts(ROOT / f"plugins/doc_fragments/{name.split('.')[2]}.py")["DOCUMENTATION"]
                    for option, spec in yaml.safe_load(fragment)["options"].items():
                        doc.setdefault("options", {}).setdefault(option, spec)
                else:
                    doc["inherits"].append(name)
            found[kind, path.stem] = doc
    return found


def flattened(entries: Document, prefix: str = "") -> dict[str, Document]:
    """Options or return values, with nested ones as `outer.inner`."""
    found = {}
    for name, entry in entries.items():
        found[prefix + name] = entry
        found.update(flattened(entry.get("suboptions") or entry.get("contains") or {}, f"{prefix}{name}."))
    return found
