"""Keep secrets out of whatever is shown or saved."""

from __future__ import annotations

import re
from typing import Any

from .objects import Object

HIDDEN = "********"
_URL_CREDENTIALS = re.compile(r"(?<=://)[^/\s\"']+@")
_WIREGUARD_KEY = re.compile(r'("PSK"\s*:\s*")[^"]+', re.IGNORECASE)


def scrub(data: Any) -> Any:
    """The same text or JSON data, less the user and password of any URL and the key in Flannel's net-conf.json."""
    if isinstance(data, str):
        text = _URL_CREDENTIALS.sub(HIDDEN + "@", data) if "@" in data else data
        return _WIREGUARD_KEY.sub(rf"\1{HIDDEN}", text) if '"' in text else text
    if isinstance(data, dict):
        return {key: scrub(value) for key, value in data.items()}
    if isinstance(data, (list, tuple)):
        return [scrub(item) for item in data]
    return data


def showable(obj: Object) -> Object:
    """An object as a diff may show it: a Secret keeps its keys and loses its values."""
    if obj.get("kind") == "Secret":
        obj = {**obj, **{part: dict.fromkeys(obj[part], HIDDEN) for part in ("data", "stringData") if obj.get(part)}}
    return dict(scrub(obj))
