"""The addresses that Calico knows nodes by, and the blocks that it has given them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address, ip_interface, ip_network

from ...base.addresses import is_inside, split_endpoint
from ...base.findings import Finding, some
from ...base.objects import Object, annotations_of, dig, name_of
from ...kube.nodes import addresses
from ..evidence.network import encapsulations
from ..evidence.rule import Facts, Rules
from ..evidence.workloads import network_agents

RULES = Rules()
_ANNOTATIONS = {4: "projectcalico.org/IPv4Address", 6: "projectcalico.org/IPv6Address"}
_RELEASE = (
    "calico-kube-controllers releases them: check that it runs, and restart it. Else: calicoctl ipam check -o "
    "report.json, then calicoctl ipam release --from-report report.json."
)


def _is_another_cni(facts: Facts) -> bool:
    """What a removed Calico left behind harms no other CNI, and Canal uses neither of these."""
    present = network_agents(facts.live["daemonsets"])
    return bool(present) and not any(agent.has_calico_ipam for agent in present)


def _mismatches(node: Object, api_hosts: set[str]) -> Iterator[tuple[int, str]]:
    for family, key in _ANNOTATIONS.items():
        with suppress(ValueError):
            chosen = str(ip_interface(annotations_of(node).get(key, "")).ip)
            own = [str(each) for each in map(ip_address, addresses(node)) if each.version == family]
            # A lone control-plane node's own address is often the endpoint too, and is no VIP.
            if chosen in api_hosts and own != [chosen]:
                yield family, f"{name_of(node)}: Calico uses {chosen}, the control plane's VIP"
            elif own and chosen not in own:
                yield family, f"{name_of(node)}: Calico uses {chosen}, and its InternalIP is {', '.join(own)}"


@RULES.add("node-address-mismatch")
def node_address_mismatch(facts: Facts) -> Iterator[Finding]:
    views = [view for view in (facts.cluster, facts.running) if view]
    api_hosts = {split_endpoint(view.api_endpoint)[0] for view in views if view.api_endpoint}
    wrong = [(name_of(node), *each) for node in facts.live["nodes"] for each in _mismatches(node, api_hosts)]
    if not wrong or _is_another_cni(facts):
        return
    names, family = tuple(dict.fromkeys(name for name, _, _ in wrong)), wrong[0][1]
    setting = (
        f"calicoNetwork.nodeAddressAutodetectionV{family} to {{kubernetes: NodeInternalIP}} in the Installation"
        if facts.live.if_allowed("installation")
        else f"IP{'6' * (family == 6)}_AUTODETECTION_METHOD=kubernetes-internal-ip on the calico-node DaemonSet"
    )
    yield Finding(
        "node-address-mismatch",
        "warning",
        f"Calico sends the pod traffic of {some(names)} to another address than the node's own",
        tuple(line for _, _, line in wrong[:10]),
        f"Set {setting}, unless pod traffic is meant to use another interface. A VIP moves, and breaks the tunnels.",
        names,
    )


@RULES.add("host-subnet-overlap")
def host_subnet_overlap(facts: Facts) -> Iterator[Finding]:
    """Calico notes each node's address with its netmask. cidr-overlap tells of an address that is itself inside."""
    view, subnets = facts.running or facts.cluster, dict[str, list[str]]()
    ranges = {
        "service": view.service_cidrs if "service_cidrs" not in view.defaulted else (),
        "pod": encapsulations(facts),
    }
    for node in facts.live["nodes"]:
        with suppress(ValueError):
            own = ip_interface(annotations_of(node).get(_ANNOTATIONS[4], ""))
            for kind, cidr in ((kind, cidr) for kind, cidrs in ranges.items() for cidr in cidrs):
                if is_inside(cidr, str(own.network)) and not is_inside(str(own.ip), cidr):
                    subnets.setdefault(f"{own.network} covers the {kind} range {cidr}", []).append(name_of(node))
    for said, names in list(subnets.items())[:3]:
        yield Finding(
            "host-subnet-overlap",
            "warning",
            f"The subnet of {some(names)} overlaps the cluster's own addresses: {said}",
            ("the host's route for its subnet takes that traffic, and machines in that range cannot be reached",),
            "Correct the netmask of the node's interface, or give the cluster ranges outside the nodes' subnet.",
            tuple(names),
        )


def _full_pools(facts: Facts, blocks: dict[str, Object], leaked: dict[str, Object]) -> Iterator[str]:
    """The pools that hold leaked blocks and have none left to give."""
    networks = {cidr: ip_network(cidr, strict=False) for cidr in blocks}
    for pool in facts.live["ippools"]:
        whole = ip_network(pool["spec"]["cidr"], strict=False)
        inside = [cidr for cidr, block in networks.items() if block[0] in whole]
        taken = sum(networks[cidr].num_addresses for cidr in inside)
        if taken >= whole.num_addresses and not dig(pool, "spec", "disabled") and any(map(leaked.get, inside)):
            yield f"all {len(inside)} blocks of the pool {whole} are taken"


@RULES.add("ipam-leak")
def ipam_leak(facts: Facts) -> Iterator[Finding]:
    # A block comes after its affinity, and knows more.
    blocks = {block["cidr"]: block for block in facts.live["ipam_blocks"] if block["cidr"]}
    nodes = {"", *map(name_of, facts.live["nodes"])} if blocks else set()
    leaked = {cidr: block for cidr, block in blocks.items() if block["node"] not in nodes}
    if not leaked or _is_another_cni(facts):
        return
    gone, full = tuple(sorted({block["node"] for block in leaked.values()})), list(_full_pools(facts, blocks, leaked))
    yield Finding(
        "ipam-leak",
        "error" if full else "warning",
        f"Nodes that are gone still hold {len(leaked)} address block{'s' * (len(leaked) > 1)}"
        + (", and the pool is full" if full else ""),
        (*full, some(f"{cidr} of {block['node']} ({block['used']} in use)" for cidr, block in leaked.items())),
        _RELEASE,
        gone,
    )


@RULES.add("ipam-leak")
def stray_addresses(facts: Facts) -> Iterator[Finding]:
    if (found := facts.live.if_allowed("ipam_strays")) and not _is_another_cni(facts):
        yield Finding(
            "ipam-leak",
            "warning",
            f"Calico holds {len(found)} address{'es' * (len(found) > 1)} for pods or tunnels that are long gone",
            tuple(f"{each['address']}, for {each['holder']}" for each in found[:10]),
            _RELEASE,
            tuple(sorted({each["node"] for each in found})),
        )


@RULES.add("datastore-locked")
def datastore_locked(facts: Facts) -> Iterator[Finding]:
    if dig(facts.live.one_if_allowed("cluster_information"), "spec", "datastoreReady") is False:
        yield Finding(
            "datastore-locked",
            "error",
            "Calico's datastore is locked, and no pod can start or stop until it is unlocked",
            ("the ClusterInformation has datastoreReady: false, as `calicoctl datastore migrate lock` leaves it",),
            "Unless addresses are being released or the datastore moved: calicoctl datastore migrate unlock.",
        )
