"""Ask the registries that a plan's images come from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..base.errors import Stopped
from ..base.findings import Finding
from ..kube.images import has_login, login_hosts, split_registry
from ..kube.registry import NoAnswer, Registry
from ..settings.mirror import RegistryAccess

if TYPE_CHECKING:
    from .run import Run


def registry_for(run: Run, host: str) -> Registry:
    given = run.plan.registries
    is_trusted = has_login(given) and host in login_hosts(run.plan.cni.images)
    login = f"{given.cni_registry_username}:{given.cni_registry_password}" if is_trusted else None
    return Registry(host, login, run.settings(RegistryAccess), run.task.environ)


def image_missing(summary: str, references: Sequence[str]) -> Finding:
    remedy = "Copy them with podnet.cni.mirror and the same variables, or correct the registry's path."
    return Finding("image-missing", "error", summary, tuple(references), remedy)


def registry_unusable(host: str, cause: str, remedy: str, references: Sequence[str]) -> Finding:
    return Finding(
        "registry-unusable", "error", f"{host} cannot be asked for images: {cause}", tuple(references), remedy
    )


def digest_of(run: Run, reference: str) -> str:
    """There is nothing to pin without it, so cni_ignore does not apply."""
    host = split_registry(reference)[0]
    try:
        if digest := registry_for(run, host).digest(reference):
            return digest
        finding = image_missing(f"{host} lacks an image that is to be pinned by its digest", [reference])
    except NoAnswer as failure:
        finding = registry_unusable(host, failure.args[0], failure.args[1], [reference])
    run.report.add(finding)
    raise Stopped([finding], "" if run.report.changes else "Nothing was changed.")
