import shutil

from tests.lab import upstream
from tests.lab.lab import Lab
from tests.lab.scenario import Setup
from tests.lab.tanzu import Tanzu

SAMPLE = "samples/windows-cluster.yaml"


def require() -> None:
    upstream.shared(SAMPLE)
    upstream.manifest_source()


def build(lab: Lab) -> Setup:
    management, cluster = lab.management(), lab.cluster(linux=4, windows=2)
    lab.enter_context(Tanzu(management)).workloads["windows-cluster"] = cluster.plane
    management.add_kubeconfig_secret(cluster.kubeconfig)
    variables = {
        "cni_manifest_source": upstream.manifest_source(),
        "scenario_file": shutil.copyfile(upstream.shared(SAMPLE), lab.folder / "cluster.yaml"),
        "scenario_kubectl": cluster.plane.bin / "kubectl",
        "scenario_kubeconfig": management.plane.kubeconfig("admin2"),
        "scenario_management": management.kubeconfig,
    }
    return Setup(variables, {"workload": cluster.plane, "management": management.plane})
