"""Flannel and Canal on a real control plane, from upstream's manifests. The kubelet is a stand-in."""

import json

import pytest
import yaml

from tests.lab import state, upstream
from tests.lab.client import is_true, load_objects
from tests.lab.process import wait_for

FLANNEL = {"cni_provider": "flannel"}
CANAL = {"cni_provider": "canal"}
PLACES = {
    "flannel": ("kube-flannel", "kube-flannel-ds", "kube-flannel-cfg"),
    "canal": ("kube-system", "canal", "canal-config"),
}


def daemonset(cluster, provider="flannel"):
    namespace, name, _ = PLACES[provider]
    return cluster.api.get("DaemonSet", name, namespace)


def pod(cluster, provider="flannel"):
    return daemonset(cluster, provider)["spec"]["template"]["spec"]


def data(cluster, provider="flannel"):
    namespace, _, name = PLACES[provider]
    return cluster.api.get("ConfigMap", name, namespace)["data"]


def net_conf(cluster, provider="flannel"):
    return json.loads(data(cluster, provider)["net-conf.json"])


def images(spec):
    return {container["image"] for container in spec.get("initContainers", []) + spec["containers"]}


def pod_ids(cluster):
    return {each["metadata"]["uid"] for each in cluster.api.list("Pod", "kube-flannel")}


def assert_converged(cluster, variables):
    since = cluster.audit.mark()
    assert cluster.play("install", variables).ok().changed == 0
    assert set(cluster.audit.counts(since=since)) <= {"get", "list", "watch"}


@pytest.mark.slow
def test_flannel_is_installed_kept_upgraded_and_reconfigured(lab):
    cluster = lab.cluster(linux=2)
    asked = {
        "flannel_version": "v0.22.0",
        "flannel_port": 4790,
        "flannel_vni": "7",
        "flannel_mtu": 1400,
        "flannel_interface": "kubernetes-internal-ip",
        "flannel_tolerations": [{"operator": "Exists"}],
        "flannel_node_selector": {"kubernetes.io/arch": "amd64"},
        "flannel_priority_class": "system-cluster-critical",
        "flannel_max_unavailable": "100%",
        "cni_registry": "harbor.example.com/proxy",
        "cni_registry_username": "robot",
        "cni_registry_password": "s3cr3t-word",
    }
    checked = cluster.play("install", FLANNEL | asked, check=True, diff=True).ok()
    assert "+kind: DaemonSet" in checked.output and "s3cr3t-word" not in checked.output
    assert cluster.audit.writes() == []

    cluster.play("install", FLANNEL | asked).ok()
    assert all(is_true(node, "Ready") for node in cluster.api.list("Node"))
    conf = {"Network": "100.96.0.0/11", "Backend": {"Type": "vxlan", "Port": 4790, "VNI": 7, "MTU": 1450}}
    assert net_conf(cluster) == conf
    assert "harbor.example.com/proxy/flannel/flannel:v0.22.0" in images(pod(cluster))
    assert cluster.api.get("Secret", "podnet-cni-registry", "kube-flannel")
    assert_converged(cluster, FLANNEL)

    cluster.play("install", FLANNEL | {"flannel_version": "v0.28.9"}).ok()
    spec = pod(cluster)
    assert net_conf(cluster) == conf
    assert images(spec) == {
        "harbor.example.com/proxy/flannel-io/flannel:v0.28.9",
        "harbor.example.com/proxy/flannel-io/flannel-cni-plugin:v1.9.1-flannel3",
    }
    assert spec["containers"][0]["args"] == [
        "--ip-masq",
        "--kube-subnet-mgr",
        "--iface=$(NODE_IP)",
        "--healthz-port=8081",
    ]
    assert "NODE_IP" in {entry["name"] for entry in spec["containers"][0]["env"]}
    assert spec["imagePullSecrets"] == [{"name": "podnet-cni-registry"}]
    assert (spec["tolerations"], spec["priorityClassName"]) == ([{"operator": "Exists"}], "system-cluster-critical")
    assert daemonset(cluster)["spec"]["updateStrategy"]["rollingUpdate"]["maxUnavailable"] == "100%"
    assert len(cluster.api.get("ClusterRole", "flannel")["rules"]) == 3

    before = pod_ids(cluster)
    cluster.play("install", FLANNEL | {"flannel_mtu": 1300}).ok()
    assert net_conf(cluster)["Backend"]["MTU"] == 1350
    assert not before & pod_ids(cluster), "flanneld reads its configuration only when it starts"

    changed = FLANNEL | {"flannel_node_selector": {}, "flannel_image_pull_secrets": [], "flannel_interface": "ens192"}
    cluster.play("install", changed).ok()
    assert pod(cluster)["nodeSelector"] == {"kubernetes.io/os": "linux"}
    assert "imagePullSecrets" not in pod(cluster)
    assert pod(cluster)["containers"][0]["args"][-1] == "--iface=ens192"
    assert_converged(cluster, changed)


def test_a_flannel_applied_by_hand_is_taken_over_as_it_is(lab):
    cluster = lab.cluster(linux=1, running=False)
    cluster.api.patch("Node", "linux-0", {"spec": {"podCIDR": "100.96.0.0/24"}})
    conf = '{"network": "100.96.0.0/11", "Backend": {"Type": "wireguard", "PSK": "c2VjcmV0LWtleQ=="}}'
    for obj in load_objects(upstream.file("flannel/v0.28.9/kube-flannel.yml")):
        if obj["kind"] == "ConfigMap":
            obj["data"]["net-conf.json"] = conf
        if obj["kind"] == "DaemonSet":
            for labels in (obj["spec"]["selector"]["matchLabels"], obj["spec"]["template"]["metadata"]["labels"]):
                labels["k8s-app"] = "flannel"
            container = obj["spec"]["template"]["spec"]["containers"][0]
            container["args"] += ["--iface", "bond0"]
            container["resources"]["requests"]["memory"] = "200Mi"
            container["env"][2]["value"] = "9000"
        cluster.api.create(obj)
    variables = FLANNEL | {"cni_wait": False}
    assert_converged(cluster, variables)

    result = cluster.play("install", variables | {"flannel_mtu": 1400}, diff=True).ok()
    assert "c2VjcmV0LWtleQ" not in result.output
    assert net_conf(cluster)["Backend"] == {"Type": "wireguard", "PSK": "c2VjcmV0LWtleQ==", "MTU": 1480}
    container = pod(cluster)["containers"][0]
    assert (container["args"][-2:], container["resources"]["requests"]["memory"]) == (["--iface", "bond0"], "200Mi")
    assert daemonset(cluster)["metadata"]["generation"] == 2


def test_canal_takes_an_rke_file_and_is_upgraded(lab, tmp_path):
    cluster = lab.cluster("local", linux=1, pod_cidr="10.42.0.0/16", service_cidr="10.43.0.0/16", endpoint="")
    cluster.api.patch("Node", "linux-0", {"spec": {"taints": None}})
    file = tmp_path / "cluster.yml"
    options = {"canal_iface": "eth1", "canal_flannel_backend_port": "4789", "canal_flannel_backend_vni": "42"}
    file.write_text(yaml.safe_dump({"network": {"plugin": "none", "mtu": 1400, "options": options}}))

    cluster.play("install", CANAL | {"cni_cluster_file": file, "calico_version": "v3.26.1"}).ok()
    conf = {"Network": "10.42.0.0/16", "Backend": {"Type": "vxlan", "Port": 4789, "VNI": 42, "MTU": 1450}}
    assert net_conf(cluster, "canal") == conf
    assert "bandwidth" in data(cluster, "canal")["cni_network_config"]
    assert_converged(cluster, CANAL)

    registries = {"cni_registry_map": {"quay.io": "harbor.example.com/quay", "docker.io": "harbor.example.com/hub"}}
    cluster.play("install", CANAL | registries | {"calico_version": "v3.32.1"}).ok()
    kept = data(cluster, "canal")
    assert (net_conf(cluster, "canal"), kept["canal_iface"], kept["veth_mtu"]) == (conf, "eth1", "1400")
    assert '"mtu": __CNI_MTU__' in kept["cni_network_config"] and "bandwidth" not in kept["cni_network_config"]
    controllers = cluster.api.get("Deployment", "calico-kube-controllers", "kube-system")
    assert images(pod(cluster, "canal")) | images(controllers["spec"]["template"]["spec"]) == {
        *(f"harbor.example.com/quay/calico/{name}:v3.32.1" for name in ("node", "cni", "kube-controllers")),
        "harbor.example.com/hub/flannel/flannel:v0.24.4",
    }
    assert_converged(cluster, CANAL)

    # As an upgrade leaves it that is cut off between the DaemonSet and the Deployment.
    edit = ("-n", "kube-system", "set")
    name = "deployment/calico-kube-controllers"
    state.kubectl(cluster.plane, *edit, "image", name, "*=docker.io/calico/kube-controllers:v3.26.1")
    state.kubectl(cluster.plane, *edit, "env", name, "ENABLED_CONTROLLERS=node")
    cluster.play("install", CANAL).ok()
    assert cluster.api.get("Deployment", "calico-kube-controllers", "kube-system")["spec"] == controllers["spec"]


def test_a_range_that_serves_one_node_of_three_stops_the_install(lab):
    cluster = lab.cluster(pod_cidr="192.168.151.0/25", node_mask=25)
    wait_for(lambda: any(event["reason"] == "CIDRNotAvailable" for event in cluster.api.list("Event")))
    result = cluster.play("install", FLANNEL).failed("serves 1 of 3 nodes", "--node-cidr-mask-size=27")
    assert list(result.findings) == ["node-cidr-exhausted"]
    assert len(result.findings["node-cidr-exhausted"]["nodes"]) == 2
    assert cluster.audit.writes() == []


@pytest.mark.parametrize("provider", PLACES)
def test_dual_stack_is_rendered_without_a_cluster(lab, tmp_path, provider):
    file = tmp_path / "kubeadm.yaml"
    networking = {"podSubnet": "fd00:10:244::/56,10.244.0.0/16", "serviceSubnet": "10.96.0.0/16"}
    config = {"apiVersion": "kubeadm.k8s.io/v1beta4", "kind": "ClusterConfiguration", "networking": networking}
    file.write_text(yaml.safe_dump(config))
    variables = {
        "cni_cluster_file": file,
        "cni_manifest_source": upstream.manifest_source(),
        "cni_render_dir": tmp_path,
    }
    lab.play("plan", variables | {"cni_provider": provider, "flannel_backend": "host-gw", "flannel_mtu": 8900}).ok()

    objects = {obj["kind"]: obj for obj in load_objects(tmp_path / "10-overlay.yaml")}
    rendered = objects["ConfigMap"]["data"]
    assert json.loads(rendered["net-conf.json"]) == {
        "Network": "10.244.0.0/16",
        "IPv6Network": "fd00:10:244::/56",
        "EnableIPv6": True,
        "Backend": {"Type": "host-gw"},
    }
    if provider == "flannel":
        assert json.loads(rendered["cni-conf.json"])["plugins"][0]["delegate"]["mtu"] == 8900
    else:
        plugin = json.loads(rendered["cni_network_config"].replace("__CNI_MTU__", rendered["veth_mtu"]))["plugins"][0]
        assert plugin["mtu"] == 8900
        assert plugin["ipam"]["ranges"] == [[{"subnet": "usePodCidr"}], [{"subnet": "usePodCidrIPv6"}]]
        felix = objects["DaemonSet"]["spec"]["template"]["spec"]["containers"][0]
        assert {"name": "FELIX_IPV6SUPPORT", "value": "true"} in felix["env"]
