"""Felix's settings that the operator would undo or that break a tunnel, and what WireGuard needs."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.findings import Finding, some
from ...base.objects import Object, dig, merged, name_of
from ...base.versions import numbers
from ...kube.nodes import kernel_of, linux_nodes, windows_nodes
from ...providers.calico.felix import WIREGUARD
from ...providers.calico.plan import CalicoPlan, calico_of
from ...settings.networking import Dataplane
from ...settings.underlay import Underlay
from ..evidence.rule import Facts, Rules

RULES = Rules()
_OVERRIDE = "calico_installation_override"
_USUAL_MTU = 1500


def _claimed(calico: CalicoPlan, installation: Object) -> dict[str, tuple[str, str]]:
    """By field, why Felix would not go by it, and what to do instead."""
    masked, written = "the operator masks it with a variable of calico-node's", "the operator overwrites it"
    found = {
        **dict.fromkeys(("bpfEnabled", "nftablesMode"), (written, "Use calico_dataplane")),
        **dict.fromkeys(WIREGUARD.values(), ("it would go unchecked and unproven", "Use calico_wireguard")),
        **dict.fromkeys(("defaultEndpointToHostAction", "healthEnabled"), (masked, "Remove it")),
        "ipv6Support": (masked, "It follows from having an IPv6 range in cni_pod_cidrs. Remove it"),
    }
    if dig(installation, "calicoNetwork", "clusterRoutingMode"):
        found["programClusterRoutes"] = written, f"Use calicoNetwork.clusterRoutingMode in {_OVERRIDE}"
    if calico.mtu:
        tunnels = ("vxlanMTU", "vxlanMTUV6", "ipipMTU", "wireguardMTU", "wireguardMTUV6")
        found |= dict.fromkeys(tunnels, (masked, "Use calico_mtu"))
    if installation.get("nodeMetricsPort"):
        metrics = ("prometheusMetricsEnabled", "prometheusMetricsPort")
        found |= dict.fromkeys(metrics, (masked, f"Use nodeMetricsPort in {_OVERRIDE}"))
    return found


def _breaks_tunnels(calico: CalicoPlan, asked: Object) -> Iterator[tuple[str, str, str]]:
    for pool in calico.pools:
        switch = {"VXLAN": "vxlanEnabled", "IPIP": "ipipEnabled"}.get(pool.encapsulation.removesuffix("CrossSubnet"))
        if switch and asked.get(switch) is False:
            yield switch, f"the pool {pool.cidr} needs that tunnel", "Remove it, or change calico_encapsulation"
    if calico.windows and asked.get("vxlanPort") not in (None, 4789):
        yield "vxlanPort", "Windows nodes can only use 4789", "Remove it"
    if calico.windows and isinstance(asked.get("vxlanVNI"), int) and asked["vxlanVNI"] < 4096:
        yield "vxlanVNI", "Windows nodes need 4096 or more", "Raise it, or remove it"


@RULES.add("felix-field-refused")
def felix_field_refused(facts: Facts) -> Iterator[Finding]:
    if not (calico := calico_of(facts.plan)) or not (asked := facts.settings(Dataplane).calico_felix):
        return
    claimed = _claimed(
        calico, merged(dig(facts.live.one("installation"), "spec", default={}), calico.installation_override)
    )
    found = [
        (key, *claimed[key]) for key in asked if key in claimed and (asked[key] is not None or key == "bpfEnabled")
    ]
    for key, why, remedy in dict.fromkeys((*found, *_breaks_tunnels(calico, asked))):
        yield Finding("felix-field-refused", "error", f"calico_felix sets {key}, and {why}", (), f"{remedy}.")


def _encrypting(facts: Facts) -> CalicoPlan | None:
    calico = calico_of(facts.plan)
    return calico if calico and facts.settings(Dataplane).calico_wireguard else None


def _may_lack_wireguard(node: Object) -> bool:
    """Ubuntu has it in its 5.4 too."""
    is_ubuntu = "Ubuntu" in dig(node, "status", "nodeInfo", "osImage", default="")
    return () < numbers(kernel_of(node)) < ((5, 4) if is_ubuntu else (5, 6))


@RULES.add("wireguard-partial")
def wireguard_partial(facts: Facts) -> Iterator[Finding]:
    if not _encrypting(facts):
        return
    old = list(filter(_may_lack_wireguard, linux_nodes(facts.live["nodes"])))
    windows = list(map(name_of, windows_nodes(facts.live["nodes"])))
    evidence = [f"{name_of(node)} has the kernel {kernel_of(node)}, and WireGuard came with 5.6" for node in old[:5]]
    evidence += [f"Windows has no WireGuard: {some(windows) or 'nodes yet to join'}"] * facts.plan.windows
    if evidence:
        yield Finding(
            "wireguard-partial",
            "error",
            "Some nodes cannot encrypt, and pod traffic to and from them would silently stay in the clear",
            tuple(evidence),
            "Replace those nodes. If their kernel has a backport, or Windows may stay in the clear, add "
            "wireguard-partial to cni_ignore. Every Linux node must still show a key.",
            (*map(name_of, old), *windows),
        )


@RULES.add("wireguard-clear-text")
def wireguard_clear_text(facts: Facts) -> Iterator[Finding]:
    if calico := _encrypting(facts):
        ports = " and ".join(str(each) for each in calico.traffic.openings if each.use.startswith("WireGuard"))
        yield Finding(
            "wireguard-clear-text",
            "info",
            "WireGuard encrypts traffic between pods on different Linux nodes. This stays in the clear",
            (
                "traffic between pods of one node",
                "traffic of the hosts and of pods on the host's network, the API server's and etcd's among it",
                "traffic to and from outside the cluster, with its hop to another node for a NodePort or LoadBalancer",
                *["all traffic to and from Windows nodes"] * facts.plan.windows,
            ),
            f"Allow {ports} between the nodes. A key does not show that they are open: cni_verify: true does.",
        )


@RULES.add("mtu-too-large")
def too_large_for_wireguard(facts: Facts) -> Iterator[Finding]:
    """A fixed MTU becomes WireGuard's too. Where the hosts' is known, the rule for all tunnels tells."""
    is_known = facts.hosts or facts.settings(Underlay).cni_host_mtu
    if not (calico := _encrypting(facts)) or not calico.mtu or is_known:
        return
    if (most := _USUAL_MTU - calico.traffic.overhead) < calico.mtu <= _USUAL_MTU:
        yield Finding(
            "mtu-too-large",
            "error",
            f"A pod MTU of {calico.mtu} with WireGuard's {calico.traffic.overhead} bytes does not fit the usual 1500",
            (),
            f"Set calico_mtu to {most} or less. If the hosts' MTU is larger, say so in cni_host_mtu.",
        )
