from tests.lab import broken, upstream
from tests.lab.lab import Lab
from tests.lab.scenario import Setup


def require() -> None:
    upstream.file(broken.CALICO)


def build(lab: Lab) -> Setup:
    plane, tokens = broken.microk8s(lab)
    tokens.spoil("node-1")
    # The same once happened on another node, before its pod was restarted.
    plane.api.create(broken.sandbox_event("earlier", "node-2", broken.STALE, seconds_ago=1800))
    before = {node: pod["metadata"]["name"] for node, pod in broken.calico_pods(plane.api).items()}
    variables = {"cni_kubeconfig": str(plane.kubeconfig()), "cni_repair": True, "pods_before": before}
    return Setup(variables, {"workload": plane})
