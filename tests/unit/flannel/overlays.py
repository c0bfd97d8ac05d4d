"""The sources of a cluster where Flannel or Canal runs."""

import json

from tests.unit.planning import node

FLANNEL, CANAL = {"cni_provider": "flannel"}, {"cni_provider": "canal"}


def running(provider="flannel", image=None, args=(), data=None, network="100.96.0.0/11", **backend):
    namespace, name, config, container, usual = {
        "flannel": ("kube-flannel", "kube-flannel-ds", "kube-flannel-cfg", "kube-flannel", "flannel/flannel:v0.22.0"),
        "canal": ("kube-system", "canal", "canal-config", "calico-node", "docker.io/calico/node:v3.29.7"),
    }[provider]
    spec = {
        "hostNetwork": True,
        "containers": [{"name": container, "image": image or usual, "args": list(args)}],
        "tolerations": [{"operator": "Exists", "effect": "NoSchedule"}],
    }
    conf = json.dumps({"Network": network, "Backend": {"Type": "vxlan", **backend}})
    return {
        "nodes": [node("a", podCIDR="100.96.0.0/24")],
        "daemonsets": [{"metadata": {"namespace": namespace, "name": name}, "spec": {"template": {"spec": spec}}}],
        f"{provider}_config": [
            {"metadata": {"namespace": namespace, "name": config}, "data": {"net-conf.json": conf, **(data or {})}}
        ],
    }
