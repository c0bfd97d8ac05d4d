"""The Calico that the operator is to run, or without a plan the one that it runs."""

from __future__ import annotations

from ...base.objects import dig
from ...providers.calico.operator import installed_version
from ...providers.calico.plan import calico_of
from ...providers.calico.releases import Release
from .rule import Facts


def uses_operator(facts: Facts) -> bool:
    return bool(calico_of(facts.planned) if facts.planned else facts.live["installation"])


def checks_pod_subnet(facts: Facts) -> bool:
    """Whether the operator holds pools against kubeadm's range. From 3.28 it does so only while there is none."""
    if not uses_operator(facts) or dig(facts.live.one("installation"), "spec", "cni", "type") not in (None, "Calico"):
        return False
    version = facts.planned.cni.version if facts.planned else installed_version(facts.live)
    return not (facts.live["ippools"] and (not version or Release(version).has("reconciles_pools")))
