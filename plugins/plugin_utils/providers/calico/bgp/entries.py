"""Read the BGP variables, and check them as Calico's API would. Its CRDs take almost anything."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from ipaddress import ip_address

from ....base.errors import CniError
from ....base.objects import Object, dig
from ....base.text import camel
from ....cluster.calico_selector import from_kubernetes, matcher
from ....cluster.cidrs import canonical_cidrs, parse_cidr
from ....cluster.selector import BadSelector, parse_selector
from ....settings import kinds
from ....settings.networking import AS_NUMBER

REFLECTORS = "podnet-route-reflectors"
RULE_LISTS = {"importV4": 4, "exportV4": 4, "importV6": 6, "exportV6": 6}
ADVERTISED = {
    "cluster_ips": "serviceClusterIPs",
    "external_ips": "serviceExternalIPs",
    "load_balancer_ips": "serviceLoadBalancerIPs",
}
_EXCLUSIVE = (
    ("node", "nodeSelector"),
    ("peerIP", "peerSelector"),
    ("asNumber", "peerSelector"),
    ("peerIP", "localWorkloadSelector"),
    ("peerSelector", "localWorkloadSelector"),
    ("keepOriginalNextHop", "nextHopMode"),
)
_PEER_KINDS = {
    "asNumber": AS_NUMBER,
    "localASNumber": AS_NUMBER,
    "filters": kinds.Kind(kinds.STRINGS.expected, lambda value: list(kinds.STRINGS.convert(value))),
    "keepOriginalNextHop": kinds.BOOLEAN,
    "sourceAddress": kinds.choice("UseNodeIP", "None"),
    "reversePeering": kinds.choice("Auto", "Manual"),
    "ttlSecurity": kinds.integer(0, 255),
    **dict.fromkeys(("node", "nodeSelector", "peerSelector", "peerIP", "reachableBy"), kinds.TEXT),
    **dict.fromkeys(
        ("maxRestartTime", "keepaliveTime"), kinds.matching(r"(\d+(\.\d+)?(ms|[hms]))+", "a duration such as 120s")
    ),
}
_RULE_KINDS = {
    "action": kinds.choice("Accept", "Reject"),
    "matchOperator": kinds.choice("Equal", "NotEqual", "In", "NotIn"),
    "source": kinds.choice("RemotePeers"),
    "interface": kinds.matching(r"[\w.*-]{1,15}", "an interface's name, in which * stands for any text"),
}
_SPELLINGS = {"peerIp": "peerIP", "localAsNumber": "localASNumber"}


def host_of(peer_ip: str) -> str:
    """Of 192.0.2.1, 192.0.2.1:179, 2001:db8::1 or [2001:db8::1]:179. Raises ValueError."""
    found = re.fullmatch(r"\[(.+)\]:(\d+)|([^:]+):(\d+)", peer_ip)
    if found and not 0 < int(found[2] or found[4]) < 65536:
        raise ValueError
    return str(ip_address((found[1] or found[3]) if found else peer_ip))


def named(entries: list[Object], variable: str, read: Callable[[Object, str], Object]) -> dict[str, Object]:
    """Each entry's spec, by its name."""
    found: dict[str, Object] = {}
    for index, entry in enumerate(entries):
        where = f"{variable}[{index}]"
        if not entry.get("name"):
            raise CniError(f"{where} has no name. Give it one, beside the fields of its spec.")
        name = kinds.OBJECT_NAME.parse(entry["name"], f"{where}.name")
        if name in found or name == REFLECTORS:
            why = "twice" if name in found else "for the peer that calico_route_reflectors makes"
            raise CniError(f"{variable} uses the name {name} {why}. Give each entry a name of its own.")
        found[name] = read({key: value for key, value in entry.items() if key != "name"}, where)
    return found


def _fields(entry: Object, known: dict[str, kinds.Kind], where: str) -> Object:
    # {password:secret} is one key without a value, which would be dropped or quoted.
    if not all(re.fullmatch(r"\w+", str(key)) for key in entry):
        raise CniError(f"{where} has a key that is no field's name. Put a colon and a space after each name.")
    spelt = {_SPELLINGS.get(camel(key), camel(key)): value for key, value in entry.items() if value not in (None, "")}
    for key in (key for key in known if key in spelt):
        # Indented too far, the fields that follow become this one's value, the password among them.
        kind = replace(known[key], quotable=not isinstance(spelt[key], (dict, list)))
        spelt[key] = kind.parse(spelt[key], f"{where}.{key}")
    return spelt


def peer(entry: Object, where: str) -> Object:
    spec = _fields(entry, _PEER_KINDS, where)
    if fault := next(_peer_faults(spec), None):
        raise CniError(f"{where}{fault}")
    return spec


def _peer_faults(spec: Object) -> Iterator[str]:
    for one, other in _EXCLUSIVE:
        if spec.get(one) and spec.get(other):
            yield f" has both {one} and {other}, which exclude each other. Remove one."
    if not spec.keys() & {"peerIP", "peerSelector", "localWorkloadSelector"}:
        yield " does not say whom to peer with. Give it peerIP and asNumber, or peerSelector."
    if "peerSelector" not in spec and "asNumber" not in spec:
        yield " has no asNumber. Give it the peer's AS number."
    for key in ("nodeSelector", "peerSelector", "localWorkloadSelector"):
        if key in spec and not matcher(str(spec[key])):
            yield f".{key} is {spec[key]!r}. Write it as a Calico selector, such as rack == 'a' or has(rack)."
    hosts = {}
    for key in (key for key in ("peerIP", "reachableBy") if key in spec):
        try:
            hosts[key] = host_of(spec[key]) if key == "peerIP" else str(ip_address(spec[key]))
        except ValueError:
            yield f".{key} is {spec[key]!r}. Set it to an IP address" + ", with or without a port." * (key == "peerIP")
    if "reachableBy" in hosts and ("peerIP" not in hosts or len({":" in host for host in hosts.values()}) > 1):
        yield ".reachableBy needs a peerIP of the same address family. Correct one of them."
    password = spec.get("password")
    if isinstance(password, dict):
        parts = [dig(password, "secretKeyRef", key) for key in ("name", "key")]
        if not all(part and isinstance(part, str) for part in parts):
            yield ".password must be text, or a secretKeyRef with name and key. Correct it."
    # BIRD's configuration takes it between double quotes, and has no way to escape one.
    elif password is not None and not (isinstance(password, str) and re.fullmatch(r"[ !#-~]{1,80}", password)):
        yield '.password must be text of at most 80 printable ASCII characters, without ". Put a number in quotes.'


def route_filter(entry: Object, where: str) -> Object:
    spec = _fields(entry, {}, where)
    for key, family in RULE_LISTS.items():
        if key in spec:
            rules = kinds.RECORDS.parse(spec[key], f"{where}.{key}")
            spec[key] = [_rule(rule, family, f"{where}.{key}[{index}]") for index, rule in enumerate(rules)]
    return spec


def _rule(entry: Object, family: int, where: str) -> Object:
    rule = _fields(entry, _RULE_KINDS, where)
    if "action" not in rule:
        raise CniError(f"{where} has no action. Set it to Accept or Reject.")
    if ("cidr" in rule) != ("matchOperator" in rule) or ("prefixLength" in rule and "cidr" not in rule):
        raise CniError(f"{where} needs both cidr and matchOperator, or neither and no prefixLength. Correct it.")
    if "cidr" in rule:
        network = parse_cidr(rule["cidr"], f"{where}.cidr")
        if network.version != family:
            raise CniError(f"{where}.cidr is {network}, in a list of IPv{family} rules. Move it to the other family's.")
        rule["cidr"] = str(network)
    if "prefixLength" in rule:
        limits = dict.fromkeys(("min", "max"), kinds.integer(0, network.max_prefixlen))
        where = f"{where}.prefixLength"
        rule["prefixLength"] = _fields(kinds.DICTIONARY.parse(rule["prefixLength"], where), limits, where)
    return rule


def advertised(asked: Object, service_cidrs: tuple[str, ...]) -> Object:
    """The BGPConfiguration's fields."""
    found = {}
    for key, value in asked.items():
        where, word = f"calico_advertise.{key}", str(value).strip().lower()
        if key not in ADVERTISED:
            raise CniError(f"calico_advertise has the key {key}. Use {', '.join(ADVERTISED)}.")
        if value in (None, ""):
            continue
        if word == "true" and not (key == "cluster_ips" and service_cidrs):
            raise CniError(f"{where} is true, and those ranges are not known. List them.")
        cidrs = () if word == "false" else service_cidrs if word == "true" else kinds.STRINGS.parse(value, where)
        found[ADVERTISED[key]] = [{"cidr": cidr} for cidr in canonical_cidrs(cidrs, where)[0]] or None
    return found


def reflector_selector(text: str) -> str:
    """In Calico's language, from that or from Kubernetes'."""
    try:
        if text.lower() != "true":
            return from_kubernetes(parse_selector(text))
    except BadSelector:
        if matcher(text):
            return text
    raise CniError(f"calico_route_reflectors is {text!r}. Set it to a label selector, such as route-reflector=true.")
