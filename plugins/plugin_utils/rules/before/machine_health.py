"""MachineHealthChecks, which replace nodes that stay without a CNI."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...findings import Finding
from ...nodes import is_ready
from ...objects import Object, annotations_of, condition, dig, name_of, qualified, timestamp
from ..engine import Facts, rule

PAUSED = "cluster.x-k8s.io/paused"
_UNITS = {"h": 3600, "m": 60, "s": 1}


def _unready_seconds(check: Object) -> int | None:
    """How long it lets Ready be False, in v1beta1's words or v1beta2's."""
    conditions = dig(check, "spec", "unhealthyConditions") or dig(check, "spec", "checks", "unhealthyNodeConditions")
    for each in conditions or []:
        if (each.get("type"), each.get("status")) == ("Ready", "False"):
            parts = re.findall(r"([\d.]+)(h|m(?!s)|s)", each.get("timeout", ""))
            return int(each.get("timeoutSeconds", sum(float(number) * _UNITS[unit] for number, unit in parts)))
    return None


def _span(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}m{rest:02d}s" if rest else f"{minutes}m"


def _limits(facts: Facts) -> dict[str, int]:
    if checks := facts.management.if_allowed("machine_health_checks"):
        active = [(check, _unready_seconds(check)) for check in checks if PAUSED not in annotations_of(check)]
        return {f"MachineHealthCheck {qualified(check)}": seconds for check, seconds in active if seconds is not None}
    if facts.cluster.unready_timeout:
        return {f"The MachineHealthCheck of {facts.cluster.source}": facts.cluster.unready_timeout}
    return {}


@rule("machine-health-check")
def machine_health_check(facts: Facts) -> Iterator[Finding]:
    limits, nodes = _limits(facts), facts.live["nodes"]
    waiting = [node for node in nodes if not is_ready(node)]
    if not limits or (nodes and not waiting) or not (waiting or facts.planned):
        return
    limit = min(limits.values())
    since = [timestamp(condition(node, "Ready").get("lastTransitionTime")) or facts.now for node in waiting]
    left = limit - (facts.now - min(since, default=facts.now))
    clock = f"{_span(left)} is left" if left > 0 else "the time is already up"
    yield Finding(
        "machine-health-check",
        "warning",
        f"Nodes that stay NotReady for {_span(limit)} are replaced" + (f"; {clock}" if waiting else ""),
        tuple(f"{name} allows Ready=False for {_span(seconds)}" for name, seconds in limits.items()),
        "Install the CNI as soon as the API answers. Given cni_management_kubeconfig, install holds the health checks "
        "off while it works.",
        tuple(map(name_of, waiting)),
    )
