"""A stand-in for the operator's takeover of Calico that was installed from a manifest, in kube-system."""

from __future__ import annotations

from tests.lab.client import Object
from tests.lab.tigera.spec import family
from tests.lab.tigera.status import Refusal
from tests.lab.watching import Cache

OLD_WORKLOADS = (
    ("DaemonSet", "calico-node"),
    ("Deployment", "calico-kube-controllers"),
    ("Deployment", "calico-typha"),
)


def converted(spec: Object, cache: Cache) -> Object:
    """The Installation's spec, over the settings of the manifest's calico-node if there is one."""
    if cache.get("DaemonSet", "canal-node", "kube-system"):
        message = "Error checking for existing installation: detected existing canal installation"
        raise Refusal(message, "ResourceValidationError")
    if not cache.get("DaemonSet", "calico-node", "kube-system"):
        return spec
    config = (cache.get("ConfigMap", "calico-config", "kube-system") or {}).get("data", {})
    network = {
        "bgp": "Enabled" if config.get("calico_backend") == "bird" else "Disabled",
        "ipPools": [_entry(pool) for pool in _one_of_each_family(cache.list("IPPool"))],
    }
    network |= {"mtu": int(config["veth_mtu"])} if config.get("veth_mtu", "0") != "0" else {}
    return spec | {"calicoNetwork": network | spec.get("calicoNetwork", {})}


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
