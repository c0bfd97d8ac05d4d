"""A stand-in for the operator's takeover of Calico that was installed from a manifest, in kube-system."""

from __future__ import annotations

from tests.lab.client import Client, Object
from tests.lab.tigera.spec import family
from tests.lab.tigera.status import Refusal, unfinished
from tests.lab.watching import Cache

LABEL = "projectcalico.org/operator-node-migration"
_PASSED_OVER = ("kubectl.kubernetes.io", "deprecated.daemonset.", "deployment.kubernetes.io/")
_UNDERSTOOD = [
    "DATASTORE_TYPE",
    "WAIT_FOR_DATASTORE",
    "NODENAME",
    "KUBERNETES_NODE_NAME",
    "CLUSTER_TYPE",
    "IP",
    "IP_AUTODETECTION_METHOD",
    "CALICO_NETWORKING_BACKEND",
    "CALICO_DISABLE_FILE_LOGGING",
    "CNI_CONF_NAME",
    "CNI_NETWORK_CONFIG",
    "CNI_MTU",
    "SLEEP",
]


def converted(spec: Object, cache: Cache) -> Object:
    """The Installation's spec, over the settings of the manifest's calico-node if there is one."""
    if cache.get("DaemonSet", "canal-node", "kube-system"):
        message = "Error checking for existing installation: detected existing canal installation"
        raise Refusal(message, "ResourceValidationError")
    if not (old := cache.get("DaemonSet", "calico-node", "kube-system")):
        return spec
    if fault := _incompatibility(old):
        raise Refusal(f"Existing Calico installation can not be managed by Tigera Operator: {fault}", "MigrationError")
    config = (cache.get("ConfigMap", "calico-config", "kube-system") or {}).get("data", {})
    network = {
        "bgp": "Enabled" if config.get("calico_backend") == "bird" else "Disabled",
        "ipPools": [_entry(pool) for pool in _one_of_each_family(cache.list("IPPool"))],
    }
    network |= {"mtu": int(config["veth_mtu"])} if config.get("veth_mtu", "0") != "0" else {}
    return spec | {"calicoNetwork": network | spec.get("calicoNetwork", {})}


def _incompatibility(daemonset: Object) -> str:
    template = daemonset["spec"]["template"]
    notes = daemonset["metadata"].get("annotations", {}) | template["metadata"].get("annotations", {})
    if unexpected := [key for key in notes if not key.startswith(_PASSED_OVER)]:
        return f"unexpected annotation {unexpected}"
    containers = [*template["spec"].get("initContainers", []), *template["spec"]["containers"]]
    env = {entry["name"]: entry.get("value") for container in containers for entry in container.get("env", [])}
    if env.get("FELIX_DEFAULTENDPOINTTOHOSTACTION", "accept").lower() != "accept":
        return "FELIX_DEFAULTENDPOINTTOHOSTACTION is not accept"
    unknown = [name for name in env if name not in _UNDERSTOOD and not name.startswith(("FELIX_", "CALICO_IPV"))]
    unknown += env.keys() & {"FELIX_IGNORELOOSERPF", "FELIX_IPTABLESLOCKTIMEOUTSECS"}
    return f"unexpected env vars: {unknown}" if unknown else ""


def advance(api: Client, cache: Cache) -> bool:
    """One step of moving the nodes to the operator's agents. False once nothing of it is left."""
    old, nodes = cache.get("DaemonSet", "calico-node", "kube-system"), cache.list("Node")
    new = cache.get("DaemonSet", "calico-node", "calico-system") or {}
    sides = {node["metadata"]["name"]: node["metadata"]["labels"].get(LABEL) for node in nodes}

    def label(name: str, side: str | None) -> None:
        cache.note(api.patch("Node", name, {"metadata": {"labels": {LABEL: side}}}))

    if not old:
        for name in (name for name, side in sides.items() if side and not unfinished(new)):
            label(name, None)
        return any(sides.values())
    api.delete("Deployment", "calico-kube-controllers", "kube-system")
    for name in (name for name, side in sides.items() if not side):
        label(name, "pre-operator")
    moved = list(sides.values()).count("migrated")
    if LABEL not in old["spec"]["template"]["spec"].get("nodeSelector", {}):
        pin = {"spec": {"template": {"spec": {"nodeSelector": {LABEL: "pre-operator"}}}}}
        cache.note(api.patch("DaemonSet", "calico-node", pin, "kube-system"))
    elif not unfinished(old) and new.get("status", {}).get("numberReady") == moved:
        if waiting := [name for name, side in sides.items() if side != "migrated"]:
            label(waiting[0], "migrated")
        else:
            api.delete("DaemonSet", "calico-node", "kube-system")
            api.delete("Deployment", "calico-typha", "kube-system")
    return True


def _one_of_each_family(pools: list[Object]) -> list[Object]:
    """The enabled pool with the usual name, or else the first."""
    chosen: dict[int, Object] = {}
    for pool in sorted(pools, key=lambda pool: not pool["metadata"]["name"].startswith("default-ipv")):
        if not pool["spec"].get("disabled"):
            chosen.setdefault(family(pool["spec"]), pool)
    return [chosen[version] for version in sorted(chosen)]


def _entry(pool: Object) -> Object:
    spec, encapsulation = pool["spec"], "None"
    for name in ("IPIP", "VXLAN"):
        if (mode := spec.get(f"{name.lower()}Mode", "Never")) != "Never":
            encapsulation = name + mode.removeprefix("Always")
    entry = {key: spec[key] for key in ("cidr", "blockSize", "nodeSelector")}
    return entry | {"encapsulation": encapsulation, "natOutgoing": "Enabled" if spec.get("natOutgoing") else "Disabled"}
