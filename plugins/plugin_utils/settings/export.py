"""The variables of `export`."""

from __future__ import annotations

from typing import Any

from . import kinds
from .base import Settings, option

RESOURCE_SET = "cluster-resource-set"


class Export(Settings):
    """What `export` writes, and where."""

    ROLES = ("export",)

    export_dir: str | None = option(kinds.PATH, "The folder to write to. It must be set.")
    export_format: str = option(
        kinds.choice("kustomize", "argocd", "flux", RESOURCE_SET),
        f"Who is to deliver the files. With {RESOURCE_SET}, `prepare` puts the set in the cluster's file.",
        "kustomize",
    )
    export_secrets: bool = option(
        kinds.BOOLEAN, "Whether to write Secrets too, unencrypted. Otherwise they are only named.", False
    )
    export_repo_url: str | None = option(
        kinds.Kind("a Git URL", kinds.TEXT.convert, quotable=False), "For Argo CD, the repository that holds the files."
    )
    export_repo_path: str | None = option(
        kinds.TEXT, "For Argo CD and Flux, where export_dir lies in the repository.", usual="clusters/NAME/cni"
    )
    export_in_cluster: bool = option(
        kinds.BOOLEAN,
        "Whether Argo CD or Flux runs in the cluster that it delivers to. It then cannot make the first install.",
        False,
    )
    export_override: dict[str, Any] | None = option(
        kinds.DICTIONARY, "Merged into the spec of Argo CD's Application, or of each of Flux's Kustomizations."
    )
