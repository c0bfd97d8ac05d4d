"""Work out which objects differ from what is wanted, and write those."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from ..base.files import to_yaml
from ..base.objects import Object, annotations_of, dig, merged, name_of, namespace_of, qualified
from ..base.redact import showable
from .api import Api, Call, Query, with_query
from .compare import MANAGER, contains, essence, is_applied, is_ours_alone, is_template_applied, without_nulls
from .errors import ApiError
from .paths import path_of

CRD = "CustomResourceDefinition"
CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
_FEW = 3
BOOKKEEPING = (
    "deprecated.daemonset.template.generation",
    "kubectl.kubernetes.io/last-applied-configuration",
    "deployment.kubernetes.io/revision",
)


@dataclass(frozen=True)
class Want:
    """What one object should be.

    apply:  server-side apply, with conflicts forced. For objects that are wholly ours.
    merge:  created by apply, then changed by merge patch: fields left out keep their live values, and null removes one.
    patch:  like merge, but an object that does not exist is left so.
    create: made if it is missing, and otherwise left alone.
    delete: removed.

    With `based_on`, the resourceVersion that the object was worked out from, the write fails if it has changed since.
    """

    obj: Object
    mode: Literal["apply", "merge", "patch", "create", "delete"] = "apply"
    based_on: str | None = None
    # For a CRD: this collection has applied just this before, so it is read whole only if another has written to it.
    was_applied: bool = False
    # For an object with other writers: gives the merge patch for the live one. Its lists must then match exactly, and
    # a rollback puts back only the fields that it names.
    fit: Callable[[Object], Object] | None = None

    def of_these_fields(self) -> Want:
        return replace(self, fit=lambda _live: self.obj)


@dataclass(frozen=True)
class Change:
    want: Want
    live: Object | None

    @property
    def kind(self) -> str:
        return str(self.want.obj["kind"])

    @property
    def action(self) -> str:
        return "delete" if self.want.mode == "delete" else "update" if self.live else "create"

    @property
    def restarts_pods(self) -> bool:
        """Whether it changes a workload's pod template."""
        wanted = dig(self.want.obj, "spec", "template")
        return bool(self.action == "update" and wanted and not is_template_applied(self.live or {}, wanted))

    def as_dict(self) -> Object:
        obj = self.want.obj
        return {
            "action": self.action,
            "api_version": obj["apiVersion"],
            "kind": self.kind,
            "namespace": namespace_of(obj) or None,
            "name": name_of(obj),
        }

    def diff(self, result: Object | None = None) -> Object:
        """For Ansible's --diff. `result` is what the server made of the write, where it was asked."""
        after = None
        if self.action == "create":
            after = without_nulls(self.want.obj)
        elif self.action == "update":
            after = result or without_nulls(merged(self.live, self.want.obj))
        title = f"{self.kind} {qualified(self.want.obj)}"
        before_text, after_text = _shown(self.live), _shown(after)
        if before_text == after_text:
            after_text += "# changed in parts that are not shown\n"
        return {"before_header": title, "after_header": title, "before": before_text, "after": after_text}


def _shown(obj: Object | None) -> str:
    if not obj:
        return ""
    obj = essence(obj)
    if notes := {key: text for key, text in annotations_of(obj).items() if key not in BOOKKEEPING}:
        obj["metadata"]["annotations"] = notes
    else:
        obj["metadata"].pop("annotations", None)
    # A schema runs to thousands of lines, and would bury every other change.
    shown = {"kind": CRD, "metadata": {"name": name_of(obj)}} if obj["kind"] == CRD else showable(obj)
    return to_yaml(shown, sort_keys=True)


def _differs(want: Want, live: Object | None) -> bool:
    if want.mode == "delete":
        return live is not None and not dig(live, "metadata", "deletionTimestamp")
    if live is None:
        return want.mode != "patch"
    if want.mode != "patch" and dig(live, "metadata", "deletionTimestamp"):
        return True  # and `write` says why that cannot be put right yet
    if want.mode == "create":
        return False
    if want.fit:
        return _would_patch(live, want.obj)
    return not (is_applied(live, want.obj) if want.mode == "apply" else contains(live, want.obj))


def _would_patch(live: object, patch: object) -> bool:
    if not isinstance(patch, dict):
        return live != patch
    return any(_would_patch(dig(live, key), value) for key, value in patch.items())


def _fitted(want: Want, live: Object | None) -> Change:
    return Change(replace(want, obj=want.fit(live)) if want.fit and live else want, live)


def _stated(want: Want) -> Want:
    """Upstream's ServiceAccount has an empty imagePullSecrets. Applying that would wipe the site's own."""
    if want.obj["kind"] != "ServiceAccount" or want.obj.get("imagePullSecrets"):
        return want
    return replace(want, obj={key: value for key, value in want.obj.items() if key != "imagePullSecrets"})


def pending(api: Api, wants: Sequence[Want], is_preview: bool = False) -> list[Change]:
    """The wants that are not met. This only reads. A preview, from which nothing is written, may be a moment old."""
    wants = [_stated(want) for want in wants]
    live = _crds_at_a_glance(api, [want for want in wants if want.obj["kind"] == CRD], is_preview)
    paths = [path for want in wants if (path := path_of(want.obj)) not in live]
    replies = api.send([Call("GET", path, allow=(404,)) for path in paths])
    live |= {path: reply.body if reply.ok else None for path, reply in zip(paths, replies, strict=True)}
    found = [_fitted(want, live[path_of(want.obj)]) for want in wants]
    return [change for change in found if _differs(change.want, change.live)]


def present(api: Api, objects: Sequence[Object]) -> list[Object]:
    """Those that exist, as they are now."""
    replies = api.send([Call("GET", path_of(obj), allow=(404,)) for obj in objects])
    return [reply.body for reply in replies if reply.ok]


def _crds_at_a_glance(api: Api, wants: list[Want], cached: bool) -> dict[str, Object | None]:
    """By path, what one list of names tells: the CRDs that are missing, need only exist, or are as we left them."""
    query = Query(CRDS, metadata_only=True, managers=True, cached=cached)
    listing = api.read({"": query})[""] if len(wants) > _FEW else None
    if not listing or listing.denied:
        return {}
    listed = {name_of(item): {**item, "kind": CRD} for item in listing.items}
    known: dict[str, Object | None] = {}
    for want in wants:
        found = listed.get(name_of(want.obj))
        if not found or want.mode == "create":
            known[path_of(want.obj)] = found
        elif want.was_applied and is_ours_alone(found) and not dig(found, "metadata", "deletionTimestamp"):
            known[path_of(want.obj)] = want.obj
    return known


def _call(change: Change, dry_run: bool) -> Call:
    want, dry = change.want, "All" if dry_run else None
    # In a dry run the object's CRD or namespace may be one that an earlier change only pretended to make.
    allow = (404,) if dry_run or want.mode == "delete" else ()
    if want.mode == "delete":
        options: Object = {"propagationPolicy": "Background", "dryRun": [dry] if dry else []}
        options |= {"preconditions": {"resourceVersion": want.based_on}} if want.based_on else {}
        # The server reads the options from the body; the query shows a dry run to whoever reads the audit log.
        return Call("DELETE", with_query(path_of(want.obj), dryRun=dry), options, allow=allow)
    body = merged(want.obj, {"metadata": {"resourceVersion": want.based_on}}) if want.based_on else want.obj
    if change.live and want.mode != "apply":
        path = with_query(path_of(body), fieldManager=MANAGER, dryRun=dry)
        return Call("PATCH", path, body, "application/merge-patch+json", allow=allow)
    path = with_query(path_of(body), fieldManager=MANAGER, force="true", dryRun=dry)
    return Call("PATCH", path, without_nulls(body), "application/apply-patch+yaml", allow=allow)


def batches(changes: Sequence[Change]) -> Iterator[list[Change]]:
    """The changes in their order, one by one, except that neighbouring CRDs go together."""
    for is_crd, group in groupby(changes, lambda change: change.kind == CRD):
        members = list(group)
        yield from [members] if is_crd else ([change] for change in members)


def write(api: Api, changes: Sequence[Change], dry_run: bool) -> list[tuple[Change, Object | None]]:
    """Send the changes at once. Gives those that altered something, each with the object that resulted."""
    done: list[tuple[Change, Object | None]] = []
    for change in changes:
        if (
            change.action == "update"
            and change.want.mode != "patch"
            and dig(change.live, "metadata", "deletionTimestamp")
        ):
            raise ApiError(
                f"{change.kind} {qualified(change.want.obj)} is being deleted. Wait until it is gone, or finish the "
                "removal with podnet.cni.uninstall, then run again."
            )
    for change, reply in zip(changes, api.send([_call(change, dry_run) for change in changes]), strict=True):
        result = reply.body if reply.ok and change.action != "delete" else None
        if not (result and change.live and _same(result, change.live)):
            done.append((change, result))
    return done


def _same(one: Object, other: Object) -> bool:
    finalizers = [dig(obj, "metadata", "finalizers") for obj in (one, other)]
    return essence(one) == essence(other) and finalizers[0] == finalizers[1]
