"""What inspect.ps1 is asked about a Windows host, and what its answer means."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from ...base.objects import Object, dig, name_of
from ...cluster.hosts import addresses_of

KUBELET_CONFIG = "C:\\etc\\kubernetes\\kubelet.conf"
FALLBACK_FOLDER = "C:\\k"
FALLBACK_CONFIG = "C:\\k\\config"
# Named as Calico's own scripts name them, so that neither adds a second rule.
VXLAN_RULE = {"name": "OverlayTraffic4789UDP", "protocol": "UDP", "port": 4789}
KUBELET_RULE = {"name": "KubectlExec10250", "protocol": "TCP", "port": 10250}
CALICO_NETWORKS = ("Calico", "External")
_ANTREA_SERVICES = ("antrea-agent", "ovs-vswitchd", "ovsdb-server")
# The lowest revision of each build that Calico supports. Later builds need none.
_BUILDS = {17763: 1432, 20348: 169}


@dataclass(frozen=True)
class Needs:
    """What Calico expects to find on a node."""

    bin_dir: str = "C:\\opt\\cni\\bin"
    conf_dir: str = "C:\\etc\\cni\\net.d"
    # Calico 3.26 reads the API's address from FALLBACK_CONFIG when its ConfigMap has none.
    fallback_config: bool = False
    kubelet_port: bool = False

    @property
    def folders(self) -> list[str]:
        return [self.bin_dir, self.conf_dir, *([FALLBACK_FOLDER] if self.fallback_config else [])]

    @property
    def rules(self) -> list[dict[str, Any]]:
        return [VXLAN_RULE, *([KUBELET_RULE] if self.kubelet_port else [])]

    @property
    def antrea_paths(self) -> list[str]:
        return ["C:\\k\\antrea", f"{self.conf_dir}\\10-antrea.conflist"]

    def question(self, until: str = "now", seconds: float = 0) -> dict[str, Any]:
        """The values for inspect.ps1."""
        return {
            "paths": [*self.folders, *self.antrea_paths, KUBELET_CONFIG, FALLBACK_CONFIG],
            "firewallRules": [rule["name"] for rule in self.rules],
            "services": ["kubelet", "kube-proxy", *_ANTREA_SERVICES],
            "until": until,
            "seconds": seconds,
        }

    def leftovers(self) -> dict[str, Any]:
        """The values for remove.ps1 that take Calico off a node. The CNI folders are containerd's and stay."""
        return {
            "paths": [
                *(f"{self.conf_dir}\\{name}" for name in ("10-calico.conf", "10-calico.conflist", "calico-kubeconfig")),
                *(f"{self.bin_dir}\\{name}" for name in ("calico.exe", "calico-ipam.exe")),
                "C:\\CalicoWindows",
                "C:\\var\\lib\\calico",
                "C:\\var\\run\\calico",
                "HKLM:\\Software\\Tigera\\Calico",
            ],
            "firewallRules": [VXLAN_RULE["name"]],
            "networks": list(CALICO_NETWORKS),
        }


@dataclass(frozen=True)
class HostState:
    answer: dict[str, Any]
    needs: Needs

    @property
    def overlays(self) -> list[dict[str, Any]]:
        return [net for net in self.answer["networks"] if net["name"] in CALICO_NETWORKS and _is(net, "overlay")]

    @property
    def obstacles(self) -> list[dict[str, Any]]:
        """Networks that hold the adapter, or one of Calico's names, and are not what Calico needs."""
        return [
            net
            for net in self.answer["networks"]
            if net not in self.overlays and (net["name"] in CALICO_NETWORKS or not _is(net, "nat", "ics", "private"))
        ]

    @property
    def complete(self) -> bool:
        has_network = any(net["name"] == "Calico" for net in self.overlays)
        return has_network and any(endpoint["name"] == "Calico_ep" for endpoint in self.answer["endpoints"])

    def adapter_of(self, node: Object) -> str | None:
        held = {item["address"]: item["adapter"] for item in self.answer["addresses"]}
        return next((held[address] for address in addresses_of(node) if address in held), None)

    def missing(self) -> dict[str, list[Any]]:
        """The values for supply.ps1; empty where nothing is missing."""
        paths = self.answer["paths"]
        fallback = self.needs.fallback_config and FALLBACK_CONFIG not in paths and KUBELET_CONFIG in paths
        missing: dict[str, list[Any]] = {
            "folders": [folder for folder in self.needs.folders if folder not in paths],
            "kubeconfigs": [{"from": KUBELET_CONFIG, "to": FALLBACK_CONFIG}] if fallback else [],
            "firewallRules": [rule for rule in self.needs.rules if rule["name"] not in self.answer["firewallRules"]],
        }
        return missing if any(missing.values()) else {}

    def other_machine(self, node: Object, pinned: bool) -> str | None:
        """Why this host cannot be that node. Clusters on separate networks may share both names and addresses."""
        if self.adapter_of(node) is None:
            held = ", ".join(item["address"] for item in self.answer["addresses"])
            return f"it has the addresses {held}, and the node has {', '.join(addresses_of(node)) or 'none'}"
        ours, theirs = self.answer.get("uuid"), dig(node, "status", "nodeInfo", "systemUUID")
        if not pinned and ours and theirs and ours.lower() != theirs.strip("{}").lower():
            return f"its system UUID is {ours}, and the node's is {theirs}"
        return None

    def unsupported(self, node: Object) -> str | None:
        build, revision = self.answer["build"], self.answer["revision"]
        if build < min(_BUILDS) or revision < _BUILDS.get(build, 0):
            supported = " or ".join(f"{number}.{least}" for number, least in _BUILDS.items())
            return f"Windows build {build}.{revision} is too old for Calico; update it to at least {supported}"
        runtime = dig(node, "status", "nodeInfo", "containerRuntimeVersion", default="")
        version = re.match(r"containerd://v?(\d+)\.(\d+)", runtime)
        if runtime.startswith("docker:") or (version and (int(version[1]), int(version[2])) < (1, 6)):
            return f"its runtime is {runtime}, and HostProcess pods need containerd 1.6 or later"
        return None

    def warnings(self, node: Object) -> list[str]:
        services = {service["name"].lower(): service for service in self.answer["services"]}
        said = []
        if "kubelet" in services and services["kubelet"]["start"] != "Auto":
            said.append(
                f"the kubelet service's start type is {services['kubelet']['start']}, so the node will not come back "
                "from a reboot. Run: Set-Service kubelet -StartupType Automatic"
            )
        if dig(services, "kube-proxy", "state") == "Running":
            said.append(
                "kube-proxy already runs as a Windows service, so the kube-proxy-windows pod stands by there. "
                "Remove the service unless it runs in kernelspace mode on the Calico network"
            )
        antrea = [f"service {name}" for name in _ANTREA_SERVICES if name in services]
        antrea += [path for path in self.needs.antrea_paths if path in self.answer["paths"]]
        if antrea:
            said.append(
                f"Antrea is still there ({', '.join(antrea)}), and containerd prefers its CNI file to Calico's. "
                "Remove these, or replace the machine"
            )
        for key, wanted in (("bin_dir", self.needs.bin_dir), ("conf_dir", self.needs.conf_dir)):
            found = self.answer["containerd"].get(key)
            if found and _canonical(found) != _canonical(wanted):
                said.append(f"containerd's {key} is {found}, but Calico uses {wanted}. Set calico_windows_cni_{key}")
        return [f"{name_of(node)}: {sentence}." for sentence in said]

    def summary(self, node: Object) -> str:
        networks = ", ".join(f"{net['name']} ({net['type']})" for net in self.answer["networks"]) or "none"
        runtime = dig(node, "status", "nodeInfo", "containerRuntimeVersion", default="unknown runtime")
        return (
            f"build {self.answer['build']}.{self.answer['revision']}, {runtime}, HNS networks: {networks}, "
            f"endpoints: {len(self.answer['endpoints'])}"
        )


def windows_path(path: str) -> str:
    """`/opt/cni/bin`, as the operator writes it, in the form that a script can use."""
    path = re.sub(r"[\\/]+", r"\\", path).rstrip("\\")
    return f"C:{path}" if path.startswith("\\") else path


def _canonical(path: str) -> str:
    return windows_path(path).lower()


def _is(network: dict[str, Any], *types: str) -> bool:
    return str(network["type"]).lower() in types
