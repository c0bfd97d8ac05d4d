"""What the Windows roles make outside the Installation, for taking it away again."""

from __future__ import annotations

from ....base.objects import Object, named
from ....kube.paths import stub
from .nodes import CALICO, CALICO_CONFIG, CALICO_NAMESPACE, PROXY, PROXY_NAMESPACE, reads_manifest_config
from .plan import is_our_proxy


def removals(daemonsets: list[Object]) -> list[Object]:
    """A kube-proxy-windows from elsewhere stays, and the operator's calico-node-windows is the operator's to remove."""
    found = []
    proxy = named(daemonsets, PROXY_NAMESPACE, PROXY)
    if not proxy or is_our_proxy(proxy):
        found += [
            stub("apps/v1", "DaemonSet", PROXY, PROXY_NAMESPACE),
            stub("v1", "ConfigMap", PROXY, PROXY_NAMESPACE),
            stub("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", PROXY),
            stub("v1", "ServiceAccount", PROXY, PROXY_NAMESPACE),
        ]
    if reads_manifest_config(named(daemonsets, CALICO_NAMESPACE, CALICO)):
        found.append(stub("apps/v1", "DaemonSet", CALICO, CALICO_NAMESPACE))
    found.append(stub("v1", "ConfigMap", CALICO_CONFIG, CALICO_NAMESPACE))
    return found
