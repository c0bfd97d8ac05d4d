"""Which OS images Tanzu's resolver would choose for a Cluster's pools."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..base.objects import Object, condition, dig, labels_of, name_of
from .selector import Requirement

if TYPE_CHECKING:
    from .catalog import Catalog

LIBRARY_LABEL = "content-library"
_UNWANTED = {"incompatible", "deactivated", "invalid"}


@dataclass(frozen=True)
class Image:
    name: str
    # Its own labels, and those that the resolver derives from its spec.
    labels: dict[str, str]
    library: str | None
    version: str

    def misses(self, selector: Sequence[Requirement]) -> list[Requirement]:
        return [requirement for requirement in selector if not requirement.matches(self.labels)]


@dataclass(frozen=True)
class Release:
    name: str
    images: tuple[Image, ...]

    def matching(self, selector: Sequence[Requirement]) -> list[Image]:
        return [image for image in self.images if not image.misses(selector)]


def usable_releases(catalog: Catalog) -> list[Release]:
    """Newest first. Where the release objects are out of sight, each Kubernetes version stands for one."""
    images = [_image(one, catalog.library_items) for one in catalog.images or [] if _usable(one)]
    if catalog.releases:
        releases = [_release(one, images) for one in catalog.releases if _usable(one)]
    else:
        versions = {image.version for image in images}
        releases = [Release(one, tuple(image for image in images if image.version == one)) for one in versions]
    return sorted(releases, key=lambda one: [int(number) for number in re.findall(r"\d+", one.name)], reverse=True)


def choose_release(
    releases: Sequence[Release], version: str, exact: str | None, selectors: Sequence[Sequence[Requirement]]
) -> Release | None:
    """The newest release of that version with an image for every pool, or else the one that comes closest."""
    wanted = _as_label(version)
    fitting = [one for one in releases if wanted in _prefixes(one.name) or one.name == _kubernetes_part(wanted)]
    fitting = [one for one in fitting if one.name == exact] or fitting
    return max(fitting, key=lambda one: sum(bool(one.matching(selector)) for selector in selectors), default=None)


def _usable(obj: Object) -> bool:
    refused = any(condition(obj, kind).get("status") == "False" for kind in ("Compatible", "Valid"))
    return not (refused or _UNWANTED & set(labels_of(obj)) or dig(obj, "metadata", "deletionTimestamp"))


def _release(release: Object, images: list[Image]) -> Release:
    shipped = {reference.get("name") for reference in dig(release, "spec", "osImages", default=[])}
    if shipped:
        return Release(name_of(release), tuple(image for image in images if image.name in shipped))
    version = _as_label(dig(release, "spec", "kubernetes", "version") or _kubernetes_part(name_of(release)))
    return Release(name_of(release), tuple(image for image in images if image.version == version))


def _image(image: Object, items: list[Object]) -> Image:
    version = _as_label(dig(image, "spec", "kubernetesVersion", default=""))
    image_type, reference = (
        dig(image, "spec", "image", "type", default=""),
        dig(image, "spec", "image", "ref", default={}),
    )
    labels = {
        **labels_of(image),
        **dict.fromkeys(_prefixes(version), ""),
        **{f"os-{key}": dig(image, "spec", "os", key, default="") for key in ("type", "name", "version", "arch")},
        "image-type": image_type,
        **dict(_reference_labels(image_type, reference)),
    }
    return Image(
        name_of(image), labels, labels.get(LIBRARY_LABEL) or _library_of(reference.get("name"), items), version
    )


def _library_of(reference: str | None, items: list[Object]) -> str | None:
    """The library of the one item that an image refers to: `vmi-<id>` is the item `clitem-<id>`."""
    if not reference:
        return None
    names = (reference, re.sub("^vmi-", "clitem-", reference))
    libraries = {
        dig(item, "status", "contentLibraryRef", "name") or dig(item, "spec", "libraryName")
        for item in items
        if name_of(item) in names or dig(item, "status", "name") == reference
    }
    return libraries.pop() if len(libraries) == 1 else None


def _reference_labels(prefix: str, reference: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for key, value in reference.items():
        if isinstance(value, dict):
            yield from _reference_labels(f"{prefix}-{key}", value)
        else:
            yield f"{prefix}-{key}", str(value).replace("+", "---")[:63]


def _as_label(version: str) -> str:
    return "v" + version.removeprefix("v").replace("+", "---")


def _kubernetes_part(release: str) -> str:
    return re.sub(r"-(tkg|vkr)\.\d.*", "", release)


def _prefixes(version: str) -> list[str]:
    """v1, v1.33, v1.33.6, v1.33.6---vmware and so on."""
    return [version[: word.end()] for word in re.finditer(r"[A-Za-z0-9]+", version)]
