"""From Flannel or Canal: Calico keeps the pod range, and takes over each node's end of the tunnel."""

from __future__ import annotations

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from ipaddress import ip_network

from ...base.findings import Finding, some
from ...base.objects import Object, containers, dig, labels_of, name_of, pod_spec, qualified
from ...base.snapshot import Snapshot
from ...cluster import sources
from ...cluster.migration import DRAINING, SIDE, step_of, waiting_nodes
from ...cluster.sources import BACKING_API
from ...engine.waiting import wait
from ...kube.changes import Want, pending, present
from ...kube.nodes import addresses
from ...kube.ownership import as_applied
from ...kube.paths import identity_of, stub
from ...providers.canal.provider import CANAL
from ...providers.catalog import PROVIDERS
from ...providers.flannel.live import FLANNEL, Installed, installed
from ...providers.flannel.netconf import NetConf
from ...providers.plan.removal import Phase, objects, roles
from ..uninstall.remove import clear_conditions, remove
from . import beside, leaving, nodes
from .flannel_records import OF_FLANNEL, ipam_objects, lease_of, of_departed, tunnel_notes
from .node_work import await_agent, await_no_agent, await_rollout, mark, marking, work
from .record import bring
from .way import NodeByNode, Outline, not_ready, unsupported

_WINDOW = "In a maintenance window, run podnet.cni.uninstall, then podnet.cni.install, and restart the pods."
_CONTROLLERS = stub("apps/v1", "Deployment", "calico-kube-controllers", "kube-system")
# Else Canal's Felix would build Calico's tunnel beside Flannel's, and its calico-node would make a pool again.
_CANAL_APART = {"FELIX_VXLANENABLED": "false", "NO_DEFAULT_POOLS": "true"}


class FromFlannel(NodeByNode):
    @property
    def is_canal(self) -> bool:
        return self.record.source == "canal"

    @property
    def old(self) -> Installed:
        layout = CANAL if self.is_canal else replace(FLANNEL, namespace=self.namespace, daemonset=self.name)
        return installed(layout, self.run.live)

    @property
    def conf(self) -> NetConf:
        return self.old.conf or NetConf({})

    def limits(self) -> Iterator[Finding]:
        conf, live = self.conf, self.run.live
        if not (self.old.conf and self.old.daemonset and self.old.flags):
            yield unsupported(f"{qualified(self.daemonset)} is not laid out as upstream's manifest is", _WINDOW)
            return
        if conf.backend != "vxlan" or any(conf.options.get(key) for key in ("DirectRouting", "GBP")):
            yield unsupported(
                f"Calico can share only a plain VXLAN overlay, and Flannel has {conf.backend}"
                + " with options" * (conf.backend == "vxlan"),
                _WINDOW,
            )
        if any(":" in cidr for cidr in conf.networks):
            yield unsupported("Calico cannot take over Flannel's IPv6 tunnel", _WINDOW)
        masks = {_mask(node) for node in live["nodes"] if dig(node, "spec", "podCIDR")}
        if len(masks) != 1 or not masks <= set(range(20, 31)):
            yield unsupported(
                "Each node's podCIDR becomes one block, so all must have one size, from /20 to /30", _WINDOW
            )
        if self.is_canal and dig(self.daemonset, "spec", "updateStrategy", "type") == "OnDelete":
            yield unsupported(
                "Canal's pods must restart once, and it has the update strategy OnDelete", "Set it to RollingUpdate."
            )

    def pins(self) -> Object:
        old = self.old
        masquerades = self.is_canal or any(flag in ("--ip-masq", "--ip-masq=true") for flag in old.flags)
        size = next(_mask(node) for node in self.run.live["nodes"] if dig(node, "spec", "podCIDR"))
        pool = {"cidr": self.conf.networks[0], "encapsulation": "VXLAN", "natOutgoing": masquerades, "blockSize": size}
        found = {
            "calico_ip_pools": [pool],
            "calico_bgp": False,
            "calico_mtu": old.mtu,
            "calico_node_selector": {SIDE: "calico"},
        }
        # Canal goes on reading the same CRDs.
        return found | ({"calico_version": old.version} if self.is_canal and old.version else {})

    def findings(self) -> Iterator[Finding]:
        run = self.run
        served = [node for node in run.live["nodes"] if name_of(node) not in waiting_nodes(run.target.detailed)]
        if bare := [name_of(node) for node in served if not (lease_of(node) and dig(node, "spec", "podCIDR"))]:
            yield not_ready(f"{some(bare)} has no podCIDR, or no lease of Flannel's", "Run podnet.cni.doctor.")
        apart = [name_of(node) for node in served if (lease := lease_of(node)) and lease[0] not in addresses(node)]
        if apart and "kubernetes" in (run.plan.cni.detection_v4 or {}):
            summary = f"On {some(apart)}, Flannel uses another address than the InternalIP that Calico would"
            yield not_ready(summary, "Set calico_address_detection so that it finds the same, as in interface=eth1.")
        policies = [] if self.is_canal else beside.listed(run, "networking.k8s.io/v1", "NetworkPolicy")
        if names := [qualified(each) for each in policies if not nodes.is_probe(each)]:
            yield Finding(
                "migration-policy-starts",
                "warning",
                f"Flannel ignores NetworkPolicy and Calico enforces it, so {some(names, 3)} will take effect",
                tuple(names),
                "Make sure that each allows what its pods really need. It holds on each node as soon "
                "as that is switched.",
            )

    def outline(self) -> Outline:
        old, conf = self.record.source.title(), self.conf
        return Outline(
            f"Calico keeps the range {some(conf.networks)} and joins {old}'s overlay (VNI {conf.vni}, "
            f"UDP {conf.port}), "
            "so pods reach each other with their own addresses throughout.",
            (
                f"Label the nodes and pin {old} to them, which restarts its agents once.",
                "Install the operator, and Calico with no agent on any node.",
                "Record each node's range and tunnel for Calico.",
                f"For each node: drain it, stop {old}, start Calico, recreate its other pods, prove traffic, uncordon.",
            ),
            "Each node's pods are evicted once. Pods on the host's network stay, and reach no other "
            "pod while their node "
            "is switched. A node that joins meanwhile has no network until the next run.",
            f"migrate_action: finish, which deletes {old} and restarts calico-node once.",
        )

    def to_save(self) -> list[Object]:
        if not self.is_canal:
            return [self.daemonset]
        settings = beside.listed(self.run, BACKING_API, "IPPool", "FelixConfiguration")
        controllers = map(as_applied, present(self.run.api, [_CONTROLLERS]))
        return [*beside.old_rbac(self.run), *settings, self.daemonset, *controllers]

    def prepare(self) -> None:
        run = self.run
        bring(run, list(map(Want, beside.rbac_copies(self.record))))
        if SIDE not in pod_spec(self.daemonset).get("nodeSelector", {}):
            bring(run, [marking(name_of(node), {SIDE: "flannel"}) for node in run.live["nodes"]])
            bring(run, [Want(identity_of(self.daemonset), "patch", fit=self._pinned)])
        await_rollout(run, self.namespace, self.name)
        if self.is_canal and not run.live["installation"]:
            # That Deployment alone would set the operator's takeover off. Canal never uses its pool.
            bring(run, beside.deleting([_CONTROLLERS, *run.live["ippools"]]))
        beside.start_calico(run, {"vxlanVNI": self.conf.vni, "vxlanPort": self.conf.port})

    def _pinned(self, live: Object) -> Object:
        spec: Object = {"nodeSelector": {SIDE: "flannel"}}
        if self.is_canal:
            spec["containers"] = deepcopy(pod_spec(live)["containers"])
            agent = next(each for each in containers({"spec": spec}) if each["name"] == "calico-node")
            kept = [each for each in agent["env"] if each["name"] not in _CANAL_APART]
            agent["env"] = kept + [{"name": name, "value": value} for name, value in _CANAL_APART.items()]
        return {**identity_of(live), "spec": {"template": {"spec": spec}}}

    def is_unsettled(self) -> bool:
        return bool(waiting_nodes(self.run.target.detailed) or pending(self.run.api, self._records()))

    def admit(self, is_going_back: bool = False) -> None:
        """A node that has joined gets Flannel first, as that is how Flannel's nodes learn of it."""
        run = self.run
        run.refresh()
        joined = [node for node in run.live["nodes"] if SIDE not in labels_of(node)]
        if is_going_back:
            return
        for node in joined:
            nodes.cordon(run, node, DRAINING)
            mark(run, name_of(node), {SIDE: "flannel"})
            await_agent(run, self.daemonset, name_of(node))

        def stuck(live: Snapshot) -> list[str]:
            return [name_of(node) for node in live["nodes"] if SIDE in labels_of(node) and not lease_of(node)]

        wait(run, "Flannel's leases", sources.pick("nodes"), stuck, is_brief=True)
        self._record()
        for name in map(name_of, joined):
            run.say(f"{name} has joined, and now has {self.record.source}.")
            nodes.uncordon(run, name, None)
        run.refresh()

    def _records(self) -> list[Want]:
        """For the nodes that have Flannel now. flanneld may give its tunnel a new MAC whenever it makes it."""
        wants = []
        for node in self.run.live["nodes"]:
            if labels_of(node).get(SIDE) == "flannel" and (lease := lease_of(node)):
                wants += [Want(obj, "create") for obj in ipam_objects(node)]
                wants.append(marking(name_of(node), notes=tunnel_notes(node, lease)))
        return wants

    def _record(self) -> None:
        run = self.run
        run.refresh()
        found = beside.listed(run, BACKING_API, "IPAMBlock", "BlockAffinity")
        bring(run, beside.deleting(of_departed(found, run.live["nodes"])))
        bring(run, self._records())

    def _clear(self, node: str, *pieces: str) -> None:
        """Two agents never run on one node."""
        mark(self.run, node, {SIDE: "none"})
        for daemonset in (self.daemonset, beside.calico_agents(self.run)):
            await_no_agent(self.run, daemonset, node)
        work(self.run, node, *pieces)

    def switch(self, node: str) -> None:
        self._clear(node, "stop-flannel")
        mark(self.run, node, {SIDE: "calico"})
        await_agent(self.run, beside.calico_agents(self.run), node)

    def revert(self, node: str) -> None:
        """Canal's Felix takes the chains over, so that policy holds meanwhile."""
        self._clear(node, "stop-calico", *["erase-calico"] * (not self.is_canal))
        mark(self.run, node, {SIDE: "flannel"})
        await_agent(self.run, self.daemonset, node)
        self._record()
        clear_conditions(self.run)

    def retire(self) -> None:
        """Canal's CRDs, and its roles that are named for Calico, are the operator's now."""
        run, home = self.run, self.namespace
        shared = ("calico-node", "calico-cni-plugin", "calico-kube-controllers", "calico-tier-getter")
        if self.is_canal:
            phases = PROVIDERS["canal"].removal(run.api, run.live)
        else:
            rest = [*roles("flannel"), *objects("ConfigMap", FLANNEL.config_map, namespace=home)]
            rest += objects("ServiceAccount", "flannel", namespace=home) + objects("Namespace", home) * (
                home == FLANNEL.namespace
            )
            phases = [
                Phase("Flannel", objects("DaemonSet", self.name, namespace=home)),
                Phase("Flannel's rights", rest),
            ]
        for phase in phases:
            own = [obj for obj in phase.objects if obj["kind"] not in beside.ROLES or name_of(obj) not in shared]
            remove(run, replace(phase, objects=own, pods=None), strip=False)
        run.refresh()
        for node in filter(step_of, run.live["nodes"]):
            work(run, name_of(node), "erase-flannel")
        leaving.unmark(run, (OF_FLANNEL,))
        self.record.pinned["calico_node_selector"] = {}
        run.refresh()
        beside.configure(run)


def _mask(node: Object) -> int:
    return ip_network(node["spec"]["podCIDR"]).prefixlen
