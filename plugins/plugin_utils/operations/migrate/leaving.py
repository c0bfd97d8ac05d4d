"""The end of a rollback: take Calico and its operator away, and put the old CNI's objects back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...base.objects import Object, annotations_of, dig, labels_of, name_of
from ...cluster.migration import CORDONED, SIDE, STEP
from ...cluster.sources import BACKING_API
from ...engine.run import Run
from ...kube.api import Query
from ...kube.changes import BOOKKEEPING, CRD, CRDS, Want, present
from ...kube.compare import essence, merge_patch
from ...kube.paths import identity_of, path_of
from ...providers.calico.operator import NAMESPACE
from ...providers.catalog import PROVIDERS
from ...providers.plan.removal import Phase, objects, pods
from ..uninstall.phases import phases_of
from ..uninstall.remove import clear_conditions, remove
from . import beside
from .node_work import await_rollout, marking
from .record import MARK, bring, close
from .way import Way

OF_THE_OPERATOR = "projectcalico.org/operator-node-migration"
_STATE = ("IPPool", "BlockAffinity", "IPAMBlock", "IPAMHandle", "IPAMConfig")


def already_there(run: Run) -> list[str]:
    """Of all that a rollback would delete."""
    doomed = [obj for phase in PROVIDERS["calico"].removal(run.api, run.live) for obj in phase.objects]
    crds = map(name_of, run.api.items(Query(CRDS, metadata_only=True)))
    groups = ("projectcalico.org", "tigera.io", "policy.networking.k8s.io")
    return sorted(map(path_of, [*present(run.api, doomed), *objects(CRD, *(n for n in crds if n.endswith(groups)))]))


def storable(obj: Object) -> Object:
    notes = {key: text for key, text in annotations_of(obj).items() if key not in BOOKKEEPING}
    return essence({**obj, "metadata": {**obj["metadata"], "annotations": notes}})


def restoring(saved: Object) -> Want:
    """The operator has made some of these its own, and they would go with its Installation."""

    def patch(live: Object) -> Object:
        now, before = (
            {**obj, "metadata": {"labels": labels_of(obj), "annotations": annotations_of(obj)}}
            for obj in (storable(live), saved)
        )
        found = {**identity_of(saved), **merge_patch(now, before)}
        found["metadata"] = {**identity_of(saved)["metadata"], **found["metadata"]}
        if "tigera.io" in str([dig(live, "metadata", key) for key in ("ownerReferences", "finalizers")]):
            found["metadata"] |= {"ownerReferences": None, "finalizers": None}
        return found

    return Want(saved, "merge", fit=patch)


def restore(way: Way, is_meant: Callable[[Object], bool]) -> None:
    bring(way.run, [restoring(obj) for obj in way.record.saved if is_meant(obj)])


def stop_operator(run: Run) -> None:
    remove(
        run,
        Phase("the operator", objects("Deployment", NAMESPACE, namespace=NAMESPACE), pods(f"name={NAMESPACE}")),
        False,
    )
    run.refresh()


def remove_calico(way: Way, clean_nodes: Callable[[], None], has_own_state: bool) -> None:
    """With `has_own_state`, Calico's pools and addresses were made for the migration, and go."""
    run, record = way.run, way.record
    stop_operator(run)
    restore(way, lambda obj: obj["kind"] in beside.ROLES)
    phases = [
        replace(phase, objects=[obj for obj in phase.objects if path_of(obj) not in record.kept])
        for phase in phases_of(run.provider, run.api, run.live, with_crds=True)
    ]
    *first, namespaces, crds = phases
    for phase in first:
        remove(run, phase, strip=True)
    agents = Phase(
        "Calico's agents",
        objects("DaemonSet", "calico-node", namespace="calico-system"),
        pods("k8s-app=calico-node", "calico-system"),
    )
    remove(run, agents, strip=True)
    clear_conditions(run)
    clean_nodes()
    remove(run, namespaces, strip=True)
    if has_own_state:
        policies = beside.listed(run, BACKING_API, "NetworkPolicy", "GlobalNetworkPolicy", "Tier")
        theirs = [obj for obj in policies if "calico-system" in (dig(obj, "spec", "tier"), name_of(obj))]
        saved = [storable(obj) for obj in record.saved]
        state = [obj for obj in beside.listed(run, BACKING_API, *_STATE) if storable(obj) not in saved]
        bring(run, beside.deleting([*theirs, *state]))
        unmark(run, ("projectcalico.org/IPv4", "projectcalico.org/VXLAN"))
    remove(run, crds, strip=True)
    restore(way, lambda obj: obj["kind"] not in beside.ROLES)
    await_rollout(run, way.namespace, way.name)
    clear_conditions(run)
    end(run)


def unmark(run: Run, prefixes: tuple[str, ...], labels: Sequence[str] = ()) -> None:
    run.refresh()
    notes = {
        name_of(node): [key for key in annotations_of(node) if key.startswith(prefixes)] for node in run.live["nodes"]
    }
    bring(run, [marking(node, dict.fromkeys(labels), dict.fromkeys(keys)) for node, keys in notes.items()])


def end(run: Run) -> None:
    """The record goes last, so that a run that is cut off leaves the rest to the next."""
    unmark(run, (STEP, CORDONED), (SIDE, OF_THE_OPERATOR))
    made = [
        *beside.listed(run, beside.RBAC, *beside.ROLES, labels=MARK),
        *beside.listed(run, "networking.k8s.io/v1", "NetworkPolicy", labels=MARK),
        *beside.listed(run, "v1", "Pod", labels=MARK),
    ]
    bring(run, beside.deleting(made))
    close(run)
