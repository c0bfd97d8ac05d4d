"""The probe images, under their public names."""

from __future__ import annotations

# Alpine's ping works without privileges, which the restricted Pod Security level demands; plain BusyBox's does not.
LINUX_IMAGE = "docker.io/library/alpine:3.22"

# By the node label node.kubernetes.io/windows-build. Windows Server 2025 runs the images of 2022.
WINDOWS_IMAGES = {
    "10.0.17763": "mcr.microsoft.com/powershell:lts-nanoserver-1809",
    "10.0.20348": "mcr.microsoft.com/powershell:lts-nanoserver-ltsc2022",
}


def windows_image(build: str) -> str:
    return WINDOWS_IMAGES.get(build, WINDOWS_IMAGES["10.0.20348"])
