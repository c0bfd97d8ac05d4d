"""What a plan for Calico reads only where a variable calls for it."""

from __future__ import annotations

from dataclasses import fields
from urllib.parse import quote

from ...base.objects import dig
from ...base.snapshot import Snapshot
from ...cluster.sources import KUBE_PROXY_CONFIG, calico_api
from ...kube.api import Query
from ...settings.base import Variables, is_set, load
from ...settings.networking import Bgp
from . import retiring
from .bgp.plan import PASSWORDS
from .status import NAMESPACE

_ROUTING = (
    *(field.name for field in fields(Bgp)),
    "calico_bgp",
    "calico_encapsulation",
    "calico_ip_pools",
    "cni_exact",
    "cni_extra_objects",
)


def bgp_sources(live: Snapshot) -> dict[str, Query]:
    calico = f"/apis/{calico_api(live)}"
    return {
        "bgp_config": Query(f"{calico}/bgpconfigurations", "default"),
        "bgp_peers": Query(f"{calico}/bgppeers"),
        "bgp_filters": Query(f"{calico}/bgpfilters"),
        "node_statuses": Query(f"{calico}/caliconodestatuses"),
    }


def sources(variables: Variables, live: Snapshot) -> dict[str, Query]:
    found = retiring.sources(variables, live)
    if live.if_allowed("ippools") and any(is_set(variables(name)) for name in _ROUTING):
        found |= bgp_sources(live)
    for peer in load(Bgp, variables).calico_bgp_peers or []:
        if password := peer.get("password"):
            name = str(dig(password, "secretKeyRef", "name", default=PASSWORDS))
            found[f"secret {name}"] = Query(f"/api/v1/namespaces/{NAMESPACE}/secrets", quote(name, safe=""))
    if is_set(variables("calico_dataplane")):
        found["kube_proxy_config"] = KUBE_PROXY_CONFIG
    return found
