"""Version numbers."""

from __future__ import annotations

import re


def numbers(version: str | None) -> tuple[int, ...]:
    """(1, 26, 5) of v1.26.5+vmware.2; empty for what is not a version."""
    found = re.match(r"v?(\d+)\.(\d+)(?:\.(\d+))?", version or "")
    return tuple(int(part) for part in found.groups() if part) if found else ()
