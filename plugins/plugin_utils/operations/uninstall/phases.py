"""The phases of a removal, and which of their objects exist."""

from __future__ import annotations

from ...base.objects import name_of
from ...base.snapshot import Snapshot
from ...cluster.sources import NATIVE_API, calico_api
from ...kube.api import Api, Query
from ...kube.changes import CRD, CRDS
from ...kube.compare import is_ours
from ...kube.paths import collection_path, stub
from ...providers.calico.dropped import GROUP as SHARED_GROUP
from ...providers.plan.provider import Provider
from ...providers.plan.removal import Phase, objects


def phases_of(provider: Provider, api: Api, live: Snapshot, with_crds: bool) -> list[Phase]:
    return provider.removal(api, live) + ([_crds(provider, api, live)] if with_crds and provider.crd_groups else [])


def _crds(provider: Provider, api: Api, live: Snapshot) -> Phase:
    """Kubernetes' own policy CRDs may serve another implementation, and go only if we installed them."""
    names = [
        name_of(obj)
        for obj in api.items(Query(CRDS, metadata_only=True, managers=True))
        if (group := name_of(obj).partition(".")[2]) in provider.crd_groups or (group == SHARED_GROUP and is_ours(obj))
    ]
    # Native pools and tiers carry finalizers of calico-kube-controllers, which is gone by then.
    kinds = ("IPPool", "Tier") if calico_api(live) == NATIVE_API else ()
    held = [
        stub(NATIVE_API, kind, name_of(obj)) for kind in kinds for obj in api.list(collection_path(NATIVE_API, kind))
    ]
    return Phase("the CRDs", objects(CRD, *names), orphans=held)
