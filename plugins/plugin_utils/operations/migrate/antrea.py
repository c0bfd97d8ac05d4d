"""From Antrea: Calico runs beside it as a second overlay, with a spare part of the pod range."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from ipaddress import IPv4Network

from ...base.addresses import is_inside
from ...base.errors import CniError
from ...base.findings import Finding, some
from ...base.objects import Object, annotations_of, dig, name_of, pod_spec, qualified
from ...base.text import parse_documents
from ...cluster.migration import SWITCHED, step_of
from ...kube.api import Query
from ...kube.changes import CRD, CRDS, Want, pending
from ...kube.nodes import ranges_of
from ...kube.paths import identity_of, path_of
from ...providers.calico import stored
from ...providers.calico.dataplane import is_parked, kube_proxy_of
from ...providers.calico.extras import as_stored
from ...providers.calico.retiring import pod_addresses
from ...providers.plan.removal import Phase, objects, pods
from ...settings.calico import Calico
from ...settings.common import Network
from ..uninstall.remove import remove
from . import beside, nodes, tanzu
from .antrea_policy import Policy, objects_of
from .node_work import await_agent, work
from .policy.translate import TRANSLATED_FROM
from .record import MARK, bring
from .way import NodeByNode, Outline, unsupported

_NEW_CLUSTER = "Create a cluster with podnet.cni.prepare and podnet.cni.install, and move the workloads there."
_LOST_KINDS = ("Egress", "ExternalIPPool", "IPPool", "TrafficControl", "ExternalNode", "BGPPolicy")
# Antrea marks packets with the highest bit, which is among Felix's by default.
_FELIX = {"iptablesMarkMask": 0x7FFF0000}
_ADMISSION = "admissionregistration.k8s.io/v1"


def spare_range(whole: str, taken: list[str]) -> str | None:
    """The largest part, and of those the highest, that no node has a range in. Nodes get theirs from the bottom."""
    network, used = IPv4Network(whole), [IPv4Network(cidr) for cidr in taken]
    parts = (
        part for more in range(1, min(7, 27 - network.prefixlen)) for part in reversed(list(network.subnets(more)))
    )
    return next((str(part) for part in parts if not any(map(part.overlaps, used))), None)


class FromAntrea(NodeByNode):
    @cached_property
    def _config(self) -> dict[str, Object]:
        """By program: agent and controller."""
        volumes = pod_spec(self.daemonset).get("volumes", [])
        name = next(
            (dig(each, "configMap", "name") for each in volumes if each["name"] == "antrea-config"), "antrea-config"
        )
        data = dig(self.run.api.get(f"/api/v1/namespaces/{self.namespace}/configmaps/{name}"), "data", default={})
        where = f"the ConfigMap {self.namespace}/{name}"
        texts = {part: data.get(f"antrea-{part}.conf", "") for part in ("agent", "controller")}
        return {part: next(iter(parse_documents(text, where)), {}) for part, text in texts.items()}

    @property
    def _node_ranges(self) -> list[str]:
        return [cidr for node in self.run.live["nodes"] for cidr in ranges_of(node)]

    def limits(self) -> Iterator[Finding]:
        agent, proxy = self._config["agent"], kube_proxy_of(self.run.live)
        port = agent.get("tunnelPort") or (4789 if agent.get("tunnelType") == "vxlan" else None)
        reasons = {
            f"Antrea's mode is {agent.get('trafficEncapMode')}, and only encap keeps the two networks apart": str(
                agent.get("trafficEncapMode") or "encap"
            ).lower()
            != "encap",
            "Antrea has noSNAT, so answers would not find their way between the two networks": agent.get("noSNAT"),
            "Antrea's tunnel has the UDP port 4789, which Calico needs": port == 4789,
            "Antrea allocates the nodes' ranges itself": dig(self._config["controller"], "nodeIPAM", "enableNodeIPAM"),
            "Antrea gives pods addresses of the nodes' network": agent.get("enableBridgingMode"),
            "The cluster has IPv6 pod ranges": any(":" in cidr for cidr in self._node_ranges),
            "Antrea encrypts traffic, and between the two networks it would not be": str(
                agent.get("trafficEncryptionMode") or "none"
            ).lower()
            != "none"
            or agent.get("enableIPSecTunnel"),
        }
        yield from (unsupported(reason, _NEW_CLUSTER) for reason, holds in reasons.items() if holds)
        if dig(agent, "antreaProxy", "proxyAll") and (not proxy or is_parked(proxy)):
            yield unsupported(
                "Antrea has taken kube-proxy's place, and Calico's pods need it", "Install kube-proxy first."
            )
        if not any(reasons.values()) and not self.record.pinned and not self._pool():
            remedy = (
                "Set cni_pod_cidrs to a range that is free. Otherwise only a maintenance window, or a "
                "new cluster, helps."
            )
            yield unsupported("No part of the cluster's pod range is free for Calico", remedy)
        yield from tanzu.limits(self.run, "antrea")

    def _pool(self) -> str | None:
        run = self.run
        asked = [
            *(each.get("cidr") for each in run.settings(Calico).calico_ip_pools or []),
            *run.settings(Network).cni_pod_cidrs,
        ]
        whole = next(iter((run.target.running or run.target.cluster).pod_cidrs or run.target.cluster.pod_cidrs), None)
        return str(asked[0]) if asked else whole and spare_range(whole, self._node_ranges)

    def pins(self) -> Object:
        pool = {"cidr": self._pool(), "encapsulation": "VXLAN", "natOutgoing": True}
        size = {"calico_block_size": self.run.settings(Calico).calico_block_size}
        return {
            "calico_ip_pools": [pool],
            "calico_bgp": False,
            "calico_mtu": self._config["agent"].get("defaultMTU") or None,
            **size,
        }

    def findings(self) -> Iterator[Finding]:
        run, agent, pool = self.run, self._config["agent"], self.run.plan.cni.pod_cidrs[0]
        if clashing := [cidr for cidr in self._node_ranges if IPv4Network(cidr).overlaps(IPv4Network(pool))]:
            remedy = (
                "Roll back if the migration has begun, and leave cni_pod_cidrs unset or set it to a range that is free."
            )
            yield unsupported(f"Calico's range {pool} overlaps Antrea's node ranges {some(clashing)}", remedy)
        yield Finding(
            "migration-untried",
            "error",
            "This way has run only against a stand-in for Antrea, and never against Antrea itself",
            ("the stand-in routes and masquerades as Antrea's source does, with no Open vSwitch",),
            "Try it on a cluster that you can lose. To acknowledge this, add migration-untried to cni_ignore.",
        )
        lost = [f"{obj['kind']} {qualified(obj)}" for obj in objects_of(run, "crd.antrea.io", *_LOST_KINDS)]
        lost += [name for name in ("nodePortLocal", "multicast") if dig(agent, name, "enable")]
        lost += ["multicluster"] * bool(dig(agent, "multicluster", "enableGateway"))
        if lost:
            remedy = "Do without each first. To lose them knowingly, add migration-feature-lost to cni_ignore."
            yield Finding(
                "migration-feature-lost", "error", f"Calico has nothing for {some(lost, 3)}", tuple(lost), remedy
            )
        yield from Policy(run).findings(any(step_of(node) != SWITCHED for node in run.live["nodes"]))

    def policies(self) -> list[Object]:
        policy = Policy(self.run)
        return [*policy.translation.objects, *policy.allowances()]

    def outline(self) -> Outline:
        return Outline(
            "Calico runs beside Antrea as a second overlay (UDP 4789), with the range "
            f"{some(self.run.plan.cni.pod_cidrs)}. "
            "Traffic between the two is masqueraded.",
            (
                "Install the operator, and Calico on every node, where Antrea's configuration still comes first.",
                "Write the translation of Antrea's own policies, and any allowances for the crossing.",
                "For each node: drain it, put Calico's configuration first, recreate its other pods, "
                "prove traffic, uncordon.",
                "Remove the allowances.",
            ),
            "Each node's pods are evicted once, and get new addresses. Until the last node is switched, a pod sees a "
            "node's address for a client on the other overlay.",
            "migrate_action: finish, which makes TKG let go of the CNI for good, and deletes Antrea with its policies.",
        )

    def to_save(self) -> list[Object]:
        return []

    def prepare(self) -> None:
        beside.start_calico(self.run, _FELIX)

    def to_back_up(self) -> list[Object]:
        return Policy(self.run).own

    def is_unsettled(self) -> bool:
        return bool(pending(self.run.api, self._policy_wants(False)))

    def admit(self, is_going_back: bool = False) -> None:
        self.run.refresh()
        bring(self.run, self._policy_wants(is_going_back))

    def _policy_wants(self, is_going_back: bool) -> list[Want]:
        """With a policy that cannot be translated, which only a rollback gets past, Calico's stay as they are."""
        run, wants = self.run, []
        policy, calico = Policy(run), run.plan.cni
        if not policy.translation.refusals:
            made = [as_stored(obj, calico.release, calico.api) for obj in policy.translation.objects]
            live = beside.listed(run, calico.api, "GlobalNetworkPolicy", "NetworkPolicy")
            earlier = [obj for obj in live if TRANSLATED_FROM in stored.shown(obj, "annotations")]
            wants = [*(stored.want(obj, "all") for obj in made), *_others(earlier, made)]
        is_crossing = is_going_back or any(step_of(node) != SWITCHED for node in run.live["nodes"])
        wanted = policy.allowances() if is_crossing else []
        allowed = beside.listed(run, "networking.k8s.io/v1", "NetworkPolicy", labels=MARK)
        return [*wants, *map(Want, wanted), *_others(allowed, wanted)]

    def switch(self, node: str) -> None:
        await_agent(self.run, beside.calico_agents(self.run), node)
        work(self.run, node, "prefer-calico")

    def revert(self, node: str) -> None:
        work(self.run, node, "prefer-antrea")

    def clean(self) -> None:
        """calico-node leaves its address on each node that it has run on."""
        self.run.refresh()
        for node in self.run.live["nodes"]:
            if "projectcalico.org/IPv4Address" in annotations_of(node) and self.run.api.get(
                "/api/v1/namespaces/tigera-operator/serviceaccounts/tigera-operator"
            ):
                work(self.run, name_of(node), "stop-calico", "erase-calico")

    def retire(self) -> None:
        """Without their server, its APIServices would keep any namespace from going, and its webhooks its objects."""
        run = self.run
        tanzu.release(run, "antrea")

        def antreas(api_version: str, *kinds: str) -> list[Object]:
            found = beside.listed(run, api_version, *kinds, labels="app=antrea")
            return [identity_of(obj) for obj in found if dig(obj, "metadata", "namespace") in (None, self.namespace)]

        hooks = antreas(_ADMISSION, "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration")
        names = map(name_of, run.api.items(Query(CRDS, metadata_only=True)))
        crds = objects(CRD, *(name for name in names if name.endswith(".crd.antrea.io")))
        # Its objects could not be deleted through a conversion webhook that is gone.
        plain = {"spec": {"conversion": {"strategy": "None", "webhook": None}}}
        bring(run, [Want(crd | plain, "patch").of_these_fields() for crd in crds])
        workloads = antreas("apps/v1", "DaemonSet", "Deployment")
        rest = [*antreas("v1", "Service", "ConfigMap", "ServiceAccount"), *antreas(beside.RBAC, *beside.ROLES)]
        for phase in (
            Phase("Antrea's webhooks and APIs", [*hooks, *antreas("apiregistration.k8s.io/v1", "APIService")]),
            Phase("Antrea", workloads, pods("app=antrea", self.namespace)),
            Phase("Antrea's rights and CRDs", [*rest, *crds]),
        ):
            remove(run, phase, strip=False)
        run.refresh()
        for node in run.live["nodes"]:
            await_agent(run, beside.calico_agents(run), name_of(node))
            work(run, name_of(node), "erase-antrea")
            if not step_of(node):  # it joined a moment ago
                nodes.recreate(run, name_of(node), self._strays(name_of(node)))
        run.warn("Reboot the nodes one by one when you can: Open vSwitch's devices stay in their kernels until then.")

    def _strays(self, node: str) -> list[Object]:
        pool = self.run.plan.cni.pod_cidrs[0]
        return [
            pod
            for pod in nodes.pods_on(self.run, node)
            if not all(is_inside(each, pool) for each in pod_addresses(pod))
        ]

    def confirm(self, node: str) -> None:
        if strays := self._strays(node):
            raise CniError(
                f"{some(map(qualified, strays))} got an address of Antrea's, so the runtime did not take Calico's file."
            )


def _others(live: list[Object], wanted: list[Object]) -> list[Want]:
    paths = set(map(path_of, wanted))
    return beside.deleting([obj for obj in live if path_of(obj) not in paths])
