"""What Calico on Windows needs of the plan."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.addresses import unusable_endpoint
from ...base.findings import Finding
from ...base.objects import dig, name_of
from ...kube.nodes import windows_nodes
from ...providers.calico.ippools import encapsulation_of
from ...providers.calico.plan import calico_of
from ..evidence.rule import Facts, Rules

RULES = Rules()


@RULES.add("windows-encapsulation")
def windows_encapsulation(facts: Facts) -> Iterator[Finding]:
    plan, nodes = calico_of(facts.planned), windows_nodes(facts.live["nodes"])
    if not (plan and plan.windows if facts.planned else nodes):
        return
    network = dig(facts.live.one("installation"), "spec", "calicoNetwork", default={})
    modes = {pool["spec"]["cidr"]: encapsulation_of(pool) for pool in facts.live["ippools"]}
    if plan and plan.pools:
        modes = {pool.cidr: pool.encapsulation for pool in plan.pools}
    # Windows also runs on BGP without encapsulation. That is left as it is found, and never set up.
    allowed = ("VXLAN", "None") if not plan or network.get("windowsDataplane") == "HNS" else ("VXLAN",)
    evidence = [
        f"the pool {cidr} has {mode}" for cidr, mode in modes.items() if ":" not in cidr and mode not in allowed
    ]
    if plan and plan.bgp == "Enabled" and "VXLAN" in modes.values():
        evidence.append("BGP is on")
    if evidence:
        yield Finding(
            "windows-encapsulation",
            "error",
            "Windows nodes need plain VXLAN with BGP off",
            tuple(evidence),
            "Leave calico_encapsulation and calico_bgp unset, or set them to VXLAN and false, and run install.",
            tuple(map(name_of, nodes)),
        )


@RULES.add("api-endpoint-unknown")
def api_endpoint_unknown(facts: Facts) -> Iterator[Finding]:
    plan = facts.plan
    if not plan.windows or not calico_of(plan):
        return
    why = unusable_endpoint(plan.api_endpoint, plan.service_cidrs) if plan.api_endpoint else None
    if why or not plan.api_endpoint:
        yield Finding(
            "api-endpoint-unknown",
            "error",
            "Windows nodes need the API's real address, which is not known",
            (f"{plan.api_endpoint} is {why}" if why else f"neither {facts.cluster.source} nor kubeadm-config has one",),
            "Set cni_api_endpoint to the control plane's host:port as nodes reach it. Through the Service address, "
            "Calico and kube-proxy would wait for each other.",
        )
