"""What stands in the way of any migration, and of draining a node."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from ...base.findings import Finding, some
from ...base.objects import Object, annotations_of, dig, labels_of, name_of, namespace_of, qualified
from ...cluster.migration import waiting_nodes
from ...cluster.owners import owner_of
from ...cluster.selector import selects
from ...engine import evict
from ...engine.run import Run
from ...kube import rollout
from ...kube.api import Query
from ...kube.nodes import admits, is_ready, windows_nodes
from . import beside, nodes
from .way import Way, not_ready, unsupported

_NEW_CLUSTER = "Create a cluster that has Calico from the start, and move the workloads there."
_OF_A_KIND = {
    "k3s": "k3s has its CNI built in, and changes it only on all nodes at once",
    "rke2": "RKE2's chart takes its CNI from all nodes at once",
    "microk8s": "MicroK8s applies its own CNI again, and keeps it in other folders",
    "vks-cluster": "A Supervisor manages the CNI of its clusters",
    "tkc": "A Supervisor manages the CNI of its clusters",
}
_UNITS = {"m": 1e-3, "": 1, "k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12, "Ki": 2**10, "Mi": 2**20, "Gi": 2**30, "Ti": 2**40}


def of_the_cluster(run: Run) -> Iterator[Finding]:
    target, live = run.target, run.live
    views = [view for view in (target.cluster, target.running) if view]
    is_vks = any("run.tanzu.vmware.com/kubernetesDistributionVersion" in labels_of(node) for node in live["nodes"])
    kinds = {view.kind for view in views} | ({"vks-cluster"} if is_vks else set())
    for reason in sorted({_OF_A_KIND[kind] for kind in kinds & _OF_A_KIND.keys()}):
        yield unsupported(reason, _NEW_CLUSTER)
    if live["cluster_api"] or any(view.management for view in views):
        remedy = "For a workload cluster, give these credentials as cni_management_kubeconfig, with cni_cluster_name."
        yield unsupported("This is a management cluster, which other clusters depend on", remedy)
    if any(view.windows for view in views) or windows_nodes(live["nodes"]):
        remedy = "Take the Windows machines out, migrate, and add them again with podnet.cni.install."
        yield unsupported(
            "Windows nodes cannot change their CNI in place", remedy, *map(name_of, windows_nodes(live["nodes"]))
        )


def of_the_start(way: Way) -> Iterator[Finding]:
    """Before the first write."""
    run = way.run
    if not way.reads_usual_folder():
        yield unsupported(f"{way.name} does not keep its configuration in /etc/cni/net.d", _NEW_CLUSTER)
    has_blocks = way.record.source != "calico" and beside.listed(run, "crd.projectcalico.org/v1", "IPAMBlock")
    has_pools = way.record.source in ("flannel", "antrea") and run.live["ippools"]
    if run.live["operator"] or run.live["installation"] or has_blocks or has_pools:
        remedy = "Remove that first. For an operator, podnet.cni.uninstall with uninstall_crds does it."
        yield unsupported("An operator, pools or addresses of another Calico are in this cluster", remedy)
    if stuck := rollout.daemonset(way.daemonset, way.name):
        yield not_ready(f"{way.record.source.title()} is not healthy now", "Run podnet.cni.doctor.", *stuck)


def of_the_nodes(run: Run) -> Iterator[Finding]:
    served = [node for node in run.live["nodes"] if name_of(node) not in waiting_nodes(run.target.detailed)]
    # One that is between the two CNIs need not be Ready.
    if down := [name_of(node) for node in served if not is_ready(node) and not nodes.step_of(node)]:
        yield not_ready(f"{some(down)} is not Ready", "Mend it or delete it: each node has work to do.")
    if not run.target.management and any("cluster.x-k8s.io/machine" in annotations_of(node) for node in served):
        summary = "Cluster API's health checks cannot be held off, and may replace a node in the middle of its switch"
        yield not_ready(summary, "Set cni_management_kubeconfig and cni_cluster_name.")


def of_the_owner(way: Way, has_package: bool) -> Iterator[Finding]:
    owner = owner_of(way.daemonset)
    name = (
        owner.name if owner and not has_package else "RKE" if way.run.target.detailed.if_allowed("rke_plugin") else None
    )
    if name or "addonmanager.kubernetes.io/mode" in labels_of(way.daemonset):
        release = owner.release if owner else "set network.plugin: none" if name else "take it from the addons' folder"
        yield Finding(
            "owned-elsewhere",
            "error",
            f"{way.name} is managed by {name or 'the addon manager'}, which would undo what this run does",
            (f"DaemonSet {way.namespace}/{way.name}",),
            f"First {release}, and add owned-elsewhere to cni_ignore.",
        )


def _requests(pod: Object) -> Counter[str]:
    found: Counter[str] = Counter()
    for container in dig(pod, "spec", "containers", default=[]):
        found.update(_amounts(dig(container, "resources", "requests", default={})))
    return found


def _amounts(resources: Object) -> dict[str, int]:
    """In thousandths."""
    parsed = {key: re.fullmatch(r"([\d.]+)(\w*)", str(resources.get(key, ""))) for key in ("cpu", "memory")}
    return {key: int(1000 * float(found[1]) * _UNITS.get(found[2], 1)) for key, found in parsed.items() if found}


def pods(run: Run) -> list[Object]:
    """All that are running, or are about to, with what the assessment reads of them."""

    def keep(pod: Object) -> Object:
        found = evict.slim(pod)
        found["spec"]["serviceAccountName"] = dig(pod, "spec", "serviceAccountName")
        return {**found, "requests": _requests(pod)}

    found = run.api.items(Query("/api/v1/pods", fields=nodes.UNFINISHED, keep=keep))
    return [pod for pod in found if not nodes.is_probe(pod)]


def of_draining(run: Run, chosen: list[Object]) -> Iterator[Finding]:
    names, everything = set(map(name_of, chosen)), pods(run) if chosen else []
    moving = [pod for pod in everything if nodes.on_pod_network(pod) and pod["spec"]["nodeName"] in names]
    if losses := [f"{qualified(pod)}: {why}" for pod in moving if (why := evict.loss(pod))]:
        yield Finding(
            "migration-loses-pods",
            "error",
            f"Draining would lose {len(losses)} pod{'s' * (len(losses) > 1)}, or data that is kept in them",
            tuple(losses),
            "Save what you need of them. To go on regardless, add migration-loses-pods to cni_ignore.",
        )
    yield from _budgets(run, moving)
    if tight := [name for name in sorted(names) if not _fits_elsewhere(run, name, everything, moving)]:
        summary = f"The other nodes have no room for the pods of {some(tight)}, which wait until it is uncordoned"
        yield Finding(
            "migration-not-ready", "warning", summary, (), "Add a node first, or accept the pause.", tuple(tight)
        )


def _budgets(run: Run, moving: list[Object]) -> Iterator[Finding]:
    """Calico's own are short only while its pods move."""
    stopping, covered = [], Counter[str]()
    for budget in beside.listed(run, "policy/v1", "PodDisruptionBudget") if moving else ():
        selector, status = dig(budget, "spec", "selector"), budget.get("status", {})
        own = [
            qualified(pod)
            for pod in moving
            if namespace_of(pod) == namespace_of(budget) and selector is not None and selects(selector, labels_of(pod))
        ]
        covered.update(own)
        # One that a half-done node has used up recovers with that node.
        is_passing = status.get("desiredHealthy", 0) < status.get("expectedPods", 0) and any(
            map(nodes.is_halfway, run.live["nodes"])
        )
        if (
            own
            and not status.get("disruptionsAllowed")
            and not is_passing
            and not name_of(budget).startswith("calico-")
        ):
            stopping.append(
                f"{qualified(budget)} needs {status.get('desiredHealthy')} of "
                f"{status.get('expectedPods')} pods, and {status.get('currentHealthy')} are healthy"
            )
    stopping += [
        f"the pod {name} has two budgets, and cannot be evicted" for name, count in covered.items() if count > 1
    ]
    if stopping:
        yield Finding(
            "migration-budget",
            "error",
            f"A PodDisruptionBudget would stop a drain: {stopping[0]}",
            tuple(stopping),
            "Add a replica or relax the budget: it is never overridden. To wait for it, add "
            "migration-budget to cni_ignore.",
        )


def _fits_elsewhere(run: Run, name: str, everything: list[Object], moving: list[Object]) -> bool:
    """By the sum of requests, on nodes without a taint."""
    others = {name_of(node): node for node in run.live["nodes"] if name_of(node) != name and admits(node, {}, [])}
    own = [
        pod for pod in moving if pod["spec"]["nodeName"] == name and evict.controller_of(pod).get("kind") != "DaemonSet"
    ]
    room: Counter[str] = Counter()
    for node in others.values():
        room.update(_amounts(dig(node, "status", "allocatable", default={})))
    for pod in (*own, *(pod for pod in everything if pod["spec"]["nodeName"] in others)):
        room.subtract(pod["requests"])
    return not own or (bool(others) and min(room.values(), default=0) >= 0)
