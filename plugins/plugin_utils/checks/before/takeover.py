"""What stands in the way of taking over, or upgrading, a CNI that already runs."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.findings import Finding
from ...base.objects import dig, name_of
from ...cluster.owners import foreign_owners
from ...providers.calico.ippools import ippool_of
from ...providers.calico.releases import Release
from ..evidence.rule import Facts, Rules

RULES = Rules()


@RULES.add("owned-elsewhere")
def owned_elsewhere(facts: Facts) -> Iterator[Finding]:
    return foreign_owners(facts.live, facts.plan.provider)


def _gains(facts: Facts, behaviour: str) -> bool:
    """Whether the run upgrades Calico to a release that has the behaviour from one that lacks it."""
    plan = facts.plan
    if plan.provider != "calico" or not plan.cni.installed_version:
        return False
    return plan.calico.release.has(behaviour) and not Release(plan.cni.installed_version).has(behaviour)


@RULES.add("pool-recreated")
def pool_recreated(facts: Facts) -> Iterator[Finding]:
    ippools = facts.live["ippools"] if _gains(facts, "reconciles_pools") else []
    if not ippools:
        return
    entries = dig(facts.live.one("installation"), "spec", "calicoNetwork", "ipPools", default=[])
    if retired := [entry["cidr"] for entry in entries if not ippool_of(entry, ippools)]:
        yield Finding(
            "pool-recreated",
            "error",
            f"Calico {facts.plan.cni.version} would create the pool {', '.join(retired)}, which is not in use",
            (
                "the Installation lists it, and from 3.28 the operator creates every pool that is listed",
                *(f"IPPool {name_of(ippool)} has {ippool['spec']['cidr']}" for ippool in ippools),
            ),
            "Before upgrading, make spec.calicoNetwork.ipPools list the pools in use: "
            "kubectl edit installation default.",
        )


@RULES.add("registry-moved")
def registry_moved(facts: Facts) -> Iterator[Finding]:
    if not _gains(facts, "images_on_quay") or facts.plan.calico.registry:
        return
    yield Finding(
        "registry-moved",
        "warning",
        f"Nodes will pull Calico {facts.plan.cni.version} from quay.io, no longer from docker.io",
        ("the default registry changed in v3.30.4, and the Installation names none",),
        "Make sure that every node can pull from quay.io, or set calico_registry to docker.io or to your mirror.",
    )
