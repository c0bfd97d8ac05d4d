"""The defaults that the operator writes into an Installation, and what it refuses."""

from __future__ import annotations

import copy
import ipaddress

from tests.lab.client import Object
from tests.lab.tigera.release import Release


class Refusal(Exception):
    """The operator stops, and shows the message in a Degraded TigeraStatus."""

    def __init__(self, message: str, reason: str = "InvalidConfigurationError") -> None:
        super().__init__(message)
        self.reason = reason


def family(pool: Object) -> int:
    return 6 if ":" in pool["cidr"] else 4


def with_defaults(spec: Object, release: Release, pod_subnets: list[str] | None) -> Object:
    spec = copy.deepcopy(spec)
    registry = spec.get("registry", "")
    if registry not in ("", "UseDefault") and not registry.endswith("/") and release.minor <= 30:
        spec["registry"] += "/"
    spec.setdefault("variant", "Calico")
    spec.setdefault("controlPlaneReplicas", 2)
    spec.setdefault("flexVolumePath", "/usr/libexec/kubernetes/kubelet-plugins/volume/exec/")
    spec.setdefault("kubeletVolumePluginPath", "/var/lib/kubelet")
    spec.setdefault("nonPrivileged", "Disabled")
    spec.setdefault("nodeUpdateStrategy", {"type": "RollingUpdate", "rollingUpdate": {"maxUnavailable": 1}})
    spec.setdefault("cni", {"type": "Calico"}).setdefault("ipam", {"type": "Calico"})
    network = spec.setdefault("calicoNetwork", {})
    network.setdefault("bgp", "Enabled")
    network.setdefault("hostPorts", "Enabled")
    network.setdefault("linuxDataplane", "Iptables")
    network.setdefault("multiInterfaceMode", "None")
    for pool in network.setdefault("ipPools", [{"cidr": cidr} for cidr in pod_subnets or ["192.168.0.0/16"]]):
        _default_pool(pool, release)
        network.setdefault(f"nodeAddressAutodetectionV{family(pool)}", {"firstFound": True})
    if release.minor >= 27 and network.setdefault("windowsDataplane", "Disabled") == "HNS":
        folders = {"cniBinDir": "/opt/cni/bin", "cniConfigDir": "/etc/cni/net.d", "cniLogDir": "/var/log/calico/cni"}
        spec["windowsNodes"] = folders | spec.get("windowsNodes", {})
    return spec


def _default_pool(pool: Object, release: Release) -> None:
    ipv4 = family(pool) == 4
    pool.setdefault("encapsulation", "IPIP" if ipv4 else "None")
    pool.setdefault("natOutgoing", "Enabled" if ipv4 else "Disabled")
    pool.setdefault("blockSize", 26 if ipv4 else 122)
    pool.setdefault("nodeSelector", "all()")
    pool.setdefault("disableBGPExport", False)
    if release.minor >= 28:
        pool.setdefault("name", f"default-ipv{family(pool)}-ippool")
        pool.setdefault("allowedUses", ["Workload", "Tunnel"])


def validate(spec: Object, release: Release, pod_subnets: list[str] | None) -> None:
    """`pod_subnets` is None where there is no kubeadm-config to hold the pools against."""
    network = spec["calicoNetwork"]
    pools = network["ipPools"]
    if pod_subnets == []:
        raise Refusal("kubeadm configuration is missing required podSubnet field")
    if release.minor <= 27 and len({family(pool) for pool in pools}) < len(pools):
        raise Refusal("only one IPPool per IP version is allowed")
    if release.minor >= 28 and len({pool["name"] for pool in pools}) < len(pools):
        raise Refusal("IP pool names must be unique")
    for pool in pools:
        _validate_pool(pool, spec, pod_subnets)
    for version in "46":
        if len(network.get(f"nodeAddressAutodetectionV{version}", {})) > 1:
            raise Refusal("no more than one node address autodetection method can be specified per-family")
    if network.get("windowsDataplane") == "HNS":
        if not spec.get("serviceCIDRs"):
            raise Refusal("Installation spec.ServiceCIDRs must be provided when using Calico CNI on Windows")
        for pool in pools:
            if family(pool) == 4 and pool["encapsulation"] not in ("VXLAN", "None"):
                raise Refusal(
                    f"IPv4 IPPool encapsulation {pool['encapsulation']} is not supported by Calico for Windows"
                )
    elif "windowsNodes" in spec:
        raise Refusal("Installation spec.WindowsNodes is not valid when Calico for Windows is disabled")


def _validate_pool(pool: Object, spec: Object, pod_subnets: list[str] | None) -> None:
    try:
        cidr = ipaddress.ip_network(pool["cidr"], strict=False)
    except ValueError:
        raise Refusal(f"ipPool.CIDR({pool['cidr']}) is invalid") from None
    subnets = [ipaddress.ip_network(subnet, strict=False) for subnet in pod_subnets or []]
    if subnets and not any(cidr[0] in subnet and cidr[-1] in subnet for subnet in subnets):
        raise Refusal(
            f"IPPool {pool['cidr']} is not within the platform's configured pod network CIDR(s) {pod_subnets}"
        )
    low, high = (20, 32) if cidr.version == 4 else (116, 128)
    if not low <= pool["blockSize"] <= high:
        raise Refusal(f"ipPool.blockSize must be between {low} and {high}")
    if cidr.prefixlen > pool["blockSize"]:
        raise Refusal("IP pool size is too small. It must be equal to or greater than the block size")
    encapsulation = pool["encapsulation"]
    if cidr.version == 6 and encapsulation.startswith("IPIP"):
        raise Refusal("IPIP encapsulation is not supported by IPv6 pools")
    if cidr.version == 4 and not encapsulation.startswith("VXLAN") and spec["calicoNetwork"]["bgp"] != "Enabled":
        raise Refusal(f"encapsulation {encapsulation} requires that BGP is enabled")
    if encapsulation.startswith("VXLAN") and spec["cni"]["ipam"]["type"] == "HostLocal":
        raise Refusal("VXLAN is not supported with host-local IPAM")


def typha_replicas(nodes: list[Object]) -> int:
    schedulable = [node for node in nodes if not node["spec"].get("unschedulable")]
    count = len(schedulable)
    wanted = 1 if count <= 2 else 2 if count <= 4 else max(3, count // 200 + 2)
    linux = sum(node["metadata"]["labels"].get("kubernetes.io/os") == "linux" for node in schedulable)
    if linux < wanted:
        message = f"not enough linux nodes to schedule typha pods on, require {wanted} and have {linux}"
        raise Refusal(message, "ResourceScalingError")
    return wanted
