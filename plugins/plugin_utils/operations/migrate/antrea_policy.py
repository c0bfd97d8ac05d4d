"""Policy on the way from Antrea: its own is translated, and traffic between the two overlays is masqueraded."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from functools import cached_property
from ipaddress import ip_network

from ...base.addresses import is_inside
from ...base.findings import Finding, some
from ...base.objects import Object, annotations_of, dig, name_of, namespace_of, qualified
from ...engine.run import Run
from ...kube.api import Query
from ...kube.changes import CRDS
from ...kube.nodes import ranges_of
from ...kube.paths import stub
from ...settings.migrate import Migrate
from . import beside, blockers, nodes
from .policy.isolation import Misfires, ingress_isolated
from .policy.translate import Translation, translate
from .record import MARK

_KUBERNETES = "networking.k8s.io/v1"
_POLICY = ("Tier", "ClusterNetworkPolicy", "NetworkPolicy", "ClusterGroup", "Group")
_ADMIN = ("AdminNetworkPolicy", "BaselineAdminNetworkPolicy", "ClusterNetworkPolicy")
_CONSENT = "migrate_loosen_policy: true"


def objects_of(run: Run, group: str, *kinds: str) -> list[Object]:
    """In the version in which each is stored. That differs between Antrea's releases, and needs no conversion."""
    found = []
    for crd in run.api.items(Query(CRDS, metadata_only=True, cached=True)):
        if name_of(crd).partition(".")[2] == group and name_of(crd).startswith(
            tuple(kind.lower()[:-1] for kind in kinds)
        ):
            spec = dig(run.api.get(f"{CRDS}/{name_of(crd)}"), "spec")
            version = next(each["name"] for each in spec["versions"] if each["storage"])
            found += beside.listed(run, f"{group}/{version}", spec["names"]["kind"]) * (spec["names"]["kind"] in kinds)
    return found


class Policy:
    """As it is at one moment."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self.own = objects_of(run, "crd.antrea.io", *_POLICY)
        found = beside.listed(run, _KUBERNETES, "NetworkPolicy", labels=f"!{MARK}")
        self._kubernetes = [each for each in found if not nodes.is_probe(each)]
        self._ranges = [cidr for node in run.live["nodes"] for cidr in ranges_of(node)]

    @cached_property
    def translation(self) -> Translation:
        return translate(self.own, [*self._ranges, *self._run.plan.cni.pod_cidrs])

    @cached_property
    def _misfires(self) -> Misfires:
        namespaces = beside.listed(self._run, "v1", "Namespace")
        return ingress_isolated(blockers.pods(self._run), namespaces, self._kubernetes, self.own)

    def _loosened(self) -> list[Object]:
        return [each for each in self._kubernetes if f"NetworkPolicy {qualified(each)}" in self._misfires.denied]

    def findings(self, is_crossing: bool) -> Iterator[Finding]:
        run, found = self._run, self.translation
        others = objects_of(run, "policy.networking.k8s.io", *_ADMIN)
        refused = [
            *found.refusals,
            *(f"{each['kind']} {name_of(each)} is not translated" for each in others),
            *self._by_address(),
        ]
        if refused:
            remedy = "Rewrite each in terms that both CNIs have, or remove it, before you migrate."
            yield _refusal(f"Policy would stop working under Calico: {some(refused, 2)}", remedy, refused)
        if found.objects and not run.plan.cni.release.has("tiers"):
            yield _refusal("Antrea's own policies need Calico's tiers", "Set calico_version to v3.29 or later.", [])
        if found.objects:
            summary = f"Antrea's own policies become {len(found.objects)} objects of Calico's"
            yield Finding(
                "migration-policy", "info", summary, tuple(found.notes), "Review them: set migrate_policy_file."
            )
        yield from self._crossing() if is_crossing else ()

    def _by_address(self) -> Iterator[str]:
        """Pods change their addresses, so a block that holds only the old, or only the new, misfires for good."""
        ranges = [*self._ranges, *self._run.plan.cni.pod_cidrs]
        for policy in self._kubernetes:
            rules = [*dig(policy, "spec", "ingress", default=[]), *dig(policy, "spec", "egress", default=[])]
            blocks = [
                peer["ipBlock"] for rule in rules for peer in rule.get("from", rule.get("to", [])) if "ipBlock" in peer
            ]
            for cidr in (cidr for block in blocks for cidr in (block["cidr"], *block.get("except", []))):
                network = ip_network(cidr, strict=False)
                if any(ip_network(each).overlaps(network) for each in ranges) and not all(
                    is_inside(each, str(network)) for each in ranges
                ):
                    yield (
                        f"NetworkPolicy {qualified(policy)}: the ipBlock {cidr} holds only some of the pods' addresses"
                    )

    def _crossing(self) -> Iterator[Finding]:
        misfires, has_consent = self._misfires, self._run.settings(Migrate).migrate_loosen_policy
        why = "Between the two overlays, traffic comes from a node's address and not from the pod's"
        if misfires.admitted and not has_consent:
            summary = f"{why}, and would get past {some(misfires.admitted, 3)}"
            yield _refusal(
                summary,
                f"If that is acceptable until the last node is switched, set {_CONSENT}.",
                _lines(misfires.admitted),
            )
        eased = {f"NetworkPolicy {qualified(each)}" for each in self._loosened()} if has_consent else set()
        if blocking := {title: pods for title, pods in misfires.denied.items() if title not in eased}:
            yield Finding(
                "migration-policy-blocks",
                "error",
                f"{why}, so {some(blocking, 3)} would deny what it allows now",
                tuple(_lines(blocking)),
                f"{_CONSENT} opens a Kubernetes policy's ports to all such traffic meanwhile. Or keep "
                "the policy, switch "
                "all nodes in a maintenance window, and add migration-policy-blocks to cni_ignore.",
            )
        if has_consent and (
            loosened := {**misfires.admitted, **{title: misfires.denied[title] for title in sorted(eased)}}
        ):
            summary = f"Until the last node is switched, {some(loosened, 3)} admits any pod of the other overlay"
            yield Finding("migration-policy", "warning", summary, tuple(_lines(loosened)), "Keep the crossing short.")

    def allowances(self) -> list[Object]:
        """For the same pods and ports as each policy, from the addresses that crossing traffic has."""
        if not self._run.settings(Migrate).migrate_loosen_policy:
            return []
        tunnels = [
            annotations_of(node).get("projectcalico.org/IPv4VXLANTunnelAddr") for node in self._run.live["nodes"]
        ]
        gateways = [str(ip_network(cidr)[1]) for cidr in self._ranges]
        peers = [{"ipBlock": {"cidr": f"{address}/32"}} for address in sorted(filter(None, [*gateways, *tunnels]))]
        found = []
        for policy in self._loosened():
            rules = [{**rule, "from": peers} for rule in policy["spec"].get("ingress", []) if rule.get("from")]
            spec = {"podSelector": policy["spec"].get("podSelector", {}), "policyTypes": ["Ingress"], "ingress": rules}
            name = f"podnet-crossing-{name_of(policy)[:200]}-{hashlib.sha256(name_of(policy).encode()).hexdigest()[:6]}"
            found.append(stub(_KUBERNETES, "NetworkPolicy", name, namespace_of(policy), spec=spec))
            found[-1]["metadata"]["labels"] = {MARK: "allowance"}
        return found


def _lines(by_policy: dict[str, list[str]]) -> list[str]:
    return [f"{title}, for {some(pods, 3)}" for title, pods in by_policy.items()]


def _refusal(summary: str, remedy: str, evidence: list[str]) -> Finding:
    """cni_ignore does not apply to these."""
    return Finding("migration-policy", "error", summary, tuple(evidence), remedy)
