"""What each provider consists of, in the order in which it can be taken away.

The names are listed here and not read from a manifest: a removal must work offline, and must be able to go on after
an interruption has taken whatever told the release.
"""

from __future__ import annotations

from dataclasses import dataclass

from ...base.objects import Object, name_of
from ...kube.api import Api, Call, Query
from ...kube.changes import CRD
from ...kube.compare import is_ours
from ...kube.images import PULL_SECRET
from ...kube.paths import collection_path, path_of, stub
from ...providers.calico.dropped import GROUP as SHARED_GROUP
from ...providers.calico.windows.removal import removals

_OPERATOR = "tigera-operator"
_RBAC = "rbac.authorization.k8s.io/v1"
_VERSIONS = {
    **dict.fromkeys(("ClusterRole", "ClusterRoleBinding", "RoleBinding"), _RBAC),
    **dict.fromkeys(("DaemonSet", "Deployment"), "apps/v1"),
    **dict.fromkeys(("ConfigMap", "Namespace", "Secret", "ServiceAccount"), "v1"),
    "APIService": "apiregistration.k8s.io/v1",
    "PodDisruptionBudget": "policy/v1",
    CRD: "apiextensions.k8s.io/v1",
}
_TIGERA = "operator.tigera.io/v1"
_COMPONENTS = ("Whisker", "Goldmane", "ManagementClusterConnection", "GatewayAPI", "Istio", "APIServer")


@dataclass(frozen=True)
class Phase:
    """Objects that are deleted together, and are gone, with their `pods`, before the next phase begins."""

    title: str
    objects: list[Object]
    pods: Query | None = None
    # Only a running operator lets these go.
    needs_operator: bool = False


def _named(kind: str, *names: str, namespace: str = "") -> list[Object]:
    return [stub(_VERSIONS.get(kind, _TIGERA), kind, name, namespace) for name in names]


def _roles(*names: str) -> list[Object]:
    return [*_named("ClusterRoleBinding", *names), *_named("ClusterRole", *names)]


def _pods(labels: str, namespace: str = "") -> Query:
    return Query(collection_path("v1", "Pod", namespace), labels=labels)


def _all(api: Api, *kinds: str) -> list[Object]:
    return [obj for kind in kinds for obj in _named(kind, *map(name_of, api.list(collection_path(_TIGERA, kind))))]


def site_pull_secrets(api: Api) -> list[str]:
    """The site's own logins in the operator's namespace, which a later install would need."""
    query = Query(
        collection_path("v1", "Secret", _OPERATOR), fields="type=kubernetes.io/dockerconfigjson", metadata_only=True
    )
    return [name for name in map(name_of, api.items(query)) if name != PULL_SECRET]


def calico(api: Api, daemonsets: list[Object], keep_namespace: bool) -> list[Phase]:
    inside = [
        *_named("RoleBinding", "tigera-operator-secrets", namespace=_OPERATOR),
        *_named("ServiceAccount", _OPERATOR, namespace=_OPERATOR),
        *_named("ConfigMap", "kubernetes-services-endpoint", namespace=_OPERATOR),
        *_named("Secret", PULL_SECRET, namespace=_OPERATOR),
    ]
    rest = [
        # First, as no namespace can be deleted while an API group is registered and does not answer.
        *_named("APIService", "v3.projectcalico.org"),
        *_all(api, "TigeraStatus"),
        *_named("ServiceAccount", "calico-node", "calico-cni-plugin", namespace="calico-system"),
        *_roles("calico-node", "calico-cni-plugin", _OPERATOR),
        *_named("ClusterRole", "tigera-operator-secrets"),
        *_named("Secret", PULL_SECRET, namespace="kube-system"),
        *_named("Namespace", "calico-apiserver", "calico-system"),
        *(inside if keep_namespace else _named("Namespace", _OPERATOR)),
    ]
    return [
        Phase("the Windows agents", [want.obj for want in removals(daemonsets)]),
        Phase("Calico's components", _all(api, *_COMPONENTS), _pods("k8s-app=calico-apiserver"), needs_operator=True),
        Phase("the Installation", _named("Installation", "default"), needs_operator=True),
        Phase("the operator", _named("Deployment", _OPERATOR, namespace=_OPERATOR), _pods(f"name={_OPERATOR}")),
        Phase("Calico's namespaces and roles", rest),
    ]


def canal() -> list[Phase]:
    """The controllers' pod needs the network to end cleanly, and the agents need their rights."""
    system, controllers = "kube-system", "calico-kube-controllers"
    first = [
        obj for kind in ("PodDisruptionBudget", "Deployment") for obj in _named(kind, controllers, namespace=system)
    ]
    rest = [
        *_roles("calico-cni-plugin", controllers, "calico-tier-getter"),
        *_named("ClusterRoleBinding", "canal-calico", "canal-flannel"),
        *_named("ClusterRole", "calico-node", "flannel"),
        *_named("ServiceAccount", "calico-cni-plugin", controllers, "canal", namespace=system),
        *_named("Secret", PULL_SECRET, namespace=system),
        *_named("ConfigMap", "canal-config", namespace=system),
    ]
    return [
        Phase("Canal's controllers", first, _pods(f"k8s-app={controllers}", system)),
        Phase("Canal's agents", _named("DaemonSet", "canal", namespace=system), _pods("k8s-app=canal", system)),
        Phase("Canal's roles", rest),
    ]


def flannel() -> list[Phase]:
    home = "kube-flannel"
    return [
        Phase("Flannel's agents", _named("DaemonSet", "kube-flannel-ds", namespace=home), _pods("app=flannel", home)),
        Phase("Flannel's namespace and role", [*_roles("flannel"), *_named("Namespace", home)]),
    ]


def crds(api: Api, provider: str) -> Phase:
    """Kubernetes' own policy CRDs may serve another implementation, and go only if we installed them."""
    groups = {"calico": ("crd.projectcalico.org", "operator.tigera.io"), "canal": ("crd.projectcalico.org",)}[provider]
    names = [
        name_of(obj)
        for obj in api.items(Query(collection_path(_VERSIONS[CRD], CRD), metadata_only=True, managers=True))
        if (group := name_of(obj).partition(".")[2]) in groups or (group == SHARED_GROUP and is_ours(obj))
    ]
    return Phase("the CRDs", _named(CRD, *names))


def present(api: Api, objects: list[Object]) -> list[Object]:
    """Those that exist, as they are now."""
    replies = api.send([Call("GET", path_of(obj), allow=(404,)) for obj in objects])
    return [reply.body for reply in replies if reply.ok]
