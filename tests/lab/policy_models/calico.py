"""What Calico decides: tier by tier, then by the namespace's profile, which allows."""

import re
from functools import cache
from ipaddress import ip_network

from tests.lab.policy_models import kubernetes

NAMESPACE = "projectcalico.org/namespace"
DEFAULT_ORDER = 1_000_000
_POLICY_FIELDS = {"tier", "order", "selector", "namespaceSelector", "types", "ingress", "egress"}
_RULE_FIELDS = {"action", "protocol", "ipVersion", "icmp", "source", "destination"}
_END_FIELDS = {"selector", "namespaceSelector", "nets", "notNets", "ports"}
_WORD = re.compile(
    r"\s*(?:(?P<sign>&&|\|\||[()]|!)|(?P<all>all\(\))|has\((?P<has>[\w./-]+)\)"
    r"|(?P<key>[\w./-]+) (?:(?P<equals>[=!]=) (?P<value>'[^']*')|(?P<among>in|not in) \{(?P<set>[^}]*)\}))"
)


@cache
def _compiled(selector, prefix):
    """The selector as a Python expression over `labels`."""
    words, position = [], 0
    while position < len(selector):
        word = _WORD.match(selector, position)
        assert word, f"no selector: {selector}"
        position = word.end()
        if word["sign"]:
            words.append({"&&": "and", "||": "or", "!": "not"}.get(word["sign"], word["sign"]))
        elif word["all"]:
            words.append(f"({NAMESPACE!r} in labels)" if prefix else "True")
        elif word["has"]:
            words.append(f"({prefix + word['has']!r} in labels)")
        else:
            values = re.findall("'([^']*)'", word["value"] or word["set"])
            test = "in" if word["equals"] == "==" or word["among"] == "in" else "not in"
            words.append(f"(labels.get({prefix + word['key']!r}) {test} {values!r})")
    return compile(" ".join(words) or "True", "selector", "eval")


def selects(selector, labels, prefix=""):
    return eval(_compiled(selector, prefix), {"labels": labels})


def _validate(obj):
    """What Calico's validator asks beyond the CRDs' schemas, and that the model knows every field."""
    spec = obj["spec"]
    assert re.fullmatch(rf"{spec['tier']}\.[a-z0-9]([-a-z0-9]*[a-z0-9])?", obj["metadata"]["name"])
    assert len(obj["metadata"]["name"]) <= 253
    assert spec.keys() <= _POLICY_FIELDS
    assert (obj["kind"] == "NetworkPolicy") == ("namespace" in obj["metadata"])
    assert obj["kind"] == "GlobalNetworkPolicy" or "namespaceSelector" not in spec
    for rule in spec.get("ingress", []) + spec.get("egress", []):
        ends, protocol = [rule.get("source", {}), rule.get("destination", {})], rule.get("protocol")
        assert rule.keys() <= _RULE_FIELDS and all(end.keys() <= _END_FIELDS for end in ends)
        assert protocol in ("TCP", "UDP", "SCTP") or not any("ports" in end for end in ends)
        assert "icmp" not in rule or (protocol in ("ICMP", "ICMPv6") and "type" in rule["icmp"])
        versions = {ip_network(net).version for end in ends for net in end.get("nets", []) + end.get("notNets", [])}
        assert len((versions | {rule.get("ipVersion"), {"ICMP": 4, "ICMPv6": 6}.get(protocol)}) - {None}) <= 1
        assert all(len(set(end.get("nets", []))) == len(end.get("nets", [])) for end in ends)


class Calico:
    def __init__(self, cluster, objects, network_policies=(), others=None):
        """`others` has, by address, the labels of what else selectors see: host endpoints and network sets."""
        self.cluster, self.network_policies = cluster, network_policies
        self.labels = {address: self._inherit(labels) for address, labels in (others or {}).items()}
        for address, pod in cluster.at.items():
            added = {
                NAMESPACE: pod["metadata"]["namespace"],
                "projectcalico.org/orchestrator": "k8s",
                "projectcalico.org/serviceaccount": pod["spec"]["serviceAccountName"],
            }
            self.labels[address] = self._inherit(pod["metadata"].get("labels", {}) | added)
        tiers = {obj["metadata"]["name"]: obj["spec"] for obj in objects if obj["kind"] == "Tier"}
        self.tiers = sorted((tiers | {"default": {"order": DEFAULT_ORDER}}).items(), key=lambda tier: tier[1]["order"])
        policies = [obj for obj in objects if obj["kind"] != "Tier"]
        self.policies = sorted(policies, key=lambda obj: (obj["spec"]["order"], obj["metadata"]["name"]))
        for policy in policies:
            _validate(policy)
            assert policy["spec"]["tier"] in tiers

    def _inherit(self, labels):
        if NAMESPACE not in labels:
            return labels
        theirs = self.cluster.namespace_labels[labels[NAMESPACE]] | {"projectcalico.org/name": labels[NAMESPACE]}
        return {f"pcns.{key}": value for key, value in theirs.items()} | labels

    def applies(self, policy, address):
        labels = self.labels.get(address)
        return labels is not None and _picks(policy["spec"], policy["metadata"].get("namespace"), labels)

    def allows(self, flow, direction):
        local, _ = flow.ends(direction)
        for name, tier in self.tiers:
            if name == "default":
                if (theirs := kubernetes.verdict(self.cluster, self.network_policies, flow, direction)) is not None:
                    return theirs
                continue
            policies = [
                policy
                for policy in self.policies
                if policy["spec"]["tier"] == name
                and direction.title() in policy["spec"]["types"]
                and self.applies(policy, local)
            ]
            actions = (
                rule["action"]
                for policy in policies
                for rule in policy["spec"].get(direction, [])
                if rule["action"] != "Log" and self._hits(rule, policy["metadata"].get("namespace"), flow)
            )
            if (action := next(actions, tier.get("defaultAction", "Deny") if policies else "Pass")) != "Pass":
                return action == "Allow"
        return True

    def _hits(self, rule, home, flow):
        version = 6 if ":" in flow.source else 4
        protocol = "ICMPv6" if (flow.protocol, version) == ("ICMP", 6) else flow.protocol
        return (
            rule.get("protocol", protocol) == protocol
            and rule.get("ipVersion", version) == version
            and rule.get("icmp", {}).items() <= {"type": flow.icmp_type, "code": flow.icmp_code}.items()
            and self._end(rule.get("source", {}), home, flow.source, protocol, flow.source_port)
            and self._end(rule.get("destination", {}), home, flow.destination, protocol, flow.port)
        )

    def _end(self, end, home, address, protocol, port):
        if end.get("selector") or end.get("namespaceSelector"):
            labels = self.labels.get(address)
            if labels is None or not _picks(end, home, labels):
                return False
        within = {key: [kubernetes.in_network(net, address) for net in end.get(key, [])] for key in ("nets", "notNets")}
        if any(within["notNets"]) or not any(within["nets"] or [True]):
            return False
        return not end.get("ports") or any(port in self._numbers(each, address, protocol) for each in end["ports"])

    def _numbers(self, port, address, protocol):
        if span := re.fullmatch(r"(\d+)(?::(\d+))?", str(port)):
            return range(int(span[1]), int(span[2] or span[1]) + 1)
        containers = self.cluster.at.get(address, {}).get("spec", {}).get("containers", [])
        declared = [each for container in containers for each in container.get("ports", [])]
        return [
            each["containerPort"]
            for each in declared
            if (each["name"], each.get("protocol", "TCP")) == (port, protocol)
        ]


def _picks(part, home, labels):
    if part.get("namespaceSelector"):
        near = selects(part["namespaceSelector"], labels, "pcns.")
    else:
        near = home is None or labels.get(NAMESPACE) == home
    return near and selects(part.get("selector", ""), labels)
