"""As much of Calico's selectors as the tests write: all(), has(), == and their negations, joined by &&."""

from __future__ import annotations

import re
from typing import Any


def selects(selector: str, obj: Any) -> bool:
    labels = obj["metadata"].get("labels", {})

    def holds(term: str) -> bool:
        if term.startswith("!"):
            return not holds(term[1:])
        if found := re.fullmatch(r"has\((.+)\)", term):
            return found[1] in labels
        if found := re.fullmatch(r"(\S+) *([=!])= *['\"](.*)['\"]", term):
            return (labels.get(found[1]) == found[3]) == (found[2] == "=")
        if term not in ("", "all()"):
            raise NotImplementedError(f"the stand-in cannot read the selector {selector}")
        return True

    return all(holds(term.strip()) for term in selector.split("&&"))
