"""What a provider consists of, in the order in which it can be taken away.

Providers list the names and do not read them from a manifest: a removal must work offline, and must be able to go on
after an interruption has taken whatever told the release.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from ...base.objects import Object
from ...kube.api import Query
from ...kube.changes import CRD
from ...kube.paths import collection_path, stub

_VERSIONS = {
    **dict.fromkeys(("ClusterRole", "ClusterRoleBinding", "RoleBinding"), "rbac.authorization.k8s.io/v1"),
    **dict.fromkeys(("DaemonSet", "Deployment"), "apps/v1"),
    **dict.fromkeys(("ConfigMap", "Namespace", "Secret", "ServiceAccount"), "v1"),
    "APIService": "apiregistration.k8s.io/v1",
    "PodDisruptionBudget": "policy/v1",
    CRD: "apiextensions.k8s.io/v1",
}


@dataclass(frozen=True)
class Phase:
    """Objects that are deleted together, and are gone, with their `pods`, before the next phase begins."""

    title: str
    objects: list[Object]
    pods: Query | None = None
    # Only a running operator lets these go.
    needs_operator: bool = False
    # Objects that go with these, and whose finalizers belong to a controller that an earlier phase has removed.
    orphans: list[Object] = field(default_factory=list)
    # What the user should know before it begins.
    notice: str | None = None


def objects(kind: str, *names: str, namespace: str = "") -> list[Object]:
    return [stub(_VERSIONS[kind], kind, name, namespace) for name in names]


def roles(*names: str) -> list[Object]:
    return [*objects("ClusterRoleBinding", *names), *objects("ClusterRole", *names)]


def pods(labels: str, namespace: str = "") -> Query:
    return Query(collection_path("v1", "Pod", namespace), labels=labels)
