"""A ClusterResourceSet for one cluster, with its payloads."""

from __future__ import annotations

import json
import re

from ...base.objects import Object, name_of, qualified
from ...cluster.facts import ClusterFacts
from ...cluster.resource_sets import GROUP, LABEL, SECRET_TYPE
from ...engine.run import Run
from ...kube.changes import CRD
from ...kube.compare import undescribed
from ...kube.paths import stub
from .contents import Contents, has_secret, refusal, refuse

# `kubectl apply` and the tanzu CLI copy each object into an annotation, and annotations hold 262,144 bytes.
_MOST_BYTES = 250_000
_MOST_PAYLOADS = 100


def label_for(run: Run, cluster: ClusterFacts) -> dict[str, str]:
    """What the Cluster must carry to be selected."""
    if not re.fullmatch(r"[a-z0-9]([-a-z0-9.]{0,61}[a-z0-9])?", cluster.name or ""):
        remedy = "Give its file as cni_cluster_file, with cni_cluster_vars for a placeholder, or set cni_cluster_name."
        raise refuse(run, refusal("A ClusterResourceSet needs the name of its Cluster", remedy))
    return {LABEL: str(cluster.name)}


def objects(run: Run, found: Contents) -> list[Object]:
    """The payloads in the order in which they are applied, and then the set: it skips a payload that is missing."""
    cluster = run.target.cluster
    label, payloads = label_for(run, cluster), []

    def made(api_version: str, kind: str, name: str, **fields: object) -> Object:
        obj = stub(api_version, kind, f"{cluster.name}-cni{name}", cluster.namespace or "", **fields)
        obj["metadata"]["labels"] = dict(label)
        return obj

    for layer, members in found.layers.items():
        for number, data in enumerate(_packed(run, [obj for obj in members if not has_secret(obj)]), 1):
            payloads.append(made("v1", "ConfigMap", f"-{layer}-{number}", data=data))
        for number, data in enumerate(_packed(run, list(filter(has_secret, members))), 1):
            payloads.append(made("v1", "Secret", f"-{layer}-secret-{number}", type=SECRET_TYPE, stringData=data))
    if len(payloads) > _MOST_PAYLOADS:
        raise refuse(run, refusal(f"A set holds {_MOST_PAYLOADS} payloads at most", "Shorten cni_extra_objects."))
    spec = {
        # Reconcile would strip the operator's defaults, and with them its pools.
        "strategy": "ApplyOnce",
        "clusterSelector": {"matchLabels": label},
        "resources": [{"kind": obj["kind"], "name": name_of(obj)} for obj in payloads],
    }
    whole = made(f"{GROUP}/{cluster.api_version or 'v1beta1'}", "ClusterResourceSet", "", spec=spec)
    # By this the tanzu CLI waits for the set, and deletes it with the cluster.
    whole["metadata"]["labels"]["cluster.x-k8s.io/cluster-name"] = cluster.name
    return [*payloads, whole]


def _text(obj: Object) -> str:
    """JSON, in which `${` can be escaped, so that nothing on the way takes it for a placeholder."""
    if obj["kind"] == CRD:
        text = json.dumps(undescribed(obj), sort_keys=True, ensure_ascii=False, separators=(",", ":"))
    else:
        text = json.dumps(obj, sort_keys=True, ensure_ascii=False, indent=1)
    return re.sub(r"\$(?=\{)|[\x7f-\x9f\u2028\u2029\ufeff]", lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"


def _size(key: str, text: str) -> int:
    """In that annotation, where Go spends six bytes on each of these three characters."""
    return len(json.dumps({key: text})) + 5 * sum(map(text.count, "<>&"))


def _packed(run: Run, members: list[Object]) -> list[dict[str, str]]:
    """One key for each object. Keys are applied in their sorted order."""
    packs: list[dict[str, str]] = []
    room = 0
    for index, obj in enumerate(members, 1):
        key = re.sub(r"[^a-z0-9.]+", "-", f"{index:04}-{obj['kind']}-{qualified(obj)}".lower())[:240] + ".json"
        if (size := _size(key, text := _text(obj))) > _MOST_BYTES:
            summary = f"{obj['kind']} {qualified(obj)} takes {size:,} bytes, and a payload holds {_MOST_BYTES:,}"
            raise refuse(run, refusal(summary, "Split it, or deliver it in another way."))
        if size > room:
            packs.append({})
            room = _MOST_BYTES
        packs[-1][key] = text
        room -= size
    return packs
