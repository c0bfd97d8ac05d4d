"""Secrets and ConfigMaps that a site has put into the network's namespaces."""

from __future__ import annotations

from collections.abc import Iterable

from ..base.objects import Object, dig, name_of
from ..kube.api import Api, Query
from ..kube.compare import MANAGER
from ..kube.paths import collection_path, stub

_PROGRAMS = {MANAGER, "operator", "kube-controller-manager"}
# Whoever applied them, they are part of the CNI.
_SHIPPED = ("kube-flannel-cfg", "kubernetes-services-endpoint", "calico-windows-config", "kube-proxy-windows")


def _is_the_sites(obj: Object) -> bool:
    managers = {entry["manager"] for entry in dig(obj, "metadata", "managedFields", default=[])}
    return bool(managers - _PROGRAMS) and not dig(obj, "metadata", "ownerReferences") and name_of(obj) not in _SHIPPED


def site_objects(api: Api, namespaces: Iterable[str]) -> list[Object]:
    """By name only: no Secret's data is read."""
    places = {f"{kind} {name}": (kind, name) for name in namespaces for kind in ("Secret", "ConfigMap")}
    queries = {
        key: Query(collection_path("v1", *place), metadata_only=True, managers=True) for key, place in places.items()
    }
    return [
        stub("v1", places[key][0], name_of(obj), places[key][1])
        for key, listing in api.read(queries).items()
        for obj in filter(_is_the_sites, listing.items)
    ]
