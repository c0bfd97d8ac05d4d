"""Make an upgrade of someone else's install end like an upgrade of our own.

A server-side apply removes only the fields that its own manager set. So, just before an upgrade, the fields that the
old manifest has and the new one lacks pass from the tool that installed them to us. That changes no spec and restarts
nothing; the apply that follows then drops them in the same write as the rest.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..base.errors import CniError
from ..base.objects import Object, dig, merged, name_of, namespace_of
from ..kube.changes import CRD, Change, Want, pending
from ..kube.compare import MANAGER, is_ours, keyed_item
from ..kube.paths import path_of, stub
from ..providers.calico.dropped import dropped_by
from ..providers.calico.manifests import manifest_file
from ..providers.calico.releases import Release
from ..providers.flannel import releases as flannel_releases
from ..settings.calico import CalicoRelease

if TYPE_CHECKING:
    from .run import Run

# Managers that write whole manifests. Any other one's fields are somebody's own setting.
INSTALLERS = frozenset(
    {
        *("kubectl", "kubectl-create", "kubectl-client-side-apply", "kubectl-replace", "before-first-apply"),
        *("helm", "helm-controller", "kustomize-controller", "argocd-controller", "kapp", "OpenAPI-Generator"),
    }
)
_Path = tuple[str, ...]


def claims(run: Run, changes: Sequence[Change]) -> list[Change]:
    """The changes of ownership that must come before these changes."""
    cni = run.plan.cni
    updates = [each for each in changes if each.action == "update" and each.want.mode == "apply" and each.kind != CRD]
    if not updates or cni.installed_version in (None, cni.version):
        return []
    found = _claim_crds(run)
    foreign = [each for each in updates if any(entry["manager"] in INSTALLERS for entry in _entries(each.live))]
    old = {path_of(obj): obj for obj in _installed_manifest(run)} if foreign else {}
    for change in foreign:
        entries = handed_over(_entries(change.live), old.get(path_of(change.want.obj), {}), change.want.obj)
        found += [_rewrite(change, entries)] if entries else []
    return found


def _claim_crds(run: Run) -> list[Change]:
    """Once the upgrade is done, nothing else would show that these came with Calico."""
    cni = run.plan.cni
    leaving = [each.crd for each in dropped_by(run.plan.provider, cni.version) if each.is_in(cni.installed_version)]
    return [
        _rewrite(each, _with_ours(_entries(each.live), each.want.obj, {"f:spec": {"f:group": {}}}))
        for each in pending(run.api, [Want(crd, "delete") for crd in leaving])
        if not is_ours(each.live)
    ]


def _installed_manifest(run: Run) -> list[Object]:
    provider, version = run.plan.provider, str(run.plan.cni.installed_version)
    name = "canal.yaml" if provider == "canal" else "tigera-operator.yaml"
    try:
        if provider == "flannel":
            return run.manifests.objects(flannel_releases.manifest_file(version, None))
        return run.manifests.objects(manifest_file(Release(version), name, CalicoRelease()))
    except CniError as error:
        run.warn(f"Fields that only {version} had are left in place, as its manifest is not at hand. {error}")
        return []


def _entries(live: Object | None) -> list[Object]:
    return list(dig(live, "metadata", "managedFields", default=[]))


def _rewrite(change: Change, entries: list[Object]) -> Change:
    obj = change.want.obj
    patch = stub(obj["apiVersion"], obj["kind"], name_of(obj), namespace_of(obj))
    patch["metadata"]["managedFields"] = entries
    return Change(Want(patch, "patch", dig(change.live, "metadata", "resourceVersion")), change.live)


def handed_over(entries: list[Object], old: Object, new: Object) -> list[Object] | None:
    """managedFields with the installers' dropped fields given to us; None if there are none."""
    entries = json.loads(json.dumps(entries))
    others = [entry["fieldsV1"] for entry in entries if entry["manager"] not in (*INSTALLERS, MANAGER)]
    taken: Object = {}
    for tree in (entry["fieldsV1"] for entry in entries if entry["manager"] in INSTALLERS):
        for path in _dropped(tree, old, new):
            if all(dig(other, *path) is None for other in others):
                moved = dig(tree, *path[:-1]).pop(path[-1])
                for key in reversed(path):
                    moved = {key: moved}
                taken = merged(taken, moved)
                _prune(tree, path[:-1])
    return _with_ours(entries, new, taken) if taken else None


def _prune(tree: Object, path: _Path) -> None:
    """An empty node would read as owning the field itself."""
    while path and not dig(tree, *path):
        del dig(tree, *path[:-1])[path[-1]]
        path = path[:-1]


def _part(value: Any, key: str) -> Any:
    if key.startswith("k:"):
        return keyed_item(value, key)
    return value.get(key[2:]) if key.startswith("f:") and isinstance(value, dict) else None


def _dropped(tree: Object, old: Any, new: Any) -> list[_Path]:
    """The smallest owned parts that `old` states and `new` does not. An item of a list goes whole."""
    paths: list[_Path] = []
    for key, inner in tree.items():
        before, after = _part(old, key), _part(new, key)
        if before is None:
            continue
        if after is None and (key.startswith("k:") or inner.keys() <= {"."}):
            paths.append((key,))
            continue
        below = _dropped(inner, before, after)
        is_emptied = after is None and {(child,) for child in inner if child != "."} <= set(below)
        paths += [(key,)] if is_emptied else [(key, *path) for path in below]
    return paths


def _with_ours(entries: list[Object], obj: Object, fields: Object) -> list[Object]:
    ours = next((entry for entry in entries if (entry["manager"], entry["operation"]) == (MANAGER, "Apply")), None)
    blank = {"manager": MANAGER, "operation": "Apply", "apiVersion": obj["apiVersion"], "fieldsType": "FieldsV1"}
    return [*(entry for entry in entries if entry is not ours), merged(ours or blank, {"fieldsV1": fields})]
