"""What the Windows roles make outside the Installation, for taking it away again."""

from __future__ import annotations

from ....base.objects import Object
from ....kube.changes import Want
from ....kube.paths import stub
from .kube_proxy import is_ours
from .nodes import (
    CALICO,
    CALICO_CONFIG,
    CALICO_NAMESPACE,
    PROXY,
    PROXY_NAMESPACE,
    daemonset_named,
    reads_manifest_config,
)


def removals(daemonsets: list[Object]) -> list[Want]:
    """A kube-proxy-windows from elsewhere stays, and the operator's calico-node-windows is the operator's to remove."""
    found = []
    proxy = daemonset_named(daemonsets, PROXY_NAMESPACE, PROXY)
    if not proxy or is_ours(proxy):
        found += [
            stub("apps/v1", "DaemonSet", PROXY, PROXY_NAMESPACE),
            stub("v1", "ConfigMap", PROXY, PROXY_NAMESPACE),
            stub("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", PROXY),
            stub("v1", "ServiceAccount", PROXY, PROXY_NAMESPACE),
        ]
    if reads_manifest_config(daemonset_named(daemonsets, CALICO_NAMESPACE, CALICO)):
        found.append(stub("apps/v1", "DaemonSet", CALICO, CALICO_NAMESPACE))
    found.append(stub("v1", "ConfigMap", CALICO_CONFIG, CALICO_NAMESPACE))
    return [Want(obj, "delete") for obj in found]
