"""Felix's fields, WireGuard, the dataplanes, Whisker and digests."""

from types import SimpleNamespace

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.base.errors import Stopped
from ansible_collections.podnet.cni.plugins.plugin_utils.base.objects import dig
from ansible_collections.podnet.cni.plugins.plugin_utils.checks.before.catalog import BEFORE
from ansible_collections.podnet.cni.plugins.plugin_utils.checks.evidence.rule import Facts, evaluate
from ansible_collections.podnet.cni.plugins.plugin_utils.engine import registries
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.calico import felix, image_set

from tests.unit.networking.sites import DIGEST, node, nodes, severities, site, written
from tests.unit.planning import cluster, daemonset, findings, plan

WINDOWS = {"cni_windows": True}
WIREGUARD = {"calico_wireguard": True}
BPF, NFTABLES, IPTABLES = ({"calico_dataplane": name} for name in ("BPF", "Nftables", "Iptables"))
RUNS_BPF = {"linuxDataplane": "BPF"}
VXLAN = site(encapsulation="VXLAN")
DEFAULT = [{"metadata": {"name": "default"}}]
PINNED = [{"metadata": {"name": "calico-v3.29.7"}}]


def asked(**fields):
    return {"calico_felix": fields}


def proxy(mode="iptables", parked_by=None, labels=None):
    made = daemonset("kube-system", "kube-proxy")
    made["metadata"]["labels"] = labels or {}
    made["spec"]["template"]["spec"]["nodeSelector"] = {parked_by: "true"} if parked_by else {}
    return {"daemonsets": [made], "kube_proxy_config": [{"mode": mode}]}


ARGO = {"argocd.argoproj.io/instance": "addons"}
CASES = {
    "felix-field-refused": [
        (asked(bpfEnabled=True), site(), ["error"]),
        (asked(bpfEnabled=None), site(), ["error"]),
        (asked(nftablesMode="Enabled"), site(), ["error"]),
        (asked(bpfLogLevel="Debug", healthPort=9199), site(), []),
        (asked(programClusterRoutes="Enabled"), site(network={"clusterRoutingMode": "BIRD"}), ["error"]),
        (asked(programClusterRoutes="Enabled"), site(), []),
        (asked(defaultEndpointToHostAction="Drop", healthEnabled=False, ipv6Support=True), site(), ["error"] * 3),
        (asked(healthEnabled=None), site(), []),
        (asked(vxlanMTU=1400), site(network={"mtu": 1450}), ["error"]),
        (asked(vxlanMTU=1400), site(), []),
        (asked(prometheusMetricsPort=9000), site(spec={"nodeMetricsPort": 9091}), ["error"]),
        (asked(prometheusMetricsPort=9000), site(), []),
        (asked(ipipEnabled=False), site(encapsulation="IPIPCrossSubnet"), ["error"]),
        (asked(ipipEnabled=False), VXLAN, []),
        (asked(vxlanEnabled=False), VXLAN, ["error"]),
        (asked(vxlanEnabled=False), site(), []),
        (asked(vxlanPort=8472, vxlanVNI=4095) | WINDOWS, VXLAN, ["error"] * 2),
        (asked(vxlanPort=4789, vxlanVNI=4096) | WINDOWS, VXLAN, []),
        (asked(vxlanPort=8472, vxlanVNI=1), VXLAN, []),
    ],
    "mtu-too-large": [
        (WIREGUARD | {"calico_mtu": 1441}, VXLAN, ["error"]),
        (WIREGUARD | {"calico_mtu": 1440}, VXLAN, []),
        (WIREGUARD, site(network={"mtu": 1450}), ["error"]),
        ({"calico_mtu": 1450}, VXLAN, []),
        (WIREGUARD | {"calico_mtu": 1450, "cni_host_mtu": 9000}, VXLAN, []),
        (WIREGUARD | {"calico_mtu": 8950, "cni_host_mtu": 9000}, VXLAN, ["error"]),
        (WIREGUARD | {"calico_mtu": 1440, "cni_pod_cidrs": "100.96.0.0/11,fd00::/48"}, VXLAN, ["error"]),
    ],
    "wireguard-partial": [
        (WIREGUARD, site(nodes=nodes(kernel="5.5.19")), ["error"]),
        (WIREGUARD, site(nodes=nodes(kernel="5.6.0")), []),
        (WIREGUARD, site(nodes=nodes(kernel="5.4.0-200-generic", osImage="Ubuntu 20.04.6 LTS")), []),
        (WIREGUARD | WINDOWS, VXLAN, ["error"]),
        ({"calico_wireguard": False} | WINDOWS, VXLAN, []),
    ],
    "wireguard-clear-text": [(WIREGUARD, site(), ["info"]), ({}, site(), [])],
    "dataplane-refused": [
        (BPF, site(**proxy()), []),
        (BPF | WINDOWS, VXLAN, ["error"]),
        (BPF, site(nodes=nodes(kernel="5.9.16")), ["error"]),
        (BPF, site(nodes=nodes(kernel="5.10.0")), []),
        (BPF, site("v3.29.7", nodes=nodes(kernel="5.3.0")), []),
        (BPF, site("v3.29.7", nodes=nodes(kernel="5.2.21")), ["error"]),
        (BPF, site(nodes=nodes(kernel="4.18.0-240.el8.x86_64")), ["error"]),
        (BPF, site(nodes=nodes(kernel="4.18.0-305.3.1.el8.x86_64")), []),
        (BPF, site("v3.29.7", nodes=nodes(kernel="4.18.0-193.el8.x86_64")), []),
        (BPF, site(network=RUNS_BPF, nodes=nodes(kernel="5.9.16")), ["warning"]),
        (BPF, site(nodes=nodes(architecture="s390x")), ["error"]),
        (BPF, site(nodes=nodes(architecture="arm64")), []),
        (BPF, site(**proxy("ipvs")), ["error"]),
        (BPF, site("v3.26.1", network={"hostPorts": "Enabled"}), ["error"]),
        (BPF, site("v3.27.3", network={"hostPorts": "Enabled"}), []),
        (BPF | {"cni_pod_cidrs": "100.96.0.0/11,fd00::/48"}, site("v3.26.1"), ["error"]),
        (BPF | {"cni_pod_cidrs": "100.96.0.0/11,fd00::/48"}, site("v3.29.7"), []),
        (IPTABLES, site(network=RUNS_BPF), ["error"]),
        (IPTABLES, site(network=RUNS_BPF, **proxy(parked_by="podnet.cni/parked")), []),
        (IPTABLES, site(network=RUNS_BPF, **proxy(parked_by="non-calico", labels=ARGO)), ["error"]),
        (NFTABLES, site(**proxy("")), ["error"]),
        (NFTABLES, site(**proxy("nftables")), []),
        (NFTABLES, site("v3.27.3", **proxy("nftables")), ["error"]),
        (NFTABLES, site(nodes=nodes(kernel="5.12.0"), **proxy("nftables")), ["error"]),
        (IPTABLES, site(network={"linuxDataplane": "Nftables"}, **proxy("nftables")), ["error"]),
        (IPTABLES, site(**proxy("ipvs")), []),
    ],
    "kube-proxy-mismatch": [(BPF, site(**proxy(labels=ARGO)), ["warning"]), (BPF, site(**proxy()), [])],
    "needs-waiting": [
        (BPF | {"cni_wait": False}, site(), ["error"]),
        (BPF | {"cni_wait": False}, site(network=RUNS_BPF), []),
        ({"calico_bgp_mesh": False, "cni_wait": False}, site(), ["error"]),
        ({"calico_bgp_mesh": False}, site(), []),
    ],
    "whisker-unavailable": [
        ({"calico_whisker": True}, site("v3.29.7"), ["error"]),
        ({"calico_whisker": True, "calico_version": "v3.30.0"}, site("v3.29.7"), []),
        ({}, site(whiskers=DEFAULT), ["error"]),
        ({}, site(goldmanes=DEFAULT), []),
        ({"calico_whisker": True}, site(whiskers=DEFAULT), []),
    ],
    "image-set-missing": [
        ({"calico_version": "v3.32.1"}, site("v3.29.7", imagesets=PINNED), ["error"]),
        ({"calico_version": "v3.32.1", "calico_image_digests": True}, site("v3.29.7", imagesets=PINNED), []),
        ({"calico_whisker": True}, site(imagesets=[{"metadata": {"name": "calico-v3.32.1"}}]), ["error"]),
    ],
}


@pytest.mark.parametrize(
    ("finding_id", "variables", "live", "expected"), [(key, *case) for key, cases in CASES.items() for case in cases]
)
def test_a_rule_fires_and_spares_the_near_miss(finding_id, variables, live, expected):
    assert severities(finding_id, variables, live) == expected


@pytest.mark.parametrize(
    ("field", "variable"),
    [("bpfEnabled", "calico_dataplane"), ("wireguardEnabled", "calico_wireguard"), ("ipipMTU", "calico_mtu")],
)
def test_a_refused_field_names_its_variable(field, variable):
    (finding,) = findings("felix-field-refused", asked(**{field: 1}) | {"calico_mtu": 1400}, **site())
    assert variable in finding.remedy


@pytest.mark.parametrize(
    ("endpoint", "why"),
    [
        (None, "is not known"),
        ("100.64.0.1:443", "ClusterIP"),
        ("100.64.3.7:443", "ClusterIP"),
        ("127.0.0.1:6443", "loopback"),
        ("api.kube-system.svc:443", "cluster's DNS"),
        ("10-0-0-1.default.pod.cluster.local:6443", "cluster's DNS"),
        ("api.example.com:6443", None),
        ("100.72.0.1:6443", None),
        ("[2001:db8::10]:6443", None),
    ],
)
def test_ebpf_needs_an_endpoint_that_works_without_kube_proxy(endpoint, why):
    found = findings("dataplane-refused", BPF, cluster(api_endpoint=endpoint), **site())
    assert [why in finding.summary for finding in found] == [True] * bool(why)


@pytest.mark.parametrize(("outcome", "expected"), [("timeout", ["UDP 51820, which WireGuard needs"]), ("open", [])])
def test_wireguards_port_must_pass(outcome, expected):
    planned, port = plan(WIREGUARD, **site()), "udp/51820"
    attempt = {"port": port, "node": "b", "address": "198.51.100.98", "outcome": outcome}
    hosts = {"a": {"listening": [port], "reached": [attempt]}, "b": {"listening": [port]}}
    rules = [rule for rule in BEFORE if rule.id == "node-port-blocked"]
    found = evaluate(rules, Facts(cluster(), hosts=hosts, planned=planned)).findings
    assert port in planned.cni.traffic.ports
    assert [each.summary.partition(", does")[0] for each in found if each.severity == "error"] == expected


def test_a_node_needs_a_key_for_each_family():
    key = "projectcalico.org/WireguardPublicKey"
    found = [node("a", notes={key: "x", f"{key}V6": "y"}), node("b", notes={key: "x"}), node("c")]
    assert felix.lacking_keys({"wireguardEnabled": True}, found) == ["c"]
    assert felix.lacking_keys({"wireguardEnabled": True, "wireguardEnabledV6": True}, found) == ["b", "c"]


def steps(variables, live):
    """What each write does to the dataplane, to Felix's clearing of kube-proxy's rules, and to kube-proxy."""
    paths = {
        "Installation": ("calicoNetwork", "linuxDataplane"),
        "FelixConfiguration": ("bpfKubeProxyIptablesCleanupEnabled",),
        "DaemonSet": ("template", "spec", "nodeSelector", "podnet.cni/parked"),
    }
    objects = [want.obj for want in written(variables, live) if want.obj["kind"] in paths]
    return [(obj["kind"][0], dig(obj, "spec", *paths[obj["kind"]])) for obj in objects]


def test_services_have_a_proxy_at_every_step_to_ebpf_and_back():
    there = [("F", False), ("I", "Iptables"), ("I", "BPF"), ("D", "true"), ("F", None)]
    assert steps(BPF, site(**proxy())) == there
    back = [("F", False), ("D", None), ("I", "BPF"), ("I", "Iptables"), ("F", None)]
    assert steps(IPTABLES, site(network=RUNS_BPF, **proxy(parked_by="podnet.cni/parked"))) == back


def test_a_kube_proxy_that_another_tool_keeps_is_left_alone():
    assert steps(BPF, site(**proxy(labels=ARGO))) == [("F", False), ("I", "Iptables"), ("I", "BPF")]


@pytest.mark.parametrize("has_it", [True, False])
def test_a_new_registry_must_have_the_pinned_digests(has_it, monkeypatch):
    before = plan({"calico_image_digests": True}, **site()).cni
    after = plan({"cni_registry": "mirror.example"}, **site()).cni
    live = image_set.render("calico-v3.32.1", {"node": before.image("node")}, None, lambda _image: DIGEST)
    held = {f"mirror.example/calico/node:v3.32.1@{DIGEST}": DIGEST} if has_it else {}
    monkeypatch.setattr(registries, "registry_for", lambda _run, _host: SimpleNamespace(digest=held.get))
    found = []
    run = SimpleNamespace(report=SimpleNamespace(add=found.append, changes=[]))

    def render():
        images = {"node": after.image("node")}
        return image_set.render("calico-v3.32.1", images, live, lambda image: registries.digest_of(run, image))

    if has_it:
        assert render()["spec"] == live["spec"]
    else:
        with pytest.raises(Stopped, match="Nothing was changed"):
            render()
    assert [finding.id for finding in found] == ["image-missing"] * (not has_it)
