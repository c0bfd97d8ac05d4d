"""Bring the operator and Calico in while the old CNI still runs."""

from __future__ import annotations

from collections.abc import Sequence

from ...base.objects import Object, name_of, named
from ...base.snapshot import Snapshot
from ...cluster import sources
from ...engine.converge import converge
from ...engine.run import Run
from ...engine.waiting import wait
from ...kube import rollout
from ...kube.api import Query
from ...kube.changes import Want
from ...kube.paths import collection_path, identity_of, stub
from ...providers.calico import stages, stored
from ...providers.calico.status import NAMESPACE
from .record import MARK, Record, bring

RBAC = "rbac.authorization.k8s.io/v1"
ROLES = ("ClusterRole", "ClusterRoleBinding")


def old_rbac(run: Run) -> list[Object]:
    return [obj for obj in listed(run, RBAC, *ROLES) if name_of(obj).startswith(("calico-", "canal-"))]


def rbac_copies(record: Record) -> list[Object]:
    """The operator overwrites the old agents' roles and bindings, as its own have the same names."""
    roles = [obj for obj in record.saved if obj["kind"] == "ClusterRole"]
    copies = []
    for binding in (obj for obj in record.saved if obj["kind"] == "ClusterRoleBinding"):
        accounts = [each for each in binding.get("subjects") or [] if each.get("namespace") == "kube-system"]
        if accounts and (role := named(roles, "", binding["roleRef"]["name"])):
            name = f"podnet-cni-migration-{name_of(binding)}"
            copies += [
                stub(RBAC, "ClusterRole", name, rules=role["rules"]),
                stub(RBAC, "ClusterRoleBinding", name, roleRef={**binding["roleRef"], "name": name}, subjects=accounts),
            ]
    for obj in copies:
        obj["metadata"]["labels"] = {MARK: "rights"}
    return copies


def start_operator(run: Run) -> None:
    run.refresh()
    part = run.provider.parts(run.plan)[0]
    for stage in part.stages:
        converge(run, stage)
    if ready := part.ready:
        wait(run, ready.title, ready.queries, ready.stuck, namespaces=ready.namespaces)
    run.refresh()


def start_calico(run: Run, felix: Object) -> None:
    """`felix` carries no mark of ours, so that not even cni_exact takes it away."""
    start_operator(run)
    bring(run, [stored.want(stub(run.plan.cni.api, "FelixConfiguration", "default", spec=felix))])
    configure(run)
    queries = {
        **sources.pick("daemonsets", "ippools", "tigerastatuses"),
        "typha": sources.OPERATED["typha"],
    }

    def stuck(live: Snapshot) -> list[str]:
        agents = named(live["daemonsets"], NAMESPACE, "calico-node")
        lacking = [] if live["ippools"] else ["the operator has made no pool yet"]
        return (
            lacking
            + rollout.deployment(live.one("typha"), "calico-typha", run.plan.cni.typha_room)
            + rollout.daemonset(agents, "calico-node")
        )

    wait(run, "Calico", queries, stuck, namespaces=("tigera-operator", NAMESPACE))
    run.refresh()


def configure(run: Run) -> None:
    for stage in (stages.SETTINGS, stages.LINUX):
        converge(run, stage)
    run.refresh()


def await_calico(run: Run) -> None:
    """On every node, as install would."""
    run.refresh()
    if ready := run.provider.parts(run.plan)[1].ready:
        wait(run, ready.title, ready.queries, ready.stuck, namespaces=ready.namespaces)
    run.refresh()


def calico_agents(run: Run) -> Object:
    """Enough of their DaemonSet to find their pods."""
    selector = {"selector": {"matchLabels": {"k8s-app": "calico-node"}}}
    return named(run.live["daemonsets"], NAMESPACE, "calico-node") or stub(
        "apps/v1", "DaemonSet", "calico-node", NAMESPACE, spec=selector
    )


def listed(run: Run, api_version: str, *kinds: str, labels: str | None = None) -> list[Object]:
    """A kind that the server lacks has no objects."""
    found = run.api.read({kind: Query(collection_path(api_version, kind), labels=labels) for kind in kinds})
    return [obj for kind in kinds for obj in Snapshot.of(found)[kind]]


def deleting(objects: Sequence[Object]) -> list[Want]:
    return [Want(identity_of(obj), "delete") for obj in objects]
