"""The plan for Calico under the tigera-operator."""

from __future__ import annotations

from dataclasses import dataclass

from ...base.errors import CniError
from ...base.objects import Object, dig, name_of
from ...cluster.cidrs import canonical_cidrs
from ...cluster.facts import RewrittenCidr
from ...kube.images import Image, destination_for, has_login
from ...settings import kinds
from ...settings.calico import Calico
from ..plan.choices import LIVE, Choices
from ..plan.model import Common, Inputs
from ..plan.placement import Placement, decide_placement
from .operator import OperatorPlan, decide_operator, decide_pull_secrets, decide_release, installed_version
from .pools import Pool, decide_pools
from .releases import Release

_OVERRIDE = "calico_installation_override"
_INTERNAL_IP = {"kubernetes": "NodeInternalIP"}
_DETECTION_KEYS = {"interface": "interface", "skip-interface": "skipInterface", "can-reach": "canReach"}
_OVERHEAD = {("VXLAN", 4): 50, ("VXLAN", 6): 70, ("IPIP", 4): 20}


@dataclass(frozen=True)
class CalicoPlan:
    release: Release
    installed_version: str | None
    operator: OperatorPlan
    # Without its trailing slash. None, here and below, leaves the field to the operator.
    registry: str | None
    image_path: str | None
    image_prefix: str | None
    pull_secrets: list[Object] | None
    # Empty where pools are managed outside the Installation.
    pools: tuple[Pool, ...]
    rewritten_cidrs: tuple[RewrittenCidr, ...]
    bgp: str
    bgp_asked: bool
    mtu: int | None
    detection_v4: Object | None
    detection_v6: Object | None
    control_plane: Placement
    typha: Placement
    node: Placement
    # The APIServer's name, or None for no APIServer.
    apiserver: str | None
    windows: bool
    installation_override: Object
    apiserver_override: Object

    @property
    def version(self) -> str:
        return self.release.version

    @property
    def pod_cidrs(self) -> tuple[str, ...]:
        return tuple(pool.cidr for pool in self.pools)

    @property
    def pool_specs(self) -> list[Object]:
        return [pool.spec for pool in self.pools]

    @property
    def overhead(self) -> int:
        keys = [(pool.encapsulation.removesuffix("CrossSubnet"), pool.family) for pool in self.pools]
        return max((_OVERHEAD.get(key, 0) for key in keys), default=0)

    def image(self, name: str) -> Image:
        """A component's image, as the operator composes it."""
        registry, path, prefix = (
            None if part == "UseDefault" else part for part in (self.registry, self.image_path, self.image_prefix)
        )
        return Image(
            f"{self.release.registry}/calico/{name}:{self.version}",
            f"{registry or self.release.registry}/{path or 'calico'}/{prefix or ''}{name}:{self.version}",
        )

    @property
    def images(self) -> tuple[Image, ...]:
        """The operator's comes first. Its tag is `unknown` for a release that is not pinned."""
        names = self.release.image_names(bool(self.apiserver), self.windows)
        return (self.operator.image(self.release.operator_tag or "unknown"), *map(self.image, names))


def decide(inputs: Inputs, common: Common, choices: Choices) -> CalicoPlan:
    settings, installation = inputs.settings(Calico), inputs.live.one("installation")
    live, override = dig(installation, "spec", default={}), settings.calico_installation_override or {}
    if override.keys() & {"spec", "apiVersion", "kind"}:
        raise CniError(f"{_OVERRIDE} is merged into the Installation's spec. Give only what goes under `spec:`.")
    installed = installed_version(inputs.live)
    release = decide_release(inputs, common, installed, choices)

    def choose(title: str, path: tuple[str, ...], kind: kinds.Kind, *others: tuple) -> object:
        """The override, the other candidates, the live value. An override of null clears the field."""
        parent = dig(override, *path[:-1], default={})
        if isinstance(parent, dict) and path[-1] in parent:
            given = parent[path[-1]]
            where = ".".join((_OVERRIDE, *path))
            return None if given is None else choices.note(title, kind.parse(given, where), _OVERRIDE)
        return choices.maybe(title, *others, (dig(live, *path) or None, LIVE))

    operator = decide_operator(inputs, common, release.version == installed, choices)
    asked_registry = (settings.calico_registry, "calico_registry")
    registry = choose(
        "registry", ("registry",), kinds.REGISTRY, asked_registry, destination_for(common.registries, release.registry)
    )
    path = choose("image path", ("imagePath",), kinds.TEXT, (settings.calico_image_path, "calico_image_path"))
    prefix = choose("image prefix", ("imagePrefix",), kinds.TEXT, (settings.calico_image_prefix, "calico_image_prefix"))
    secrets = decide_pull_secrets(
        "pull secrets",
        settings.calico_image_pull_secrets,
        "calico_image_pull_secrets",
        live.get("imagePullSecrets"),
        has_login(common.registries),
        choices,
    )
    pools, rewritten = decide_pools(inputs, common, release, choices)
    bgp, bgp_asked = _bgp(settings, live, pools, common.windows, choices)
    mtu = choose("MTU", ("calicoNetwork", "mtu"), kinds.integer(0, 65535), (settings.calico_mtu, "calico_mtu"))
    if mtu is None and not installation:
        mtu = choices.maybe("MTU", (inputs.cluster.network.mtu, inputs.cluster.source))
    detection = {family: _detection(settings, live, pools, family, choices) for family in (4, 6)}
    return CalicoPlan(
        release=release,
        installed_version=installed,
        operator=operator,
        registry=str(registry).rstrip("/") if registry and registry != "UseDefault" else None,
        image_path=str(path) if path else None,
        image_prefix=str(prefix) if prefix else None,
        pull_secrets=secrets,
        pools=pools,
        rewritten_cidrs=rewritten,
        bgp=bgp,
        bgp_asked=bgp_asked,
        mtu=int(str(mtu)) if mtu else None,
        detection_v4=detection[4],
        detection_v6=detection[6],
        control_plane=decide_placement(
            settings,
            ("calico_control_plane_tolerations", "calico_control_plane_node_selector"),
            (live.get("controlPlaneTolerations"), live.get("controlPlaneNodeSelector")),
            "control plane",
            choices,
        ),
        typha=_workload(settings, live, "typhaDeployment", "calico_typha_node_selector", "typha", choices),
        node=_workload(settings, live, "calicoNodeDaemonSet", "calico_node_selector", "node", choices),
        apiserver=_apiserver(inputs, settings, common, release, choices),
        windows=common.windows,
        installation_override=_unplanned(override),
        apiserver_override=settings.calico_apiserver_override or {},
    )


def _unplanned(override: Object) -> Object:
    """The override, less the fields that went through the plan and its checks."""
    rest = {key: value for key, value in override.items() if key != "registry" or value is None}
    if "calicoNetwork" in rest:
        network = kinds.DICTIONARY.parse(rest["calicoNetwork"], f"{_OVERRIDE}.calicoNetwork")
        kept = {key: value for key, value in network.items() if key not in ("ipPools", "bgp")}
        rest["calicoNetwork"] = {key: value for key, value in kept.items() if key != "mtu" or not value}
    return rest


def _workload(settings: Calico, live: Object, key: str, selector: str, title: str, choices: Choices) -> Placement:
    spec = dig(live, key, "spec", "template", "spec", default={})
    current = (spec.get("tolerations"), spec.get("nodeSelector"))
    return decide_placement(settings, (f"calico_{title}_tolerations", selector), current, title, choices)


def _bgp(settings: Calico, live: Object, pools: tuple[Pool, ...], windows: bool, choices: Choices) -> tuple[str, bool]:
    overridden = dig(settings.calico_installation_override, "calicoNetwork", "bgp")
    asked = settings.calico_bgp if overridden is None else kinds.BOOLEAN.parse(overridden, f"{_OVERRIDE}'s bgp")
    routed = [pool for pool in pools if pool.family == 4 and not pool.encapsulation.startswith("VXLAN")]
    current = dig(live, "calicoNetwork", "bgp")
    bgp = choices.first(
        "BGP",
        (None if asked is None else "Enabled" if asked else "Disabled", "calico_bgp"),
        ("Disabled" if windows and pools and not routed else None, "Windows needs it"),
        (current, LIVE),
        default="Enabled",
    )
    felix_routes = "Felix" in (
        dig(spec, "calicoNetwork", "clusterRoutingMode") for spec in (live, settings.calico_installation_override)
    )
    if (
        bgp == "Disabled"
        and routed
        and not windows
        and not felix_routes
        and dig(live, "cni", "type") in (None, "Calico")
    ):
        raise CniError(
            f"The pool {routed[0].cidr} has encapsulation {routed[0].encapsulation}, which needs BGP, and BGP is off. "
            "Set calico_bgp: true, or calico_encapsulation: VXLAN."
        )
    return bgp, asked is not None


def _detection(settings: Calico, live: Object, pools: tuple[Pool, ...], family: int, choices: Choices) -> Object | None:
    variable = "calico_address_detection" + ("" if family == 4 else "_ipv6")
    key, text = f"nodeAddressAutodetectionV{family}", getattr(settings, variable)
    is_new = any(pool.family == family and not (live and pool.live) for pool in pools)
    return choices.maybe(
        f"IPv{family} address detection",
        (dig(settings.calico_installation_override, "calicoNetwork", key), _OVERRIDE),
        (_parse_detection(text, variable) if text else None, variable),
        (dig(live, "calicoNetwork", key), LIVE),
        (_INTERNAL_IP if is_new else None, "default"),
    )


def _parse_detection(text: str, variable: str) -> Object:
    method, _, value = text.partition("=")
    if text in ("kubernetes-internal-ip", "NodeInternalIP"):
        return _INTERNAL_IP
    if text == "first-found":
        return {"firstFound": True}
    if method == "cidr" and value:
        return {"cidrs": list(canonical_cidrs(value, variable)[0])}
    if method in _DETECTION_KEYS and value:
        return {_DETECTION_KEYS[method]: value}
    raise CniError(
        f"{variable} is {text!r}. Set it to kubernetes-internal-ip, first-found, interface=REGEX, "
        "skip-interface=REGEX, can-reach=HOST or cidr=RANGE."
    )


def _apiserver(inputs: Inputs, settings: Calico, common: Common, release: Release, choices: Choices) -> str | None:
    existing, installation = inputs.live.one("apiservers"), inputs.live.one("installation")
    needed = common.windows and release.has("operator_windows")
    if needed and settings.calico_apiserver is False and not existing:
        raise CniError("Calico on Windows needs the APIServer. Remove calico_apiserver: false.")
    # The APIServer is written before its Installation, so a run that was cut short is never mistaken for this.
    wanted = choices.first(
        "API server",
        (settings.calico_apiserver, "calico_apiserver"),
        (True if existing else None, LIVE),
        (needed or None, "Windows needs it"),
        (False if installation else None, LIVE),
        default=True,
    )
    return (name_of(existing) if existing else "default") if wanted else None
