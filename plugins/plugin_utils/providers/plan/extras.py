"""Read cni_extra_objects."""

from __future__ import annotations

import base64
from typing import Any

from ...base.errors import CniError
from ...base.objects import Object, dig, qualified
from ...base.text import read_documents
from ...kube.api import Query
from ...kube.compare import essence
from ...kube.paths import path_of
from ...settings import kinds
from ...settings.base import Variables, load
from ...settings.networking import ExtraObjects

STAGE = "80-extra-objects"


def extra_objects(variables: Variables) -> tuple[Object, ...]:
    found: dict[str, Object] = {}
    for index, entry in enumerate(load(ExtraObjects, variables).cni_extra_objects or []):
        where = f"cni_extra_objects[{index}]"
        if isinstance(entry, str):
            where = kinds.PATH.parse(entry, where)
            if not (documents := read_documents(where)):
                raise CniError(f"{where}, of cni_extra_objects, holds no object. Fill it, or take it off the list.")
        else:
            documents = [entry]
        for obj in (_object(item, where) for document in documents for item in _items(document)):
            if found.setdefault(path_of(obj), obj) is not obj:
                raise CniError(f"cni_extra_objects has {obj['kind']} {qualified(obj)} twice. Remove one from {where}.")
    return tuple(found.values())


def _items(document: Any) -> list[Any]:
    """`kubectl get -o yaml` gives a List."""
    if str(dig(document, "kind")).endswith("List") and isinstance(document.get("items"), list):
        return list(document["items"])
    return document if isinstance(document, list) else [document]


def _object(obj: Any, where: str) -> Object:
    for path in (("apiVersion",), ("kind",), ("metadata", "name")):
        if not (isinstance(text := dig(obj, *path), str) and text.isascii() and text.isprintable() and text.strip()):
            raise CniError(f"{where} has an object without {'.'.join(path)} as text. Add it.")
    for key in ("labels", "annotations"):
        values = dig(obj, "metadata", key, default={})
        if not isinstance(values, dict) or not all(isinstance(value, str) for value in values.values()):
            raise CniError(f"In {where}, metadata.{key} of {qualified(obj)} must map names to text. Quote the values.")
    if not isinstance(dig(obj, "spec", default={}), dict):
        raise CniError(f"In {where}, the spec of {qualified(obj)} is no dictionary. Correct it.")
    obj = essence(obj)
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
