"""Why a cluster's CNI must not be turned off."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from ...base.errors import CniError
from ...base.findings import Finding
from ...checks.before.supervisor import unsupported_with_windows
from ...cluster.documents import ClusterNotFound
from ...cluster.facts import ClusterFacts
from ...cluster.management import cluster_api_version, read_cluster
from ...kube.api import Api
from .cluster_file import ClusterFile


def objections(file: ClusterFile, management: Api | None) -> Iterator[Finding]:
    yield from unsupported_with_windows(file.facts, "none", f"{file.facts.source} would be left without a CNI")
    existing = _existing(file, management)
    if existing and existing.cni != "none":
        exported = (f"{existing.source} was saved from a management cluster",) if existing is file.facts else ()
        yield Finding(
            "cni-still-managed",
            "error",
            f"The cluster {existing.name} already exists with {existing.cni}, which this would not remove",
            (*exported, f"{existing.source}: {existing.cni_reason}"),
            f"TKG would stop updating {existing.cni}, leave it on the nodes and allow no way back. Use "
            "podnet.cni.migrate, or prepare the file of a new cluster, as `tanzu cluster create --dry-run` writes it.",
        )


def _existing(file: ClusterFile, management: Api | None) -> ClusterFacts | None:
    if not management:
        return file.facts if file.is_export else None
    if not file.facts.name:
        raise CniError(
            f"{file.facts.source} names no cluster to look for on {management.server}. Set cni_cluster_name."
        )
    # The wrong credentials must not pass for a cluster that is not created yet.
    cluster_api_version(management)
    with suppress(ClusterNotFound):
        return read_cluster(management, file.facts.name, file.facts.namespace)
    return None
