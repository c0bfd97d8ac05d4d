"""The plan for BGP: what the variables ask for, laid over what is live."""

from __future__ import annotations

import base64
from dataclasses import dataclass, field

from ....base.objects import Object, annotations_of, dig, labels_of, name_of
from ....base.snapshot import Snapshot
from ....cluster.calico_selector import matcher
from ....kube.compare import without_nulls
from ....kube.nodes import linux_nodes
from ....settings.networking import Bgp
from ...plan.choices import Choices
from ...plan.model import Common, Inputs
from .. import stored
from . import entries
from .entries import REFLECTORS

PASSWORDS = "podnet-bgp-passwords"
MESH = "nodeToNodeMeshEnabled"
CLUSTER_ID = "projectcalico.org/RouteReflectorClusterID"
# From the reserved range, as upstream's manual has it. It also tells our reflectors from a site's own.
OUR_CLUSTER_ID = "244.0.0.1"


@dataclass(frozen=True)
class BgpPlan:
    # What to write. A null of `fields` stands for a field of the BGPConfiguration that is to go.
    fields: Object
    own_peers: dict[str, Object]
    own_filters: dict[str, Object]
    # Our Secret's data; empty where no peer has a password of ours.
    passwords: dict[str, str] = field(repr=False)
    # The cluster id that each node is to get, or with None to lose.
    cluster_ids: dict[str, str | None]
    # Peers, then filters, that an earlier run made and that are no longer asked for.
    leaving: list[Object]
    # What the cluster has once the run is over.
    config: Object
    peers: dict[str, Object]
    filters: dict[str, Object]

    @property
    def has_mesh(self) -> bool:
        return self.config.get(MESH) is not False

    @property
    def is_asked(self) -> bool:
        return bool(self.fields or self.own_peers or self.own_filters or self.leaving)


def secret_of(peer: Object) -> tuple[str, str] | None:
    """The name and the key."""
    reference = dig(peer, "password", "secretKeyRef")
    return (reference.get("name", ""), reference.get("key", "")) if reference else None


def specs_of(objects: list[Object]) -> dict[str, Object]:
    return {name_of(obj): obj.get("spec") or {} for obj in objects}


def decide_bgp(inputs: Inputs, common: Common, choices: Choices) -> BgpPlan:
    settings, live = inputs.settings(Bgp), inputs.live
    if not vars(settings):  # an account from before these variables may not read BGP's objects
        live = Snapshot(live.objects)
    fields = _fields(settings, common, live.one("bgp_config"), choices)
    listed = entries.named(settings.calico_bgp_peers or [], "calico_bgp_peers", entries.peer)
    filters = entries.named(settings.calico_bgp_filters or [], "calico_bgp_filters", entries.route_filter)
    peers, passwords = _with_passwords(listed, live)
    for title, names in (("peers", peers), ("filters", filters)):
        choices.maybe(f"BGP {title}", (list(names) or None, f"calico_bgp_{title}"))
    asked = settings.calico_route_reflectors
    selector = entries.reflector_selector(asked) if isinstance(asked, str) else None
    if choices.maybe("route reflectors", (selector, "calico_route_reflectors")):
        peers[REFLECTORS] = {"nodeSelector": "all()", "peerSelector": selector}

    def is_spoken_for(obj: Object) -> bool:
        of_peers = asked if name_of(obj) == REFLECTORS else settings.calico_bgp_peers
        return common.is_exact or (of_peers if obj["kind"] == "BGPPeer" else settings.calico_bgp_filters) is not None

    leaving = [
        obj
        for source, wanted in (("bgp_peers", peers), ("bgp_filters", filters))
        for obj in live[source]
        if stored.is_ours(obj) and name_of(obj) not in wanted and is_spoken_for(obj)
    ]
    staying = {source: [obj for obj in live[source] if obj not in leaving] for source in ("bgp_peers", "bgp_filters")}
    has_reflectors = selector or any(name_of(obj) == REFLECTORS for obj in leaving)
    return BgpPlan(
        fields=fields,
        own_peers=peers,
        own_filters=filters,
        passwords=passwords,
        cluster_ids=_cluster_ids(selector, live["nodes"]) if has_reflectors else {},
        leaving=leaving,
        config=without_nulls({**dig(live.one("bgp_config"), "spec", default={}), **fields}),
        peers=specs_of(staying["bgp_peers"]) | peers,
        filters=specs_of(staying["bgp_filters"]) | filters,
    )


def _fields(settings: Bgp, common: Common, live: Object | None, choices: Choices) -> Object:
    fields: Object = dict.fromkeys(sorted(stored.our_fields(live)) if common.is_exact else ())
    for title, key, variable in (("AS number", "asNumber", "calico_as_number"), ("BGP mesh", MESH, "calico_bgp_mesh")):
        if (value := choices.maybe(title, (getattr(settings, variable), variable))) is not None:
            fields[key] = value
    if fields.get(MESH) is False:
        fields |= dict.fromkeys(("nodeMeshPassword", "nodeMeshMaxRestartTime"))
    for key, ranges in entries.advertised(settings.calico_advertise or {}, common.service_cidrs).items():
        fields[key] = ranges
        choices.note(key, [each["cidr"] for each in ranges or ()], "calico_advertise")
    return fields


def _with_passwords(peers: dict[str, Object], live: Snapshot) -> tuple[dict[str, Object], dict[str, str]]:
    """A new password gets a new key, and the one in use stays. So putting a peer back puts its password back."""
    texts = {name: spec["password"] for name, spec in peers.items() if isinstance(spec.get("password"), str)}
    if not texts:
        return dict(peers), {}
    data, keys = dict(dig(live.one(f"secret {PASSWORDS}"), "data", default={})), {}
    known = set(data)
    for name, text in texts.items():
        encoded = base64.b64encode(text.encode()).decode()
        own = {key: int(key.rpartition(".")[2]) for key in known if key.rstrip("0123456789") == f"{name}."}
        keys[name] = next((key for key in own if data[key] == encoded), f"{name}.{max(own.values(), default=0) + 1}")
        data[keys[name]] = encoded
    in_use = {found[1] for spec in specs_of(live["bgp_peers"]).values() if (found := secret_of(spec))}
    kept = {key: value for key, value in data.items() if data.keys() == known or key in (*in_use, *keys.values())}
    references = {name: {"password": {"secretKeyRef": {"name": PASSWORDS, "key": key}}} for name, key in keys.items()}
    return {name: spec | references.get(name, {}) for name, spec in peers.items()}, kept


def _cluster_ids(selector: str | None, nodes: list[Object]) -> dict[str, str | None]:
    """A reflector that has an id of the site's keeps it."""
    fits, found = matcher(selector) if selector else None, dict[str, str | None]()
    for node in linux_nodes(nodes):
        is_chosen, has = bool(fits and fits(labels_of(node))), annotations_of(node).get(CLUSTER_ID)
        if is_chosen or has == OUR_CLUSTER_ID:
            found[name_of(node)] = (has or OUR_CLUSTER_ID) if is_chosen else None
    return found
