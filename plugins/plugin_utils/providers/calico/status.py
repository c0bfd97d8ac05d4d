"""Read the operator's own account of its progress."""

from __future__ import annotations

from ...base.objects import Object, condition, dig, is_true, name_of
from ...base.snapshot import Snapshot
from ...kube import rollout
from ...kube.nodes import linux_nodes


def component(statuses: list[Object], name: str, owner: Object | None = None) -> list[str]:
    """What the TigeraStatus of that name lacks. It must speak of the current generation of its `owner`."""
    status = next((each for each in statuses if name_of(each) == name), None)
    if not status:
        return [f"the operator has not reported on {name} yet"]
    for state in ("Degraded", "Progressing"):
        if is_true(status, state):
            said = condition(status, state)
            text = " ".join((said.get("message") or said.get("reason") or "").split())
            return [f"TigeraStatus {name} is {state}: {text}"]
    if not is_true(status, "Available"):
        return [f"TigeraStatus {name} is not Available yet"]
    seen = condition(status, "Available").get("observedGeneration")
    if seen and seen < dig(owner, "metadata", "generation", default=0):
        return [f"the operator has not acted on the latest change to {name} yet"]
    return []


def operator_side(live: Snapshot) -> list[str]:
    return rollout.deployment(live.one("operator"), "tigera-operator/tigera-operator")


def linux_side(live: Snapshot, version: str, apiserver: bool) -> list[str]:
    """Windows nodes are not waited for: they cannot come up until this is done."""
    statuses, installation = live["tigerastatuses"], live.one("installation")
    stuck = component(statuses, "calico", installation)
    running = dig(installation, "status", "calicoVersion")
    if running and running != version:
        stuck.append(f"Calico is at {running}, on its way to {version}")
    stuck += rollout.daemonset(live.one("calico_node"), "calico-system/calico-node")
    stuck += rollout.nodes(linux_nodes(live["nodes"]))
    if apiserver:
        stuck += component(statuses, "apiserver", live.one("apiservers"))
    if "ippools" in map(name_of, statuses):
        stuck += component(statuses, "ippools")
    return stuck
