"""Findings for the nodes that could not be probed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ...base.findings import Finding, some
from ...kube.images import Image
from .pods import Trouble
from .probed import Node


def gaps(nodes: Sequence[Node], troubles: Mapping[str, Trouble], images: Mapping[str, Image]) -> Iterator[Finding]:
    unready = {node.name: node.unready for node in nodes if node.unready}
    if unready:
        # A node that is down says nothing against the network, unless the network is why, or no other is left.
        is_error = len(unready) == len(nodes) or any(node.lacks_network for node in nodes)
        yield Finding(
            "node-not-tested",
            "error" if is_error else "warning",
            f"Not Ready, and so not probed: {some(sorted(unready))}",
            _evidence(unready),
            "Run podnet.cni.doctor for the cause, or leave these nodes out with verify_node_selector.",
            tuple(sorted(unready)),
        )
    unpulled = {node: trouble.text for node, trouble in troubles.items() if trouble.pull}
    for image in sorted({images[node] for node in unpulled}, key=lambda image: image.destination):
        seen = {node: text for node, text in unpulled.items() if images[node] == image}
        copy = f"Copy {image.source} to {image.destination} (podnet.cni.mirror does). " * (
            image.source != image.destination
        )
        yield Finding(
            "image-pull",
            "error",
            f"The probe image {image.destination} cannot be pulled on {some(sorted(seen))}",
            _evidence(seen),
            f"{copy}cni_registry, verify_image and verify_windows_image say where probe images come from; "
            "cni_registry_username or verify_image_pull_secret gives a login.",
            tuple(sorted(seen)),
        )
    if others := {node: trouble.text for node, trouble in troubles.items() if not trouble.pull}:
        yield Finding(
            "probe-not-started",
            "error",
            f"Probe pods did not run on {some(sorted(others))}",
            _evidence(others),
            "For a sandbox or network error, run podnet.cni.doctor. A slow node needs a larger verify_timeout. An "
            "image of your own needs BusyBox's sh and nc, or on Windows PowerShell.",
            tuple(sorted(others)),
        )


def _evidence(by_node: Mapping[str, str]) -> tuple[str, ...]:
    nodes: dict[str, list[str]] = {}
    for node, text in sorted(by_node.items()):
        nodes.setdefault(text, []).append(node)
    return tuple(f"{some(names)}: {text}" for text, names in nodes.items())[:8]
