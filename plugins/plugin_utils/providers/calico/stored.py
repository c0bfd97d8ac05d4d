"""Calico's own objects, as its CRDs hold them.

They have other writers. Whoever goes through Calico's API moves labels and annotations into one annotation, respells
durations, and drops or adds empty fields. None of that is a difference.
"""

from __future__ import annotations

import json
import re
from contextlib import suppress
from functools import partial
from typing import Any, Literal

from ...base.objects import Object, annotations_of, dig, merged, name_of, namespace_of
from ...kube.changes import Want
from ...kube.compare import merge_patch
from ...kube.paths import stub

HIDDEN = "projectcalico.org/metadata"
# The fields of the spec that this collection has set. It also marks an object as ours.
FIELDS = "podnet.cni/fields"
_OMITTED_WHEN_FALSE = ("keepOriginalNextHop", "doNotTrack", "preDNAT", "applyOnForward")
_UNITS = {"h": 3600, "m": 60, "s": 1, "ms": 0.001}
_DURATION = r"(\d+(?:\.\d+)?)(ms|[hms])"
# Which fields of the live object go, where the wanted one lacks them.
Dropping = Literal["none", "ours", "all"]


def _hidden(obj: Object) -> Object:
    with suppress(ValueError):
        if isinstance(found := json.loads(annotations_of(obj).get(HIDDEN, "")), dict):
            return found
    return {}


def shown(obj: Object, part: Literal["labels", "annotations"]) -> dict[str, str]:
    """As Calico's API shows them."""
    return {**dig(obj, "metadata", part, default={}), **dig(_hidden(obj), part, default={})}


def is_ours(obj: Object) -> bool:
    return FIELDS in shown(obj, "annotations")


def our_fields(obj: Object | None) -> set[str]:
    return set(shown(obj or {}, "annotations").get(FIELDS, "").split(",")) - {""}


def make(api_version: str, kind: str, name: str, spec: Object, namespace: str = "") -> Object:
    """A null stands for a field that is to go."""
    spec = {key: _stated(kind, key, value) for key, value in spec.items()}
    return _marked(stub(api_version, kind, name, namespace, spec=spec), {key for key in spec if spec[key] is not None})


def _stated(kind: str, key: str, value: Any) -> Any:
    """None for what says no more than leaving it out. Only Felix tells an empty list from none."""
    return (
        None if (value == [] and kind != "FelixConfiguration") or (key in _OMITTED_WHEN_FALSE and not value) else value
    )


def _marked(obj: Object, fields: set[str]) -> Object:
    return dict(merged(obj, {"metadata": {"annotations": {FIELDS: ",".join(sorted(fields))}}}))


def want(obj: Object, dropping: Dropping = "none") -> Want:
    has_content = dropping == "all" or any(value is not None for value in obj["spec"].values())
    return Want(obj, "merge" if has_content else "patch", fit=partial(_patch, obj, dropping))


def _patch(obj: Object, dropping: Dropping, live: Object) -> Object:
    """Just what differs."""
    kind, current, ours = obj["kind"], dig(live, "spec", default={}), our_fields(live)
    spec = {**dict.fromkeys({"none": (), "ours": ours, "all": current}[dropping]), **obj["spec"]}
    if is_ours(obj) and (ours or our_fields(obj) or dropping == "all"):
        obj = _marked(obj, our_fields(obj) | (ours - spec.keys()))
    else:
        obj = {**obj, "metadata": {key: value for key, value in obj["metadata"].items() if key != "annotations"}}
    changed = {
        key: merge_patch(current.get(key), value)
        for key, value in spec.items()
        if _normal(_stated(kind, key, current.get(key))) != _normal(_stated(kind, key, value))
    }
    patch = stub(obj["apiVersion"], kind, name_of(obj), namespace_of(obj), spec=changed)
    # One that an export delivered has no mark, and gets it with its first change.
    if changed or dropping != "none" or is_ours(live):
        patch["metadata"] |= _metadata(obj, live)
    return patch


def _metadata(obj: Object, live: Object) -> Object:
    lacking: Object = {}
    parts: tuple[Literal["labels", "annotations"], ...] = ("labels", "annotations")
    for part in parts:
        wanted, has = dig(obj, "metadata", part, default={}), shown(live, part)
        if found := {key: text for key, text in wanted.items() if key != HIDDEN and has.get(key) != text}:
            lacking[part] = found
    hidden = _hidden(live)
    return {"annotations": {HIDDEN: json.dumps(merged(hidden, lacking))}} if lacking and hidden else lacking


def _normal(value: Any) -> Any:
    if isinstance(value, dict):
        pairs = ((key, _normal(item)) for key, item in value.items())
        return {key: item for key, item in pairs if item is not None and item is not False and item != []} or None
    if isinstance(value, list):
        return list(map(_normal, value))
    if isinstance(value, str) and re.fullmatch(f"(?:{_DURATION})+", value):
        return "seconds", round(sum(float(count) * _UNITS[unit] for count, unit in re.findall(_DURATION, value)), 6)
    return int(value) if isinstance(value, str) and value.isdecimal() else None if value == "" else value
