"""The plan for Calico under the tigera-operator."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from ipaddress import ip_network

from ...base.errors import CniError
from ...base.objects import Object, dig, merged, name_of, named, nested
from ...cluster.cidrs import canonical_cidrs
from ...cluster.facts import RewrittenCidr
from ...cluster.sources import BACKING_API, NATIVE_API, calico_api
from ...kube.compare import without_nulls
from ...kube.images import Image, destination_for, has_login
from ...kube.manifests import ManifestFile
from ...kube.nodes import addresses, lacking_family, linux_nodes
from ...settings import kinds
from ...settings.calico import Calico, CalicoRelease
from ...settings.networking import Components
from ..plan.choices import LIVE, Choices
from ..plan.model import Common, Inputs, NetworkPlan
from ..plan.placement import Placement, decide_placement
from ..plan.pull_secrets import decide_pull_secrets
from ..plan.traffic import Traffic
from .bgp.plan import BgpPlan, decide_bgp
from .bgp.sessions import PROOF_PREFIX
from .dataplane import DataplanePlan, decide_dataplane
from .extras import as_stored
from .felix import decide_felix, lacking_keys
from .image_set import decide_pinning
from .ippools import is_for_pods
from .manifests import manifest_file
from .operator import OperatorPlan, decide_operator, decide_release, installed_version
from .pools import Pool, decide_pools
from .releases import Release
from .retiring import Retired, decide_retired
from .retiring import asked as asked_to_retire
from .traffic import live_pools, traffic_of
from .windows.plan import WindowsPlan, decide_windows

_OVERRIDE = "calico_installation_override"
INTERNAL_IP = {"kubernetes": "NodeInternalIP"}
_DETECTION_KEYS = {"interface": "interface", "skip-interface": "skipInterface", "can-reach": "canReach"}
_FIRST_FOUND = {"firstFound": True}
_EVERY_TAINT = [{"effect": effect, "operator": "Exists"} for effect in ("NoSchedule", "NoExecute")]


@dataclass(frozen=True)
class CalicoPlan:
    release: Release
    # The release of the operator, and the Calico that it reports to be running, which follows later.
    installed_version: str | None
    running_version: str | None
    operator: OperatorPlan
    # Without its trailing slash. None, here and below, leaves the field to the operator.
    registry: str | None
    # Of the settings that each set one field of the Installation.
    fields: Object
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
    # What the operator runs besides the Installation's own workloads, as releases.yml names it.
    components: tuple[str, ...]
    # Whether Calico keeps its objects in CRDs of projectcalico.org/v3.
    native_crds: bool
    # Where Typha may run once the operator has filled in its defaults.
    typha_placed: Placement
    # How many nodes take Typha.
    typha_room: int
    traffic: Traffic
    # None for a cluster without Windows nodes.
    windows: WindowsPlan | None
    release_settings: CalicoRelease
    installation_override: Object
    apiserver_override: Object
    routing: BgpPlan
    # Fields of the FelixConfiguration to write, and its spec once they are.
    felix: Object
    felix_spec: Object
    # None, for each of these three, leaves things as they are.
    dataplane: DataplanePlan | None
    whisker: bool | None
    pins_images: bool | None
    # The live one of this release.
    image_set: Object | None
    retired: tuple[Retired, ...]
    extra_objects: tuple[Object, ...]
    # Whether a proof was begun and not finished, or does not hold.
    is_unproven: bool
    # The plan to write first, where this one cannot be reached safely in one write.
    waypoint: CalicoPlan | None = None

    @property
    def api(self) -> str:
        return NATIVE_API if self.native_crds else BACKING_API

    @property
    def image_set_name(self) -> str:
        return f"calico-{self.release.runs}"

    @property
    def version(self) -> str:
        return self.release.version

    @property
    def pod_cidrs(self) -> tuple[str, ...]:
        return tuple(pool.cidr for pool in self.pools)

    @property
    def pool_specs(self) -> list[Object]:
        return [pool.spec for pool in self.pools]

    def manifest(self, name: str) -> ManifestFile:
        return manifest_file(self.release, name, self.release_settings)

    def image(self, name: str) -> Image:
        """A component's image, as the operator composes it."""
        parts = (self.registry, self.fields.get("imagePath"), self.fields.get("imagePrefix"))
        registry, path, prefix = (None if part == "UseDefault" else part for part in parts)
        # 3.26's Windows image is named by a manifest, not by the operator.
        tag = self.version if name == "windows" else self.release.runs
        return Image(
            f"{self.release.registry}/calico/{name}:{tag}",
            f"{registry or self.release.registry}/{path or 'calico'}/{prefix or ''}{name}:{tag}",
        )

    @property
    def image_names(self) -> list[str]:
        unused = self.release.unused_images if self.pins_images or self.image_set else []
        return [*self.release.image_names(self.components, bool(self.windows)), *unused]

    @property
    def images(self) -> tuple[Image, ...]:
        """The operator's comes first. Its tag is `unknown` for a release that is not pinned."""
        if not self.release.is_known:
            return ()
        return (self.operator.image(self.release.operator_tag or "unknown"), *map(self.image, self.image_names))


def decide(inputs: Inputs, common: Common, choices: Choices) -> CalicoPlan:
    settings, installation = inputs.settings(Calico), inputs.live.one("installation")
    live = {} if common.is_exact else dig(installation, "spec", default={})
    override = settings.calico_installation_override or {}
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
        return choices.maybe(title, *others, (None if dig(live, *path) == "" else dig(live, *path), LIVE))

    operator = decide_operator(inputs, common, release.version == installed, choices)
    asked_registry = (settings.calico_registry, "calico_registry")
    registry = choose(
        "registry", ("registry",), kinds.REGISTRY, asked_registry, destination_for(common.registries, release.registry)
    )
    plain: Object = {}
    for field in (field for field in fields(settings) if field.metadata["sets"]):
        path, title = tuple(field.metadata["sets"].split(".")), field.name.removeprefix("calico_").replace("_", " ")
        value = choose(title, path, field.metadata["kind"], (getattr(settings, field.name), field.name))
        plain = plain if value is None else merged(plain, nested(path, value))
    secrets = decide_pull_secrets(
        "pull secrets",
        settings.calico_image_pull_secrets,
        "calico_image_pull_secrets",
        live.get("imagePullSecrets"),
        has_login(common.registries),
        choices,
    )
    retiring = asked_to_retire(inputs.variables)
    retired = decide_retired(retiring, inputs.live)
    going = dict.fromkeys(retiring) | {each.cidr: each for each in retired}
    pools, rewritten = decide_pools(inputs, common, release, going, choices)
    bgp, bgp_asked = _bgp(settings, live, pools, common.windows, choices)
    mtu = choose("MTU", ("calicoNetwork", "mtu"), kinds.integer(0, 65535), (settings.calico_mtu, "calico_mtu"))
    if mtu is None and not live:
        mtu = choices.maybe("MTU", (inputs.cluster.network.mtu, inputs.cluster.source))
    detection = {family: _detection(inputs, live, pools, family, choices) for family in (4, 6)}
    control_plane = decide_placement(
        settings,
        ("calico_control_plane_tolerations", "calico_control_plane_node_selector"),
        (live.get("controlPlaneTolerations"), live.get("controlPlaneNodeSelector")),
        "control plane",
        choices,
    )
    inherited = override.get("controlPlaneTolerations", control_plane.tolerations)
    typha = _typha(inputs, live, inherited, choices)
    placed = typha_placement(typha, inherited)
    node = _workload(settings, live, "calicoNodeDaemonSet", "calico_node_selector", "node", choices)
    apiserver, native = _apiserver(inputs, settings, common, release, choices), calico_api(inputs.live) == NATIVE_API
    components = [f"{'native_' * native}apiserver"] if apiserver or inputs.live.one("apiservers") else []
    whisker = choices.maybe("Whisker", (inputs.settings(Components).calico_whisker, "calico_whisker"))
    running = [name for name in ("goldmane", "whisker") if inputs.live.if_allowed(f"{name}s")]
    components += running if whisker is None else ["goldmane", "whisker"] * whisker
    pod_mtu = int(str(mtu)) if mtu else None
    modes = [(pool.cidr, pool.encapsulation) for pool in pools if is_for_pods(pool.spec)] or live_pools(inputs.live)
    felix = decide_felix(inputs, common, {ip_network(cidr, strict=False).version for cidr, _ in modes}, choices)
    felix_spec = without_nulls({**dig(inputs.live.one_if_allowed("felix"), "spec", default={}), **felix})
    if dataplane := decide_dataplane(inputs, common, release, override, felix, choices):
        plain = merged(plain, {"calicoNetwork": {"linuxDataplane": dataplane.name}})
    proofs = [each for each in inputs.live.if_allowed("node_statuses") if name_of(each).startswith(PROOF_PREFIX)]
    return CalicoPlan(
        release=release,
        installed_version=installed,
        running_version=dig(installation, "status", "calicoVersion"),
        operator=operator,
        registry=str(registry).rstrip("/") if registry and registry != "UseDefault" else None,
        fields=plain,
        pull_secrets=secrets,
        pools=pools,
        rewritten_cidrs=rewritten,
        bgp=bgp,
        bgp_asked=bgp_asked or (common.is_exact and not common.windows),
        mtu=pod_mtu,
        detection_v4=detection[4],
        detection_v6=detection[6],
        control_plane=control_plane,
        typha=typha,
        node=node,
        apiserver=apiserver,
        components=tuple(components),
        native_crds=native,
        typha_placed=placed,
        typha_room=len(placed.admitting(linux_nodes(inputs.live["nodes"]))),
        traffic=traffic_of(modes, bgp == "Enabled", pod_mtu, {"spec": felix_spec}),
        windows=decide_windows(inputs, common.is_exact) if common.windows else None,
        release_settings=inputs.settings(CalicoRelease),
        installation_override=_unplanned(override),
        apiserver_override=settings.calico_apiserver_override or {},
        routing=decide_bgp(inputs, common, choices),
        felix=felix,
        felix_spec=felix_spec,
        dataplane=dataplane,
        whisker=whisker,
        pins_images=decide_pinning(inputs, common, choices),
        image_set=named(inputs.live.if_allowed("imagesets"), "", f"calico-{release.runs}"),
        retired=retired,
        extra_objects=tuple(as_stored(obj, release, calico_api(inputs.live)) for obj in common.extra_objects),
        is_unproven=bool(proofs or (felix and lacking_keys(felix, node.admitting(inputs.live["nodes"])))),
    )


def calico_of(plan: NetworkPlan | None) -> CalicoPlan | None:
    return plan.of(CalicoPlan) if plan else None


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


def _typha(inputs: Inputs, live: Object, inherited: list[Object] | None, choices: Choices) -> Placement:
    """A run that sets the control plane's tolerations keeps them from taking the place of Typha's."""
    typha = _workload(inputs.settings(Calico), live, "typhaDeployment", "calico_typha_node_selector", "typha", choices)
    if typha.tolerations or not inherited or inherited == live.get("controlPlaneTolerations"):
        return typha
    why = "so that the control plane's do not replace them"
    return replace(typha, tolerations=choices.note("typha tolerations", _EVERY_TAINT, why))


def typha_placement(own: Placement, inherited: list[Object] | None) -> Placement:
    """As the operator works it out: Typha tolerates every taint, unless it or the control plane has tolerations."""
    return Placement(own.tolerations or inherited or _EVERY_TAINT, own.node_selector or {})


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
            f"Set calico_bgp: true{', or calico_encapsulation: VXLAN' * is_for_pods(routed[0].spec)}."
        )
    return bgp, asked is not None


def _detection(inputs: Inputs, live: Object, pools: tuple[Pool, ...], family: int, choices: Choices) -> Object | None:
    settings, nodes = inputs.settings(Calico), linux_nodes(inputs.live["nodes"])
    variable = "calico_address_detection" + ("" if family == 4 else "_ipv6")
    key, text = f"nodeAddressAutodetectionV{family}", getattr(settings, variable)
    is_new = any(pool.family == family and not (live and pool.live) for pool in pools)
    # calico-node exits without an address, and a kubelet reports only its first family unless it is told otherwise.
    is_reported = (
        not lacking_family(nodes, family) if any(map(addresses, nodes)) else is_new and pools[0].family == family
    )
    default = (INTERNAL_IP, "default") if is_reported else (_FIRST_FOUND, f"nodes may have no IPv{family} InternalIP")
    return choices.maybe(
        f"IPv{family} address detection",
        (dig(settings.calico_installation_override, "calicoNetwork", key), _OVERRIDE),
        (_parse_detection(text, variable) if text else None, variable),
        (dig(live, "calicoNetwork", key), LIVE),
        default if is_new else (None, ""),
    )


def _parse_detection(text: str, variable: str) -> Object:
    method, _, value = text.partition("=")
    if text in ("kubernetes-internal-ip", "NodeInternalIP"):
        return INTERNAL_IP
    if text == "first-found":
        return _FIRST_FOUND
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
