"""The rules that need a running pod network, and the evidence that doctor collects."""

from __future__ import annotations

from . import addresses, admission, images, missing, node_ranges, operator, sandboxes, windows

RUNNING = (
    *addresses.RULES,
    *admission.RULES,
    *images.RULES,
    *missing.RULES,
    *node_ranges.RULES,
    *operator.RULES,
    *sandboxes.RULES,
    *windows.RULES,
)
