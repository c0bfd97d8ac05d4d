"""Read cni_extra_objects."""

from __future__ import annotations

import base64
import re
from typing import Any

from ...base.errors import CniError
from ...base.objects import Object, annotations_of, dig, qualified
from ...base.text import read_documents
from ...kube.api import Query
from ...kube.changes import BOOKKEEPING
from ...kube.compare import essence
from ...kube.paths import path_of
from ...settings import kinds
from ...settings.base import Variables, load
from ...settings.networking import ExtraObjects

STAGE = "80-extra-objects"
# What makes up an object's path in the API.
_IDENTITY = {
    "apiVersion": (r"([a-z0-9][-a-z0-9.]*/)?[a-z0-9]+", "a group and version, such as networking.k8s.io/v1"),
    "kind": (r"[A-Z][A-Za-z0-9]+", "a kind as the API spells it, such as NetworkPolicy"),
    "metadata.name": (r"\w[-\w.:@]*", "a name of ASCII letters, digits, - and ., in quotes if it is a number"),
    "metadata.namespace": (r"[-a-z0-9]*", "a name of lower-case letters, digits and -, in quotes if it is a number"),
}
_FILE = kinds.Kind("a file of YAML or JSON", read_documents)


def extra_objects(variables: Variables) -> tuple[Object, ...]:
    found: dict[str, Object] = {}
    for index, entry in enumerate(load(ExtraObjects, variables).cni_extra_objects or []):
        where = f"cni_extra_objects[{index}]"
        if isinstance(entry, str):
            path = kinds.PATH.parse(entry, where)
            documents, where = _FILE.parse(path, where), f"{where} ({path})"
        else:
            documents = [entry]
        if not (items := [item for document in documents for item in _items(document)]):
            raise CniError(f"{where} holds no object. Fill it, or take it off the list.")
        for number, item in enumerate(items, 1):
            obj = _object(item, f"object {number} of {where}" if len(items) > 1 else where)
            if found.setdefault(path_of(obj), obj) is not obj:
                raise CniError(f"cni_extra_objects has {obj['kind']} {qualified(obj)} twice. Remove one from {where}.")
    return tuple(found.values())


def _items(document: Any) -> list[Any]:
    """`kubectl get -o yaml` gives a List."""
    if str(dig(document, "kind")).endswith("List") and isinstance(document.get("items"), list):
        return list(document["items"])
    return document if isinstance(document, list) else [document]


def _object(obj: Any, where: str) -> Object:
    for path, (pattern, expected) in _IDENTITY.items():
        if not (isinstance(text := dig(obj, *path.split("."), default=""), str) and re.fullmatch(pattern, text, re.A)):
            raise CniError(f"In {where}, {path} is {'missing' if text == '' else 'not valid'}. Set it to {expected}.")
    for key in ("labels", "annotations"):
        values = dig(obj, "metadata", key, default={})
        if not isinstance(values, dict) or not all(isinstance(value, str) for value in values.values()):
            raise CniError(f"In {where}, metadata.{key} of {qualified(obj)} must map names to text. Quote the values.")
    for key in ("spec", "data") if obj["kind"] == "Secret" else ("spec",):
        if not isinstance(dig(obj, key, default={}), dict):
            raise CniError(f"In {where}, the {key} of {qualified(obj)} is no dictionary. Correct it.")
    # An export has these. They go stale, and one repeats a Secret's data.
    notes = {key: text for key, text in annotations_of(obj).items() if key not in BOOKKEEPING}
    obj = essence({**obj, "metadata": {**obj["metadata"], "annotations": notes}})
    if obj["kind"] == "Secret" and "stringData" in obj:  # the server never gives it back
        texts = kinds.STRING_MAP.parse(obj.pop("stringData") or {}, f"stringData of {qualified(obj)} in {where}")
        obj["data"] = dig(obj, "data", default={}) | {
            k: base64.b64encode(v.encode()).decode() for k, v in texts.items()
        }
    return dict(obj)


def discovery(variables: Variables) -> dict[str, Query]:
    """What the server serves of each of their API versions. Calico's own may not answer, and is not asked."""
    versions = {obj["apiVersion"] for obj in extra_objects(variables) if "projectcalico.org/" not in obj["apiVersion"]}
    return {f"api {each}": Query(f"/apis/{each}" if "/" in each else f"/api/{each}", bare=True) for each in versions}
