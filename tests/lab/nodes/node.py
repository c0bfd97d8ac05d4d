"""One real node: kubelet, containerd and kube-proxy in namespaces of their own, cabled to the lab's switch."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path

from tests.lab.nodes.layout import DNS_ADDRESS, HUB, NODES, POD_CIDR, REGISTRY, UNDERLAY

CONTAINERD = f"""
version = 2
disabled_plugins = [
  "io.containerd.snapshotter.v1.aufs", "io.containerd.snapshotter.v1.btrfs",
  "io.containerd.snapshotter.v1.devmapper", "io.containerd.snapshotter.v1.zfs",
]
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "{REGISTRY}/lab/pause:stand-in"
restrict_oom_score_adj = true
disable_cgroup = true
disable_apparmor = true
[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = "/opt/cni/bin"
conf_dir = "/etc/cni/net.d"
[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc]
runtime_type = "io.containerd.runc.v2"
[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc.options]
BinaryName = "/run/runc-without-cgroups"
NoNewKeyring = true
[plugins."io.containerd.grpc.v1.cri".registry.mirrors."{REGISTRY}"]
endpoint = ["http://{REGISTRY}"]
"""
KUBELET = {
    "apiVersion": "kubelet.config.k8s.io/v1beta1",
    "kind": "KubeletConfiguration",
    "containerRuntimeEndpoint": "unix:///run/containerd/containerd.sock",
    "authentication": {"anonymous": {"enabled": True}, "webhook": {"enabled": False}},
    "authorization": {"mode": "AlwaysAllow"},
    "cgroupsPerQOS": False,
    "enforceNodeAllocatable": [],
    "failSwapOn": False,
    "failCgroupV1": False,
    "oomScoreAdj": 0,
    "localStorageCapacityIsolation": False,
    "evictionHard": {"memory.available": "1Mi"},
    "imageGCHighThresholdPercent": 100,
    "nodeStatusUpdateFrequency": "2s",
    "clusterDNS": [DNS_ADDRESS],
    "clusterDomain": "cluster.local",
    "resolvConf": "",
}
# Zero tells kube-proxy to leave a connection-tracking setting alone; some of them are machine-wide.
KUBE_PROXY = {
    "apiVersion": "kubeproxy.config.k8s.io/v1alpha1",
    "kind": "KubeProxyConfiguration",
    "mode": "iptables",
    "clusterCIDR": POD_CIDR,
    "oomScoreAdj": 0,
    "conntrack": {"maxPerCore": 0, "tcpEstablishedTimeout": "0s", "tcpCloseWaitTimeout": "0s"},
}


def ip(*commands: str, namespace: str | None = None) -> None:
    inside = ["-netns", namespace] if namespace else []
    subprocess.run(["ip", *inside, "-batch", "-"], input="\n".join(commands), text=True, check=True)


def make_switch() -> None:
    """The underlay. Its own address serves the API and the registry, and it has no route to anywhere else."""
    ip(
        "link set lo up",
        "link add switch type bridge",
        "link set switch mtu 1500 up",
        f"address add {HUB}/24 dev switch noprefixroute",
        # Small packets, so that a node stays in touch while a test narrows its port.
        f"route add {UNDERLAY} dev switch mtu 1200",
        # The API server reaches pods as if it ran on the first node; see node.sh.
        f"route add {POD_CIDR} via {next(iter(NODES.values()))} mtu 1200",
    )
    # With this on, the bridge would cut up packets too large for a port, which no switch does. It is per namespace.
    Path("/proc/sys/net/bridge/bridge-nf-call-iptables").write_text("0")


def kubelet_settings(kubernetes: Path) -> dict[str, object]:
    """A kubelet may try to resize a pod that was just deleted by force, and with no cgroups that crashes it."""
    usage = subprocess.run([kubernetes / "kubelet", "--help"], capture_output=True, text=True, check=True).stdout
    gate = "InPlacePodVerticalScaling"
    return {**KUBELET, "featureGates": {gate: False} if f"{gate}=true|false" in usage else {}}


def start_node(name: str, folder: Path, debian: Path, kubernetes: Path, logs: Path) -> subprocess.Popen[bytes]:
    """`folder` is in memory and holds the kubeconfig. The node's switch port carries its name."""
    ip(
        f"netns add {name}",
        f"link add {name} type veth peer name eth0 netns {name}",
        f"link set {name} master switch up",
    )
    ip(
        "link set lo up",
        # A veth would pass oversized segments whole; cut them up as a real wire does.
        "link set eth0 gso_max_segs 1 up",
        f"address add {NODES[name]}/24 dev eth0",
        f"route add default via {HUB}",
        namespace=name,
    )
    own = folder / name
    own.mkdir()
    files = {
        "containerd.toml": CONTAINERD,
        "kubelet.json": json.dumps(kubelet_settings(kubernetes)),
        "kube-proxy.json": json.dumps({**KUBE_PROXY, "clientConnection": {"kubeconfig": str(folder / "kubeconfig")}}),
        "address": NODES[name],
        "from-hub": f"-s {HUB} -d {POD_CIDR}",
    }
    for file, text in files.items():
        (own / file).write_text(text)
    enter = ["nsenter", f"--net=/run/netns/{name}", "unshare", "--mount-proc", "--uts", "--ipc", "--pid", "--fork"]
    script = Path(__file__).with_name("node.sh")
    with (logs / f"{name}.log").open("w") as log:
        return subprocess.Popen(
            [*enter, "bash", script, name, own, debian, kubernetes, logs],
            stdout=log,
            stderr=log,
            env={"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "TMPDIR": "/run"},
        )
