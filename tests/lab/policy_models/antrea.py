"""What Antrea decides: its ordinary tiers, then Kubernetes' policies, then its baseline tier."""

from tests.lab.policy_models import kubernetes

TIERS = {"emergency": 50, "securityops": 100, "networkops": 150, "platform": 200, "application": 250, "baseline": 253}


class Antrea:
    def __init__(self, cluster, objects, network_policies=()):
        self.cluster, self.network_policies = cluster, network_policies
        tiers = TIERS | {obj["metadata"]["name"]: obj["spec"]["priority"] for obj in objects if obj["kind"] == "Tier"}
        self.groups = {
            (obj["metadata"].get("namespace"), obj["metadata"]["name"]): obj["spec"]
            for obj in objects
            if obj["kind"].endswith("Group")
        }
        self.levels = {"ingress": {}, "egress": {}}
        for obj in objects:
            spec = obj["spec"]
            for direction, levels in self.levels.items():
                for index, rule in enumerate(spec.get(direction, [])):
                    level = (tiers[(spec.get("tier") or "application").lower()], spec["priority"], index)
                    applied = spec.get("appliedTo") or rule["appliedTo"]
                    levels.setdefault(level, []).append((obj["metadata"].get("namespace"), applied, rule))

    def verdicts(self, flow, direction):
        """Whether it is allowed: both answers where rules of one level disagree."""
        found = set()
        for action in self._first(flow, direction, baseline=False):
            if action != "Pass":
                found.add(action == "Allow")
            elif (theirs := kubernetes.verdict(self.cluster, self.network_policies, flow, direction)) is not None:
                found.add(theirs)
            else:
                found |= {each in ("Allow", "Pass") for each in self._first(flow, direction, baseline=True)}
        return found

    def _first(self, flow, direction, baseline):
        for level, rules in sorted(self.levels[direction].items()):
            if (level[0] == TIERS["baseline"]) == baseline:
                actions = {rule["action"] for *scope, rule in rules if self._hits(*scope, rule, flow, direction)}
                if actions:
                    return actions
        return {"Pass"}

    def _hits(self, home, applied, rule, flow, direction):
        local, remote = flow.ends(direction)
        if "pod" not in self._ways(applied, home, local):
            return False
        peers = rule.get("from" if direction == "ingress" else "to")
        ways = self._ways(peers, home, remote) if peers else {"pod"}
        # An address block has no members on which to look a port's name up.
        listener = self.cluster.at.get(flow.destination) if direction == "ingress" or "pod" in ways else None
        return bool(ways) and _service_match(rule, flow, listener)

    def _ways(self, entries, home, address):
        """How the entries cover that address: as a pod, by a block, both or not at all."""
        pod, ways = self.cluster.at.get(address), set()
        for entry in entries:
            if "group" in entry:
                group = self.groups.get((home, entry["group"]))
                ways |= self._ways([group] if group else [], home, address)
            elif "childGroups" in entry:
                ways |= self._ways([{"group": name} for name in entry["childGroups"]], home, address)
            elif "ipBlock" in entry or "ipBlocks" in entry:
                if any(kubernetes.in_block(block, address) for block in entry.get("ipBlocks") or [entry["ipBlock"]]):
                    ways.add("block")
            elif "serviceAccount" in entry:
                runs_as = pod and {"namespace": pod["metadata"]["namespace"], "name": pod["spec"]["serviceAccountName"]}
                if runs_as == entry["serviceAccount"]:
                    ways.add("pod")
            elif self.cluster.picks(pod, entry, home):
                ways.add("pod")
        return ways


def _service_match(rule, flow, listener):
    ports, protocols = rule.get("ports", []), rule.get("protocols", [])
    for port in ports:
        first = port.get("sourcePort")
        from_there = first is None or first <= flow.source_port <= port.get("sourceEndPort", first)
        if from_there and kubernetes.port_match(port, flow, listener):
            return True
    # The same numbers are matched in ICMP and in ICMPv6.
    sent = {"icmpType": flow.icmp_type, "icmpCode": flow.icmp_code}
    if flow.protocol == "ICMP" and any(each["icmp"].items() <= sent.items() for each in protocols):
        return True
    return not ports and not protocols
