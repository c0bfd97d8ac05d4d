"""The stand-ins reproduce the faults that the collection exists to cure. No product code is involved."""

from tests.lab.process import wait_for
from tests.lab.windows import stories


def test_the_service_address_deadlocks_although_external_exists_and_the_real_one_does_not(lab):
    nodes = stories.mixed_cluster(lab, 1)
    stories.install_by_hand(nodes.cluster, "v3.29.7")
    stories.wait_for_deadlock(nodes, attempts=20)
    node = nodes["windows-0"]
    assert [network["Name"] for network in node.machine.hns.switched] == ["External"]
    assert not node.proxy_serves

    data = {"KUBERNETES_SERVICE_HOST": "203.0.113.10", "KUBERNETES_SERVICE_PORT": "6443"}
    nodes.api.patch("ConfigMap", "kubernetes-services-endpoint", {"data": data}, "tigera-operator")
    wait_for(lambda: stories.is_up(nodes, "windows-0"), "the node")


def test_the_plain_manifests_of_3_26_make_no_network_and_external_alone_does_not_help(lab):
    nodes = stories.mixed_cluster(lab, 1)
    node = nodes["windows-0"]
    node.machine.hns.add("External", "Overlay")
    stories.install_by_hand(nodes.cluster, "v3.26.1")
    wait_for(lambda: "Cannot determine API server" in str(nodes.api.list("Pod", "calico-system")), "the installer")
    assert not node.calico.networked and not node.proxy_serves

    # With the address that every other pod uses, the installer passes; the first start deletes the hand-made network.
    data = {"KUBERNETES_SERVICE_HOST": stories.CLUSTER_IP, "KUBERNETES_SERVICE_PORT": "443"}
    nodes.api.patch("ConfigMap", "calico-windows-config", {"data": data}, "calico-system")
    (pod,) = nodes.api.list("Pod", "calico-system", labelSelector="k8s-app=calico-node-windows")
    nodes.api.delete("Pod", pod["metadata"]["name"], "calico-system")
    stories.wait_for_deadlock(nodes)
    assert node.calico.wiped == ["External"]
    assert not node.calico.networked
