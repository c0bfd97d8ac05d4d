"""Pass fields from the tool that installed an object to us, by rewriting its managedFields."""

from __future__ import annotations

import json
from typing import Any

from ..base.objects import Object, dig, merged
from .compare import MANAGER, applied_fields, is_ours_alone, keyed_item
from .paths import identity_of

# Managers that write whole manifests. Any other one's fields are somebody's own setting.
INSTALLERS = frozenset(
    {
        *("kubectl", "kubectl-create", "kubectl-client-side-apply", "kubectl-replace", "before-first-apply"),
        *("helm", "helm-controller", "kustomize-controller", "argocd-controller", "kapp", "OpenAPI-Generator"),
    }
)


_Path = tuple[str, ...]


def handed_over(entries: list[Object], old: Object, new: Object) -> list[Object] | None:
    """managedFields with the installers' dropped fields given to us; None if there are none."""
    entries = json.loads(json.dumps(entries))
    others = [entry["fieldsV1"] for entry in entries if entry["manager"] not in (*INSTALLERS, MANAGER)]
    taken: Object = {}
    for tree in (entry["fieldsV1"] for entry in entries if entry["manager"] in INSTALLERS):
        for path in _dropped(tree, old, new):
            if all(dig(other, *path) is None for other in others):
                moved = dig(tree, *path[:-1]).pop(path[-1])
                for key in reversed(path):
                    moved = {key: moved}
                taken = merged(taken, moved)
                _prune(tree, path[:-1])
    return with_ours(entries, new, taken) if taken else None


def _prune(tree: Object, path: _Path) -> None:
    """An empty node would read as owning the field itself."""
    while path and not dig(tree, *path):
        del dig(tree, *path[:-1])[path[-1]]
        path = path[:-1]


def _part(value: Any, key: str) -> Any:
    if key.startswith("k:"):
        return keyed_item(value, key)
    return value.get(key[2:]) if key.startswith("f:") and isinstance(value, dict) else None


def _dropped(tree: Object, old: Any, new: Any) -> list[_Path]:
    """The smallest owned parts that `old` states and `new` does not. An item of a list goes whole."""
    paths: list[_Path] = []
    for key, inner in tree.items():
        before, after = _part(old, key), _part(new, key)
        if before is None:
            continue
        if after is None and (key.startswith("k:") or inner.keys() <= {"."}):
            paths.append((key,))
            continue
        below = _dropped(inner, before, after)
        is_emptied = after is None and {(child,) for child in inner if child != "."} <= set(below)
        paths += [(key,)] if is_emptied else [(key, *path) for path in below]
    return paths


def with_ours(entries: list[Object], obj: Object, fields: Object) -> list[Object]:
    ours = next((entry for entry in entries if (entry["manager"], entry["operation"]) == (MANAGER, "Apply")), None)
    blank = {"manager": MANAGER, "operation": "Apply", "apiVersion": obj["apiVersion"], "fieldsType": "FieldsV1"}
    return [*(entry for entry in entries if entry is not ours), merged(ours or blank, {"fieldsV1": fields})]


def set_by_others(live: Object) -> Object:
    """The fields of an object that neither this collection nor Kubernetes' own controllers have set."""
    tree: Object = {}
    for entry in live["metadata"].get("managedFields", []):
        if entry["manager"] not in (MANAGER, "kube-apiserver", "kube-controller-manager"):
            tree = merged(tree, entry["fieldsV1"])
    return dict(_owned(live, tree)) if tree else {}


def as_applied(live: Object) -> Object:
    """Less the server's defaults, if it is all ours. Applied with them, it would not be what an install applies."""
    trees = applied_fields(live) if is_ours_alone(live) else []
    return merged(_owned(live, trees[0]), identity_of(live)) if trees else live


def _owned(value: Any, tree: Object) -> Any:
    if isinstance(value, dict) and tree:
        return {key: _owned(item, tree[f"f:{key}"]) for key, item in value.items() if f"f:{key}" in tree}
    if keys := [key for key in tree if key.startswith("k:")]:
        return [_key_of(key) | _owned(item, tree[key]) for item in value for key in keys if keyed_item([item], key)]
    return value


def _key_of(key: str) -> Object:
    """Who owns only a part of an item does not own its name. A port's protocol is a default."""
    return {name: value for name, value in json.loads(key[2:]).items() if name != "protocol"}
