"""What the dataplanes eBPF and nftables need, and the way back from them."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.addresses import is_inside, is_name, split_endpoint, unusable_endpoint
from ...base.findings import Finding, some
from ...base.objects import Object, containers, dig, merged, name_of
from ...base.versions import numbers
from ...cluster.common import last_flags
from ...kube.nodes import kernel_of, linux_nodes
from ...providers.calico.dataplane import DataplanePlan, is_parked
from ...providers.calico.plan import CalicoPlan, calico_of
from ..evidence.rule import Facts, Rules

RULES = Rules()
# What stands in the way, its remedy, and the nodes.
Obstacle = tuple[str, str, tuple[str, ...]]


def _proxy_mode(facts: Facts, plan: DataplanePlan) -> str | None:
    """None where it is not known, or kube-proxy does not run."""
    if not plan.kube_proxy:
        return None
    words = [word for one in containers(plan.kube_proxy) for word in (*one.get("command", []), *one.get("args", []))]
    config = facts.live.one("kube_proxy_config")
    return (config["mode"] or "iptables") if config else last_flags(words).get("proxy-mode")


def _old_kernels(facts: Facts, least: tuple[int, int], red_hat: int | None = None) -> Iterator[Obstacle]:
    def is_old(node: Object) -> bool:
        version, _, build = kernel_of(node).partition("-")
        has_backport = red_hat and version == "4.18.0" and ".el8" in build and numbers(f"0.{build}")[1:2] >= (red_hat,)
        return () < numbers(version) < least and not has_backport

    if old := list(filter(is_old, linux_nodes(facts.live["nodes"]))):
        needs = f"it needs the kernel {least[0]}.{least[1]}, and {name_of(old[0])} has {kernel_of(old[0])}"
        yield needs, f"Give {some(map(name_of, old))} a newer kernel", tuple(map(name_of, old))


def _against_bpf(facts: Facts, calico: CalicoPlan, plan: DataplanePlan) -> Iterator[Obstacle]:
    release, endpoint, later = calico.release, facts.plan.api_endpoint, "Upgrade Calico first"
    if facts.plan.windows:
        yield "it does not work with Windows nodes", "Keep Iptables", ()
    yield from _old_kernels(facts, *(((5, 10), 305) if release.has("bpf_needs_kernel_5_10") else ((5, 3), 193)))
    kinds = {name_of(node): dig(node, "status", "nodeInfo", "architecture") for node in facts.live["nodes"]}
    if others := tuple(name for name, kind in kinds.items() if kind not in (None, "amd64", "arm64")):
        yield f"it runs only on amd64 and arm64, and {others[0]} is {kinds[others[0]]}", "Keep Iptables", others
    if _proxy_mode(facts, plan) == "ipvs" and not is_parked(plan.kube_proxy):
        yield "kube-proxy runs in ipvs mode", "Switch kube-proxy to iptables and reboot every node first", ()
    families = {pool.family for pool in calico.pools}
    if 6 in families and not release.has("bpf_dual_stack" if len(families) > 1 else "bpf_ipv6_and_host_ports"):
        yield f"Calico {calico.version} has it only without this IPv6 pool", later, ()
    spec = merged(dig(facts.live.one("installation"), "spec", default={}), calico.installation_override)
    if dig(spec, "calicoNetwork", "hostPorts") == "Enabled" and not release.has("bpf_ipv6_and_host_ports"):
        fix = f"{later}, or set calicoNetwork.hostPorts: Disabled in calico_installation_override"
        yield f"Calico {calico.version} has it only without host ports", fix, ()
    if why := _unusable(endpoint, facts.plan.service_cidrs):
        fix = "Set cni_api_endpoint to the control plane's host:port as nodes reach it"
        yield f"Calico must then reach the API without kube-proxy, and its address {why}", fix, ()


def _unusable(endpoint: str | None, service_cidrs: tuple[str, ...]) -> str | None:
    if not endpoint:
        return "is not known"
    host = split_endpoint(endpoint)[0]
    if not is_name(endpoint) and any(is_inside(host, cidr) for cidr in service_cidrs):
        return f"{endpoint} is a ClusterIP"
    is_internal = ".svc." in f"{host}." or host.endswith(".cluster.local")
    why = unusable_endpoint(endpoint, service_cidrs) or ("a name that only the cluster's DNS knows" * is_internal)
    return f"{endpoint} is {why}" if why else None


def _against_the_others(facts: Facts, calico: CalicoPlan, plan: DataplanePlan) -> Iterator[Obstacle]:
    if plan.name == "Nftables":
        if not calico.release.has("nftables"):
            yield f"Calico {calico.version} does not have it", "Set calico_version to v3.29.0 or later", ()
        yield from _old_kernels(facts, (5, 13))
    mode = _proxy_mode(facts, plan)
    if mode and (mode == "nftables") != (plan.name == "Nftables"):
        wanted = plan.name.lower()
        fix = (
            f"Set mode: {wanted} in the ConfigMap kube-system/kube-proxy, and restart kube-proxy, just before this run"
        )
        yield f"kube-proxy runs in {mode} mode", fix, ()
    if plan.is_leaving_bpf and not plan.kube_proxy:
        fix = "Install it first: kubeadm init phase addon kube-proxy"
        yield "there is no kube-proxy to take the Services back from eBPF", fix, ()
    elif plan.is_leaving_bpf and is_parked(plan.kube_proxy) and plan.proxy_keeper not in (None, "the operator"):
        yield f"kube-proxy is kept off by {plan.proxy_keeper}", "Turn it on there first", ()


@RULES.add("dataplane-refused")
def dataplane_refused(facts: Facts) -> Iterator[Finding]:
    calico = calico_of(facts.plan)
    if not (calico and (plan := calico.dataplane)):
        return
    for why, remedy, nodes in (_against_bpf if plan.name == "BPF" else _against_the_others)(facts, calico, plan):
        summary = f"The dataplane {plan.name} cannot be used, as {why}"
        yield Finding(
            "dataplane-refused", "warning" if plan.running == plan.name else "error", summary, (), f"{remedy}.", nodes
        )


@RULES.add("kube-proxy-mismatch")
def kube_proxy_stays(facts: Facts) -> Iterator[Finding]:
    plan = calico.dataplane if (calico := calico_of(facts.plan)) else None
    if (
        plan
        and plan.name == "BPF"
        and plan.proxy_keeper not in (None, "the operator")
        and not is_parked(plan.kube_proxy)
    ):
        yield Finding(
            "kube-proxy-mismatch",
            "warning",
            f"kube-proxy is left running beside eBPF, as {plan.proxy_keeper} would bring it back",
            (),
            "Once eBPF runs, give kube-proxy the node selector non-calico: 'true' there, and run install again.",
        )
