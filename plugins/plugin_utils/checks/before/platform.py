"""Whether the platform carries the pod network's packets, and what is known to go wrong on these nodes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ...base.findings import Finding, some
from ...base.objects import Object, containers, dig, name_of
from ...base.text import read_documents
from ...cluster import platforms
from ...cluster.common import last_flags
from ...kube.nodes import is_windows
from ...providers.calico.plan import calico_of
from ...providers.flannel.live import flanneld
from ...settings.underlay import Underlay
from ..evidence import network
from ..evidence.rule import Facts, Rules

RULES = Rules()
_TO_VXLAN = (
    "Tunnel all traffic with calico_encapsulation: VXLAN (in an IPPool, vxlanMode: Always and ipipMode: Never), and "
    "allow UDP 4789 between the nodes"
)
_USUAL_MTU = 1500
_OVERHEAD = {"vxlan": 50, "ipip": 20, "wireguard": 60}


def _platform(facts: Facts) -> str | None:
    return (facts.running.platform if facts.running else None) or facts.cluster.platform


def _bare_traffic(facts: Facts, platform: platforms.Platform) -> Iterator[tuple[str, str, str]]:
    """What sends packets that the platform drops, which packets, and the way to tunnel them."""
    bare = "packets with pod addresses"
    for cidr, mode in network.encapsulations(facts).items():
        if mode.startswith("IPIP") and platform.drops_ipip:
            yield f"the pool {cidr} has encapsulation {mode}", "IPIP packets", _TO_VXLAN
        # Google Cloud gives each machine a /32, so all others are in another subnet.
        elif mode == "None" or (mode.endswith("CrossSubnet") and _platform(facts) != "gce"):
            yield f"the pool {cidr} has encapsulation {mode}", bare, _TO_VXLAN
    backend, conf = network.flannel_backend(facts), network.flannel_conf(facts)
    to_vxlan = "Use flannel_backend: vxlan without DirectRouting"
    if backend == "host-gw" or (conf and conf.options.get("DirectRouting")):
        yield f"Flannel uses {backend if backend == 'host-gw' else 'DirectRouting'}", bare, to_vxlan
    elif backend == "ipip" and platform.drops_ipip:
        yield "Flannel uses ipip", "IPIP packets", to_vxlan


def _is_routed(facts: Facts) -> bool:
    """By the cloud's controller, which routes the nodes' ranges; or by Felix, which lifts AWS's check."""
    reasons = {
        each.get("reason") for node in facts.live["nodes"] for each in dig(node, "status", "conditions", default=[])
    }
    calico = network.running_calico(facts)
    lifted = calico and calico.felix("awsSrcDstCheck") == "disable"
    by_daemon = any("srcdst" in name_of(each) for each in facts.live["daemonsets"])
    return bool(lifted or by_daemon or ("RouteCreated" in reasons and not network.encapsulations(facts)))


@RULES.add("platform-drops-traffic")
def platform_drops_traffic(facts: Facts) -> Iterator[Finding]:
    platform = platforms.filtering(_platform(facts))
    if not platform or (len(facts.live["nodes"]) == 1 and not facts.planned):
        return
    for evidence, packets, remedy in list(_bare_traffic(facts, platform))[:1]:
        is_ipip = packets.startswith("IPIP")
        if is_ipip or not _is_routed(facts):
            # Only the kernel may have told the platform, and Hyper-V's guests run Azure's.
            is_sure = is_ipip and any(platforms.named(dig(node, "spec", "providerID")) for node in facts.live["nodes"])
            yield Finding(
                "platform-drops-traffic",
                "error" if is_sure and (not facts.planned or network.is_first_install(facts)) else "warning",
                f"{platform.title} drops {packets}{'' if is_ipip else ' unless it is told otherwise'}, and {evidence}",
                (f"the nodes run on {platform.title}", "pods on different nodes then cannot reach each other"),
                f"{remedy}." + ("" if is_ipip else f" Or {platform.to_route_pods}, which the API does not show."),
            )


@RULES.add("platform-default")
def platform_default(facts: Facts) -> Iterator[Finding]:
    platform = platforms.filtering(_platform(facts))
    chosen = platform and any(origin.source == f"{platform.title} needs it" for origin in facts.plan.origins)
    if platform and chosen and network.is_first_install(facts):
        yield Finding(
            "platform-default",
            "warning",
            f"{platform.title} drops packets with pod addresses, so the pools get encapsulation: VXLAN",
            ("elsewhere the default is VXLANCrossSubnet, which sends them bare within a subnet",),
            "Allow UDP 4789 between all nodes, within a subnet too. Set calico_encapsulation to choose for yourself.",
        )


def _tunnels(facts: Facts) -> set[str]:
    found = {mode.removesuffix("CrossSubnet").lower() for mode in network.encapsulations(facts).values()}
    calico = network.running_calico(facts)
    found |= {"wireguard"} if calico and calico.felix("wireguardEnabled") == "true" else set()
    if planned := calico_of(facts.planned):
        found = found - {"wireguard"} | ({"wireguard"} if planned.felix_spec.get("wireguardEnabled") else set())
    return found | {network.flannel_backend(facts) or "none"}


@RULES.add("mtu-no-room")
def mtu_no_room(facts: Facts) -> Iterator[Finding]:
    """Where the hosts' MTU is known, mtu-too-large tells for sure. A pod MTU above 1500 is meant for jumbo frames."""
    if facts.settings(Underlay).cni_host_mtu or any(host.get("mtu") for host in facts.hosts.values()):
        return
    calico = None if facts.planned else network.running_calico(facts)
    mtu = calico.mtu if calico else facts.traffic.mtu
    overhead = max(_OVERHEAD.get(tunnel, 0) for tunnel in _tunnels(facts))
    platform = platforms.PLATFORMS.get(_platform(facts) or "")
    host = (platform.mtu if platform else None) or _USUAL_MTU
    variable = "calico_mtu (veth_mtu in calico-config)" if calico else facts.traffic.mtu_variable
    if mtu and host - overhead < mtu <= _USUAL_MTU:
        yield Finding(
            "mtu-no-room",
            "warning",
            f"The pod MTU {mtu} leaves no room for {overhead} bytes of encapsulation in the usual MTU of {host}",
            ("small packets then cross between nodes, and large ones are lost or split",),
            f"Lower {variable} to {host - overhead}, or unset it, and recreate the pods. If the hosts' MTU is larger, "
            "say so in cni_host_mtu.",
        )
    for field in ("vxlanMTU", "ipipMTU") if calico and mtu else ():
        tunnel = calico.felix(field) or calico.felix("ipInIpMtu") * (field == "ipipMTU") if calico else ""
        if field[:-3] in _tunnels(facts) and tunnel.isdecimal() and 0 < int(tunnel) < (mtu or 0):
            summary = f"The pod MTU {mtu} is larger than that of the tunnel, whose {field} is {tunnel}"
            yield Finding(
                "mtu-no-room", "warning", summary, (), f"Lower {variable} to {tunnel}, and recreate the pods."
            )


@RULES.add("api-port-blocked")
def api_port_blocked(facts: Facts) -> Iterator[Finding]:
    """Policy sees the API server's own port, as it applies after the Service's address is translated."""
    planned, calico = calico_of(facts.planned), None if facts.planned else network.running_calico(facts)
    version = _numbers(planned.version) if planned else calico.version if calico and calico.agent.by_operator else ()
    is_told = facts.plan.api_endpoint_asked or facts.plan.windows if planned else False
    has_policy = planned.apiserver if planned else facts.live["apiservers"]
    if version < (3, 32) or not has_policy or is_told or facts.live["endpoint_config"]:
        return
    servers = [
        one for pod in facts.live["control_plane_pods"] for one in containers(pod) if one["name"] == "kube-apiserver"
    ]
    ports = {last_flags([*one.get("command", []), *one.get("args", [])]).get("secure-port", "6443") for one in servers}
    ports |= {"16443"} if facts.running and facts.running.kind == "microk8s" else set()
    if blocked := sorted(ports - {"443", "6443", "12388"}):
        yield Finding(
            "api-port-blocked",
            "warning",
            f"Calico's own network policy keeps calico-kube-controllers from the API server's port {blocked[0]}",
            ("from 3.32 the operator lets it reach only the ports 443, 6443 and 12388, and a given endpoint",),
            f"Set cni_api_endpoint to the API server's address and port {blocked[0]}, which writes the ConfigMap "
            "tigera-operator/kubernetes-services-endpoint.",
        )


@cache
def _known_problems() -> list[Object]:
    return list(read_documents(str(Path(__file__).with_name("known_problems.yml")))[0])


def _numbers(text: str) -> tuple[int, ...]:
    found = re.match(r"v?(\d+(?:\.\d+)*)", text)
    return tuple(map(int, found[1].split("."))) if found else ()


def _fits(value: str, wanted: str | Object) -> bool:
    if isinstance(wanted, str):
        return bool(re.search(wanted, value, re.IGNORECASE))
    found = _numbers(value)
    return bool(found) and _numbers(wanted.get("from", "0")) <= found < _numbers(wanted.get("below", "99999"))


def _traits(facts: Facts) -> dict[str, str]:
    """What the rows of known_problems.yml can ask about the cluster."""
    calico, flannels = network.running_calico(facts), network.running_flannels(facts)
    found = {
        "calico": ".".join(map(str, calico.version)) if calico else "",
        "flannel": ".".join(map(str, network.version_of(flanneld(flannels[0].daemonset)))) if flannels else "",
        "cni": "flannel" if network.flannel_backend(facts) else "calico" if calico else "",
    }
    if plan := facts.planned:
        found = {"cni": "calico" if calico_of(plan) else "flannel"}
        found["flannel" if plan.provider == "flannel" else "calico"] = plan.cni.version
    return {
        **found,
        "platform": _platform(facts) or "",
        "tunnel": " ".join(_tunnels(facts)),
        "dataplane": calico.dataplane if calico else "",
        "iptables": calico.felix("iptablesBackend") if calico else "",
        "override": calico.felix("featureDetectOverride") if calico else "",
    }


@RULES.add("known-problem")
def known_problem(facts: Facts) -> Iterator[Finding]:
    alike: dict[tuple[str, ...], list[str]] = {}
    for node in facts.live["nodes"]:
        info = dig(node, "status", "nodeInfo", default={})
        shown = (info.get(key, "") for key in ("kernelVersion", "osImage", "kubeletVersion"))
        alike.setdefault(("windows" if is_windows(node) else "linux", *shown), []).append(name_of(node))
    traits = _traits(facts) if alike else {}
    for row in _known_problems():
        if facts.planned and row.get("severity") == "info":
            continue
        hit = {
            shown: names
            for shown, names in alike.items()
            if (known := {**traits, **dict(zip(("system", "kernel", "os", "kubernetes"), shown, strict=True))})
            if all(_fits(known.get(key, ""), wanted) for key, wanted in {"system": "linux", **row["when"]}.items())
            if not any(_fits(known.get(key, ""), wanted) for key, wanted in row.get("unless", {}).items())
        }
        if hit:
            evidence = [f"{some(names, 3)}: {shown[2]}, kernel {shown[1]}" for shown, names in list(hit.items())[:5]]
            nodes = tuple(sorted(name for names in hit.values() for name in names))
            severity = row.get("severity", "warning")
            yield Finding(
                "known-problem", severity, row["problem"], (*evidence, f"see {row['source']}"), row["remedy"], nodes
            )
