"""A running cluster that nothing describes."""

import json

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.running import from_running

from tests.unit.cluster.descriptions import resource
from tests.unit.cluster.reading import read

KUBEADM = resource(
    "v1",
    "ConfigMap",
    "kubeadm-config",
    data={
        "ClusterConfiguration": "clusterName: shop\ncontrolPlaneEndpoint: 203.0.113.7\n"
        "networking: {podSubnet: 10.8.0.0/16, serviceSubnet: 10.9.0.0/16}"
    },
)


def running(config=None, pods=(), service_cidrs=(), nodes=(), version="v1.30.1"):
    return from_running(
        kubeadm_config=config,
        control_plane_pods=list(pods),
        service_cidrs=list(service_cidrs),
        nodes=list(nodes),
        server_version=version,
    )


def component(name, *flags, **environment):
    env = [{"name": key, "value": value} for key, value in environment.items()]
    return {"spec": {"containers": [{"name": name, "command": [name, *flags], "env": env}]}}


def node(pod_cidr=None, **metadata):
    return resource("v1", "Node", "n", None, spec={"podCIDR": pod_cidr}, **metadata)


def test_kubeadm_config_alone():
    facts = running(KUBEADM)
    assert (facts.kind, facts.name, facts.api_endpoint) == ("running", "shop", "203.0.113.7:6443")
    assert (facts.pod_cidrs, facts.service_cidrs, facts.dns_address) == (
        ("10.8.0.0/16",),
        ("10.9.0.0/16",),
        "10.9.0.10",
    )


def test_what_is_in_force_wins_over_kubeadm_config():
    flags = ["--allocate-node-cidrs", "--cluster-cidr", "192.168.151.0/25", "--node-cidr-mask-size=25"]
    server = component("kube-apiserver", "--service-cluster-ip-range=10.7.0.0/16", HTTPS_PROXY="http://u:p@proxy")
    pods = [component("kube-controller-manager", *flags), server]
    facts = running(KUBEADM, pods)
    assert (facts.pod_cidrs, facts.allocates_node_cidrs, facts.node_mask_ipv4) == (("192.168.151.0/25",), True, 25)
    assert (facts.service_cidrs, facts.dns_address, facts.proxy.https) == (
        ("10.7.0.0/16",),
        "10.7.0.10",
        "http://proxy",
    )
    ranges = [
        {"metadata": {"name": name}, "spec": {"cidrs": [cidr]}}
        for name, cidr in (("extra", "10.6.0.0/24"), ("kubernetes", "10.5.0.0/24"))
    ]
    assert running(KUBEADM, pods, ranges).service_cidrs == ("10.5.0.0/24", "10.6.0.0/24")


def test_a_controller_manager_without_the_flag_allocates_nothing():
    assert running(KUBEADM, [component("kube-controller-manager")]).allocates_node_cidrs is False


def test_a_cluster_that_shows_nothing_gets_no_guess():
    facts = running(nodes=[node()])
    assert (facts.name, facts.pod_cidrs, facts.service_cidrs, facts.allocates_node_cidrs) == (None, (), (), None)


K3S = json.dumps(["server", "--cluster-cidr", "10.8.0.0/16", "--flannel-backend=none", "--token", "********"])
RKE1 = {"rke.cattle.io/internal-ip": "192.0.2.1"}


@pytest.mark.parametrize(
    ("seen", "version", "expected"),
    [
        (node(annotations={"k3s.io/node-args": K3S}), "v1.30.1+k3s1", ("k3s", "none", ("10.8.0.0/16",))),
        (node(), "v1.30.1+rke2r1", ("rke2", "canal", ("10.42.0.0/16",))),
        (node(labels={"microk8s.io/cluster": "true"}), "v1.30.1", ("microk8s", "calico", ("10.1.0.0/16",))),
        (node("10.42.3.0/24", annotations=RKE1), "v1.30.1", ("rke1", "none", ("10.42.0.0/16",))),
        (node("192.168.151.0/25", annotations=RKE1), "v1.30.1", ("rke1", "none", ())),
    ],
)
def test_distributions_are_told_by_their_nodes(seen, version, expected):
    facts = running(nodes=[seen], version=version)
    assert (facts.kind, facts.cni, facts.pod_cidrs) == expected


def test_the_same_objects_saved_to_a_file():
    facts = read({"kind": "List", "items": [KUBEADM, node("10.8.0.0/26", labels={"kubernetes.io/os": "windows"})]})
    assert (facts.source, facts.name, facts.windows, facts.node_mask_ipv4) == ("c.yaml", "shop", True, 26)
