"""The flat tanzu config, and the configs of RKE1, RKE2, k3s, kubeadm and kind."""

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.base.errors import CniError
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.facts import NetworkOptions
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.load import from_documents

from tests.unit.cluster.reading import read

KIND = "kind: Cluster\napiVersion: kind.x-k8s.io/v1alpha4\n"
KUBEADM = "kind: ClusterConfiguration\napiVersion: kubeadm.k8s.io/v1beta4\n"


@pytest.mark.parametrize(
    ("text", "kind", "cni", "pods", "services"),
    [
        ("CLUSTER_PLAN: dev\nCLUSTER_CIDR:", "tanzu-config", "antrea", "100.96.0.0/11", "100.64.0.0/13"),
        ("CNI: None\nTKG_IP_FAMILY: ipv6", "tanzu-config", "none", "fd00:100:96::/48", "fd00:100:64::/108"),
        ("nodes: [{address: 192.0.2.1}]", "rke1", "canal", "10.42.0.0/16", "10.43.0.0/16"),
        ("network: {plugin: None}", "rke1", "none", "10.42.0.0/16", "10.43.0.0/16"),
        ("cni: [multus, cilium]\ncluster-cidr: 10.8.0.0/16,fd00::/56", "rke2", "cilium", "10.8.0.0/16,fd00::/56", None),
        ("disable: [rke2-canal]\ntls-san: [a]", "rke2", "none", "10.42.0.0/16", "10.43.0.0/16"),
        ("flannel-backend: none\nservice-cidr: 10.9.0.0/16", "k3s", "none", "10.42.0.0/16", "10.9.0.0/16"),
        ("cluster-init: true", "k3s", "flannel", "10.42.0.0/16", "10.43.0.0/16"),
        (KUBEADM, "kubeadm", "none", "", "10.96.0.0/12"),
        (KIND, "kind", "kindnet", "10.244.0.0/16", "10.96.0.0/16"),
        (KIND + "networking: {ipFamily: ipv6}", "kind", "kindnet", "fd00:10:244::/56", "fd00:10:96::/112"),
    ],
)
def test_the_distributions_defaults_are_filled_in(text, kind, cni, pods, services):
    facts = read(text)
    assert (facts.kind, facts.cni, ",".join(facts.pod_cidrs)) == (kind, cni, pods)
    assert ",".join(facts.service_cidrs) == (services or "10.43.0.0/16")


def test_a_flat_config_with_windows():
    facts = read("CLUSTER_PLAN: prod\nIS_WINDOWS_WORKLOAD_CLUSTER: 'true'\nWORKER_MACHINE_COUNT: '5'")
    assert (facts.windows, facts.control_plane.replicas, facts.pools[0].replicas) == (True, 3, 5)
    assert not read("CLUSTER_PLAN: dev\nIS_WINDOWS_WORKLOAD_CLUSTER: 'false'").windows


def test_rke1_network_options_registry_and_node_mask():
    facts = read("""
nodes:
- {address: 203.0.113.1, internal_address: 192.0.2.1, role: [controlplane, etcd, worker]}
- {address: 192.0.2.2, role: [worker]}
network:
  mtu: 1400
  options: {canal_iface: eth1, canal_flannel_backend_port: "4789", canal_flannel_backend_vni: "4096", flannel_iface: x}
services:
  kube-controller: {cluster_cidr: 192.168.151.0/25, extra_args: {node-cidr-mask-size: 25}}
  kubelet: {extra_env: ["https_proxy=http://proxy.example.com", "no_proxy=.svc, localhost"]}
private_registries: [{url: a.example.com}, {url: b.example.com, password: hidden, is_default: true}]
""")
    assert facts.network == NetworkOptions(port=4789, vni=4096, interface="eth1", mtu=1400)
    assert (facts.registry, facts.node_mask_ipv4, facts.api_endpoint) == ("b.example.com", 25, "192.0.2.1:6443")
    assert (facts.node_addresses, facts.pools[0].replicas) == (("192.0.2.1", "192.0.2.2"), 1)
    assert facts.proxy.no_proxy == (".svc", "localhost")
    assert "hidden" not in repr(facts)


@pytest.mark.parametrize(
    "flags", ["{node-cidr-mask-size: '26'}", "[{name: node-cidr-mask-size-ipv4, value: '26'}]"], ids=["map", "list"]
)
def test_kubeadm_flags_in_both_shapes(flags):
    facts = read(KUBEADM + f"networking: {{podSubnet: 10.8.0.0/16}}\ncontrollerManager: {{extraArgs: {flags}}}")
    assert (facts.allocates_node_cidrs, facts.node_mask_ipv4, facts.node_mask_ipv6) == (True, 26, 64)


def test_rke2_and_k3s_are_told_apart_by_path_or_not_at_all():
    config = {"cluster-cidr": "10.8.0.0/16", "kube-controller-manager-arg": ["node-cidr-mask-size=26"]}
    assert from_documents([config], "/etc/rancher/k3s/config.yaml").cni == "flannel"
    assert from_documents([config], "/etc/rancher/rke2/config.yaml").node_mask_ipv4 == 26
    with pytest.raises(CniError, match="could be RKE2's config or k3s's"):
        from_documents([config], "config.yaml")


@pytest.mark.parametrize(
    ("text", "name", "phrase"),
    [
        ("CLUSTER_NAME: shop", "other", "describes the cluster shop, not other"),
        ("CLUSTER_NAME: a\n---\nCLUSTER_NAME: b", None, "2 flat tanzu configs"),
        ("TKG_IP_FAMILY: both", None, "TKG_IP_FAMILY must be"),
        (KIND + "networking: {disableDefaultCNI: maybe}", None, "networking.disableDefaultCNI must be true or false"),
        (
            "services:\n  kube-api: {service_cluster_ip_range: 10.1.0.0/16}\n"
            "  kube-controller: {service_cluster_ip_range: 10.2.0.0/16}",
            None,
            "differs from",
        ),
    ],
)
def test_a_contradiction_is_refused(text, name, phrase):
    with pytest.raises(CniError, match=phrase):
        read(text, name=name)
