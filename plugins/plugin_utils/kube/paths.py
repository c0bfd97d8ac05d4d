"""An object's place in the API, worked out from its kind."""

from __future__ import annotations

from urllib.parse import quote

from ..base.objects import Object, name_of, namespace_of


def collection_path(api_version: str, kind: str, namespace: str = "") -> str:
    word = kind.lower()
    if word == "endpoints":
        plural = word
    elif word.endswith("y") and word[-2] not in "aeiou":
        plural = word[:-1] + "ies"
    else:
        plural = word + ("es" if word.endswith("s") else "s")
    root = f"/apis/{api_version}" if "/" in api_version else f"/api/{api_version}"
    return f"{root}/namespaces/{quote(namespace, safe='')}/{plural}" if namespace else f"{root}/{plural}"


def path_of(obj: Object) -> str:
    return f"{collection_path(obj['apiVersion'], obj['kind'], namespace_of(obj))}/{quote(name_of(obj), safe=':')}"


def stub(api_version: str, kind: str, name: str, namespace: str = "", **rest: object) -> Object:
    """An object with just its identity, and whatever top-level fields are given."""
    metadata = {"name": name, **({"namespace": namespace} if namespace else {})}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **rest}


def identity_of(obj: Object) -> Object:
    return stub(obj["apiVersion"], obj["kind"], name_of(obj), namespace_of(obj))
