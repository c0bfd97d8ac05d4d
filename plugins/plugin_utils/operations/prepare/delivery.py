"""Put the cluster's ClusterResourceSet in its file."""

from __future__ import annotations

from ...base.objects import Object
from ...cluster.facts import ClusterFacts
from ...engine.run import Run
from ..export import resource_set
from ..export.contents import contents, refusal, refuse
from ..export.step import name_secrets


def resource_set_for(run: Run, prepared: ClusterFacts) -> list[Object]:
    """The cluster does not exist yet, so whichever one the credentials reach is not read."""
    if not prepared.api_version:
        remedy = "Prepare the file that `tanzu cluster create --dry-run` writes, or unset export_format."
        raise refuse(run, refusal(f"{prepared.source} has no Cluster for a ClusterResourceSet to select", remedy))
    run.target.described, run.target.online = prepared, False
    found = contents(run)
    name_secrets(run, found)
    return resource_set.objects(run, found)
