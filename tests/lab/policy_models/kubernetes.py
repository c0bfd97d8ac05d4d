"""What Kubernetes' NetworkPolicy decides, and the cluster and flows that every model judges.

The models share nothing with the collection, so that they can judge its translation.
"""

from dataclasses import dataclass
from functools import cache
from ipaddress import ip_address, ip_network


@dataclass(frozen=True)
class Flow:
    """A connection's first packet. ICMP over IPv6 is ICMPv6."""

    source: str
    destination: str
    protocol: str = "TCP"
    port: int = 0
    source_port: int = 0
    icmp_type: int = 0
    icmp_code: int = 0

    def ends(self, direction):
        """The address at which a policy is enforced, then the peer's."""
        return (self.destination, self.source) if direction == "ingress" else (self.source, self.destination)


class Cluster:
    def __init__(self, pods, namespaces):
        self.pods, self.namespaces = pods, namespaces
        self.namespace_labels = {each["metadata"]["name"]: each["metadata"].get("labels", {}) for each in namespaces}
        networked = [pod for pod in pods if not pod["spec"].get("hostNetwork")]
        self.at = {each["ip"]: pod for pod in networked for each in pod["status"]["podIPs"]}

    def picks(self, pod, entry, home):
        """By podSelector and namespaceSelector. Without the latter in `home`, or anywhere if that is None."""
        if pod is None:
            return False
        namespace = pod["metadata"]["namespace"]
        if "namespaceSelector" in entry:
            near = label_match(entry["namespaceSelector"], self.namespace_labels[namespace])
        else:
            near = home in (None, namespace)
        return near and label_match(entry.get("podSelector", {}), pod["metadata"].get("labels", {}))


def label_match(selector, labels):
    for each in selector.get("matchExpressions", []):
        value, values = labels.get(each["key"]), each.get("values", [])
        holds = {
            "In": value in values,
            "NotIn": value not in values,
            "Exists": value is not None,
            "DoesNotExist": value is None,
        }
        if not holds[each["operator"]]:
            return False
    return selector.get("matchLabels", {}).items() <= labels.items()


@cache
def in_network(cidr, address):
    return ip_address(address) in ip_network(cidr, strict=False)


def in_block(block, address):
    inside = [in_network(cidr, address) for cidr in (block["cidr"], *block.get("except", []))]
    return inside[0] and not any(inside[1:])


def port_match(entry, flow, listener):
    """`listener` is the pod on which a port's name is looked up, if any."""
    if entry.get("protocol", "TCP") != flow.protocol:
        return False
    port = entry.get("port")
    if isinstance(port, str):
        containers = listener["spec"].get("containers", []) if listener else []
        declared = [each for container in containers for each in container.get("ports", [])]
        wanted = (port, flow.protocol, flow.port)
        return any((each["name"], each.get("protocol", "TCP"), each["containerPort"]) == wanted for each in declared)
    return port is None or port <= flow.port <= entry.get("endPort", port)


def verdict(cluster, policies, flow, direction):
    """None where no policy isolates the pod."""
    local, remote = flow.ends(direction)
    found = None
    for policy in policies:
        spec, home = policy["spec"], policy["metadata"]["namespace"]
        types = spec.get("policyTypes") or ["Ingress", *(["Egress"] if spec.get("egress") else [])]
        if direction.title() not in types or not cluster.picks(cluster.at.get(local), spec, home):
            continue
        found = False
        for rule in spec.get(direction, []):
            peers, ports = rule.get("from" if direction == "ingress" else "to"), rule.get("ports")
            known = not peers or any(
                in_block(peer["ipBlock"], remote)
                if "ipBlock" in peer
                else cluster.picks(cluster.at.get(remote), peer, home)
                for peer in peers
            )
            if known and (not ports or any(port_match(port, flow, cluster.at.get(flow.destination)) for port in ports)):
                return True
    return found
