"""What a Supervisor or TKG management cluster offers a Cluster: releases, OS images and content libraries."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..base.objects import Object, dig, name_of
from ..kube.api import Api, Listing, Query
from ..kube.paths import collection_path
from .facts import ClusterFacts, MachinePool
from .machines import OS_IMAGE_SELECTOR

_TANZU = "run.tanzu.vmware.com/v1alpha3"
_LIBRARIES = "imageregistry.vmware.com"


@dataclass(frozen=True)
class Catalog:
    """None stands for what is not served or may not be read, and is never taken for "there are none"."""

    releases: list[Object] | None = None
    images: list[Object] | None = None
    # The libraries that the Cluster's namespace can use, by object name, with their names in vSphere.
    libraries: dict[str, str] | None = None
    library_items: list[Object] = field(default_factory=list)
    cluster_class: Object | None = None
    # What stands in the way of a check, such as the server's refusal, by the check's id.
    denied: dict[str, str] = field(default_factory=dict)

    def selector(self, pool: MachinePool, is_control_plane: bool) -> str | None:
        """The pool's own selector, else its class's, else one that matches everything; None where unknown."""
        if pool.os_image_selector is not None or self.cluster_class is None:
            return pool.os_image_selector
        spec = self.cluster_class.get("spec")
        classes = dig(spec, "workers", "machineDeployments", default=[])
        own: Object = next((one for one in classes if one.get("class") == pool.class_name), {})
        # v1beta2 has no `template` level.
        holder = dig(spec, "controlPlane") if is_control_plane else own.get("template", own)
        return str(dig(holder, "metadata", "annotations", OS_IMAGE_SELECTOR, default=""))


def read_catalog(api: Api, facts: ClusterFacts) -> Catalog:
    """The Cluster need not exist yet."""
    namespace = facts.namespace or ""
    queries = {
        "releases": Query(collection_path(_TANZU, "TanzuKubernetesRelease")),
        "images": Query(collection_path(_TANZU, "OSImage")),
    }
    if facts.class_name and namespace and (version := api.preferred_version("cluster.x-k8s.io")):
        path = collection_path(f"cluster.x-k8s.io/{version}", "ClusterClass", facts.class_namespace or namespace)
        queries["class"] = Query(path, name=facts.class_name)
    if facts.kind != "tkg-cluster" and namespace and (version := api.preferred_version(_LIBRARIES)):
        for kind in ("ContentLibrary", "ContentLibraryItem"):
            queries[kind] = Query(collection_path(f"{_LIBRARIES}/{version}", kind, namespace))
            queries[f"Cluster{kind}"] = Query(collection_path(f"{_LIBRARIES}/{version}", f"Cluster{kind}"))
    found = api.read(queries)

    def listings(*keys: str) -> list[Listing]:
        return [found[key] for key in keys if key in found]

    libraries = listings("ContentLibrary", "ClusterContentLibrary")
    refusals = {"os-image-unresolved": listings("images"), "content-library-missing": libraries}
    denied = {check: one.denied for check, needed in refusals.items() for one in needed if one.denied}
    if facts.kind != "tkg-cluster" and not namespace:
        denied["content-library-missing"] = f"{facts.source} names no namespace. Set cni_cluster_namespace."
    attached = {name_of(one): _vsphere_name(one) for listing in libraries for one in listing.items}
    known = any(listing.version for listing in libraries) and "content-library-missing" not in denied
    return Catalog(
        releases=found["releases"].items if found["releases"].version else None,
        images=found["images"].items if found["images"].version else None,
        libraries=attached if known else None,
        library_items=[
            one for kind in listings("ContentLibraryItem", "ClusterContentLibraryItem") for one in kind.items
        ],
        cluster_class=next((one for listing in listings("class") for one in listing.items), None),
        denied=denied,
    )


def _vsphere_name(library: Object) -> str:
    return str(dig(library, "status", "name") or dig(library, "spec", "libraryName", default=""))
