"""What would hurt a running Flannel or Canal, or keep a new one from running."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.addresses import is_inside
from ...base.findings import Finding, some
from ...base.objects import dig, name_of
from ...cluster.agents import agents
from ...kube.nodes import admits, linux_nodes, ranges_of, runs_daemon, windows_nodes
from ...providers.catalog import running_overlay
from ...providers.flannel.netconf import WINDOWS_PORT, WINDOWS_VNI, NetConf
from ...providers.flannel.overlay import overlay_of
from ...settings.flannel import Flannel
from ..evidence.rule import Facts, Rules

RULES = Rules()
_NOT_READY = {"key": "node.kubernetes.io/not-ready", "effect": "NoSchedule"}


@RULES.add("pool-change")
def network_change(facts: Facts) -> Iterator[Finding]:
    overlay = overlay_of(facts.plan)
    if not (overlay and overlay.live.daemonset and overlay.live.conf):
        return
    given = [each for node in facts.live["nodes"] for each in ranges_of(node)]
    # A network that holds no node's range never worked, and may be corrected.
    used = [network for network in overlay.live.conf.networks if any(is_inside(each, network) for each in given)]
    if lost := [network for network in used if network not in overlay.pod_cidrs]:
        yield Finding(
            "pool-change",
            "error",
            f"The run would change Flannel's live network {', '.join(lost)} to {', '.join(overlay.pod_cidrs)}",
            ("running pods keep their routes and addresses, and nodes their ranges",),
            f"Set cni_pod_cidrs to {','.join(overlay.live.conf.networks)}, or leave it unset. To go ahead, add "
            "pool-change to cni_ignore, and then restart every node.",
        )


@RULES.add("encapsulation-change")
def backend_change(facts: Facts) -> Iterator[Finding]:
    overlay = overlay_of(facts.plan)
    if not (overlay and overlay.live.daemonset and overlay.live.conf):
        return
    before, after, settings = overlay.live.conf, overlay.conf, facts.settings(Flannel)
    names = ("backend",) if before.backend != after.backend else ("port", "vni")
    changed = [name for name in names if getattr(before, name) != getattr(after, name)]
    unasked = [name for name in changed if getattr(settings, f"flannel_{name}") is None]
    if changed:
        cause = ", as Windows needs" if unasked and facts.plan.windows else ""
        port = f"Open UDP {after.port} between all nodes, choose" if after.port else "Choose"
        consent = f", set {' and '.join(f'flannel_{name}' for name in unasked)} to say so," if unasked else ""
        yield Finding(
            "encapsulation-change",
            "error" if unasked else "warning",
            f"The run changes how this cluster's pod traffic travels{cause}",
            tuple(f"the {name} goes from {getattr(before, name)} to {getattr(after, name)}" for name in changed),
            f"Traffic between nodes breaks until all have changed over, and the old devices and routes stay. {port} a "
            f"quiet time{consent} and restart every node afterwards.",
        )


@RULES.add("mtu-change")
def mtu_change(facts: Facts) -> Iterator[Finding]:
    """flanneld keeps a VXLAN device that differs only in its MTU."""
    overlay = overlay_of(facts.plan)
    if overlay and overlay.live.daemonset and overlay.mtu != overlay.live.mtu:
        before, after = (mtu or "what each node detects" for mtu in (overlay.live.mtu, overlay.mtu))
        yield Finding(
            "mtu-change",
            "warning",
            "The new MTU reaches only new pods: running pods and the nodes' own devices keep the old one",
            (f"the MTU goes from {before} to {after}",),
            "Restart every node afterwards, one at a time. Until then, full-size packets may be lost.",
        )


def _windows_objections(conf: NetConf) -> list[str]:
    if conf.backend != "vxlan":
        return [] if conf.backend == "host-gw" else [f"Windows has no {conf.backend} backend"]
    found = [f"the VNI is {conf.vni}"] if (conf.vni or 0) < WINDOWS_VNI else []
    found += [f"the port is {conf.port}"] if conf.port != WINDOWS_PORT else []
    return found + [f"{key} is on" for key in ("DirectRouting", "GBP") if conf.options.get(key)]


@RULES.add("windows-flannel-vxlan")
def windows_flannel_vxlan(facts: Facts) -> Iterator[Finding]:
    nodes = windows_nodes(facts.live["nodes"])
    if not (facts.planned.windows if facts.planned else nodes):
        return
    overlay = overlay_of(facts.planned) if facts.planned else running_overlay(facts.live)
    if overlay and overlay.conf and (evidence := _windows_objections(overlay.conf)):
        yield Finding(
            "windows-flannel-vxlan",
            "error",
            f"Flannel on Windows needs host-gw, or plain VXLAN on UDP {WINDOWS_PORT} with a VNI from {WINDOWS_VNI}",
            tuple(evidence),
            f"Install with flannel_backend: vxlan, flannel_port: {WINDOWS_PORT} and flannel_vni: {WINDOWS_VNI}, "
            "without DirectRouting or GBP.",
            tuple(map(name_of, nodes)),
        )


@RULES.add("windows-agent-missing")
def windows_agent_missing(facts: Facts) -> Iterator[Finding]:
    plan = facts.plan
    if overlay_of(plan) and plan.windows and not any(agent.windows for agent in agents(facts.live["daemonsets"])):
        yield Finding(
            "windows-agent-missing",
            "warning",
            f"{plan.provider.title()} is installed on the Linux nodes only, so the Windows nodes get no pod network",
            ("upstream's manifest has nothing for Windows, and no DaemonSet of a Windows agent runs",),
            "Use cni_provider: calico, which covers Windows. Or install flanneld and kube-proxy on those nodes "
            "yourself; no NetworkPolicy is then enforced there.",
            tuple(map(name_of, windows_nodes(facts.live["nodes"]))),
        )


@RULES.add("unschedulable")
def agent_unschedulable(facts: Facts) -> Iterator[Finding]:
    overlay, nodes = overlay_of(facts.plan), linux_nodes(facts.live["nodes"])
    if not overlay or not nodes:
        return
    selector, asked = overlay.placement.node_selector or {}, overlay.placement.tolerations
    selected = [node for node in nodes if admits(node, selector, [{"operator": "Exists"}])]
    title = facts.plan.provider.title()
    if not selected:
        labels = ", ".join(f"{key}={value}" for key, value in selector.items())
        evidence, remedy = f"no Linux node has the labels {labels}", "Label the nodes, or change flannel_node_selector."
        yield Finding("unschedulable", "error", f"No Linux node can run {title}", (evidence,), remedy)
    if asked is None:
        return
    # A node joins without a network, and so with this taint.
    joining = [] if overlay.live.daemonset else [_NOT_READY]
    refused = {
        name_of(node): [
            f"{taint['key']}:{taint['effect']}"
            for taint in [*dig(node, "spec", "taints", default=[]), *joining]
            if not runs_daemon({"spec": {"taints": [taint]}}, {"tolerations": asked})
        ]
        for node in selected
    }
    if names := tuple(name for name, taints in refused.items() if taints):
        yield Finding(
            "unschedulable",
            "error",
            f"{title} cannot run on {some(names)}, which would have no pod network",
            (f"they carry the taints {some(sorted({taint for taints in refused.values() for taint in taints}))}",),
            "Tolerate them in flannel_tolerations, or leave those nodes out with flannel_node_selector.",
            names,
        )
