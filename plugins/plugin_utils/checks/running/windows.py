"""Calico on Windows nodes."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.addresses import unusable_endpoint
from ...base.findings import Finding, some
from ...base.objects import Object, containers, dig, is_true, name_of, named, qualified, timestamp
from ...kube.nodes import windows_nodes
from ...providers.calico.windows.nodes import CALICO, CALICO_NAMESPACE, PROXY, reads_manifest_config, survey
from ..evidence.rule import Facts, Rules

RULES = Rules()

# A pod that reaches the API is ready well within this.
_STARTING_SECONDS = 60


@RULES.add("windows-strict-affinity")
def windows_strict_affinity(facts: Facts) -> Iterator[Finding]:
    nodes = windows_nodes(facts.live["nodes"])
    daemonsets = {name_of(daemonset) for daemonset in facts.live["daemonsets"]}
    if not nodes or not daemonsets & {"calico-node", CALICO}:
        return
    if dig(facts.live.one("installation"), "spec", "cni", "ipam", "type", default="Calico") != "Calico":
        return
    config = facts.live.one("ipam_config")
    if not dig(config, "spec", "strictAffinity"):
        yield Finding(
            "windows-strict-affinity",
            "error",
            "Calico's strict affinity is off, and Windows nodes cannot route addresses borrowed from their blocks",
            ("IPAMConfig default has strictAffinity: false" if config else "IPAMConfig default does not exist",),
            "Run podnet.cni.install, or podnet.cni.doctor with cni_repair: true; either sets it.",
            tuple(map(name_of, nodes)),
        )


@RULES.add("windows-hns-deadlock")
def windows_hns_deadlock(facts: Facts) -> Iterator[Finding]:
    daemonset = named(facts.live["daemonsets"], CALICO_NAMESPACE, CALICO)
    if not daemonset or not (cause := _address_fault(facts, daemonset)):
        return
    stuck = [
        node
        for node in survey(facts.live["nodes"], facts.live["cni_pods"])
        if node.calico
        and not is_true(node.calico, "Ready")
        and (node.calico_crashes or node.calico_started)
        and facts.now - (timestamp(dig(node.calico, "status", "startTime")) or facts.now) >= _STARTING_SECONDS
    ]
    if stuck:
        proxies = [qualified(node.proxy) for node in stuck if node.proxy]
        yield Finding(
            "windows-hns-deadlock",
            "error",
            "Calico on Windows cannot reach the API without kube-proxy, which waits for Calico's HNS network",
            (
                cause,
                f"not ready: {some(qualified(node.calico or {}) for node in stuck)}",
                f"waiting on the same nodes: {some(proxies)}" if proxies else f"these nodes have no {PROXY} pod",
            ),
            f"Give Calico the API's real address ({facts.cluster.api_endpoint or 'set cni_api_endpoint'}): run "
            "podnet.cni.install, or podnet.cni.doctor with cni_repair: true. The network External alone is no cure.",
            tuple(node.name for node in stuck),
        )


def _address_fault(facts: Facts, daemonset: Object) -> str | None:
    """What is wrong with the address at which Calico's `node` container looks for the API."""
    container = next((each for each in containers(daemonset) if each["name"] == "node"), {})
    values = dig(facts.live.one("windows_config"), "data", default={}) if reads_manifest_config(daemonset) else {}
    values = {**values, **{item["name"]: item.get("value", "unknown") for item in container.get("env", [])}}
    host = values.get("KUBERNETES_SERVICE_HOST")
    if not host:
        return f"{CALICO} is given no KUBERNETES_SERVICE_HOST"
    ranges = (*facts.cluster.service_cidrs, *(facts.running.service_cidrs if facts.running else ()))
    why = unusable_endpoint(f"{host}:443", ranges)
    return f"{CALICO} has KUBERNETES_SERVICE_HOST={host}, which is {why}" if why else None
