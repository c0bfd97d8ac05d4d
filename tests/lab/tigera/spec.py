"""The defaults that the operator writes into an Installation, and what it refuses."""

from __future__ import annotations

import copy
import ipaddress

from tests.lab.client import Object
from tests.lab.tigera.release import Release
from tests.lab.tigera.status import Refusal

_CNI_LOG = {"logSeverity": "Info", "logFileMaxCount": 10, "logFileMaxAgeDays": 30, "logFileMaxSize": "100Mi"}


def family(pool: Object) -> int:
    return 6 if ":" in pool["cidr"] else 4


def pools_of(spec: Object) -> list[Object]:
    return spec["calicoNetwork"].get("ipPools", [])


def with_defaults(spec: Object, release: Release, families: set[int]) -> Object:
    """All but those of the pools. `families` are the address families that nodes need an address in."""
    spec = copy.deepcopy(spec)
    registry = spec.get("registry", "")
    if registry not in ("", "UseDefault") and not registry.endswith("/") and release.minor <= 30:
        spec["registry"] += "/"
    spec.setdefault("variant", "Calico")
    spec.setdefault("controlPlaneReplicas", 2)
    spec.setdefault("flexVolumePath", "/usr/libexec/kubernetes/kubelet-plugins/volume/exec/")
    spec.setdefault("kubeletVolumePluginPath", "/var/lib/kubelet")
    strategy = spec.setdefault("nodeUpdateStrategy", {})
    strategy.setdefault("type", "RollingUpdate")
    strategy.setdefault("rollingUpdate", {}).setdefault("maxUnavailable", 1)
    logging = spec.setdefault("logging", {})
    logging["cni"] = _CNI_LOG | logging.get("cni", {})
    spec.setdefault("cni", {"type": "Calico"}).setdefault("ipam", {"type": "Calico"})
    if release.minor >= 31:
        spec["cni"] = {"binDir": "/opt/cni/bin", "confDir": "/etc/cni/net.d"} | spec["cni"]
    if release.minor <= 31:
        spec.setdefault("nonPrivileged", "Disabled")
    network = spec.setdefault("calicoNetwork", {})
    network.setdefault("bgp", "Enabled")
    network.setdefault("hostPorts", "Enabled")
    network.setdefault("multiInterfaceMode", "None")
    if network.setdefault("linuxDataplane", "Iptables") == "Iptables" and release.minor >= 28:
        network.setdefault("linuxPolicySetupTimeoutSeconds", 0)
    for version in families:
        network.setdefault(f"nodeAddressAutodetectionV{version}", {"firstFound": True})
    if release.minor >= 27 and network.setdefault("windowsDataplane", "Disabled") == "HNS":
        folders = {"cniBinDir": "/opt/cni/bin", "cniConfigDir": "/etc/cni/net.d", "cniLogDir": "/var/log/calico/cni"}
        spec["windowsNodes"] = folders | spec.get("windowsNodes", {})
    return spec


def with_pool_defaults(spec: Object, release: Release, pod_subnets: list[str] | None, live: list[Object]) -> Object:
    """`pod_subnets` is None where there is no kubeadm-config. From 3.28 it counts only while no pool exists."""
    spec = copy.deepcopy(spec)
    network = spec.setdefault("calicoNetwork", {})
    if live and release.minor >= 28:
        network.setdefault("ipPools", [])
    else:
        network.setdefault("ipPools", [{"cidr": cidr} for cidr in pod_subnets or ["192.168.0.0/16"]])
        _check_against_kubeadm(network["ipPools"], pod_subnets)
    names = {pool["spec"]["cidr"]: pool["metadata"]["name"] for pool in live}
    for pool in network["ipPools"]:
        ipv4 = family(pool) == 4
        pool.setdefault("encapsulation", "IPIP" if ipv4 else "None")
        pool.setdefault("natOutgoing", "Enabled" if ipv4 else "Disabled")
        pool.setdefault("blockSize", 26 if ipv4 else 122)
        pool.setdefault("nodeSelector", "all()")
        pool.setdefault("disableBGPExport", False)
        if release.minor >= 28:
            pool.setdefault("name", names.get(pool["cidr"]) or _name(pool, network["ipPools"]))
            pool.setdefault("allowedUses", ["Workload", "Tunnel"])
        if release.minor >= 29:
            pool.setdefault("disableNewAllocations", False)
        if release.minor >= 30:
            pool.setdefault("assignmentMode", "Automatic")
    return spec


def _name(pool: Object, pools: list[Object]) -> str:
    if len({family(each) for each in pools}) == len(pools):
        return f"default-ipv{family(pool)}-ippool"
    cidr = _network(pool)
    return f"{cidr[0].exploded.replace(':', '.')}-{cidr.prefixlen}"


def _network(pool: Object) -> ipaddress.IPv4Network | ipaddress.IPv6Network:
    try:
        return ipaddress.ip_network(pool["cidr"], strict=False)
    except ValueError:
        raise Refusal(f"IP pool CIDR ({pool['cidr']}) is invalid") from None


def _check_against_kubeadm(pools: list[Object], pod_subnets: list[str] | None) -> None:
    prefix = "Could not resolve CalicoNetwork IPPool and kubeadm configuration"
    if pod_subnets == []:
        raise Refusal(f"{prefix}: kubeadm configuration is missing required podSubnet field", "ResourceReadError")
    subnets = [ipaddress.ip_network(subnet, strict=False) for subnet in pod_subnets or []]
    for pool in pools if subnets else []:
        cidr = _network(pool)
        if not any(cidr[0] in subnet and cidr[-1] in subnet for subnet in subnets):
            ranges = f"pod network CIDR(s) [{' '.join(map(str, subnets))}]"
            message = f"{prefix}: IPPool {pool['cidr']} is not within the platform's configured {ranges}"
            raise Refusal(message, "ResourceReadError")


def validate_pools(spec: Object, release: Release) -> None:
    pools = pools_of(spec)
    if release.minor <= 27 and len({family(pool) for pool in pools}) < len(pools):
        raise Refusal("only one IPPool per version is allowed")
    for key in ("cidr", "name"):
        values = [pool[key] for pool in pools if key in pool]
        if twice := [value for value in values if values.count(value) > 1]:
            raise Refusal(f"IP pool {twice[0]} is specified more than once")
    for pool in pools:
        cidr = _network(pool)
        low, high = (20, 32) if cidr.version == 4 else (116, 128)
        if not low <= pool["blockSize"] <= high:
            raise Refusal(f"block size must be greater than {low - 1} and less than or equal to {high}")
        if cidr.prefixlen > pool["blockSize"]:
            raise Refusal("IP pool size is too small. It must be equal to or greater than the block size")
        if "LoadBalancer" in pool.get("allowedUses", []) and pool["encapsulation"] != "None":
            raise Refusal("IP pool encapsulation must be none if allowedUse is LoadBalancer")


def validate(spec: Object, release: Release, endpoint: dict[str, str]) -> None:
    """A pool that has no encapsulation yet passes: from 3.28 another controller fills it in."""
    network = spec["calicoNetwork"]
    for pool in pools_of(spec):
        _validate_encapsulation(pool, spec, release)
    if spec["nodeUpdateStrategy"]["type"] != "RollingUpdate":
        raise Refusal(f"installation spec.NodeUpdateStrategy.type '{spec['nodeUpdateStrategy']}' is not supported")
    for version in "46":
        if len(network.get(f"nodeAddressAutodetectionV{version}", {})) > 1:
            raise Refusal("no more than one node address autodetection method can be specified per-family")
    if network.get("windowsDataplane") != "HNS":
        if "windowsNodes" in spec:
            raise Refusal(
                "spec.WindowsNodes is not valid and should not be provided when Calico for Windows is disabled"
            )
        return
    if endpoint and not all(endpoint.get(f"KUBERNETES_SERVICE_{part}") for part in ("HOST", "PORT")):
        raise Refusal("endpoint configmap 'kubernetes-services-endpoint' does not have all required information")
    if not spec.get("serviceCIDRs"):
        raise Refusal("spec.ServiceCIDRs must be provided when using Calico CNI on Windows")
    for pool in pools_of(spec):
        if family(pool) == 4 and pool.get("encapsulation", "None") not in ("VXLAN", "None"):
            raise Refusal(f"IPv4 IPPool encapsulation {pool['encapsulation']} is not supported by Calico for Windows")


def _validate_encapsulation(pool: Object, spec: Object, release: Release) -> None:
    encapsulation, network = pool.get("encapsulation", ""), spec["calicoNetwork"]
    routed = network["bgp"] == "Enabled" or network.get("clusterRoutingMode") == "Felix"
    if family(pool) == 6 and encapsulation.startswith("IPIP"):
        raise Refusal(f"IPIP encapsulation is not supported by IPv6 pools, but it is set for {pool['cidr']}")
    if spec["cni"]["ipam"]["type"] == "HostLocal":
        if encapsulation.startswith("VXLAN"):
            raise Refusal(f"{encapsulation} is invalid for ipPool.encapsulation with Calico CNI and HostLocal IPAM")
    elif encapsulation.startswith("IPIP") and not routed:
        raise Refusal("IPIP encapsulation requires that BGP is enabled")
    elif encapsulation == "None" and not routed and (family(pool) == 4 or release.minor >= 28):
        raise Refusal("Unencapsulated IP pools require that BGP is enabled")


def typha_replicas(nodes: list[Object]) -> int:
    schedulable = [node for node in nodes if not node["spec"].get("unschedulable")]
    count = len(schedulable)
    wanted = 1 if count <= 2 else 2 if count <= 4 else max(3, count // 200 + 2)
    linux = sum(node["metadata"]["labels"].get("kubernetes.io/os") == "linux" for node in schedulable)
    if linux < wanted:
        message = f"not enough linux nodes to schedule typha pods on, require {wanted} and have {linux}"
        raise Refusal(f"Failed to scale typha: {message}", "ResourceScalingError")
    return wanted
