"""BGP's objects. What adds a session is written first, and what takes one away only once the rest is proven."""

from __future__ import annotations

from ....base.objects import Object, dig, merged, name_of
from ....kube.changes import Want
from ....kube.paths import stub
from .. import stored
from ..operator import PRIVILEGED
from ..status import NAMESPACE
from .plan import CLUSTER_ID, MESH, PASSWORDS, BgpPlan, secret_of

KINDS = ("BGPConfiguration", "BGPPeer", "BGPFilter")
_RBAC = "rbac.authorization.k8s.io"
_OF_THE_MESH = (MESH, "nodeMeshPassword", "nodeMeshMaxRestartTime")


def additions(bgp: BgpPlan, api: str) -> list[Object]:
    """The Secret and the right to read it come first: without them calico-node peers with no password."""
    fields = {key: value for key, value in bgp.fields.items() if bgp.has_mesh or key not in _OF_THE_MESH}
    return [
        *_secrets(bgp),
        *(stored.make(api, "BGPFilter", name, spec) for name, spec in bgp.own_filters.items()),
        *([stored.make(api, "BGPConfiguration", "default", fields)] if fields else []),
        *(stored.make(api, "BGPPeer", name, spec) for name, spec in bgp.own_peers.items()),
    ]


def _secrets(bgp: BgpPlan) -> list[Object]:
    if not any(map(secret_of, bgp.own_peers.values())):
        return []
    names = sorted({found[0] for found in map(secret_of, bgp.peers.values()) if found})
    rule = {"apiGroups": [""], "resources": ["secrets"], "resourceNames": names, "verbs": ["get", "list", "watch"]}
    role = {"apiGroup": _RBAC, "kind": "Role", "name": PASSWORDS}
    account = {"kind": "ServiceAccount", "name": "calico-node", "namespace": NAMESPACE}
    return [
        merged(stub("v1", "Namespace", NAMESPACE), PRIVILEGED),
        *([stub("v1", "Secret", PASSWORDS, NAMESPACE, type="Opaque", data=bgp.passwords)] if bgp.passwords else []),
        stub(f"{_RBAC}/v1", "Role", PASSWORDS, NAMESPACE, rules=[rule]),
        stub(f"{_RBAC}/v1", "RoleBinding", PASSWORDS, NAMESPACE, roleRef=role, subjects=[account]),
    ]


def without_mesh(bgp: BgpPlan, api: str) -> list[Object]:
    return [stored.make(api, "BGPConfiguration", "default", bgp.fields)] if bgp.fields.get(MESH) is False else []


def reflectors(bgp: BgpPlan, joining: bool) -> list[Want]:
    """The annotation takes a node out of the mesh at once, so its peers must be there already."""
    return [
        Want(
            merged(stub("v1", "Node", node), {"metadata": {"annotations": {CLUSTER_ID: given}}}), "patch"
        ).of_these_fields()
        for node, given in bgp.cluster_ids.items()
        if bool(given) == joining
    ]


def removals(bgp: BgpPlan, api: str) -> list[Want]:
    return [*reflectors(bgp, False), *(Want(stub(api, obj["kind"], name_of(obj)), "delete") for obj in bgp.leaving)]


def is_about_bgp(identity: Object) -> bool:
    """Of an object that was changed, or of its entry in the report."""
    name = identity.get("name") or dig(identity, "metadata", "name")
    return identity["kind"] in (*KINDS, "Node") or name == PASSWORDS
