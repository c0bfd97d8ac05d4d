"""Pods that get no network although the node's CNI is there."""

from __future__ import annotations

import re
from collections.abc import Iterator
from ipaddress import ip_address, ip_network

from ...base.findings import Finding, some
from ...base.objects import annotations_of, name_of, namespace_of, qualified
from ...cluster.agents import agents
from ...kube.nodes import windows_nodes
from ..evidence import sandboxes
from ..evidence.rule import Facts, Rules
from ..evidence.slim import REPAIRED
from ..evidence.tokens import lasting_causes
from ..evidence.workloads import agent_pods, installed

RULES = Rules()


def _recurrence(facts: Facts, found: list[sandboxes.Failure], nodes: tuple[str, ...]) -> list[str]:
    """The nodes whose token went stale again after their CNI pod had been restarted."""
    pods = {node: pod for node, (_, pod) in agent_pods(facts.live).items()}
    before = {
        failure.node
        for failure in found
        if failure.meaning == "token"
        and failure.node in pods
        and failure.event["time"] < sandboxes.configured_at(pods[failure.node])
    }
    return [node for node in nodes if node in before or REPAIRED in annotations_of(pods.get(node, {}))]


@RULES.add("cni-token-stale")
def cni_token_stale(facts: Facts) -> Iterator[Finding]:
    found = sandboxes.failures(facts.live, facts.cluster.kind)
    if not (stale := sandboxes.current(found, "token")):
        return
    nodes, by_node = sandboxes.nodes_of(stale), agent_pods(facts.live)
    running = [by_node[node] for node in nodes if node in by_node]
    calico = [agent for agent in agents(facts.live["daemonsets"]) if agent.runs_calico_node]
    concerned = list({qualified(agent.daemonset): agent for agent, _ in running}.values()) or calico[:1]
    causes = dict(cause for agent in concerned for cause in lasting_causes(agent, facts.live))
    again = _recurrence(facts, found, nodes)
    evidence = [sandboxes.quoted(stale)]
    evidence += [f"It is recurring: the token of {some(again)} went stale again after a restart"] if again else []
    evidence += [f"lasting cause: {cause}" for cause in causes]
    if "token_rbac" in facts.live.denied:
        evidence.append("not checked: whether calico-node may create tokens")
    pods = [f"kubectl -n {namespace_of(pod)} delete pod {name_of(pod)}" for _, pod in running]
    restart = f"Restart the CNI pod on {some(nodes)}, one at a time" + (f" ({some(pods, 2)})" if pods else "")
    lasting = f"The lasting fix: {'; '.join(causes.values())}."
    yield Finding(
        "cni-token-stale",
        "error",
        f"The API server rejects the Calico plugin's token on {some(nodes)}"
        + (", and it is recurring" if again else ""),
        tuple(evidence),
        f"{restart}; cni_repair: true does it. {lasting}",
        nodes,
        lasting_fix=lasting,
        is_recurring=bool(again),
    )


@RULES.add("cni-rbac-missing")
def cni_rbac_missing(facts: Facts) -> Iterator[Finding]:
    if not (found := sandboxes.current(sandboxes.failures(facts.live, facts.cluster.kind), "rights")):
        return
    refused = sorted({each for failure in found for each in sandboxes.RIGHTS.findall(failure.event["message"])})
    users, rights = some(dict.fromkeys(user for user, _, _ in refused)), some(f"{verb} {it}" for _, verb, it in refused)
    yield Finding(
        "cni-rbac-missing",
        "error",
        f"The CNI plugin's account {users} may not {rights}",
        (sandboxes.quoted(found), "the API server takes its token, so restarting calico-node does not help"),
        "Put back the ClusterRole calico-cni-plugin and its binding as the running release ships them. Under the "
        "operator, check that it runs, as it keeps them. Otherwise apply that release's manifest again.",
        sandboxes.nodes_of(found),
    )


def _range_of(host: str, cidrs: tuple[str, ...]) -> str:
    try:
        return next((cidr for cidr in cidrs if ip_address(host) in ip_network(cidr)), host)
    except ValueError:
        return host


@RULES.add("api-via-proxy")
def api_via_proxy(facts: Facts) -> Iterator[Finding]:
    if not (found := sandboxes.current(sandboxes.failures(facts.live, facts.cluster.kind), "proxy")):
        return
    nodes, services = sandboxes.nodes_of(found), facts.cluster.service_cidrs
    said = " ".join({failure.event["message"] for failure in found})
    hosts = sorted({"".join(parts) for parts in re.findall(r"https://(?:\[([^\]]+)\]|([\w.-]+))", said)})
    exempt = ",".join(dict.fromkeys([*services, *(_range_of(host, services) for host in hosts)]))
    yield Finding(
        "api-via-proxy",
        "error",
        f"The CNI plugin's calls to the API server go to an HTTP proxy on {some(nodes)}",
        (sandboxes.quoted(found), "that answer is a proxy's: the token is not at fault"),
        f"Add {exempt or 'the service range'} to NO_PROXY of the container runtime on {some(nodes)}, and restart the "
        "runtime: the plugin inherits its environment. Restarting calico-node does not help.",
        nodes,
    )


@RULES.add("leftover-cni")
def leftover_cni(facts: Facts) -> Iterator[Finding]:
    by_plugin: dict[str, list[sandboxes.Failure]] = {}
    for failure in sandboxes.current(sandboxes.failures(facts.live, facts.cluster.kind), "leftover"):
        by_plugin.setdefault(str(sandboxes.plugin_of(failure.event["message"])), []).append(failure)
    for plugin, found in by_plugin.items():
        nodes, present = sandboxes.nodes_of(found), some(sorted(installed(facts.live))) or "none"
        windows = set(nodes) & set(map(name_of, windows_nodes(facts.live["nodes"])))
        folders = ["/etc/cni/net.d"] * (len(windows) < len(nodes)) + ["C:\\etc\\cni\\net.d"] * bool(windows)
        yield Finding(
            "leftover-cni",
            "error",
            f"The runtime on {some(nodes)} still calls the plugin {plugin}, which is no longer installed",
            (sandboxes.quoted(found), f"installed CNIs: {present}"),
            f"On {some(nodes)}, delete the file in {' or '.join(folders)} that names {plugin}, and restart the "
            "container runtime: it uses the first file in alphabetical order. Then recreate the pods there.",
            nodes,
        )
