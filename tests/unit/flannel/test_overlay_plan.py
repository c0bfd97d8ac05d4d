import hashlib
import re

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.base.errors import CniError
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.facts import NetworkOptions
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.catalog import PROVIDERS
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.flannel.live import flags_of, flanneld
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.flannel.workload import image_for, shape_daemonset

from tests.lab import upstream
from tests.lab.client import load_objects
from tests.unit.flannel.overlays import CANAL, FLANNEL, running
from tests.unit.planning import cluster, plan

RKE = cluster(kind="rke1", network=NetworkOptions("vxlan", 4789, 42, "eth1", 1400))


def overlay(variables=None, described=None, **sources):
    return plan(FLANNEL | (variables or {}), described, **sources).cni


def shipped(chosen, kind):
    return next(obj for obj in load_objects(upstream.file(chosen.manifest.relative)) if obj["kind"] == kind)


@pytest.mark.parametrize(
    "variables",
    [{"flannel_version": version} for version in ("v0.22.0", "v0.28.9")]
    + [CANAL | {"calico_version": version} for version in upstream.CALICO_VERSIONS],
)
def test_the_tables_agree_with_upstream(variables):
    chosen = overlay(variables)
    content = upstream.file(chosen.manifest.relative).read_bytes()
    assert hashlib.sha256(content).hexdigest() == chosen.manifest.sha256
    assert {image.source for image in chosen.images} == set(re.findall(r"^ +image: (\S+)", content.decode(), re.M))


@pytest.mark.parametrize(
    ("variables", "described", "sources", "backend"),
    [
        ({}, None, {}, {"Type": "vxlan"}),
        ({}, cluster(windows=True), {}, {"Type": "vxlan", "Port": 4789, "VNI": 4096}),
        ({"cni_windows": True}, None, running(VNI=5000), {"Type": "vxlan", "Port": 4789, "VNI": 5000}),
        ({"cni_windows": True, "flannel_backend": "host-gw"}, None, {}, {"Type": "host-gw"}),
        ({}, RKE, {}, {"Type": "vxlan", "Port": 4789, "VNI": 42, "MTU": 1450}),
        ({"flannel_vni": 9, "flannel_port": 8472}, RKE, {}, {"Type": "vxlan", "VNI": 9, "MTU": 1450}),
        ({}, RKE, running(DirectRouting=True), {"Type": "vxlan", "DirectRouting": True}),
        ({"flannel_port": 8472}, None, running(port=4789), {"Type": "vxlan", "Port": 8472}),
        ({"flannel_backend": "wireguard", "flannel_port": 5}, None, {}, {"Type": "wireguard", "ListenPort": 5}),
        ({"flannel_backend": "wireguard"}, None, running(VNI=2, MTU=1400), {"Type": "wireguard", "MTU": 1430}),
        ({"flannel_net_conf_override": {"backend": {"gbp": None}}}, None, running(GBP=True), {"Type": "vxlan"}),
    ],
)
def test_the_backend_follows_the_precedence(variables, described, sources, backend):
    assert overlay(variables, described, **sources).conf.data["Backend"] == backend


def test_ipv6_alone_turns_ipv4_off():
    assert overlay({}, cluster(pod_cidrs=("fd00:1::/56",))).conf.data == {
        "EnableIPv4": False,
        "EnableIPv6": True,
        "IPv6Network": "fd00:1::/56",
        "Backend": {"Type": "vxlan"},
    }


@pytest.mark.parametrize(
    ("live", "version", "expected"),
    [
        ("flannel/flannel:v0.22.0", "v0.28.9", "ghcr.io/flannel-io/flannel:v0.28.9"),
        ("r.example/hub/flannel/flannel:v0.22.0", "v0.24.0", "r.example/hub/flannel/flannel:v0.24.0"),
        ("r.example/own-flannel:v0.22.0", "v0.28.9", "r.example/own-flannel:v0.28.9"),
        ("r.example/flannel/flannel:v0.22.0@sha256:ab", "", "r.example/flannel/flannel:v0.22.0@sha256:ab"),
    ],
)
def test_images_keep_coming_from_where_they_did(live, version, expected):
    assert overlay({"flannel_version": version}, **running(image=live)).images[0].destination == expected


def test_a_manifest_that_names_the_release_before_gets_the_right_tag():
    chosen = overlay({"flannel_version": "v0.23.0"})
    assert image_for(chosen, "docker.io/flannel/flannel:v0.22.3").destination == "docker.io/flannel/flannel:v0.23.0"


def data_of(chosen):
    return PROVIDERS[chosen.live.layout.provider].config_data(chosen, shipped(chosen, "ConfigMap")["data"])


@pytest.mark.parametrize(
    ("provider", "interface", "flags", "in_config_map"),
    [
        (FLANNEL, "eth1", ["--iface=eth1"], None),
        (FLANNEL, "interface=^en.*$", ["--iface-regex=^en.*$"], None),
        (CANAL, "eth1", [], "eth1"),
        (CANAL, "can-reach=198.51.100.1", ["--iface-can-reach=198.51.100.1"], ""),
    ],
)
def test_the_interface_reaches_flanneld(provider, interface, flags, in_config_map):
    chosen = overlay(provider | {"flannel_interface": interface, "flannel_update_strategy": "ondelete"})
    daemonset = shipped(chosen, "DaemonSet")
    shape_daemonset(daemonset, chosen)
    assert [flag for flag in flags_of(flanneld(daemonset)) if "iface" in flag] == flags
    assert data_of(chosen).get("canal_iface") == in_config_map
    assert daemonset["spec"]["updateStrategy"] == {"type": "OnDelete"}


def test_canal_on_k3s_lets_pods_forward():
    chosen = overlay(CANAL, cluster(kind="k3s"))
    assert '"allow_ip_forwarding": true' in data_of(chosen)["cni_network_config"]


@pytest.mark.parametrize(
    ("variables", "described", "sources", "phrase"),
    [
        ({"flannel_version": "0.20.2"}, None, {}, "knows Flannel v0.22.0 to"),
        ({}, None, running(image="flannel:latest"), "Set flannel_version"),
        (CANAL, None, running("canal", image="node@sha256:ab"), "Set calico_version"),
        ({}, cluster(pod_cidrs=()), {}, "Set cni_pod_cidrs"),
        ({"cni_pod_cidrs": "10.1.0.0/16,10.2.0.0/16"}, None, {}, "one range of each family"),
        ({"flannel_interface": "eth0 --ip-masq"}, None, {}, "flannel_interface is"),
        ({"flannel_net_conf_override": {"Network": "10.0.0.0/8"}}, None, {}, "Use cni_pod_cidrs"),
        ({}, cluster(network=NetworkOptions(backend="ipsec")), {}, "backend in cluster.yaml is 'ipsec'"),
        ({}, None, running(data={"net-conf.json": "{,"}), "kube-flannel/kube-flannel-cfg is not JSON"),
        ({}, None, running(Port="8472"), "Backend.Port of net-conf.json"),
    ],
)
def test_bad_input_is_named(variables, described, sources, phrase):
    with pytest.raises(CniError, match=re.escape(phrase)):
        overlay(variables, described, **sources)
