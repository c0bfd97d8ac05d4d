"""MachineHealthChecks, which replace nodes that stay without a CNI."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.findings import Finding
from ...base.objects import annotations_of, condition, name_of, qualified, timestamp
from ...cluster.fields import Field
from ...cluster.health_checks import PAUSED, RECORD, is_held
from ...cluster.machines import check_timeout
from ...kube.nodes import is_ready
from ...settings.common import RunOptions
from ...settings.windows import HealthChecks
from ..evidence.rule import Facts, Rules

RULES = Rules()


def _span(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}m{rest:02d}s" if rest else f"{minutes}m"


def _limits(facts: Facts) -> dict[str, int]:
    if checks := facts.management.if_allowed("machine_health_checks"):
        active = [
            (check, check_timeout(Field(check["spec"], qualified(check))))
            for check in checks
            if PAUSED not in annotations_of(check)
        ]
        return {f"MachineHealthCheck {qualified(check)}": seconds for check, seconds in active if seconds is not None}
    if facts.cluster.unready_timeout:
        return {f"The MachineHealthCheck of {facts.cluster.source}": facts.cluster.unready_timeout}
    return {}


def _will_hold(facts: Facts) -> bool:
    return bool(
        facts.variables("_cni_playbook") == "install"
        and facts.management.if_allowed("machine_health_checks")
        and facts.settings(HealthChecks).cni_hold_health_checks
        and facts.settings(RunOptions).cni_wait
    )


@RULES.add("machine-health-check")
def machine_health_check(facts: Facts) -> Iterator[Finding]:
    if held := list(filter(is_held, facts.management.if_allowed("machine_health_checks"))):
        yield Finding(
            "machine-health-check",
            "warning",
            "An install that was killed, or is still running, has paused MachineHealthChecks",
            tuple(f"MachineHealthCheck {qualified(check)} has the annotation {RECORD}" for check in held),
            f"The next install that passes its checks resumes them. By hand, remove {RECORD} and {PAUSED}.",
        )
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
        "info" if _will_hold(facts) else "warning",
        f"Nodes that stay NotReady for {_span(limit)} are replaced" + (f"; {clock}" if waiting else ""),
        tuple(f"{name} allows Ready=False for {_span(seconds)}" for name, seconds in limits.items()),
        "Install the CNI as soon as the API answers. Given cni_management_kubeconfig, install holds the health checks "
        "off while it works.",
        tuple(map(name_of, waiting)),
    )
