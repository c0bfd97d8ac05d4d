"""A Supervisor's releases, OS images and content libraries, shaped after public manifests."""

from tests.unit.cluster.descriptions import resource

TANZU = "run.tanzu.vmware.com/v1alpha3"
KUBERNETES = "v1.33.6+vmware.1"
LINUX_LIBRARY, WINDOWS_LIBRARY = "cl-linux", "cl-windows"


def image(name, system, library, version=KUBERNETES, os_version="1", **labels):
    os_type = "windows" if system.startswith("windows") else "linux"
    spec = {
        "kubernetesVersion": version,
        "os": {"type": os_type, "name": system, "version": os_version, "arch": "amd64"},
        "image": {"type": "vmi", "ref": {"name": name}},
    }
    return resource(
        TANZU, "OSImage", name, None, {**labels, **({"content-library": library} if library else {})}, spec=spec
    )


def release(images, version=KUBERNETES, **rest):
    spec = {
        "version": f"{version}-vkr.2",
        "kubernetes": {"version": version, "imageRepository": "registry.example.com/tkg"},
        "osImages": [{"name": one["metadata"]["name"]} for one in images],
    }
    return resource(TANZU, "TanzuKubernetesRelease", spec["version"].replace("+", "---"), None, spec=spec, **rest)


def library(name, namespace=None):
    kind = "ContentLibrary" if namespace else "ClusterContentLibrary"
    return resource("imageregistry.vmware.com/v1alpha1", kind, name, namespace, status={"name": f"{name[3:]} images"})


IMAGES = [
    image("vmi-photon", "photon", LINUX_LIBRARY),
    image("vmi-ubuntu", "ubuntu", LINUX_LIBRARY),
    image("vmi-windows", "windows-server", WINDOWS_LIBRARY),
]
