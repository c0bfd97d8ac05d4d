"""Pin Calico's images to the digests that their registry has."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ...base.objects import Object, annotations_of, dig, name_of
from ...base.snapshot import Snapshot
from ...kube.images import Image, split_tag
from ...kube.paths import stub
from ...settings.networking import Components
from ..plan.choices import LIVE, Choices
from ..plan.model import Common, Inputs

API = "operator.tigera.io/v1"
# Where calico-node's image was when the digests were last looked up. It also marks an ImageSet as ours.
SOURCE = "podnet.cni/images-from"


def own_sets(live: Snapshot) -> list[Object]:
    return [obj for obj in live.if_allowed("imagesets") if SOURCE in annotations_of(obj)]


def decide_pinning(inputs: Inputs, common: Common, choices: Choices) -> bool | None:
    """None leaves a site's own ImageSets, or the lack of any, alone."""
    asked = (inputs.settings(Components).calico_image_digests, "calico_image_digests")
    kept = (not common.is_exact, "cni_exact" if common.is_exact else LIVE) if own_sets(inputs.live) else (None, LIVE)
    return choices.maybe("image digests", asked, kept)


def digests_of(image_set: Object | None) -> dict[str, str]:
    return {each["image"]: each["digest"] for each in dig(image_set, "spec", "images", default=[])}


def render(name: str, images: Mapping[str, Image], live: Object | None, digest: Callable[[str], str]) -> Object:
    """A digest that is pinned stays, whatever its tag points at now. A new registry must have it too."""
    source, pinned = split_tag(images["node"].destination)[0], digests_of(live)
    is_checked = annotations_of(live or {}).get(SOURCE) == source
    for short, image in images.items():
        if not (kept := pinned.get(f"calico/{short}")):
            pinned[f"calico/{short}"] = digest(image.destination)
        elif not is_checked:
            digest(f"{image.destination}@{kept}")
    obj = stub(API, "ImageSet", name, spec={"images": [{"image": key, "digest": pinned[key]} for key in pinned]})
    obj["metadata"]["annotations"] = {SOURCE: source}
    return obj


def unwanted(live: Snapshot, current: str) -> list[Object]:
    """That of the running release goes last: with only another's left, the operator stops."""
    return [stub(API, "ImageSet", name) for name in sorted(map(name_of, own_sets(live)), key=current.__eq__)]
