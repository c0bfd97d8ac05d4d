from tests.lab import broken, upstream
from tests.lab.lab import Lab
from tests.lab.process import wait_for
from tests.lab.scenario import Setup

CANAL, PODS = "calico/v3.26.1/canal.yaml", "192.168.151.0/25"


def require() -> None:
    upstream.file(CANAL)


def build(lab: Lab) -> Setup:
    cluster = lab.cluster("canal", pod_cidr=PODS, node_mask=25)
    api = cluster.api

    def refused() -> set[str]:
        return {event["involvedObject"]["name"] for event in api.list("Event", fieldSelector="reason=CIDRNotAvailable")}

    wait_for(lambda: len(refused()) == 2, "the controller manager to run out of ranges")
    broken.apply_manifest(api, CANAL, PODS)
    broken.await_ready(api, "DaemonSet", "canal", "kube-system", 1)
    wait_for(lambda: str(api.list("Pod", "kube-system")).count("pod cidr not assigned") == 2, "Flannel to fail")
    return Setup({"cni_kubeconfig": str(cluster.kubeconfig)}, {"workload": cluster.plane})
