"""Whether the pod network suits the network between the nodes: its MTU, and the address that each node uses."""

from __future__ import annotations

from collections.abc import Iterator
from ipaddress import ip_address

from ...base.addresses import split_endpoint
from ...base.findings import Finding, some
from ...base.objects import dig, name_of, qualified
from ...kube.nodes import addresses
from ...providers.catalog import running_overlay
from ...providers.flannel.overlay import overlay_of
from ...providers.flannel.workload import NODE_ADDRESS, NODE_ADDRESS_FLAG
from ...settings.underlay import Underlay
from ..evidence.rule import Facts, Rules

RULES = Rules()


@RULES.add("mtu-too-large")
def mtu_too_large(facts: Facts) -> Iterator[Finding]:
    measured = {node: host["mtu"] for node, host in facts.hosts.items() if host.get("mtu")}
    stated = facts.settings(Underlay).cni_host_mtu
    known = [*measured.values(), *filter(None, [stated])]
    if not known:
        return
    traffic, smallest = facts.traffic, min(known)
    fixed, overhead, variable = traffic.mtu, traffic.overhead, traffic.mtu_variable
    # Left to itself each node goes by its own interface, so the one with the largest sets the size of packets.
    mtu = fixed or max(measured.values(), default=0) - overhead
    if mtu + overhead > smallest:
        narrow = tuple(node for node, size in measured.items() if size < mtu + overhead)
        evidence = [f"{node} has an MTU of {measured[node]}" for node in narrow[:5]]
        evidence += [f"cni_host_mtu is {stated}"] if stated and stated < mtu + overhead else []
        widest = [node for node, size in measured.items() if size == mtu + overhead]
        evidence += [] if fixed else [f"{variable} is unset, and {some(widest, 3)} would choose {mtu}"]
        yield Finding(
            "mtu-too-large",
            "error",
            f"A pod MTU of {mtu} with {overhead} bytes of encapsulation does not fit a host MTU of {smallest}",
            tuple(evidence),
            f"Set {variable} to {smallest - overhead} or less, or raise the hosts' MTU to {mtu + overhead}.",
            narrow,
        )


def _vip(facts: Facts) -> str | None:
    endpoint = (facts.planned or facts.cluster).api_endpoint
    try:
        return str(ip_address(split_endpoint(endpoint or "")[0]))
    except ValueError:
        return None


def _signs_of_kube_vip(facts: Facts) -> list[str]:
    signs = [f"DaemonSet {qualified(one)}" for one in facts.live["daemonsets"] if name_of(one).startswith("kube-vip")]
    for lease in facts.live.if_allowed("kube_vip_lease"):
        signs.append(f"{dig(lease, 'spec', 'holderIdentity') or 'no node'} holds kube-vip's Lease {qualified(lease)}")
    vip = _vip(facts)
    for node in facts.live["nodes"]:
        own = [address for address in addresses(node) if (":" in address) == (":" in (vip or ""))]
        own += [address for address in facts.hosts.get(name_of(node), {}).get("addresses", []) if address == vip]
        if vip in own[1:] and vip != own[0]:
            signs.append(f"{name_of(node)} carries the API's address {vip} beside its own")
    return signs


def _takes_first_address(facts: Facts) -> tuple[str, str] | None:
    """Who takes whichever address it finds first, and the variable that changes that."""
    plan, overlay = facts.planned, overlay_of(facts.planned)
    flannel = overlay.live if overlay else None if plan else running_overlay(facts.live)
    if flannel:
        pinned = [flag for flag in flannel.flags if flag == NODE_ADDRESS_FLAG or flag.startswith("--public-ip")]
        is_safe = overlay.interface == NODE_ADDRESS if overlay and overlay.interface else pinned
        return None if is_safe else ("flanneld", "flannel_interface")
    if not plan and not facts.live["installation"]:
        return None
    live = dig(facts.live.one("installation"), "spec", "calicoNetwork", "nodeAddressAutodetectionV4")
    method = plan.cni.detection_v4 if plan else live
    return ("calico-node", "calico_address_detection") if dig(method, "firstFound") else None


@RULES.add("autodetect-vip")
def autodetect_vip(facts: Facts) -> Iterator[Finding]:
    if not (taker := _takes_first_address(facts)):
        return
    (agent, variable), signs, vip = taker, _signs_of_kube_vip(facts), _vip(facts)
    if (
        not facts.live.online
        and vip
        and agent == "calico-node"
        and facts.cluster.kind in ("tkg-cluster", "tanzu-config")
    ):
        signs.append(f"TKG puts the API's address {vip} on a control-plane node, unless NSX ALB serves it")
    if signs:
        yield Finding(
            "autodetect-vip",
            "warning",
            f"{agent} takes the first address that it finds, which on a control-plane node may be kube-vip's",
            tuple(signs),
            f"Set {variable}: {NODE_ADDRESS}. Otherwise that node's pods are cut off when the address moves.",
        )
