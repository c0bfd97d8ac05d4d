"""The CNI's live configuration, as YAML that `kubectl apply --server-side` takes."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..base.files import to_yaml
from ..base.objects import Object, annotations_of, dig, qualified
from ..base.redact import scrub
from ..cluster.sources import BACKING_API, NATIVE_API
from ..kube.api import Api, Listing, Query
from ..kube.compare import essence
from ..kube.paths import collection_path

# In the order in which they can be applied. IPAM blocks, handles and affinities are state, which must not go back.
_KINDS = {
    BACKING_API: (
        "IPPool IPReservation IPAMConfig FelixConfiguration KubeControllersConfiguration BGPConfiguration BGPFilter "
        "BGPPeer Tier GlobalNetworkSet NetworkSet GlobalNetworkPolicy NetworkPolicy StagedGlobalNetworkPolicy "
        "StagedNetworkPolicy StagedKubernetesNetworkPolicy HostEndpoint"
    ),
    "policy.networking.k8s.io/v1alpha1": "AdminNetworkPolicy BaselineAdminNetworkPolicy",
    "policy.networking.k8s.io/v1alpha2": "ClusterNetworkPolicy",
    "operator.tigera.io/v1": "ImageSet Installation APIServer Goldmane Whisker Istio",
}
_LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
_CONFIG_MAPS = (
    "tigera-operator/kubernetes-services-endpoint",
    "calico-system/calico-windows-config",
    "kube-system/canal-config",
    "kube-flannel/kube-flannel-cfg",
)


def read(api: Api, calico_api: str) -> dict[str, Listing]:
    """Groups that the server lacks are not asked for."""
    served = {
        each["groupVersion"] for group in dig(api.get("/apis"), "groups", default=[]) for each in group["versions"]
    }
    queries = {
        name: Query(collection_path("v1", "ConfigMap", name.split("/")[0]), name.split("/")[1]) for name in _CONFIG_MAPS
    }
    for api_version, kinds in _KINDS.items():
        if api_version == BACKING_API and calico_api == NATIVE_API:
            api_version, kinds = NATIVE_API, kinds.replace("IPAMConfig", "IPAMConfiguration")
        for kind in kinds.split() if api_version in served else ():
            queries[f"{api_version}/{kind}"] = Query(collection_path(api_version, kind))
    return api.read(queries)


def document(listings: Mapping[str, Listing], title: str) -> str | None:
    """None where there is nothing to save."""
    omitted: list[str] = []
    distinct = {(obj["kind"], qualified(obj)): obj for listing in listings.values() for obj in listing.items}
    objects = [_storable(obj, omitted) for obj in distinct.values()]
    if not objects:
        return None
    header = [
        " ".join(title.split()),
        "To restore: kubectl apply --server-side --force-conflicts -f THIS_FILE && kubectl replace -f THIS_FILE",
        *(f"Left out, as it holds a password: {where}" for where in omitted),
        *(["Write those fields in before you restore, or `replace` removes them."] if omitted else []),
        *(f"Left out, as it may not be read: {name}" for name, listing in listings.items() if listing.denied),
    ]
    return "".join(f"# {line}\n" for line in header) + "---\n" + to_yaml(*objects)


def _storable(obj: Object, omitted: list[str]) -> Object:
    notes = {key: text for key, text in annotations_of(obj).items() if key != _LAST_APPLIED}
    bare = essence({**obj, "metadata": {**obj["metadata"], "annotations": notes}})
    return dict(_without_passwords(bare, f"{obj['kind']} {qualified(obj)} ", omitted))


def _without_passwords(data: Any, path: str, omitted: list[str]) -> Any:
    """A masked password would be applied as it stands. So its field is left out, and named."""
    if isinstance(data, list):
        return [_without_passwords(item, f"{path}[{index}]", omitted) for index, item in enumerate(data)]
    if not isinstance(data, dict):
        return scrub(data)
    secret = [key for key, value in data.items() if isinstance(value, str) and scrub(value) != value]
    omitted += [f"{path}.{key}" for key in secret]
    return {
        key: _without_passwords(value, f"{path}.{key}", omitted) for key, value in data.items() if key not in secret
    }
