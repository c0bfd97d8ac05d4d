from tests.lab import upstream
from tests.lab.lab import Lab
from tests.lab.scenario import Setup
from tests.lab.supervisor import make_supervisor
from tests.unit.cluster.descriptions import as_yaml, supervisor_cluster
from tests.unit.cluster.supervisor import IMAGES, LINUX_LIBRARY, WINDOWS_LIBRARY, library, release


def require() -> None:
    upstream.manifest_source()


def build(lab: Lab) -> Setup:
    supervisor = lab.management()
    libraries = [library(LINUX_LIBRARY), library(WINDOWS_LIBRARY, "finance"), library("cl-tools", "retail")]
    make_supervisor(supervisor, [*IMAGES, release(IMAGES), *libraries])
    file = lab.folder / "cluster.yaml"
    file.write_text(as_yaml(supervisor_cluster("os-name=ubuntu", "os-name=windows")))
    variables = {
        "cni_cluster_file": file,
        "cni_management_kubeconfig": supervisor.kubeconfig,
        "cni_manifest_source": upstream.manifest_source(),
        "cni_api_endpoint": "203.0.113.10:6443",
    }
    return Setup(variables, {"supervisor": supervisor.plane})
