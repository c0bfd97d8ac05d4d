"""Every file of rules. A rule that is added to one of them runs."""

from __future__ import annotations

from .before import (
    calico_limits,
    coverage,
    flannel_ranges,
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
from .running import addresses, admission, images, missing, operator, sandboxes, windows

# Checked before any write, and by doctor where they apply.
BEFORE = (
    *calico_limits.RULES,
    *coverage.RULES,
    *identity.RULES,
    *linux_hosts.RULES,
    *live_changes.RULES,
    *machine_health.RULES,
    *node_ranges.RULES,
    *flannel_ranges.RULES,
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
# These explain a pod network that does not come up, from the evidence that doctor collects.
RUNNING = (
    *addresses.RULES,
    *admission.RULES,
    *images.RULES,
    *missing.RULES,
    *flannel_ranges.RULES,
    *operator.RULES,
    *sandboxes.RULES,
    *windows.RULES,
)
RULES = tuple(dict.fromkeys((*BEFORE, *RUNNING)))
