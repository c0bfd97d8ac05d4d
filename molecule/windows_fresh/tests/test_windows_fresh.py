import json

import pytest

from tests.lab.client import is_true
from tests.lab.windows.stories import seen_on

# Otherwise testinfra connects to every host of the inventory, with the real ssh.
testinfra_hosts = ["local://"]
both = pytest.mark.parametrize("name", ["old", "new"])
ENDPOINT = {"KUBERNETES_SERVICE_HOST": "203.0.113.10", "KUBERNETES_SERVICE_PORT": "6443"}


def pod_of(api, name, namespace):
    return api.get("DaemonSet", name, namespace)["spec"]["template"]["spec"]


@both
def test_the_node_came_up_without_ever_being_deadlocked(scenario, name):
    seen = seen_on(scenario.variables["lab_disks"][name])
    assert seen["networks"] == {"External": "Overlay", "Calico": "Overlay"}
    assert seen["endpoints"] == ["Calico_ep"] and seen["proxy_serves"]
    assert seen["blocked_startups"] == 0
    assert seen["hns_writes"] == []
    assert is_true(scenario.planes[name].api.get("Node", "windows-0"), "Ready")


@both
def test_everything_that_windows_needs_was_written_before_it_was_switched_on(scenario, name):
    plane = scenario.planes[name]
    network = plane.api.get("Installation", "default")["spec"]["calicoNetwork"]
    assert (network["bgp"], network["ipPools"][0]["encapsulation"]) == ("Disabled", "VXLAN")
    assert plane.api.get("IPAMConfig", "default")["spec"] == {"strictAffinity": True, "autoAllocateBlocks": True}
    assert plane.api.get("ConfigMap", "kubernetes-services-endpoint", "tigera-operator")["data"] == ENDPOINT
    writes = [f"{write.resource}/{write.name}" for write in plane.audit.writes() if write.resource != "leases"]
    switch = "daemonsets/calico-node-windows" if name == "old" else "installations/default"
    milestones = ["configmaps/kubernetes-services-endpoint", "installations/default", "ipamconfigs/default"]
    assert [write for write in writes if write in (*milestones, switch)] == [*milestones, switch]


def test_the_manifest_of_3_26_is_filled_in(scenario, host):
    api = scenario.planes["old"].api
    data = api.get("ConfigMap", "calico-windows-config", "calico-system")["data"]
    assert data.items() >= {**ENDPOINT, "K8S_SERVICE_CIDR": "100.64.0.0/13", "DNS_NAME_SERVERS": "100.64.0.10"}.items()
    pod = pod_of(api, "calico-node-windows", "calico-system")
    images = {container["image"] for container in pod["initContainers"] + pod["containers"]}
    assert images == {"registry.example.com/proxy/calico/windows:v3.26.1"}
    warnings = " ".join(json.loads((scenario.folder / "old.json").read_text())["warnings"])
    assert "helper.psm1" in warnings and "does not refresh its token" in warnings
    disks = scenario.variables["lab_disks"]
    assert host.file(f"{disks['old']}/k/config").contains("server: https://")
    assert not host.file(f"{disks['new']}/k/config").exists


def test_the_operator_runs_windows_from_3_27(scenario):
    api = scenario.planes["new"].api
    spec = api.get("Installation", "default")["spec"]
    assert (spec["calicoNetwork"]["windowsDataplane"], spec["serviceCIDRs"]) == ("HNS", ["100.64.0.0/13"])
    assert is_true(api.get("TigeraStatus", "calico-windows"), "Available")


@both
def test_kube_proxy_matches_the_cluster(scenario, name):
    api = scenario.planes[name].api
    pod = pod_of(api, "kube-proxy-windows", "kube-system")
    version = api.request("GET", "/version")["gitVersion"].partition("+")[0]
    image = f"registry.example.com/proxy/sigwindowstools/kube-proxy:{version}-calico-hostprocess"
    assert pod["containers"][0]["image"] == image
    assert pod["securityContext"]["windowsOptions"]["hostProcess"]
