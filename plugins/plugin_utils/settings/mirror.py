"""The variables of the role `mirror`, and of the check that a registry has the images."""

from __future__ import annotations

from . import kinds
from .base import PLANNERS, Settings, option


class Mirror(Settings):
    """What to list, save and copy."""

    ROLES = ("mirror",)

    mirror_action: str = option(
        kinds.choice("list", "copy", "save", "load"),
        "What to do with the images: list them, copy them to your registry, save them to mirror_dir, or load them from "
        "there into your registry.",
        "list",
    )
    mirror_dir: str | None = option(
        kinds.PATH, "A folder for the manifests, which cni_manifest_source reads, and images."
    )
    mirror_kubernetes_version: str | None = option(
        kinds.VERSION,
        "The Kubernetes version by which the default Calico and kube-proxy for Windows are chosen. When unset it is "
        "the cluster's, if one is named.",
    )
    mirror_probes: bool = option(kinds.BOOLEAN, "Whether to include the images of `verify`.", True)
    mirror_source_map: dict[str, str] | None = option(
        kinds.REGISTRY_MAP, "Where to read an upstream registry's images, if not from the registry itself."
    )
    mirror_source_logins: dict[str, str] | None = option(
        kinds.STRING_MAP,
        "For each host that images are read from, its user:password. When unset, what `skopeo login` stored is used.",
    )
    mirror_overwrite: bool = option(
        kinds.BOOLEAN,
        "Whether to replace an image that your registry has under the same tag with other content.",
        False,
    )
    mirror_skopeo: str = option(kinds.PATH, "The skopeo program, 1.6 or later.", "skopeo")


class RegistryAccess(Settings):
    """How the controller reaches your own registries. Nodes have their own settings for that."""

    ROLES = ("mirror", *PLANNERS, "tigera_operator", "calico")

    cni_registry_ca_cert: str | None = option(kinds.PATH, "A file of CAs to trust for registries, beside the system's.")
    cni_registry_insecure: bool = option(
        kinds.BOOLEAN, "Whether your own registries may use plain HTTP, or a certificate that is not checked.", False
    )


class ImageCheck(Settings):
    """Asking the registry before installing."""

    ROLES = PLANNERS

    cni_check_images: bool = option(kinds.BOOLEAN, "Whether to ask the registries for every image first.", False)
