"""Carry a site's edits of upstream's old manifest over to its new one.

Only what a manifest mentions is looked at. What a site added beside that is left out, as a server-side apply keeps it,
except in lists that an apply replaces whole.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ..base.objects import Object
from .compare import contains

_ABSENT: Any = object()
_CONTAINERS = ("containers", "initContainers")
# The lists that the server merges item by item, and by which field.
_KEYED = {
    **dict.fromkeys((*_CONTAINERS, "env", "volumes"), "name"),
    "volumeMounts": "mountPath",
    "ports": "containerPort",
}
# A plan takes these from the live object itself.
_PLANNED = ("image", "selector", "tolerations", "imagePullSecrets")
# What the server fills in, in the items of other lists.
_DEFAULTED = {"apiGroup", "operator", "protocol"}


@dataclass(frozen=True)
class LostEdit:
    path: str
    why: str
    # The server would refuse the upgrade for it.
    is_in_the_way: bool = False


def with_edits(old: Object, new: Object, live: Object) -> tuple[Object, list[LostEdit]]:
    """Where upstream and the site changed one value, the site's stays."""
    lost: list[LostEdit] = []
    return _merged("", "", old, new, live, lost), lost


def with_additions(old: Any, new: Any, site: Any, key: str = "") -> Any:
    """`new`, with what the site has that neither manifest mentions, in the site's order. An apply leaves that alone."""
    # A fieldRef is owned whole, with the server's default in it.
    if isinstance(new, dict) and isinstance(site, dict) and key != "fieldRef":
        old = old if isinstance(old, dict) else {}
        # A name that `new` lacks was either dropped by upstream, or decided against.
        added = {name: value for name, value in site.items() if name not in {*old, *_PLANNED} and value != {}}
        return added | {name: with_additions(old.get(name), new[name], site.get(name), name) for name in new}
    if key in _KEYED and isinstance(new, list) and isinstance(site, list):
        olds, news, sites = ({item.get(_KEYED[key]): item for item in items or []} for items in (old, new, site))
        found = with_additions(olds, news, {name: item for name, item in sites.items() if name is not None})
        return [
            found[name] for name in (sites | news if news.keys() <= sites.keys() else news | sites) if name in found
        ]
    return new


def _merged(path: str, key: str, old: Any, new: Any, live: Any, lost: list[LostEdit]) -> Any:
    if key in _PLANNED:
        return new
    if isinstance(live, list) and isinstance(new if old is _ABSENT else old, list):
        old, shipped = (old if isinstance(old, list) else []), (new if isinstance(new, list) else [])
        items = (_keyed if key in _KEYED else _whole)(path, key, old, shipped, live, lost)
        return new if items == shipped else items
    if old is _ABSENT:
        return new
    if live is _ABSENT:
        return new if contains({}, {key: old}) else _ABSENT
    if isinstance(old, dict) and isinstance(live, dict):
        fields = new if isinstance(new, dict) else {}
        values = {
            name: _merged(
                f"{path}.{name}", name, old.get(name, _ABSENT), fields.get(name, _ABSENT), live.get(name, _ABSENT), lost
            )
            for name in {**fields, **old}
        }
        kept = {name: value for name, value in values.items() if value is not _ABSENT}
        return new if kept == fields else kept
    return new if contains(live, old) else live


def _keyed(path: str, key: str, old: list, new: list, live: list, lost: list[LostEdit]) -> list:
    olds, news, lives = ({item.get(_KEYED[key]): item for item in items} for items in (old, new, live))
    found = []
    for name in {**news, **olds}:
        before, after, running = (each.get(name, _ABSENT) for each in (olds, news, lives))
        where = f"{path}[{name}]"
        if key == "env" and running is not _ABSENT:
            # Whole, as `value` and `valueFrom` exclude each other.
            is_unedited = before is not _ABSENT and contains(running, before) and running.keys() <= before.keys()
            found.append(after if is_unedited or (after is not _ABSENT and contains(running, after)) else running)
        elif after is not _ABSENT:
            found.append(_merged(where, "", before, after, running, lost))
        elif running is not _ABSENT and _is_edited(before, running):
            lost.append(LostEdit(where.lstrip("."), "upstream has removed it", key in _CONTAINERS))
    return [item for item in found if item is not _ABSENT]


def _is_edited(old: Object, live: Object) -> bool:
    return bool(_merged("", "", old, old, live, []) != old or len(live.get("env", [])) > len(old.get("env", [])))


def _is_same(live: Any, shipped: Any) -> bool:
    return contains(live, shipped) and (not isinstance(live, dict) or live.keys() - shipped.keys() <= _DEFAULTED)


def _whole(path: str, key: str, old: list, new: list, live: list, lost: list[LostEdit]) -> list:
    removed = [item for item in old if not any(_is_same(each, item) for each in live)]
    added = [each for each in live if not any(_is_same(each, item) for item in old)]
    if not (removed or added) or (len(live) == len(new) and all(map(_is_same, live, new))):
        return new
    if old == new:
        return live
    if key in ("command", "args") and not all(str(word).startswith("-") for word in (*removed, *added)):
        lost.append(LostEdit(path.lstrip("."), "upstream has changed that command too, and its own is used"))
        return new
    if any(item not in new for item in removed) and any(item not in old for item in new):
        lost.append(LostEdit(path.lstrip("."), "upstream has changed an item that was taken out, and it may be back"))
    kept = [item for item in new if item not in removed]
    return kept + [each for each in added if not any(_is_same(each, item) for item in kept)]
