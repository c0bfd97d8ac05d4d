"""What the planned CNI, or without a plan the running one, needs of a node."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...base.objects import dig
from ...cluster.agents import agents
from ...providers.flannel.live import running
from ...providers.flannel.overlay import overlay_of

if TYPE_CHECKING:
    from .rule import Facts

_TYPHA, _BGP, _CALICO_VXLAN = "tcp/5473", "tcp/179", "udp/4789"
# Used only between subnets, so that it may rightly be closed within one.
CROSS_SUBNET = "VXLAN between subnets"


def provider(facts: Facts) -> str | None:
    if facts.planned:
        return facts.planned.provider
    return next((agent.cni for agent in agents(facts.live["daemonsets"])), None)


def ports(facts: Facts) -> dict[str, str]:
    """Each port that must be open between nodes, and what uses it."""
    plan = facts.planned
    if overlay := overlay_of(plan) if plan else running(facts.live):
        conf = overlay.conf
        return {f"udp/{conf.port}": f"Flannel's {conf.backend}"} if conf and conf.port else {}
    if not plan:
        installation = facts.live.one("installation")
        bgp = {} if dig(installation, "spec", "calicoNetwork", "bgp") == "Disabled" else {_BGP: "BGP"}
        return {_TYPHA: "Typha", **bgp} if installation else {}
    found = {_TYPHA: "Typha", **({_BGP: "BGP"} if plan.calico.bgp == "Enabled" else {})}
    modes = {pool.encapsulation for pool in plan.calico.pools}
    if modes & {"VXLAN", "VXLANCrossSubnet"}:
        found[_CALICO_VXLAN] = "VXLAN" if "VXLAN" in modes else CROSS_SUBNET
    return found
