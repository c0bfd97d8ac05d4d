"""Calico's IP pools: the ones asked for, merged by CIDR with the live list."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from ipaddress import ip_network

from ...base.errors import CniError
from ...base.objects import Object, dig, name_of
from ...base.text import camel
from ...cluster import platforms
from ...cluster.cidrs import parse_cidr
from ...cluster.facts import RewrittenCidr
from ...settings import kinds
from ...settings.calico import BLOCK_SIZE, ENCAPSULATION, Calico
from ..plan.choices import DEFAULT, LIVE, Choices
from ..plan.model import Common, Inputs
from .ippools import as_running, corrected, encapsulation_of, is_for_pods, is_owned
from .releases import Release
from .retiring import Retired, closing, is_closed

POD_SUBNET_FIX = (
    "Add networking.podSubnet to ClusterConfiguration with `kubectl -n kube-system edit configmap kubeadm-config`. "
    "For a new cluster, give kubeadm init --pod-network-cidr."
)
_SWITCH = kinds.Kind("true or false", lambda value: "Enabled" if kinds.BOOLEAN.convert(value) else "Disabled")
_USE = kinds.choice("Workload", "Tunnel", "LoadBalancer")
_USES = kinds.Kind(f"a list of {_USE.expected}", lambda value: list(map(_USE.convert, kinds.STRINGS.convert(value))))
_FIELD_KINDS = {"blockSize": BLOCK_SIZE, "encapsulation": ENCAPSULATION, "natOutgoing": _SWITCH, "allowedUses": _USES}
# The operator takes no other values in a pool for LoadBalancers.
_OF_LOAD_BALANCERS = {"encapsulation": "None", "nodeSelector": "all()", "allowedUses": ["LoadBalancer"]}
_DEFAULTS = {
    4: {"blockSize": 26, "encapsulation": "VXLANCrossSubnet", "natOutgoing": "Enabled", "nodeSelector": "all()"},
    6: {"blockSize": 122, "encapsulation": "VXLANCrossSubnet", "natOutgoing": "Enabled", "nodeSelector": "all()"},
}
# What the operator takes a field of a live pool to be when it is left out.
_OPERATOR_DEFAULTS = {4: {"blockSize": 26, "encapsulation": "IPIP"}, 6: {"blockSize": 122, "encapsulation": "None"}}


@dataclass(frozen=True)
class Pool:
    cidr: str
    # The entry of the Installation's ipPools.
    spec: Object
    # The live entry that this one keeps or takes the place of.
    live: Object | None = None
    # Fields that the user set.
    asked: frozenset[str] = frozenset()

    @property
    def family(self) -> int:
        return ip_network(self.cidr).version

    def field(self, name: str) -> object:
        return self.spec.get(name, _OPERATOR_DEFAULTS[self.family][name])

    def live_field(self, name: str) -> object:
        return (self.live or {}).get(name, _OPERATOR_DEFAULTS[self.family][name])

    @property
    def encapsulation(self) -> str:
        return str(self.field("encapsulation"))

    @property
    def block_size(self) -> int:
        return int(str(self.field("blockSize")))

    @property
    def live_cidr(self) -> str | None:
        return _cidr(self.live) if self.live else None


@dataclass(frozen=True)
class _Asked:
    cidr: str
    source: str
    # Each field's value, and the variable that gave it.
    fields: dict[str, tuple[object, str]]

    @property
    def is_for_load_balancers(self) -> bool:
        return "LoadBalancer" in str(self.fields.get("allowedUses", ("",))[0])


def _cidr(entry: Object) -> str:
    return str(parse_cidr(entry.get("cidr", ""), "a pool of the live Installation"))


def _entry_of(ippool: Object, release: Release) -> Object:
    spec = ippool["spec"]
    entry = {
        **({"name": name_of(ippool)} if release.has("reconciles_pools") else {}),
        **{key: spec[key] for key in ("cidr", "blockSize", "nodeSelector") if key in spec},
        "encapsulation": encapsulation_of(ippool),
        "natOutgoing": "Enabled" if spec.get("natOutgoing") else "Disabled",
    }
    return corrected(entry, ippool) if is_owned(ippool) else entry


def _listed(entries: list[Object], variable: str, rewritten: list[RewrittenCidr]) -> list[_Asked]:
    asked: list[_Asked] = []
    for index, entry in enumerate(entries):
        where, fields = f"{variable}[{index}]", {camel(key): value for key, value in entry.items()}
        if not fields.get("cidr"):
            raise CniError(f"{where} has no cidr. Give each pool one, such as cidr: 100.96.0.0/16.")
        written = str(fields.pop("cidr")).strip()
        cidr = str(parse_cidr(written, f"{where}.cidr"))
        if cidr != written:
            rewritten.append(RewrittenCidr(f"{where}.cidr", written, cidr))
        if cidr in [each.cidr for each in asked]:
            raise CniError(f"{variable} lists {cidr} twice. Give each pool once.")
        values = {
            key: _FIELD_KINDS[key].parse(value, f"{where}.{key}") if key in _FIELD_KINDS else value
            for key, value in fields.items()
            if value not in (None, "")
        }
        if "LoadBalancer" in values.get("allowedUses", ()):
            if wrong := [key for key, value in _OF_LOAD_BALANCERS.items() if values.get(key, value) != value]:
                raise CniError(f"{where} is for LoadBalancers. Set its {wrong[0]} to {_OF_LOAD_BALANCERS[wrong[0]]}.")
            values = {"natOutgoing": "Disabled", **_OF_LOAD_BALANCERS, **values}
        asked.append(_Asked(cidr, variable, {key: (value, variable) for key, value in values.items()}))
    return asked


def _for_all_pools(settings: Calico, family: int) -> dict[str, tuple[object, str]]:
    block = "calico_block_size" if family == 4 else "calico_block_size_ipv6"
    encapsulation = settings.calico_encapsulation
    if family == 6 and encapsulation and encapsulation.startswith("IPIP"):
        encapsulation = "None"  # IPIP cannot carry IPv6, and BGP, which it needs, routes it
    nat = settings.calico_nat_outgoing
    given = {
        "blockSize": (getattr(settings, block), block),
        "encapsulation": (encapsulation, "calico_encapsulation"),
        "natOutgoing": (None if nat is None else _SWITCH.convert(nat), "calico_nat_outgoing"),
        "nodeSelector": (settings.calico_pool_node_selector, "calico_pool_node_selector"),
    }
    return {key: pair for key, pair in given.items() if pair[0] is not None}


def _usual_fields(family: int, inputs: Inputs, live: Object | None) -> dict[str, tuple[object, str]]:
    """The defaults, with their sources. A live pool that works without the platform's keeps doing so."""
    usual: dict[str, tuple[object, str]] = {name: (value, DEFAULT) for name, value in _DEFAULTS[family].items()}
    platform = platforms.filtering(inputs.running.platform if inputs.running else None, inputs.cluster.platform)
    if platform and (not live or live.get("encapsulation") == "VXLAN"):
        usual["encapsulation"] = ("VXLAN", f"{platform.title} needs it")
    return usual


def _exact_fields(usual: dict[str, tuple[object, str]], windows: bool) -> dict[str, tuple[object, str]]:
    """The defaults of the fields that can be changed, as if they had been asked for. Windows decides its own."""
    names = ("natOutgoing", "nodeSelector", *(() if windows else ("encapsulation",)))
    return {name: usual[name] for name in names}


def _implied(live: list[Object], common: Common, inputs: Inputs) -> list[_Asked]:
    """With no ranges asked for, variables speak of each family's first live pool, else of the cluster's ranges."""
    cluster_source = inputs.cluster.source
    if live := [entry for entry in live if is_for_pods(entry)]:
        firsts = {ip_network(_cidr(entry)).version: _cidr(entry) for entry in reversed(live)}
        return [_Asked(cidr, LIVE, {}) for cidr in reversed(firsts.values())]
    if not common.cluster_pod_cidrs:
        fix = POD_SUBNET_FIX if inputs.live.if_allowed("kubeadm_config") else "Set cni_pod_cidrs."
        raise CniError(f"The pod range is not known: {cluster_source} gives none. {fix}")
    return [_Asked(cidr, cluster_source, {}) for cidr in common.cluster_pod_cidrs]


def _counterpart(
    want: _Asked, asked: list[_Asked], free: list[Object], live: list[Object], one_only: bool
) -> Object | None:
    """The live entry that an asked pool stands for: by CIDR, by name, or as its family's only possible heir."""
    network = ip_network(want.cidr)
    family = [entry for entry in free if ip_network(_cidr(entry)).version == network.version]
    cidrs = {each.cidr for each in asked}
    unclaimed = [entry for entry in family if _cidr(entry) not in cidrs and is_for_pods(entry)]
    unclaimed = [] if want.is_for_load_balancers else unclaimed
    is_addition = any(_cidr(entry) in cidrs and ip_network(_cidr(entry)).version == network.version for entry in live)
    candidates = [
        *(entry for entry in family if _cidr(entry) == want.cidr),
        *(entry for entry in unclaimed if "name" in want.fields and entry.get("name") == want.fields["name"][0]),
        *(entry for entry in unclaimed if ip_network(_cidr(entry)).overlaps(network)),
        *(unclaimed if one_only or not is_addition else []),
    ]
    return candidates[0] if candidates else None


def decide_pools(
    inputs: Inputs, common: Common, release: Release, retired: Mapping[str, Retired | None], choices: Choices
) -> tuple[tuple[Pool, ...], tuple[RewrittenCidr, ...]]:
    """`retired` has each range of calico_retire_pools, with None for one that the cluster no longer has."""
    settings, installation = inputs.settings(Calico), inputs.live.one("installation")
    ippools = {_cidr(ippool["spec"]): ippool for ippool in inputs.live["ippools"]}
    # IPPools outlive an Installation, and pods keep their addresses from them.
    live = dig(installation, "spec", "calicoNetwork", "ipPools", default=[])
    rewritten: list[RewrittenCidr] = []
    overridden = dig(settings.calico_installation_override, "calicoNetwork", "ipPools")
    if overridden is not None:
        variable = "calico_installation_override.calicoNetwork.ipPools"
        asked = _listed(kinds.RECORDS.parse(overridden, variable), variable, rewritten)
    else:
        asked = _listed(settings.calico_ip_pools or [], "calico_ip_pools", rewritten)
    balancers = [each for each in asked if each.is_for_load_balancers]
    asked = [each for each in asked if each not in balancers]
    asked = asked or [_Asked(cidr, "cni_pod_cidrs", {}) for cidr in common.asked_pod_cidrs]
    if balancers and not release.has("load_balancer_pools"):
        raise CniError(
            f"Calico {release.version} has no pools for LoadBalancers. Set calico_version to v3.30 or later."
        )
    if not live and installation and ippools and not (asked or balancers):
        choices.note("pools", "managed outside the Installation", LIVE)
        return (), ()
    if not live:
        left = sorted(ippools.values(), key=lambda ippool: not name_of(ippool).startswith("default-"))
        live = [_entry_of(ippool, release) for ippool in left]
        # The operator deletes a pool of its own that the Installation does not list.
        listed = [entry for entry, ippool in zip(live, left, strict=True) if is_owned(ippool)]
    else:
        listed = live = as_running(live, inputs.live["ippools"]) if release.has("reconciles_pools") else live
    free, paired = [entry for entry in live if _cidr(entry) not in retired], []
    asked = asked or _implied(free or live, common, inputs)
    asked = [each for each in (*asked, *balancers) if each.cidr not in retired]

    for want in asked:
        entry = _counterpart(want, asked, free, live, one_only=not release.has("reconciles_pools"))
        free = [each for each in free if each is not entry]
        family = ip_network(want.cidr).version
        usual = _usual_fields(family, inputs, entry)
        exact = _exact_fields(usual, common.windows) if common.is_exact else {}
        shared = {} if want.is_for_load_balancers else exact | _for_all_pools(settings, family)
        paired.append(_pool(want, entry, usual, shared, [each for each in live if is_for_pods(each)]))
    paired += [(Pool(_cidr(entry), dict(entry), entry), {"": LIVE}) for entry in free if entry in listed]
    for entry in listed:
        if (going := retired.get(_cidr(entry))) and not going.may_go:
            spec = entry if is_closed(entry) else {**entry, **closing(release)}
            paired.append((Pool(_cidr(entry), dict(spec), entry), {"": "calico_retire_pools closes it"}))
    order = {id(entry): index for index, entry in enumerate(live)}
    paired.sort(key=lambda pair: order.get(id(pair[0].live), len(order)))

    on_windows_bgp = dig(installation, "spec", "calicoNetwork", "windowsDataplane") == "HNS"
    pools: list[Pool] = []
    for pool, sources in paired:
        stays = "encapsulation" in pool.asked or (pool.encapsulation == "None" and on_windows_bgp)
        if common.windows and not stays and pool.encapsulation != "VXLAN":
            pool.spec["encapsulation"], sources["encapsulation"] = "VXLAN", "Windows needs it"
        if release.has("reconciles_pools"):
            pool = _for_reconciler(
                pool, ippools, [*(each.spec for each in pools), *(e for e in live if e is not pool.live)]
            )
        choices.note(f"pool {pool.cidr}", pool.spec.get("name", pool.cidr), sources[""])
        for key in (key for key in _DEFAULTS[4] if key in pool.spec):
            choices.note(f"  {key}", pool.spec[key], sources.get(key, LIVE))
        pools.append(pool)
    _check_count(pools, release)
    return tuple(pools), tuple(rewritten)


def _pool(
    want: _Asked,
    live: Object | None,
    usual: dict[str, tuple[object, str]],
    shared: dict[str, tuple[object, str]],
    running: list[Object],
) -> tuple[Pool, dict[str, str]]:
    given, family = {**shared, **want.fields}, ip_network(want.cidr).version
    usual = {} if live else usual
    defaults = {key: pair[0] for key, pair in usual.items()}
    sources = {"": want.source, **{key: pair[1] for key, pair in (usual | given).items()}}
    # The network between the nodes is known to carry what the live pools use, and nothing else.
    siblings = [Pool(_cidr(entry), entry) for entry in running if ip_network(_cidr(entry)).version == family]
    if not live and siblings and "encapsulation" not in given:
        defaults["encapsulation"], sources["encapsulation"] = siblings[0].encapsulation, f"the pool {siblings[0].cidr}"
    # A live pool keeps its CIDR as it is written: up to 3.27 respelling it restarts every calico-node.
    cidr = live["cidr"] if live and _cidr(live) == want.cidr else want.cidr
    spec = {"cidr": cidr, **defaults, **(live or {}), **{key: value for key, (value, _source) in given.items()}}
    return Pool(want.cidr, {**spec, "cidr": cidr}, live, frozenset(given)), sources


def _for_reconciler(pool: Pool, ippools: dict[str, Object], others: list[Object]) -> Pool:
    """From 3.28 the operator finds a pool by its CIDR's exact text, and wants a name of its own for a new one."""
    spec = dict(pool.spec)
    if pool.cidr in ippools:
        spec["cidr"] = ippools[pool.cidr]["spec"]["cidr"]
    usual = f"default-ipv{pool.family}-ippool"
    taken = {entry.get("name") for entry in others} | set(map(name_of, ippools.values()))
    # An entry that the operator gave another pool's name was never created, and keeps Calico degraded.
    clashes = pool.cidr not in ippools and "name" not in pool.asked and spec.get("name") in taken - {None}
    if clashes or not (pool.live or "name" in spec):
        spec["name"] = usual if usual not in taken else "pool-" + re.sub(r"\W+", "-", pool.cidr).strip("-")
    return replace(pool, spec=spec)


def with_operator_defaults(entry: Object, release: Release) -> Object:
    """The list of pools is one value to the API server, so whoever applies it without these fights the operator."""
    family = ip_network(_cidr(entry)).version
    defaults = {
        **_OPERATOR_DEFAULTS[family],
        "natOutgoing": "Enabled" if family == 4 else "Disabled",
        "nodeSelector": "all()",
        "disableBGPExport": False,
        **({"allowedUses": ["Workload", "Tunnel"]} if release.has("reconciles_pools") else {}),
        **({"disableNewAllocations": False} if release.has("closes_pools") else {}),
        **({"assignmentMode": "Automatic"} if release.has("load_balancer_pools") else {}),
    }
    return defaults | entry


def _check_count(pools: list[Pool], release: Release) -> None:
    if release.has("reconciles_pools"):
        return
    for family in (4, 6):
        cidrs = [pool.cidr for pool in pools if pool.family == family]
        if len(cidrs) > 1:
            raise CniError(
                f"Calico {release.version} takes one IPv{family} pool, and the plan has {', '.join(cidrs)}. Give one "
                "in cni_pod_cidrs or calico_ip_pools, or set calico_version to v3.28.0 or later."
            )
