import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.facts import MachinePool, NetworkOptions

from tests.unit.flannel.overlays import CANAL, FLANNEL, running
from tests.unit.planning import cluster, daemonset, findings, installed, ippool, kubeadm_config, node

WINDOWS = [node("a", podCIDR="100.96.0.0/24"), node("w", os="windows", podCIDR="100.96.1.0/24")]
KUBE_VIP = {"kube_vip_lease": [{"metadata": {"name": "plndr-cp-lock"}, "spec": {"holderIdentity": "a"}}]}
FIRST_FOUND = {"calico_address_detection": "first-found"}


def severities(*arguments, **sources):
    return [finding.severity for finding in findings(*arguments, **sources)]


def sized(nodes, **fields):
    return cluster(control_plane=MachinePool("control-plane", nodes), allocates_node_cidrs=True, **fields)


def test_exhaustion_says_what_would_fit():
    small = sized(3, pod_cidrs=("192.168.151.0/25",), node_mask_ipv4=25)
    (finding,) = findings("node-cidr-exhausted", CANAL, small)
    assert (finding.severity, finding.summary[-19:]) == ("error", "serves 1 of 3 nodes")
    assert "/23 or larger" in finding.remedy and "--node-cidr-mask-size=27" in finding.remedy
    assert severities("node-cidr-exhausted", {}, small) == ["warning"]


@pytest.mark.parametrize(
    ("described", "count"),
    [
        (sized(4, pod_cidrs=("10.0.0.0/22",)), 0),
        (sized(5, pod_cidrs=("10.0.0.0/22",)), 1),
        (sized(1, pod_cidrs=("10.0.0.0/25",)), 1),
        (sized(3, pod_cidrs=("10.0.0.0/16", "fd00::/63")), 1),
    ],
)
def test_exhaustion_at_its_edges(described, count):
    assert len(findings("node-cidr-exhausted", FLANNEL, described)) == count


def test_exhaustion_without_a_plan():
    nodes = [node("a", podCIDR="100.96.0.0/24"), node("b")]
    live = running() | {"nodes": nodes, "kubeadm_config": kubeadm_config(pods="100.96.0.0/24")}
    (finding,) = findings("node-cidr-exhausted", planned=False, is_described=False, **live)
    assert (finding.severity, finding.nodes) == ("error", ("b",))
    assert severities("node-cidr-exhausted", planned=False, **(live | {"daemonsets": []})) == ["warning"]
    assert findings("node-cidr-missing", FLANNEL, **live) == []


def test_ranges_that_are_not_given_out():
    off = cluster(allocates_node_cidrs=False)
    assert "--cluster-cidr=100.96.0.0/11" in findings("node-cidr-missing", FLANNEL, off)[0].remedy
    assert findings("node-cidr-missing", {}, off) == []
    assert findings("node-cidr-missing", FLANNEL, off, nodes=WINDOWS) == []
    joining = node("new")
    joining["metadata"]["creationTimestamp"] = "2027-01-15T07:59:58Z"
    assert findings("node-cidr-missing", FLANNEL, nodes=[joining]) == []
    assert findings("node-cidr-missing", FLANNEL, nodes=[joining, node("old")])[0].nodes == ("old",)


def test_a_network_that_misses_the_nodes_is_refused_and_may_be_corrected():
    wrong, corrected = running(network="10.244.0.0/16"), FLANNEL | {"cni_pod_cidrs": "100.96.0.0/11"}
    assert findings("flannel-network-mismatch", FLANNEL, **wrong)[0].nodes == ("a",)
    assert findings("flannel-network-mismatch", corrected, **wrong) == []
    assert findings("pool-change", corrected, **wrong) == []
    assert severities("pool-change", FLANNEL | {"cni_pod_cidrs": "100.96.0.0/16"}, **running()) == ["error"]
    assert findings("pool-change", FLANNEL, cluster(pod_cidrs=("100.96.0.0/10",)), **running()) == []


@pytest.mark.parametrize("provider", ["flannel", "canal"])
@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({}, []),
        ({"flannel_backend": "vxlan", "flannel_mtu": 1300}, []),
        ({"flannel_backend": "host-gw"}, ["warning"]),
        ({"cni_windows": True}, ["error"]),
        ({"cni_windows": True, "flannel_port": 4789, "flannel_vni": 4096}, ["warning"]),
    ],
)
def test_a_live_backend_changes_only_when_asked(provider, variables, expected):
    assert severities("encapsulation-change", {"cni_provider": provider, **variables}, **running(provider)) == expected


@pytest.mark.parametrize(
    ("variables", "network", "evidence"),
    [
        ({}, {}, []),
        ({"flannel_backend": "host-gw"}, {}, []),
        ({"flannel_vni": 4095}, {}, ["the VNI is 4095"]),
        ({}, {"port": 8472}, ["the port is 8472"]),
        ({"flannel_backend": "wireguard"}, {}, ["Windows has no wireguard backend"]),
        ({"flannel_net_conf_override": {"Backend": {"DirectRouting": True}}}, {}, ["DirectRouting is on"]),
    ],
)
def test_what_windows_refuses(variables, network, evidence):
    found = findings(
        "windows-flannel-vxlan", FLANNEL | variables, cluster(windows=True, network=NetworkOptions(**network))
    )
    assert [line for finding in found for line in finding.evidence] == evidence


def test_windows_beside_a_running_flannel():
    live = running() | {"nodes": WINDOWS}
    assert findings("windows-flannel-vxlan", planned=False, **live)[0].nodes == ("w",)
    assert findings("windows-flannel-vxlan", planned=False, **running()) == []
    assert severities("windows-agent-missing", FLANNEL, **live) == ["warning"]
    live["daemonsets"].append(daemonset("kube-flannel", "kube-flannel-ds-windows-amd64"))
    assert findings("windows-agent-missing", FLANNEL, **live) == []
    assert findings("other-cni-present", FLANNEL, **live) == []


def test_a_flannel_in_another_place_is_not_doubled():
    assert severities("other-cni-present", FLANNEL, daemonsets=[daemonset("kube-system", "kube-flannel-ds")]) == [
        "error"
    ]


@pytest.mark.parametrize(
    ("variables", "phrase"),
    [
        ({}, None),
        ({"flannel_tolerations": [{"operator": "Exists", "effect": "NoSchedule"}]}, None),
        ({"flannel_tolerations": [{"key": "gpu", "operator": "Exists"}]}, "node.kubernetes.io/not-ready:NoSchedule"),
        ({"flannel_node_selector": {"zone": "x"}}, "zone=x"),
    ],
)
def test_placement(variables, phrase):
    found = findings(
        "unschedulable", FLANNEL | variables, nodes=[node("a", taints=[{"key": "gpu", "effect": "NoSchedule"}])]
    )
    assert [phrase in finding.evidence[0] for finding in found] == ([True] if phrase else [])


@pytest.mark.parametrize(
    ("variables", "variable", "largest"),
    [
        ({}, "calico_mtu", 1450),
        ({"calico_encapsulation": "IPIP"}, "calico_mtu", 1480),
        (FLANNEL, "flannel_mtu", 1450),
        (CANAL | {"flannel_backend": "wireguard"}, "flannel_mtu", 1420),
        (FLANNEL | {"flannel_backend": "host-gw"}, "flannel_mtu", 1500),
        (FLANNEL | {"cni_pod_cidrs": "100.96.0.0/11,fd00::/56"}, "flannel_mtu", 1430),
    ],
)
def test_the_mtu_may_fill_the_hosts_and_no_more(variables, variable, largest):
    assert findings("mtu-too-large", variables | {variable: 9000}) == []
    assert findings("mtu-too-large", variables | {variable: largest, "cni_host_mtu": 1500}) == []
    (finding,) = findings("mtu-too-large", variables | {variable: largest + 1, "cni_host_mtu": 1500})
    assert f"Set {variable} to {largest} or less" in finding.remedy


def test_the_mtu_without_a_plan():
    calico = installed(network={"mtu": 1450}) | {"ippools": [ippool(vxlanMode="Always")]}
    for live in (calico, running(MTU=1500)):
        assert severities("mtu-too-large", {"cni_host_mtu": 1499}, planned=False, **live) == ["error"]
        assert findings("mtu-too-large", {"cni_host_mtu": 1500}, planned=False, **live) == []


@pytest.mark.parametrize(
    ("variables", "options", "fires"),
    [
        (FIRST_FOUND, KUBE_VIP, True),
        (FIRST_FOUND, {"daemonsets": [daemonset("kube-system", "kube-vip-ds")]}, True),
        (FIRST_FOUND, {}, True),
        (FIRST_FOUND, {"nodes": [node("a", "203.0.113.10")]}, False),
        ({}, KUBE_VIP, False),
        (FLANNEL, KUBE_VIP, True),
        (FLANNEL | {"flannel_interface": "kubernetes-internal-ip"}, KUBE_VIP, False),
        (FLANNEL, KUBE_VIP | running(args=["--iface=$(NODE_IP)"]), False),
        ({}, {"planned": False, **KUBE_VIP, **running()}, True),
        (
            {},
            {"planned": False, **KUBE_VIP, **installed(network={"nodeAddressAutodetectionV4": {"firstFound": True}})},
            True,
        ),
    ],
)
def test_the_first_address_may_be_kube_vips(variables, options, fires):
    assert severities("autodetect-vip", variables, **options) == ["warning"] * fires
