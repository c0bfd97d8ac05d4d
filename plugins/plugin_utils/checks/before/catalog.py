"""The rules that are checked before any write, and by doctor where they apply."""

from __future__ import annotations

from . import (
    identity,
    linux_hosts,
    live_changes,
    machine_health,
    node_ranges,
    overlay,
    proxy,
    ranges,
    scheduling,
    supervisor,
    takeover,
    underlay,
    versions,
    windows_plan,
)

BEFORE = (
    *identity.RULES,
    *linux_hosts.RULES,
    *live_changes.RULES,
    *machine_health.RULES,
    *node_ranges.RULES,
    *overlay.RULES,
    *proxy.RULES,
    *ranges.RULES,
    *scheduling.RULES,
    *supervisor.RULES,
    *takeover.RULES,
    *underlay.RULES,
    *versions.RULES,
    *windows_plan.RULES,
)
