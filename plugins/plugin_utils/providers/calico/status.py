"""Read the operator's own account of its progress."""

from __future__ import annotations

from ...base.objects import Object, condition, containers, dig, is_true, name_of, named
from ...base.snapshot import Snapshot
from ...kube import rollout
from ...kube.images import split_tag
from ...kube.nodes import linux_nodes, windows_nodes
from .windows.nodes import CALICO, CALICO_NAMESPACE, PROXY, PROXY_NAMESPACE, reads_manifest_config

NAMESPACE = "calico-system"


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


def linux_side(live: Snapshot, version: str, apiserver: bool, typha_room: int | None = None) -> list[str]:
    """Windows nodes are not waited for: they cannot come up until this is done."""
    statuses, installation = live["tigerastatuses"], live.one("installation")
    stuck = component(statuses, "calico", installation)
    running = dig(installation, "status", "calicoVersion")
    if running and running != version:
        stuck.append(f"Calico is at {running}, on its way to {version}")
    stuck += rollout.daemonset(named(live["daemonsets"], NAMESPACE, "calico-node"), f"{NAMESPACE}/calico-node")
    # The TigeraStatus speaks of neither of these two.
    stuck += rollout.deployment(live.one("typha"), f"{NAMESPACE}/calico-typha", typha_room)
    if csi := named(live["daemonsets"], NAMESPACE, "csi-node-driver"):
        stuck += rollout.daemonset(csi, f"{NAMESPACE}/csi-node-driver")
    stuck += rollout.nodes(linux_nodes(live["nodes"]))
    if apiserver:
        stuck += component(statuses, "apiserver", live.one("apiservers"))
    for name in ("ippools", "goldmane", "whisker"):
        if name in map(name_of, statuses):
            stuck += component(statuses, name)
    return stuck


def options(live: Snapshot, whisker: bool | None, image_set: str | bool | None) -> list[str]:
    """Whether the operator has taken in what was asked for besides the Installation. None was not asked."""
    reported, stuck = set(map(name_of, live["tigerastatuses"])), []
    for name in ("goldmane", "whisker") if whisker is not None else ():
        if (name in reported) != whisker:
            stuck.append(f"the operator has not {'started' if whisker else 'removed'} {name} yet")
    if image_set and dig(live.one("installation"), "status", "imageSet") != image_set:
        stuck.append(f"the operator has not rolled out the ImageSet {image_set} yet")
    return stuck


def windows_side(live: Snapshot) -> list[str]:
    """What the rollouts lack, by the sources nodes, daemonsets, installation and tigerastatuses."""
    nodes, installation = windows_nodes(live["nodes"]), live.one("installation")
    calico = named(live["daemonsets"], CALICO_NAMESPACE, CALICO)
    proxy = named(live["daemonsets"], PROXY_NAMESPACE, PROXY)
    stuck = []
    if dig(installation, "spec", "calicoNetwork", "windowsDataplane") == "HNS":
        stuck += component(live["tigerastatuses"], "calico-windows", installation)
        version = dig(installation, "status", "calicoVersion")
        tags = {split_tag(container["image"])[1] for container in containers(calico or {})}
        if reads_manifest_config(calico) or (version and tags - {version, None}):
            stuck.append(f"the operator has not updated {CALICO} yet")
    stuck += rollout.daemonset(calico, f"{CALICO_NAMESPACE}/{CALICO}")
    stuck += rollout.daemonset(proxy, PROXY) if proxy else []
    return stuck + (rollout.nodes(nodes, "Windows") if nodes else [])
