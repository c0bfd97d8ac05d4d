"""Keep secrets out of whatever is shown or saved."""

from __future__ import annotations

import re
from typing import Any

from .objects import Object

HIDDEN = "********"
_HOST = r"(?:[\w.-]+|\[[0-9A-Fa-f:.]+\])(?::\d+)?"
# A password may hold any character, "@" and "/" too. So a value that is a URL is parsed from its end: whatever stands
# between `user:` and the last `@host` is secret. The value may have a flag or a key before it, and lack the scheme.
_BEFORE = r"""(?P<kept>[ \t]*(?:[\w.-]+(?:=|: ))?["']?(?:[A-Za-z][\w+.-]*://|(?![\w+.-]+://|[\w.-]+(?:=|: ))))"""
_LOGIN = rf"""[^\s:/"']+:.*@(?={_HOST}(?:/[^\s@]*)?["']?,?[ \t\r]*$)"""
_URL_CREDENTIALS = (
    re.compile(rf"\A{_BEFORE}{_LOGIN}", re.DOTALL),
    re.compile(rf"^{_BEFORE}{_LOGIN}", re.MULTILINE),
    # Within prose or JSON, a URL ends at a blank or at a quote that is not escaped.
    re.compile(r"""(?P<kept>://)(?:[^\s:/"']*:(?:\\.|[^\s"\\]){0,1000}@|[^/\s"']+@)"""),
)
_WIREGUARD_KEY = re.compile(r'("PSK"\s*:\s*")[^"]+', re.IGNORECASE)


def scrub(data: Any) -> Any:
    """The same text or JSON data, less the user and password of any URL and the key in Flannel's net-conf.json."""
    if isinstance(data, str):
        text = data
        for pattern in _URL_CREDENTIALS if "@" in data else ():
            text = pattern.sub(rf"\g<kept>{HIDDEN}@", text)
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
