"""A stand-in for a vSphere Supervisor: a management cluster that also serves releases, OS images and libraries.

The Cluster, ClusterBootstrap and OSImage CRDs are the real ones. The others are stand-ins that keep any field: the
real release CRD needs a conversion webhook for v1alpha3. No resolver runs, so a Cluster that it would deny is stored.
"""

from __future__ import annotations

from collections.abc import Iterable

from tests.lab import upstream
from tests.lab.client import Object, new
from tests.lab.management import Management

_STAND_INS = (
    ("run.tanzu.vmware.com/v1alpha3", "TanzuKubernetesRelease", "tanzukubernetesreleases", "Cluster"),
    ("imageregistry.vmware.com/v1alpha1", "ContentLibrary", "contentlibraries", "Namespaced"),
    ("imageregistry.vmware.com/v1alpha1", "ClusterContentLibrary", "clustercontentlibraries", "Cluster"),
)


def make_supervisor(management: Management, objects: Iterable[Object]) -> None:
    management.api.apply_file(upstream.file("tanzu/run.tanzu.vmware.com_osimages.yaml"))
    for definition in _STAND_INS:
        serve(management, *definition)
    for obj in objects:
        if namespace := obj["metadata"].get("namespace"):
            management.api.apply(new("Namespace", namespace))
        management.api.apply(obj)


def serve(management: Management, api_version: str, kind: str, plural: str, scope: str = "Namespaced") -> None:
    """Serve a kind through a stand-in CRD."""
    group, version = api_version.split("/")
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    spec = {
        "group": group,
        "scope": scope,
        "names": {"kind": kind, "plural": plural},
        "versions": [{"name": version, "served": True, "storage": True, "schema": schema}],
    }
    management.api.apply(new("CustomResourceDefinition", f"{plural}.{group}", spec=spec))
    management.api.wait("CustomResourceDefinition", f"{plural}.{group}", until="Established")
