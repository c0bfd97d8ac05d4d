"""Objects as they will be once the stages are written: what is rendered, with what the cluster has besides."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..base.objects import Object, dig, merged, name_of
from ..kube.changes import BOOKKEEPING, CRD, Want, present
from ..kube.compare import essence, without_nulls
from ..kube.ownership import set_by_others
from ..kube.paths import path_of
from ..kube.three_way import with_additions
from ..providers.calico import stored
from ..providers.plan.provider import Stage

if TYPE_CHECKING:
    from .run import Run

# Labels and annotations that tell who delivered an object, and none of its settings.
_MARKS = (
    *BOOKKEEPING,
    stored.HIDDEN,
    "app.kubernetes.io/instance",
    "app.kubernetes.io/managed-by",
    "argocd.argoproj.io/",
    "helm.sh/",
    "helm.toolkit.fluxcd.io/",
    "kapp.k14s.io/",
    "kubernetes.io/metadata.name",
    "kustomize.toolkit.fluxcd.io/",
    "meta.helm.sh/",
    "operator.tigera.io/",
)
# A live Secret is never read for this.
_AS_RENDERED = (CRD, "Secret")


def bare(live: Object) -> Object:
    """A live object as a site would write it."""
    marks = {
        part: {key: text for key, text in stored.shown(live, part).items() if not key.startswith(_MARKS)}
        for part in ("labels", "annotations")
    }
    return essence({**live, "metadata": {**live.get("metadata", {}), **marks}})


def settled(run: Run, stages: Sequence[Stage]) -> dict[str, dict[str, Object | None]]:
    """For each stage, by path: its objects as it leaves them, with None for one that it deletes.

    What a stage only patches is not among them, as that is someone else's object.
    """
    plan = run.plan
    wants = {stage.name: stage.reconcile(plan, stage.render(plan, run.files), run.target.detailed) for stage in stages}
    named = {path_of(want.obj): want.obj for found in wants.values() for want in found if want.mode != "patch"}
    asked = [obj for obj in named.values() if obj["kind"] not in _AS_RENDERED]
    live = {path_of(obj): obj for obj in present(run.api, asked)} if run.target.online else {}
    now: dict[str, Object | None] = {path: bare(obj) for path, obj in live.items()}
    result: dict[str, dict[str, Object | None]] = {}
    for name, found in wants.items():
        result[name] = {}
        for want in (each for each in found if path_of(each.obj) in named):
            path = path_of(want.obj)
            result[name][path] = now[path] = _after(run, want, now.get(path), live.get(path))
    return result


def _after(run: Run, want: Want, current: Object | None, live: Object | None) -> Object | None:
    if want.mode == "delete" or (want.mode == "patch" and not current):
        return None
    if current and want.mode in ("merge", "patch"):
        own = {"metadata": want.obj["metadata"]}
        obj = merged(merged(current, own), want.fit(current) if want.fit else want.obj)
    elif live and want.mode == "apply" and not run.plan.is_exact and name_of(live) != "calico-system":
        shipped = dig(run.edits.old if run.edits else {}, path_of(live), default={})
        obj = with_additions(shipped, want.obj, bare(set_by_others(live)))
    else:
        obj = want.obj
    return essence(without_nulls(obj))
