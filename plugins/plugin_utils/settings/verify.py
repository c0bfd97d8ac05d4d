"""The variables of the verify role."""

from __future__ import annotations

from . import kinds
from .base import Settings, option

_IMAGE = kinds.matching(r"[A-Za-z0-9\[][-\w.:/@\[\]]*", "an image such as registry.example.com/library/alpine:3.22")
_SECRET = kinds.matching(r"[a-z0-9][-a-z0-9]*/[a-z0-9][-a-z0-9.]*", "a Secret as namespace/name")


class ProbeImages(Settings):
    """What the probe pods run."""

    ROLES = ("verify", "mirror", "migrate")

    verify_image: str | None = option(
        _IMAGE,
        "The probe image for Linux nodes, used as written. When unset it is Alpine, through cni_registry or its map.",
    )
    verify_windows_image: str | None = option(
        _IMAGE,
        "The probe image for Windows nodes, used as written. When unset it is PowerShell on the node's Nano Server, "
        "through cni_registry or its map.",
    )


class Verify(Settings):
    """What to probe, and how patiently."""

    ROLES = ("verify", "migrate")

    verify_windows_shell: str = option(
        kinds.choice("pwsh", "powershell"), "The Windows image's PowerShell; Server Core has powershell.", "pwsh"
    )
    verify_image_pull_secret: str | None = option(_SECRET, "A pull secret, as namespace/name, to copy for the probes.")
    verify_node_selector: dict[str, str] | None = option(kinds.STRING_MAP, "Labels that a node must have to be probed.")
    verify_network_policy: bool | None = option(
        kinds.BOOLEAN, "Whether to test NetworkPolicy. When unset it is tested where a CNI that enforces it runs."
    )
    verify_timeout: int = option(kinds.SECONDS, "Seconds that probe pods may take to start, and then to finish.", 300)
    verify_probe_timeout: int = option(kinds.integer(1, 60), "Seconds that one attempt of one probe may take.", 3)
    verify_junit_file: str | None = option(kinds.PATH, "Where to write the results as JUnit XML.")
