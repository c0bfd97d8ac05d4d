"""Every file of rules. A rule that is added to one of them runs."""

from __future__ import annotations

from .before import flannel_ranges
from .before.catalog import BEFORE
from .running import addresses, admission, bgp, delivery, images, missing, operator, parts, routing, sandboxes, windows

# These explain a pod network that does not come up, from the evidence that doctor collects.
RUNNING = (
    *addresses.RULES,
    *admission.RULES,
    *images.RULES,
    *missing.RULES,
    *flannel_ranges.RULES,
    *operator.RULES,
    parts.agent_not_scheduled,
    parts.kube_proxy_missing,
    *sandboxes.RULES,
    *windows.RULES,
)
# What must hold on a cluster that runs, even where everything is Ready.
INVARIANTS = (*bgp.RULES, *delivery.RULES, *parts.RULES, *routing.RULES)
RULES = tuple(dict.fromkeys((*BEFORE, *RUNNING, *INVARIANTS)))
