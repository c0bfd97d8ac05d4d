"""Bring one image to where it should be, unless it is there."""

from __future__ import annotations

from dataclasses import dataclass

from ...base.errors import CniError
from ...kube.images import Image, split_registry
from ...settings.mirror import Mirror
from .folder import Folder
from .skopeo import Skopeo

PRESENT, COPIED, DIFFERS = "present", "copied", "differs"


@dataclass(frozen=True)
class Transfer:
    """Each method gives the outcome and the image's digest."""

    settings: Mirror
    skopeo: Skopeo
    check_mode: bool

    def copy(self, image: Image) -> tuple[str, str]:
        return self._push(*self._upstream(image), image)

    def save(self, image: Image, folder: Folder) -> tuple[str, str]:
        source, digest = self._upstream(image)
        if folder.digest(image.source) == digest:
            return PRESENT, digest
        if not self.check_mode:
            digest = folder.add_image(image.source, lambda path: self.skopeo.copy(source, f"dir:{path}"))
        return COPIED, digest

    def load(self, image: Image, folder: Folder) -> tuple[str, str]:
        digest = folder.digest(image.source)
        if not digest:
            raise CniError(
                f"It is not in {folder.root}, or not in full. Run mirror_action: save with the same variables, and "
                "carry the whole folder over."
            )
        return self._push(f"dir:{folder.path_of(image.source)}", digest, image)

    def _upstream(self, image: Image) -> tuple[str, str]:
        host, path = split_registry(image.source)
        place = f"docker://{(self.settings.mirror_source_map or {}).get(host, host)}/{path}"
        digest = self.skopeo.digest(place)
        if not digest:
            raise CniError(
                f"{place.removeprefix('docker://')} does not exist. Check the version, and mirror_source_map."
            )
        return place, digest

    def _push(self, source: str, digest: str, image: Image) -> tuple[str, str]:
        # A running image may be pinned by digest besides its tag, and skopeo takes only one of the two.
        destination = f"docker://{image.destination.partition('@')[0]}"
        there = self.skopeo.digest(destination)
        if there == digest:
            return PRESENT, digest
        if there and not self.settings.mirror_overwrite:
            return DIFFERS, there
        if not self.check_mode:
            self.skopeo.copy(source, destination)
        return COPIED, digest
