"""How Calico's API server keeps a projectcalico.org/v3 object in a CRD, and which pools it refuses."""

from __future__ import annotations

import ipaddress
import json

from tests.lab.client import Object

V3, V1 = "projectcalico.org/v3", "crd.projectcalico.org/v1"
_METADATA = "projectcalico.org/metadata"
_STORED_KINDS = {"IPAMConfiguration": "IPAMConfig", "IPAMConfigurationList": "IPAMConfigList"}
_SERVED_KINDS = {stored: served for served, stored in _STORED_KINDS.items()}


def stored(obj: Object) -> Object:
    """Labels, annotations and owners move into one annotation, so the CRD's object shows none of them."""
    meta = obj["metadata"]
    identity = {key: meta[key] for key in ("name", "namespace", "resourceVersion") if key in meta}
    hidden = {key: meta[key] for key in ("labels", "annotations", "ownerReferences") if meta.get(key)}
    spec = obj.get("spec", {})
    if obj["kind"] == "IPPool":
        spec = {"ipipMode": "Never", "vxlanMode": "Never", **spec}
    metadata = identity | {"annotations": {_METADATA: json.dumps(hidden)}}
    return {"apiVersion": V1, "kind": _STORED_KINDS.get(obj["kind"], obj["kind"]), "metadata": metadata, "spec": spec}


def served(obj: Object) -> Object:
    """An object or a list, as the v3 API shows it."""
    if obj.get("apiVersion") != V1:
        return obj
    obj = obj | {"apiVersion": V3, "kind": _SERVED_KINDS.get(obj["kind"], obj["kind"])}
    if "items" in obj:
        return obj | {"items": [served(item) for item in obj["items"]]}
    annotations = dict(obj["metadata"].get("annotations", {}))
    hidden = json.loads(annotations.pop(_METADATA, "{}"))
    kept = {key: hidden[key] for key in ("labels", "annotations", "ownerReferences") if key in hidden}
    return obj | {"metadata": obj["metadata"] | {"annotations": annotations} | kept}


def pool_fault(pool: Object, live: list[Object]) -> str:
    """Why the API refuses to create or update a pool; empty if it accepts."""
    name, spec = pool["metadata"]["name"], pool["spec"]
    cidr = ipaddress.ip_network(spec["cidr"], strict=False)
    for other in live:
        its_name, its_cidr = other["metadata"]["name"], other["spec"]["cidr"]
        if its_name == name and its_cidr != str(cidr):
            return "IPPool CIDR cannot be modified"
        if its_name == name and other["spec"]["blockSize"] != spec["blockSize"]:
            return "IPPool BlockSize cannot be modified"
        if its_name != name and cidr.overlaps(ipaddress.ip_network(its_cidr, strict=False)):
            return f"IPPool({name}) CIDR overlaps with IPPool({its_name}) CIDR {its_cidr}"
    return "" if cidr[0] == ipaddress.ip_interface(spec["cidr"]).ip else "IPPool CIDR is not strictly masked"
