"""The fields to write to the FelixConfiguration, WireGuard's among them."""

from __future__ import annotations

from ...base.errors import CniError
from ...base.objects import Object, annotations_of, name_of
from ...cluster.cidrs import parse_cidr
from ...kube.nodes import linux_nodes
from ...settings import kinds
from ...settings.networking import Dataplane
from ..plan.choices import Choices
from ..plan.model import Common, Inputs
from . import stored

WIREGUARD = {4: "wireguardEnabled", 6: "wireguardEnabledV6"}
_KEYS = {4: "projectcalico.org/WireguardPublicKey", 6: "projectcalico.org/WireguardPublicKeyV6"}
# What Calico's API checks and the CRD does not: the address family of each field.
_ADDRESSES = {
    "externalNodesList": 4,
    "natOutgoingAddress": 4,
    "deviceRouteSourceAddress": 4,
    "deviceRouteSourceAddressIPv6": 6,
}


def decide_felix(inputs: Inputs, common: Common, families: set[int], choices: Choices) -> Object:
    """A null stands for a field that is to go."""
    settings, live = inputs.settings(Dataplane), inputs.live.one_if_allowed("felix")
    asked = settings.calico_felix or {}
    if asked.keys() & {"spec", "apiVersion", "kind"}:
        raise CniError("calico_felix is merged into the FelixConfiguration's spec. Give only what goes under `spec:`.")
    _check_addresses(asked)
    fields: Object = dict.fromkeys(sorted(stored.our_fields(live)) if common.is_exact else ())
    for key, value in asked.items():
        fields[str(key)] = choices.note(f"Felix's {key}", value, "calico_felix")
    if (is_on := choices.maybe("WireGuard", (settings.calico_wireguard, "calico_wireguard"))) is not None:
        fields |= {key: True if is_on and family in families else None for family, key in WIREGUARD.items()}
    return fields


def _check_addresses(asked: Object) -> None:
    for key, family in _ADDRESSES.items():
        where = f"calico_felix.{key}"
        for text in kinds.STRINGS.parse(asked.get(key) or [], where):
            if parse_cidr(text if "/" in text else f"{text}/{128 if ':' in text else 32}", where).version != family:
                raise CniError(f"{where} has {text}. Give it only IPv{family} addresses.")


def lacking_keys(fields: Object, nodes: list[Object]) -> list[str]:
    """The Linux nodes that have not announced a key for each family that `fields` encrypts."""
    needed = [_KEYS[family] for family, key in WIREGUARD.items() if fields.get(key)]
    served = linux_nodes(nodes) if needed else []
    return [name_of(node) for node in served if not all(map(annotations_of(node).get, needed))]
