"""A management cluster's Clusters and their nodes, as plain records that hold no secret and so may be cached."""

from __future__ import annotations

import ipaddress
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, cast

from ...base.errors import CniError
from ...base.objects import Object, dig, labels_of, name_of, namespace_of
from ...cluster.hosts import addresses_of
from ...cluster.management import cluster_api_version, read_cluster
from ...cluster.result import as_result
from ...kube.api import Api
from ...kube.errors import Forbidden, Unreachable
from ...kube.paths import collection_path, path_of, stub

# Annotations and topology variables are left out: they can hold passwords.
_FACTS = ("kind", "class_name", "cni", "windows", "management", "kubernetes_version", "pod_cidrs", "service_cidrs")
_BOOTSTRAPS = "run.tanzu.vmware.com/v1alpha3"


class _ReadOnce:
    """What `read_cluster` uses of an Api, answering from lists that were read for all the clusters together."""

    def __init__(self, api: Api) -> None:
        self._api, self.server = api, api.server
        self.known: dict[str, Object | None] = {}
        self.list, self.preferred_version = cache(api.list), cache(api.preferred_version)

    def get(self, path: str) -> Object | None:
        return self.known[path] if path in self.known else self._api.get(path)


def list_clusters(api: Api, namespaces: Sequence[str], selector: str | None, with_nodes: bool) -> list[Object]:
    """One record for each Cluster that is not being deleted. One that cannot be understood has `error`."""
    reader = _ReadOnce(api)
    version = f"cluster.x-k8s.io/{cluster_api_version(cast(Api, reader))}"

    def every(api_version: str, kind: str, labels: str | None = None) -> list[Object]:
        try:
            paths = [collection_path(api_version, kind, namespace) for namespace in dict.fromkeys(namespaces or [""])]
            return [item for path in paths for item in api.list(path, labels)]
        except Forbidden as error:
            hint = "" if namespaces else "Set `namespaces` to those that this account may read."
            raise Forbidden(error.cause, 403, hint) from None

    clusters = [one for one in every(version, "Cluster", selector) if not dig(one, "metadata", "deletionTimestamp")]
    reader.known.update((path_of(one), one) for one in clusters)
    with suppress(Forbidden):
        bootstraps = {path_of(one): one for one in every(_BOOTSTRAPS, "ClusterBootstrap")}
        for one in clusters:
            path = path_of(stub(_BOOTSTRAPS, "ClusterBootstrap", name_of(one), namespace_of(one)))
            reader.known[path] = bootstraps.get(path)

    nodes: dict[tuple[str, str], list[Object]] = {}
    for machine in every(version, "Machine") if with_nodes else ():
        nodes.setdefault((namespace_of(machine), dig(machine, "spec", "clusterName")), []).extend(_node(machine))
    records = [
        {"cluster": _describe(cast(Api, reader), one), "nodes": nodes.get((namespace_of(one), name_of(one)), [])}
        for one in clusters
    ]
    return list(_inert(records))


def _describe(api: Api, cluster: Object) -> Object:
    name, namespace = name_of(cluster), namespace_of(cluster)
    known = {"name": name, "namespace": namespace, "labels": labels_of(cluster)}
    known["phase"] = dig(cluster, "status", "phase")
    try:
        facts = as_result(read_cluster(api, name, namespace))
    except Unreachable:
        raise
    except CniError as error:
        return {**known, **dict.fromkeys(_FACTS), "error": str(error)}
    return {**known, **{key: facts[key] for key in _FACTS}, "error": None}


def _node(machine: Object) -> Iterator[Object]:
    """The Machine's node, once it has joined and has an address."""
    name = dig(machine, "status", "nodeRef", "name", default="")
    if not re.fullmatch(r"[a-z0-9][-a-z0-9.]*", name) or dig(machine, "metadata", "deletionTimestamp"):
        return
    for text in addresses_of(machine):
        with suppress(ValueError):
            if not ipaddress.ip_address(text).is_link_local:
                system = dig(machine, "status", "nodeInfo", "operatingSystem")
                yield {"name": name, "address": text, "windows": system == "windows"}
                return


def _inert(data: Any) -> Any:
    """Without braces: before 2.19, and under AWX, Ansible would run a Cluster's text as a template."""
    if isinstance(data, dict):
        return {key: _inert(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_inert(item) for item in data]
    return data.replace("{", "(").replace("}", ")") if isinstance(data, str) else data
