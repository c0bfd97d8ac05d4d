"""Small pure helpers for Kubernetes objects, which stay plain dictionaries throughout."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime
from typing import Any

Object = dict[str, Any]


def dig(data: Any, *path: str, default: Any = None) -> Any:
    """The value under nested keys, or `default` where one is missing or null."""
    for key in path:
        if not isinstance(data, dict):
            return default
        data = data.get(key)
    return default if data is None else data


def name_of(obj: Object) -> str:
    return str(dig(obj, "metadata", "name", default=""))


def namespace_of(obj: Object) -> str:
    return str(dig(obj, "metadata", "namespace", default=""))


def qualified(obj: Object) -> str:
    """`namespace/name`, or the bare name of a cluster-scoped object."""
    return "/".join(part for part in (namespace_of(obj), name_of(obj)) if part)


def labels_of(obj: Object) -> dict[str, str]:
    return dict(dig(obj, "metadata", "labels", default={}))


def annotations_of(obj: Object) -> dict[str, str]:
    return dict(dig(obj, "metadata", "annotations", default={}))


def condition(obj: Object | None, kind: str) -> Object:
    """The status condition of that type; empty where there is none."""
    return next((item for item in dig(obj, "status", "conditions", default=[]) if item.get("type") == kind), {})


def is_true(obj: Object | None, kind: str) -> bool:
    return condition(obj, kind).get("status") == "True"


def pod_spec(obj: Object) -> Object:
    """The pod spec of a Pod or of a workload's template."""
    spec: Object = dig(obj, "spec", "template", "spec") or dig(obj, "spec", default={})
    return spec


def containers(obj: Object) -> list[Object]:
    """The init and ordinary containers of a Pod or workload."""
    spec = pod_spec(obj)
    return [*(spec.get("initContainers") or []), *(spec.get("containers") or [])]


def timestamp(text: str | None) -> float | None:
    """Seconds since the epoch of an API time."""
    return datetime.fromisoformat(text.replace("Z", "+00:00")).timestamp() if text else None


def merged(base: Any, over: Any) -> Any:
    """`over` laid on `base`: dictionaries merge key by key, anything else (null too) replaces."""
    if not isinstance(base, dict) or not isinstance(over, dict):
        return over
    return {**base, **{key: merged(base.get(key), value) for key, value in over.items()}}


def nested(path: tuple[str, ...], value: Any) -> Any:
    """`value` under those keys."""
    return {path[0]: nested(path[1:], value)} if path else value


def named(objects: Iterable[Object], namespace: str, name: str) -> Object | None:
    return next((obj for obj in objects if (namespace_of(obj), name_of(obj)) == (namespace, name)), None)
