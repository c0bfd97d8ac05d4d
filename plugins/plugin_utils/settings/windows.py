"""The variables of Calico on Windows, and of the roles `kube_proxy_windows` and `windows_hns`."""

from __future__ import annotations

from . import kinds
from .base import PLANNERS, Settings, option

_FOLDER = kinds.matching(r"([A-Za-z]:)?[\\/][^*?\"<>|\n]+", "an absolute folder such as C:\\opt\\cni\\bin")
_IMAGE = kinds.matching(r"[A-Za-z0-9\[][^\s]*", "an image reference such as registry.example.com/name:tag")


class CalicoWindows(Settings):
    """Calico on Windows nodes. What is unset keeps its live value."""

    ROLES = (*PLANNERS, "calico", "kube_proxy_windows", "windows_hns", "doctor", "uninstall")

    calico_windows_cni_bin_dir: str | None = option(
        _FOLDER, "containerd's CNI bin_dir on Windows nodes.", usual="C:\\opt\\cni\\bin"
    )
    calico_windows_cni_conf_dir: str | None = option(
        _FOLDER, "containerd's CNI conf_dir on Windows nodes.", usual="C:\\etc\\cni\\net.d"
    )
    calico_windows_address_detection: str | None = option(
        kinds.TEXT,
        "Calico 3.26 only: how a Windows node finds its address, such as cidr=192.0.2.0/24. A first install follows "
        "calico_address_detection. From 3.27 the operator always does.",
    )
    windows_hns_unattended: bool | None = option(
        kinds.BOOLEAN,
        "Whether nodes that reboot or are replaced get their folders, firewall rule and network with no run, from "
        "the DaemonSet podnet-cni-hns-keeper. True also makes an existing kube-proxy-windows of ours wait for this "
        "boot's network. When unset, a first install turns it on.",
    )
    windows_hns_adapter: str | None = option(
        kinds.TEXT,
        "The adapter of the overlay network on every node. When unset it is the one with the node's address.",
    )


class KubeProxyWindows(Settings):
    """The DaemonSet kube-proxy-windows."""

    ROLES = (*PLANNERS, "kube_proxy_windows", "mirror")

    kube_proxy_windows_enabled: bool | None = option(
        kinds.BOOLEAN,
        "Whether to install kube-proxy-windows. True also replaces a DaemonSet of that name from elsewhere, and false "
        "removes none. When unset it is installed unless another one that can work is there.",
    )
    kube_proxy_windows_version: str | None = option(
        kinds.TEXT, "The Kubernetes version of kube-proxy. When unset it is the API server's."
    )
    kube_proxy_windows_image: str | None = option(
        _IMAGE,
        "kube-proxy's whole image reference, used as written. When unset it is sigwindowstools/kube-proxy, through "
        "cni_registry or its map.",
    )
    kube_proxy_windows_dsr: bool | None = option(
        kinds.BOOLEAN, "Whether kube-proxy uses direct server return.", usual=True
    )
    kube_proxy_windows_image_pull_secrets: tuple[str, ...] | None = option(
        kinds.STRINGS, "Pull secrets, in the namespace kube-system, for kube-proxy's image."
    )


class WindowsAccess(Settings):
    """How to reach Windows nodes that are not in the group cni_windows_nodes."""

    ROLES = ("windows_hns", "doctor", "uninstall")

    windows_hns_pod: bool = option(
        kinds.BOOLEAN, "Whether to run the scripts in a HostProcess pod, on nodes that no other way reaches.", True
    )
    windows_hns_from_nodes: bool = option(
        kinds.BOOLEAN, "Whether to reach nodes without an inventory host by SSH, at their Node's address.", False
    )
    windows_hns_user: str = option(kinds.TEXT, "The SSH user for nodes that have no inventory host.", "capv")
    windows_hns_port: int = option(kinds.integer(1, 65535), "The SSH port of nodes that have no inventory host.", 22)
    windows_hns_private_key_file: str | None = option(
        kinds.PATH, "The SSH key for nodes that have no inventory host. When unset, Ansible's and ssh's own are tried."
    )
    windows_hns_ssh_args: str | None = option(kinds.TEXT, "More arguments for ssh, such as -J bastion.example.com.")
    windows_hns_reconnect: int = option(
        kinds.integer(0, 3600), "Seconds that a node may take to answer again after its connection dropped.", 180
    )


class WindowsHns(Settings):
    """What may be done on a Windows node that has no Calico network."""

    ROLES = ("calico", "windows_hns", "doctor", "mirror")

    windows_hns_grace: int = option(
        kinds.integer(0, 3600), "Seconds that a started calico-node-windows gets to make the network itself.", 120
    )
    windows_hns_settle: int = option(
        kinds.SECONDS, "Seconds to wait for a new network's ManagementIP, and for Calico to take it over.", 120
    )
    windows_hns_serial: int = option(kinds.integer(1, 1000), "How many nodes to work on at a time.", 1)
    windows_hns_replace_networks: bool = option(
        kinds.BOOLEAN, "Whether to remove HNS networks that are in the way of Calico's.", False
    )
    windows_hns_open_kubelet_port: bool = option(
        kinds.BOOLEAN, "Whether to open TCP 10250, for kubectl logs and exec, besides VXLAN's UDP 4789.", False
    )
    windows_hns_trigger_image: str | None = option(
        _IMAGE,
        "The trigger pod's image, used as written. When unset it is registry.k8s.io/pause, through cni_registry or "
        "its map.",
    )


class HealthChecks(Settings):
    """Cluster API's MachineHealthChecks."""

    ROLES = ("preflight", "migrate")

    cni_hold_health_checks: bool = option(
        kinds.BOOLEAN, "Whether install pauses the cluster's MachineHealthChecks while nodes wait for a network.", True
    )
