"""Decide, without asking the server, whether sending an object would change it."""

from __future__ import annotations

import json
from typing import Any

from ..base.objects import Object, dig

MANAGER = "podnet.cni"
# Built-in fields that the server leaves out when they are false.
_OMITTED_WHEN_FALSE = {"preserveUnknownFields", "hostNetwork", "hostPID", "hostIPC", "readOnly", "nullable"}
_SCHEMAS = ("openAPIV3Schema", "items", "additionalProperties", "allOf", "anyOf", "oneOf", "not")


def contains(live: Any, wanted: Any, by_name: bool = False) -> bool:
    """Whether `live` has all of `wanted`. Fields that only `live` has are defaults, or someone else's.

    With `by_name`, so are extra entries in lists of named things, which a server-side apply merges.
    """
    if live == wanted:
        return True
    if live is None:
        return wanted in ("", []) or (isinstance(wanted, dict) and all(contains(None, v) for v in wanted.values()))
    if isinstance(wanted, dict) and isinstance(live, dict):
        return all(
            contains(live.get(key, False if key in _OMITTED_WHEN_FALSE else None), value, by_name)
            for key, value in wanted.items()
        )
    if isinstance(wanted, list) and isinstance(live, list):
        if by_name and wanted and all(isinstance(item, dict) and "name" in item for item in wanted):
            return all(any(contains(each, item, by_name) for each in live) for item in wanted)
        return len(live) == len(wanted) and all(contains(a, b, by_name) for a, b in zip(live, wanted, strict=True))
    return False


def keyed_item(items: Any, key: str) -> Object | None:
    """The list's item for a managedFields key such as k:{"name":"x"}. A part of the key may be a default."""
    identity = json.loads(key[2:]).items()
    return next((item for item in items or [] if all(item.get(name, value) == value for name, value in identity)), None)


def _drops(owned: Object, wanted: Any) -> bool:
    """Whether a managedFields tree holds something that `wanted` no longer has, which an apply would remove."""
    for key, inner in owned.items():
        if key.startswith("f:"):
            if not isinstance(wanted, dict) or key[2:] not in wanted or _drops(inner, wanted[key[2:]]):
                return True
        elif key.startswith("k:") and (not (same := keyed_item(wanted, key)) or _drops(inner, same)):
            return True
    return False


def is_ours(live: Object | None) -> bool:
    """Whether this collection has written to the object."""
    return any(entry.get("manager") == MANAGER for entry in dig(live, "metadata", "managedFields", default=[]))


def is_ours_alone(live: Object | None) -> bool:
    """Whether nobody else has, but for Kubernetes' own controllers."""
    managers = {entry.get("manager") for entry in dig(live, "metadata", "managedFields", default=[])}
    return managers - {"kube-apiserver", "kube-controller-manager"} == {MANAGER}


def undescribed(crd: Object) -> Object:
    """Less the descriptions in its schemas, which are most of its size. A field named `description` stays."""

    def plain(schema: Any) -> Any:
        if isinstance(schema, list):
            return list(map(plain, schema))
        if not isinstance(schema, dict):
            return schema
        kept = {key: value for key, value in schema.items() if key != "description"}
        inner = {key: plain(kept[key]) for key in _SCHEMAS if key in kept}
        fields = {"properties": {k: plain(v) for k, v in kept["properties"].items()}} if "properties" in kept else {}
        return kept | inner | fields

    versions = [
        each | ({"schema": plain(each["schema"])} if "schema" in each else {}) for each in crd["spec"]["versions"]
    ]
    return {**crd, "spec": {**crd["spec"], "versions": versions}}


def is_applied(live: Object, wanted: Object) -> bool:
    """A CRD that a ClusterResourceSet delivered has no descriptions, and works the same."""
    is_crd = wanted["kind"] == "CustomResourceDefinition"
    return _is_applied(live, wanted) or (is_crd and _is_applied(live, undescribed(wanted)))


def _is_applied(live: Object, wanted: Object) -> bool:
    # A CRD's schema has no defaults, so a field that only the live one has was dropped by the release.
    is_crd = wanted["kind"] == "CustomResourceDefinition"
    if is_crd and not contains(wanted["spec"]["versions"], dig(live, "spec", "versions")):
        return False
    return contains(live, wanted, by_name=True) and not any(_drops(owned, wanted) for owned in applied_fields(live))


def applied_fields(live: Object) -> list[Object]:
    entries = dig(live, "metadata", "managedFields", default=[])
    return [entry["fieldsV1"] for entry in entries if (entry["manager"], entry["operation"]) == (MANAGER, "Apply")]


def is_template_applied(live: Object, wanted: Object) -> bool:
    owned = [dig(fields, "f:spec", "f:template", default={}) for fields in applied_fields(live)]
    return contains(dig(live, "spec", "template"), wanted, by_name=True) and not any(
        _drops(each, wanted) for each in owned
    )


def merge_patch(live: Any, wanted: Any) -> Any:
    """What turns `live` into exactly `wanted`. Empty where they are equal dictionaries."""
    if not isinstance(live, dict) or not isinstance(wanted, dict):
        return wanted
    return {
        key: merge_patch(live.get(key), wanted.get(key))
        for key in {**live, **wanted}
        if live.get(key) != wanted.get(key)
    }


def schema_fields(crd: Object) -> set[str]:
    """The path of every field that a CRD knows."""

    def paths(schema: Any, path: str) -> set[str]:
        fields = dig(schema, "properties") or dig(schema, "items", "properties", default={})
        return {path}.union(*(paths(inner, f"{path}.{name}") for name, inner in fields.items()))

    versions = dig(crd, "spec", "versions", default=[])
    return {path for each in versions for path in paths(dig(each, "schema", "openAPIV3Schema"), each["name"])}


def without_nulls(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: without_nulls(value) for key, value in data.items() if value is not None}
    return data


def essence(obj: Object) -> Object:
    """An object less its status and what the server keeps for its own books."""
    metadata = {
        key: value
        for key, value in obj.get("metadata", {}).items()
        if key in ("name", "namespace", "labels", "annotations") and value
    }
    return {**{key: value for key, value in obj.items() if key != "status"}, "metadata": metadata}
