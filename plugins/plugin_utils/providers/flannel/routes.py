"""Where the images of a Flannel or Canal manifest are pulled from."""

from __future__ import annotations

from dataclasses import dataclass

from ...kube.images import PUBLIC_REGISTRIES, Image, destination_for, split_registry, split_tag
from ...settings.common import Registries

_HOMES = ("calico", "flannel", "flannel-io")


@dataclass(frozen=True)
class Routes:
    # flannel_registry
    registry: str | None
    registries: Registries
    # The running images, by the last part of upstream's name.
    live: dict[str, str]
    same_release: bool

    def image(self, reference: str) -> Image:
        """The user's registry, else the place that the running image came from, else upstream."""
        host, path = split_registry(reference)
        repository, tag = split_tag(path)
        name, source = repository.rpartition("/")[2], f"{host}/{path}"
        live = self.live.get(name) or self._beside_node(name, tag)
        if asked := self.registry or destination_for(self.registries, host)[0]:
            # The running reference may be pinned by digest.
            kept = live and self.same_release and split_tag(live) == (f"{asked}/{repository}", tag)
            return Image(source, live if live and kept else f"{asked}/{path}")
        if not live:
            return Image(source, source)
        return Image(source, live if self.same_release else _upgraded(live, name, source))

    def _beside_node(self, name: str, tag: str | None) -> str | None:
        """calico-kube-controllers is not in the DaemonSet, and lives where calico-node does."""
        node = split_tag(self.live.get("node", ""))[0]
        return f"{node.removesuffix('node')}{name}:{tag}" if node.endswith("node") else None


def _upgraded(live: str, name: str, source: str) -> str:
    repository = "/".join(split_registry(split_tag(live)[0]))
    for home in _HOMES:
        mirror = repository.removesuffix(f"/{home}/{name}")
        if mirror != repository:
            return source if mirror in PUBLIC_REGISTRIES else f"{mirror}/{split_registry(source)[1]}"
    return f"{repository}:{split_tag(source)[1]}"
