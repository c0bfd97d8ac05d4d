"""Ingress NetworkPolicy, as far as `matchLabels` pod selectors, address blocks and numbered ports go."""

from __future__ import annotations

from ipaddress import IPv4Network, ip_address
from typing import Any


def ingress_rules(chain: str, policies: list[Any], pods: list[Any], ranges: list[IPv4Network]) -> list[str]:
    """iptables rules for the pods in `ranges`: what a policy allows returns, and the rest is dropped."""
    running = [pod for pod in pods if pod["status"].get("podIP") and not pod["spec"].get("hostNetwork")]
    allowed, isolated = [], set()
    for policy in policies:
        if "Ingress" not in policy["spec"]["policyTypes"]:
            continue
        neighbours = [pod for pod in running if pod["metadata"]["namespace"] == policy["metadata"]["namespace"]]
        local = [pod for pod in neighbours if any(ip_address(pod["status"]["podIP"]) in each for each in ranges)]
        for target in _selected(policy["spec"]["podSelector"], local):
            isolated.add(target)
            for rule in policy["spec"].get("ingress", []):
                peers = [peer["podSelector"] for peer in rule.get("from", []) if list(peer) == ["podSelector"]]
                sources = [ip for peer in peers for ip in _selected(peer, neighbours)]
                sources += [peer["ipBlock"]["cidr"] for peer in rule.get("from", []) if "ipBlock" in peer]
                ports = [f"-p {port['protocol']} --dport {port['port']}" for port in rule.get("ports", [])]
                for source in sources if rule.get("from") else ["0.0.0.0/0"]:
                    allowed += [f"-A {chain} -s {source} -d {target} {port} -j RETURN" for port in ports or [""]]
    return [
        f"-A {chain} -m conntrack --ctstate ESTABLISHED,RELATED -j RETURN",
        *allowed,
        *(f"-A {chain} -d {target} -j DROP" for target in sorted(isolated)),
    ]


def _selected(selector: Any, pods: list[Any]) -> list[str]:
    wanted = selector.get("matchLabels", {}).items()
    return [pod["status"]["podIP"] for pod in pods if wanted <= pod["metadata"].get("labels", {}).items()]
