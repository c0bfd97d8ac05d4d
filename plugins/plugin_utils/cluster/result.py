"""ClusterFacts as a module returns them."""

from __future__ import annotations

import json
from dataclasses import asdict

from ..base.objects import Object
from .facts import ClusterFacts


def as_result(facts: ClusterFacts) -> Object:
    """Lists in place of tuples and sets."""
    return dict(json.loads(json.dumps(asdict(facts), default=sorted)))
