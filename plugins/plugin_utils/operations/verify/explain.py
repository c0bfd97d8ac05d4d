"""The findings for faults that probes saw: one for each cause, with its evidence and remedy."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from ...base.findings import Finding, some
from ...providers.plan.traffic import Traffic
from .faults import Faults
from .probed import ProbedCluster
from .probes import Answer, Answers, Kind, Probe

MOST_EVIDENCE = 8
_POD_OUTCOMES = {
    "none": "neither TCP nor ping is answered",
    "no-tcp": "TCP is not answered (the probe image cannot ping)",
    "ping": "ping is answered, TCP is not",
    "small": "small packets are answered, full-size ones are not",
}
_FAILURES = {
    "service": "the Service's address does not answer, though its pod does",
    "api": "the address of the Service default/kubernetes does not answer",
    "dns": "the name of a Service does not resolve",
}


def describe(probe: Probe, answer: Answer) -> str:
    """What went wrong with one probe."""
    if probe.kind == "policy":
        what = "a forbidden port answers" if answer.outcome == "open" else "an allowed port does not answer"
        return f"on {probe.source}: under a NetworkPolicy, {what}"
    if probe.kind != "pod":
        return f"on {probe.source}: {_FAILURES[probe.kind]}"
    where = f"{probe.source} to {probe.target}" if probe.crosses else f"on {probe.source}"
    sizes = f" (largest {answer.largest_packet} bytes, pod MTU {answer.pod_mtu})" if _measured(answer) else ""
    return f"{where}{' over IPv6' * (probe.family == 6)}: {_POD_OUTCOMES.get(answer.outcome, answer.outcome)}{sizes}"


def findings(faults: Faults, answers: Answers, probed: ProbedCluster) -> Iterator[Finding]:
    def finding(name: str, nodes: set[str], seen: Answers, summary: str, remedy: str) -> Iterator[Finding]:
        if nodes:
            lines = [describe(probe, seen[probe]) for probe in sorted(seen)]
            more = [f"and {len(lines) - MOST_EVIDENCE} more"] if len(lines) > MOST_EVIDENCE else []
            text = summary.replace("NODES", some(sorted(nodes)))
            yield Finding(name, "error", text, (*lines[:MOST_EVIDENCE], *more), remedy, tuple(sorted(nodes)))

    def failed(kinds: Collection[Kind], nodes: set[str], outcomes: Collection[str]) -> Answers:
        return {
            probe: answer
            for probe, answer in answers.items()
            if probe.kind in kinds and answer.outcome in outcomes and not nodes.isdisjoint((probe.source, probe.target))
        }

    traffic, silent = probed.traffic, ("none", "no-tcp", "ping")
    yield from finding(
        "pod-traffic-blocked",
        faults.blocked,
        failed(["pod"], faults.blocked, silent),
        "Pod traffic does not cross to or from NODES",
        f"Allow {traffic.to_allow} between {some(sorted(faults.blocked))} and the other nodes, both ways, in the "
        "hosts' firewalls and in the network's. If that is open, podnet.cni.doctor checks the CNI's pods there.",
    )
    local = faults.local - faults.ping_only
    yield from finding(
        "pod-traffic-blocked",
        local,
        {probe: answer for probe, answer in failed(["pod"], local, silent).items() if not probe.crosses},
        "Pods on the same node cannot reach each other on NODES",
        "Check that the host forwards packets (net.ipv4.ip_forward, and its firewall's FORWARD policy), and that no "
        "cluster-wide network policy denies traffic in new namespaces.",
    )
    yield from finding(
        "checksum-offload",
        faults.ping_only,
        failed(["pod"], faults.ping_only, ["ping"]),
        "Ping crosses to and from NODES, but TCP does not",
        _offload_remedy(traffic, some(sorted(faults.ping_only))),
    )
    narrow = failed(["pod"], faults.narrow, ["small"])
    yield from finding(
        "mtu-blackhole",
        faults.narrow,
        narrow,
        "Small packets cross to and from NODES, but full-size ones are lost",
        _mtu_remedy(traffic, some(sorted(faults.narrow)), [answer for answer in narrow.values() if _measured(answer)]),
    )
    yield from finding(
        "service-unreachable",
        faults.service,
        failed(["service", "api"], faults.service, ["none"]),
        "Pod addresses work on NODES, but a Service's address does not",
        "Check that kube-proxy runs there and reaches the API server. With a bridge network such as Flannel, load "
        "br_netfilter and set net.bridge.bridge-nf-call-iptables to 1.",
    )
    yield from finding(
        "service-unreachable",
        faults.api - faults.service,
        failed(["api"], faults.api - faults.service, ["none"]),
        "Pods on NODES cannot reach the API server, though other Services work",
        "Allow these nodes and their pods to reach the endpoints of the Service default/kubernetes, and check that "
        "traffic leaving the pod network is masqueraded.",
    )
    yield from finding(
        "dns-unreachable",
        faults.dns,
        failed(["dns"], faults.dns, ["none"]),
        "Pod and Service addresses work on NODES, but the cluster's DNS does not",
        f"Check the log of the DNS pods on {some(sorted(probed.dns_nodes))}, that the kubelet's clusterDNS is the DNS "
        "Service's address, and that nothing drops UDP 53 between pods."
        if probed.dns_nodes
        else "No ready pod with the label k8s-app=kube-dns was seen in kube-system. Start the cluster's DNS server, "
        "or delete its pods if they are older than the CNI.",
    )
    yield from finding(
        "policy-not-enforced",
        faults.policy,
        failed(["policy"], faults.policy, ["none", "open"]),
        "A NetworkPolicy is not enforced as written on NODES",
        "Check the log of the CNI's agent there, and that no host firewall rule or cluster-wide policy decides first. "
        "For a CNI without policy, set verify_network_policy: false.",
    )


def _measured(answer: Answer) -> bool:
    return bool(answer.largest_packet and answer.pod_mtu and answer.largest_packet < answer.pod_mtu)


def _offload_remedy(traffic: Traffic, nodes: str) -> str:
    firewall = f"look for a firewall on or before {nodes} that drops TCP between pod addresses."
    if not traffic.vxlan_device:
        return f"No VXLAN tunnel was seen, so {firewall}"
    return (
        f"On vSphere, vmxnet3's checksum offload is the usual cause. On {nodes}, run `ethtool -K "
        f"{traffic.vxlan_device} tx-checksum-ip-generic off`, and make it last in the node image. "
        f"Otherwise {firewall}"
    )


def _mtu_remedy(traffic: Traffic, nodes: str, measured: list[Answer]) -> str:
    if not measured:
        return f"Raise the MTU of the network at {nodes}, or lower {traffic.mtu_variable} and install again."
    fits = min(answer.largest_packet or 0 for answer in measured)
    short = max(answer.pod_mtu or 0 for answer in measured) - fits
    return (
        f"Raise the MTU of the network at {nodes} by {short} bytes. Or lower {traffic.mtu_variable} so that the "
        f"pods' MTU is {fits}, install again, and restart the pods."
    )
