"""Remove a provider from the cluster, and name the Linux hosts to clean."""

from __future__ import annotations

from ...base.findings import some
from ...base.objects import Object, dig, name_of
from ...checks.before.identity import wrong_cluster
from ...cluster import migration
from ...cluster.hosts import match_hosts
from ...cluster.owners import foreign_owners
from ...cluster.site_objects import site_objects
from ...engine import backup, lock, revisions
from ...engine.consent import require_consent
from ...engine.converge import rehearse, settle
from ...engine.run import Run
from ...kube.changes import pending, present
from ...kube.nodes import linux_nodes, windows_nodes
from ...providers.calico.dataplane import PARKED, is_parked, kube_proxy_of, unparking
from ...providers.catalog import PROVIDERS
from ...settings.common import Network
from ...settings.lifecycle import Uninstall
from . import checks, phases
from .remove import clear_conditions, deletions, operator_runs, remove

GROUP = "cni_linux_nodes"


def run(run: Run) -> Object:
    settings = run.settings(Uninstall)
    provider = PROVIDERS[settings.cni_provider or Network.cni_provider]
    run.announce()
    daemonsets, nodes = run.live["daemonsets"], run.live["nodes"]
    run.stop_on(
        run.record(
            [*wrong_cluster(run.facts(planned=False)), *foreign_owners(run.live, provider.name, provider.own_sources)]
        )
    )
    run.stop_on(run.record(migration.refusals(run.target.detailed)))
    _refuse_management_cluster(run)
    staying = checks.others(daemonsets, provider, bool(settings.cni_provider))
    hosts = _linux_hosts(run, provider.name, with_routes=not staying) if settings.uninstall_clean_nodes else []

    planned = phases.phases_of(provider, run.api, run.live, settings.uninstall_crds)
    for notice in filter(None, (phase.notice for phase in planned)):
        run.warn(notice)
    found = present(run.api, [obj for phase in planned for obj in phase.objects])
    if found:
        run.record([checks.losses(run.api, provider, nodes, settings.uninstall_crds)])
    held = list(filter(checks.operator_finalizers, found))
    if held and not settings.uninstall_strip_finalizers and not operator_runs(run):
        run.stop_on(run.record([checks.unreleased(held)]))
    run.record(
        checks.site_objects_lost(
            theirs := site_objects(run.api, [name_of(obj) for obj in found if obj["kind"] == "Namespace"])
        )
    )
    require_consent(run, f"remove {provider.name} from this cluster")
    if not run.check_mode:
        rehearse(run, deletions(run, found))

    run.memory.has_written = False  # an install earlier in the play saved an older configuration
    if not found:
        lock.sweep(run)
    elif lock.take(run):
        planned = phases.phases_of(provider, run.api, run.live, settings.uninstall_crds)
    if found and not run.check_mode:
        backup.before_first_write(run, present(run.api, [obj for obj in theirs if obj["kind"] == "ConfigMap"]))
    if not run.check_mode and not staying:
        revisions.discard_all(run.api)
    if not staying:  # with eBPF gone, nothing else would serve Services
        settle(run, lambda: pending(run.api, [unparking((PARKED,))] * is_parked(kube_proxy_of(run.live), (PARKED,))))
    for phase in planned:
        remove(run, phase, settings.uninstall_strip_finalizers)

    clear_conditions(run)
    cleans = settings.uninstall_clean_nodes and run.options.cni_wait
    if hosts and not cleans:
        run.warn("The nodes were not cleaned: with cni_wait false, their agents may still be running.")
    return {
        "linux": hosts if cleans else [],
        "windows": cleans and provider.serves_windows and bool(windows_nodes(nodes)),
    }


def _refuse_management_cluster(run: Run) -> None:
    """The rule wrong-cluster makes this check only for a run that has a plan."""
    target = run.target
    if run.live["cluster_api"] and not (target.described or target.settings.cni_cluster_name):
        run.stop_on(run.record([checks.unnamed_management_cluster(target.cluster.name)]))


def _linux_hosts(run: Run, provider: str, with_routes: bool) -> list[Object]:
    """Routes are told by their ranges, which a CNI that stays may use too."""
    nodes, inventory = linux_nodes(run.live["nodes"]), run.task.group(GROUP)
    hosts = match_hosts(nodes, inventory, run.task.name)
    if inventory and (skipped := [name for name in map(name_of, nodes) if name not in hosts]):
        run.warn(f"Skipped the cleaning of {some(skipped)}: no host of the group {GROUP} matches.")
    ranges = {*run.target.cluster.pod_cidrs, *(pool["spec"]["cidr"] for pool in run.live["ippools"])}
    return [
        {
            "node": name_of(node),
            "host": hosts[name_of(node)].name,
            "provider": provider,
            "machine_id": dig(node, "status", "nodeInfo", "machineID", default=""),
            "pod_cidrs": sorted(ranges) if with_routes else [],
        }
        for node in nodes
        if name_of(node) in hosts
    ]
