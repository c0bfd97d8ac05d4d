"""Upstream's manifests with a site's edits in them, so that a run renders on top of those."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from ..base.errors import CniError
from ..base.findings import Finding
from ..base.objects import Object, containers, qualified
from ..base.versions import numbers
from ..kube.api import Api
from ..kube.changes import CRD, present
from ..kube.images import split_tag
from ..kube.manifests import ManifestFile, Manifests
from ..kube.paths import path_of
from ..kube.three_way import LostEdit, with_edits


class SiteEdits:
    def __init__(self, api: Api, manifests: Manifests, installed: ManifestFile, warn: Callable[[str], None]) -> None:
        self._api, self._manifests, self._installed, self._warn = api, manifests, installed, warn
        self._live: dict[str, dict[str, Object]] = {}
        self._lost: dict[str, list[LostEdit]] = {}

    @cached_property
    def old(self) -> dict[str, Object]:
        """For an upgrade, the installed release's objects by path."""
        try:
            return {path_of(obj): obj for obj in self._manifests.objects(self._installed)}
        except CniError as error:
            self._warn(
                f"Fields that only {self._installed.version} had are left in place, and edits of upstream's values may "
                f"be lost, as its manifest is not at hand. {error}"
            )
            return {}

    def manifest(self, file: ManifestFile) -> list[Object]:
        objects = self._manifests.objects(file)
        # The plan keeps a ConfigMap's live data itself.
        editable = {path_of(obj): obj for obj in objects if obj["kind"] not in (CRD, "ConfigMap")}
        old = editable if file.version == self._installed.version else self.old
        if file.name not in self._live:
            self._live[file.name] = {path_of(obj): obj for obj in present(self._api, list(editable.values()))}
        for path, live in self._live[file.name].items():
            if path in old and not _is_behind(live, old[path], file.version):
                editable[path], self._lost[f"{live['kind']} {qualified(live)}"] = with_edits(
                    old[path], editable[path], live
                )
        return [editable.get(path_of(obj), obj) for obj in objects]

    def findings(self) -> list[Finding]:
        lost = [(title, edit) for title, edits in self._lost.items() for edit in edits]
        if not lost:
            return []
        return [
            Finding(
                "edit-lost",
                "error" if any(edit.is_in_the_way for _, edit in lost) else "warning",
                f"The upgrade cannot keep {len(lost)} edit{'s' * (len(lost) > 1)} made to upstream's objects",
                tuple(f"{title}: {edit.path}: {edit.why}" for title, edit in lost),
                "Undo an edit of a container that upstream has removed before you upgrade. Make the others again "
                "afterwards, if you still need them.",
            )
        ]


def _is_behind(live: Object, old: Object, version: str) -> bool:
    """A workload that an upgrade had not reached when it was cut off. It differs by its release, and not by edits."""
    tags = {one["name"]: split_tag(one["image"])[1] for one in containers(old)}
    running = [numbers(split_tag(one["image"])[1]) for one in containers(live) if tags.get(one["name"]) == version]
    return any(tag and tag < numbers(version) for tag in running)
