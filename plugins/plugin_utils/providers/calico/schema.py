"""Check an object against its CRD's schema, as the API server would if the CRD were there already."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from ...base.objects import Object, dig

_TYPES = {"object": dict, "array": list, "string": str, "integer": int, "boolean": bool, "number": (int, float)}


def problems(crds: list[Object], obj: Object) -> list[str]:
    group, _, version = obj["apiVersion"].partition("/")
    for crd in crds:
        if (dig(crd, "spec", "group"), dig(crd, "spec", "names", "kind")) == (group, obj["kind"]):
            served: Object = next((each for each in crd["spec"]["versions"] if each["name"] == version), {})
            schema = dig(served, "schema", "openAPIV3Schema", "properties", "spec", default={})
            return list(_check(schema, obj["spec"], "spec"))
    return ["it has no such kind"] if group == "crd.projectcalico.org" else []


def _fits(pattern: str, text: str) -> bool:
    """Go takes the flag (?i) anywhere. What else Python cannot read is left to the server."""
    try:
        return bool(re.search(pattern.replace("(?i)", ""), text, re.IGNORECASE if "(?i)" in pattern else 0))
    except re.error:
        return True


def _check(schema: Object, value: Any, path: str) -> Iterator[str]:
    kind = schema.get("type")
    if value is None or kind not in _TYPES:
        return
    if not isinstance(value, _TYPES[kind]) or (isinstance(value, bool) and kind != "boolean"):  # type: ignore[arg-type]
        yield f"{path} must be of type {kind}"
    elif "enum" in schema and value not in schema["enum"]:
        yield f"{path} must be one of {', '.join(map(str, schema['enum']))}"
    elif kind == "integer" and not schema.get("minimum", value) <= value <= schema.get("maximum", value):
        yield f"{path} must be from {schema.get('minimum', 'any')} to {schema.get('maximum', 'any')}"
    elif kind == "string" and "pattern" in schema and not _fits(schema["pattern"], value):
        yield f"{path} must match {schema['pattern']}"
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _check(schema.get("items", {}), item, f"{path}[{index}]")
    elif isinstance(value, dict):
        fields, others = schema.get("properties", {}), schema.get("additionalProperties")
        for key, item in value.items():
            if key in fields or isinstance(others, dict):
                yield from _check(fields.get(key) or others or {}, item, f"{path}.{key}")
            elif fields and item is not None and not schema.get("x-kubernetes-preserve-unknown-fields"):
                near = get_close_matches(str(key), fields, 1)
                yield f"{path}.{key} is not a field" + (f" (did you mean {near[0]}?)" if near else "")
