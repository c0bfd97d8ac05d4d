"""Address ranges, as people write them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any

from ..base.errors import CniError
from .facts import RewrittenCidr


def parse_cidr(text: str, field: str) -> IPv4Network | IPv6Network:
    """The range, without host bits. `field` names where it was written."""
    written = str(text).strip()
    try:
        # ipaddress also takes a bare address, a netmask and a zone, none of which Kubernetes does.
        if re.fullmatch(r"[0-9A-Fa-f:.]+/[0-9]{1,3}", written):
            return ip_network(written, strict=False)
    except ValueError:
        pass
    # What does not even resemble a range may be a neighbouring secret, run into it by bad indentation.
    shown = repr(written) if re.fullmatch(r"\S{0,60}", written) else "the value"
    raise CniError(
        f"{field}: {shown} is not a CIDR. Write an address and a prefix length, such as 100.96.0.0/11 or "
        "fd00:100:96::/48."
    )


def canonical_cidrs(value: str | Sequence[Any], field: str) -> tuple[tuple[str, ...], tuple[RewrittenCidr, ...]]:
    """The canonical ranges of a list or comma string, in order and once each, and those that were written otherwise."""
    items = value if isinstance(value, (list, tuple)) else [value]
    if any(isinstance(item, (dict, list)) for item in items):
        raise CniError(f"{field} must be a list of CIDRs, or one string with commas between them.")
    parts = [part.strip() for item in items if item is not None for part in str(item).split(",")]
    canonical = {part: str(parse_cidr(part, field)) for part in parts if part}
    rewritten = tuple(RewrittenCidr(field, written, cidr) for written, cidr in canonical.items() if written != cidr)
    return tuple(dict.fromkeys(canonical.values())), rewritten
