"""Make an upgrade of someone else's install end like an upgrade of our own.

A server-side apply removes only the fields that its own manager set. So, just before an upgrade, the fields that the
old manifest has and the new one lacks pass from the tool that installed them to us. That changes no spec and restarts
nothing; the apply that follows then drops them in the same write as the rest.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..base.objects import Object, dig, name_of, namespace_of
from ..kube.changes import CRD, Change, Want, pending
from ..kube.compare import is_ours
from ..kube.ownership import INSTALLERS, handed_over, with_ours
from ..kube.paths import path_of, stub

if TYPE_CHECKING:
    from .run import Run


def claims(run: Run, changes: Sequence[Change]) -> list[Change]:
    """The changes of ownership that must come before these changes."""
    cni = run.plan.cni
    updates = [each for each in changes if each.action == "update" and each.want.mode == "apply" and each.kind != CRD]
    if not updates or cni.installed_version in (None, cni.version):
        return []
    found = _claim_crds(run)
    foreign = [each for each in updates if any(entry["manager"] in INSTALLERS for entry in _entries(each.live))]
    old = run.edits.old if foreign and run.edits else {}
    for change in foreign:
        entries = handed_over(_entries(change.live), old.get(path_of(change.want.obj), {}), change.want.obj)
        found += [_rewrite(change, entries)] if entries else []
    return found


def _claim_crds(run: Run) -> list[Change]:
    """Once the upgrade is done, nothing else would show that these came with Calico."""
    return [
        _rewrite(each, with_ours(_entries(each.live), each.want.obj, {"f:spec": {"f:group": {}}}))
        for each in pending(run.api, [Want(crd, "delete") for crd in run.provider.leaving(run.plan)])
        if not is_ours(each.live)
    ]


def _entries(live: Object | None) -> list[Object]:
    return list(dig(live, "metadata", "managedFields", default=[]))


def _rewrite(change: Change, entries: list[Object]) -> Change:
    obj = change.want.obj
    patch = stub(obj["apiVersion"], obj["kind"], name_of(obj), namespace_of(obj))
    patch["metadata"]["managedFields"] = entries
    return Change(Want(patch, "patch", dig(change.live, "metadata", "resourceVersion")), change.live)
