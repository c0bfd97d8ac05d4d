"""A stand-in for the operator's takeover of Calico that was installed from a manifest, in kube-system."""

from __future__ import annotations

from tests.lab.client import Object
from tests.lab.tigera.release import Release
from tests.lab.tigera.status import Refusal
from tests.lab.watching import Cache

OLD_WORKLOADS = (
    ("DaemonSet", "calico-node"),
    ("Deployment", "calico-kube-controllers"),
    ("Deployment", "calico-typha"),
)


def converted(spec: Object, release: Release, cache: Cache) -> Object:
    """The Installation's spec, over the settings of the manifest's calico-node if there is one."""
    if cache.get("DaemonSet", "canal-node", "kube-system"):
        raise Refusal("Existing Calico installation can not be managed by Tigera Operator", "MigrationError")
    if not cache.get("DaemonSet", "calico-node", "kube-system"):
        return spec
    config = (cache.get("ConfigMap", "calico-config", "kube-system") or {}).get("data", {})
    network = {
        "bgp": "Enabled" if config.get("calico_backend") == "bird" else "Disabled",
        "ipPools": [_entry(pool, release) for pool in cache.list("IPPool") if not pool["spec"].get("disabled")],
    }
    network |= {"mtu": int(config["veth_mtu"])} if config.get("veth_mtu", "0") != "0" else {}
    return spec | {"calicoNetwork": network | spec.get("calicoNetwork", {})}


def _entry(pool: Object, release: Release) -> Object:
    spec, encapsulation = pool["spec"], "None"
    for name in ("IPIP", "VXLAN"):
        if (mode := spec.get(f"{name.lower()}Mode", "Never")) != "Never":
            encapsulation = name + mode.removeprefix("Always")
    entry = {key: spec[key] for key in ("cidr", "blockSize", "nodeSelector")}
    entry |= {"encapsulation": encapsulation, "natOutgoing": "Enabled" if spec.get("natOutgoing") else "Disabled"}
    return entry | ({"name": pool["metadata"]["name"]} if release.minor >= 28 else {})
