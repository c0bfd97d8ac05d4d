"""The ClusterResourceSets that are meant for a Cluster, and how far each has been applied."""

from __future__ import annotations

import base64
import hashlib

from ..base.objects import Object, dig, labels_of, name_of, named
from ..kube.api import Api, Listing, Query
from .selector import selects

GROUP = "addons.cluster.x-k8s.io"
SECRET_TYPE = f"{GROUP}/resource-set"
# On our sets, their payloads and the Cluster that they select. Its value is the Cluster's name.
LABEL = "podnet.cni/resource-set"


def _digest(payload: Object) -> Object:
    """As Cluster API records it. Nothing else of a payload is kept."""
    decode = base64.b64decode if payload["kind"] == "Secret" else str.encode
    values = (decode(value) for _, value in sorted((payload.get("data") or {}).items()))
    return {"hash": f"sha256:{hashlib.sha256(b''.join(values)).hexdigest()}"}


def read(api: Api, name: str, namespace: str) -> Listing:
    """One entry for each set. An account that may not read sets gets none: most clusters have none."""
    root = f"/apis/{GROUP}/v1beta1/namespaces/{namespace}"
    if version := api.read({"": Query(f"/apis/{GROUP}", bare=True)})[""].items:
        root = root.replace("v1beta1", version[0]["preferredVersion"]["version"])
    found = api.read(
        {
            "sets": Query(f"{root}/clusterresourcesets"),
            "bindings": Query(f"{root}/clusterresourcesetbindings", name),
            "clusters": Query(f"{root.replace('addons.', '', 1)}/clusters", name),
        }
    )
    cluster = named(found["clusters"].items, namespace, name)
    if not (cluster and found["sets"].items) or found["bindings"].refusal:
        return Listing(refusal=found["bindings"].refusal if found["sets"].items else None)
    bindings = [each for obj in found["bindings"].items for each in dig(obj, "spec", "bindings", default=[])]
    entries = []
    for obj in found["sets"].items:
        selector = dig(obj, "spec", "clusterSelector", default={})
        entry = {
            "name": name_of(obj),
            "is_ours": labels_of(obj).get(LABEL) == name,
            "selects": bool(selector) and selects(selector, labels_of(cluster)),
            "wants": selector.get("matchLabels", {}),
            "applies_once": dig(obj, "spec", "strategy") != "Reconcile",
        }
        if entry["is_ours"] or entry["selects"]:
            bound = [each for each in bindings if each["clusterResourceSetName"] == name_of(obj)]
            entries.append(entry | {"payloads": _payloads(api, obj, dig(next(iter(bound), None), "resources") or [])})
    return Listing(entries)


def _payloads(api: Api, obj: Object, bound: list[Object]) -> list[Object]:
    home = f"/api/v1/namespaces/{obj['metadata']['namespace']}"
    queries = {
        f"{each['kind']} {each['name']}": Query(f"{home}/{each['kind'].lower()}s", each["name"], keep=_digest)
        for each in dig(obj, "spec", "resources", default=[])
    }
    applied = {f"{each['kind']} {each['name']}": each.get("hash") for each in bound if each.get("applied")}
    return [
        {
            "name": title,
            "is_missing": not (listing.items or listing.denied),
            "is_applied": title in applied,
            "is_stale": bool(listing.items) and applied.get(title) not in (None, listing.items[0]["hash"]),
        }
        for title, listing in api.read(queries).items()
    ]
