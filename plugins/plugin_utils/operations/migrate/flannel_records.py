"""Calico's records of a Flannel node. With them the two agents form one overlay, and no address changes its node."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from contextlib import suppress
from ipaddress import ip_network

from ...base.objects import Object, annotations_of, dig, name_of
from ...cluster.sources import BACKING_API
from ...kube.paths import stub

OF_FLANNEL = "flannel.alpha.coreos.com/"


def lease_of(node: Object) -> tuple[str, str] | None:
    """The address and the tunnel's MAC that flanneld has announced."""
    notes = annotations_of(node)
    with suppress(ValueError, KeyError, TypeError):
        return notes[f"{OF_FLANNEL}public-ip"], json.loads(notes[f"{OF_FLANNEL}backend-data"])["VtepMAC"]
    return None


def tunnel_notes(node: Object, lease: tuple[str, str]) -> Object:
    """calico-node later writes the address with its subnet, which is left so."""
    known = annotations_of(node).get("projectcalico.org/IPv4Address", "")
    return {
        "projectcalico.org/IPv4Address": known if known.startswith(f"{lease[0]}/") else f"{lease[0]}/32",
        "projectcalico.org/IPv4VXLANTunnelAddr": str(ip_network(node["spec"]["podCIDR"])[0]),
        "projectcalico.org/VXLANTunnelMACAddr": lease[1],
    }


def ipam_objects(node: Object) -> list[Object]:
    """One block for the node's whole range. It holds the tunnel's address, so Calico never finds it empty."""
    name, cidr = name_of(node), node["spec"]["podCIDR"]
    size, word, handle = ip_network(cidr).num_addresses, re.sub("[./]", "-", cidr), f"vxlan-tunnel-addr-{name}"
    block = {
        "cidr": cidr,
        "affinity": f"host:{name}",
        "strictAffinity": False,
        "deleted": False,
        "allocations": [0, *[None] * (size - 1)],
        "unallocated": list(range(1, size)),
        "attributes": [{"handle_id": handle, "secondary": {"node": name, "type": "vxlanTunnelAddress"}}],
        "sequenceNumber": 2,
        "sequenceNumberForAllocation": {"0": 1},
    }
    affinity = stub(BACKING_API, "BlockAffinity", f"{name}-{word}")
    affinity["spec"] = {"cidr": cidr, "node": name, "state": "confirmed", "deleted": "false"}
    # Newer releases find a node's blocks by these.
    digest = base64.b32encode(hashlib.sha3_256(name.encode()).digest()).decode().rstrip("=")
    labels = {"hostname-hash": digest, "affinity-type": "host", "ip-version": "4"}
    affinity["metadata"]["labels"] = {f"projectcalico.org/{key}": value for key, value in labels.items()}
    return [
        affinity,
        stub(BACKING_API, "IPAMBlock", word, spec=block),
        stub(BACKING_API, "IPAMHandle", handle, spec={"handleID": handle, "block": {cidr: 1}, "deleted": False}),
    ]


def of_departed(records: list[Object], nodes: list[Object]) -> list[Object]:
    """Blocks and affinities for a range that Kubernetes has since given to another node."""
    owners = {dig(node, "spec", "podCIDR"): name_of(node) for node in nodes}

    def holder(obj: Object) -> str:
        return str(dig(obj, "spec", "node") or dig(obj, "spec", "affinity", default="").removeprefix("host:"))

    return [obj for obj in records if owners.get(obj["spec"]["cidr"]) not in (None, holder(obj))]
