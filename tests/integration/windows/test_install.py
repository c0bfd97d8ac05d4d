"""`install` on mixed clusters that already have a history."""

import json

import pytest

from tests.lab import seed, upstream
from tests.lab.client import is_true, load_objects
from tests.lab.process import wait_for
from tests.lab.windows import stories

PAUSED, HOLD = "cluster.x-k8s.io/paused", "podnet.cni/hold"


@pytest.mark.slow
def test_the_plain_manifests_of_3_26_are_put_right_and_later_handed_to_the_operator(lab):
    nodes = stories.mixed_cluster(lab, 2)
    cluster, api = nodes.cluster, nodes.api
    stories.install_by_hand(cluster, "v3.26.1")
    cluster.play("install").ok()
    assert stories.is_up(nodes, "windows-0") and stories.is_up(nodes, "windows-1")
    (container,) = api.get("DaemonSet", "kube-proxy-windows", "kube-system")["spec"]["template"]["spec"]["containers"]
    assert "command" not in container and len(container["volumeMounts"]) == 1

    mark = cluster.audit.mark()
    again = cluster.play("install").ok()
    assert cluster.audit.writes(since=mark) == []
    assert "podnet.cni.windows_hns" not in again.output

    before = api.get("DaemonSet", "calico-node-windows", "calico-system")
    cluster.play("install", {"calico_version": "v3.29.7"}).ok()
    after = api.get("DaemonSet", "calico-node-windows", "calico-system")
    assert after["metadata"]["uid"] == before["metadata"]["uid"]
    pods = api.list("Pod", "calico-system", labelSelector="k8s-app=calico-node-windows")
    assert [pod["spec"]["containers"][0]["image"] for pod in pods] == ["docker.io/calico/node-windows:v3.29.7"] * 2
    assert all(is_true(pod, "Ready") for pod in pods)
    assert api.get("ConfigMap", "calico-windows-config", "calico-system") is None
    assert nodes["windows-0"].calico.wiped == []


@pytest.mark.slow
def test_windows_joins_a_running_linux_cluster_once_the_encapsulation_may_change(lab):
    nodes = stories.mixed_cluster(lab, 0)
    cluster = nodes.cluster
    cluster.play("install", {"calico_version": "v3.26.1"}).ok()
    node = nodes.join("windows-0", "198.51.100.110")
    cluster.play("install").failed("encapsulation-change", "Nothing was changed")
    cluster.play("install", {"cni_ignore": "encapsulation-change"}).ok()
    assert [pool["spec"]["vxlanMode"] for pool in nodes.api.list("IPPool")] == ["Always"]
    assert stories.is_up(nodes, "windows-0") and node.calico.blocked_startups == 0


def test_a_plan_from_a_file_alone_renders_the_whole_installation_and_waits_for_a_version(lab, tmp_path):
    config = tmp_path / "config.yaml"
    config.write_text("CLUSTER_NAME: blue\nCLUSTER_PLAN: dev\nCNI: none\nIS_WINDOWS_WORKLOAD_CLUSTER: true\n")
    variables = {
        "cni_cluster_file": config,
        "cni_api_endpoint": "203.0.113.10:6443",
        "cni_manifest_source": upstream.manifest_source(),
        "cni_render_dir": tmp_path / "out",
        "windows_hns_adapter": "NIC {0} #1: 'a'",
    }
    assert "kube-proxy for Windows is left out" in lab.play("plan", variables).ok().text
    (installation,) = load_objects(tmp_path / "out/40-windows-calico.yaml")
    assert installation["spec"]["windowsNodes"] == {"vxlanAdapter": "NIC {0} #1: 'a'"}
    assert installation["spec"]["calicoNetwork"].keys() >= {"ipPools", "windowsDataplane"}


@pytest.mark.slow
def test_a_declared_machine_that_never_joins_fails_a_first_install_by_its_pools_name(lab):
    cluster, management = lab.cluster(windows=2), lab.management()
    management.add_cluster(windows=3)
    management.add_bootstrap()
    management.add_kubeconfig_secret(cluster.kubeconfig)
    variables = {"cni_management_kubeconfig": str(management.kubeconfig), "cni_cluster_name": "windows-cluster"}
    missing = "the pool md-1 declares 3 Windows machines, and 2 joined"

    run = cluster.play("install", {**variables, "calico_version": "v3.26.1", "cni_timeout": 40}).failed(missing)
    assert run.findings["windows-machines-missing"]["severity"] == "error"

    # The pool has healthy nodes by now.
    for playbook, check in (("install", False), ("doctor", False), ("verify", True)):
        finding = cluster.play(playbook, variables, check=check).ok().findings["windows-machines-missing"]
        assert (finding["severity"], finding["evidence"]) == ("warning", [missing])


def test_health_checks_are_held_and_put_back_after_a_failure_and_after_a_kill(lab):
    cluster, management = lab.cluster(), lab.management()
    seed.add_node(cluster.api, "windows-0", "198.51.100.110", os="windows")
    management.add_cluster(windows=1)
    management.add_bootstrap()
    management.add_kubeconfig_secret(cluster.kubeconfig)
    management.add_health_check(suffix="ours")
    management.add_health_check(suffix="theirs")
    management.api.patch("MachineHealthCheck", "windows-cluster-theirs", new_notes({PAUSED: "true"}), "default")
    management.add_health_check("another-cluster")

    def notes():
        checks = management.api.list("MachineHealthCheck")
        return {check["metadata"]["name"]: check["metadata"].get("annotations", {}) for check in checks}

    before = notes()
    variables = {"cni_management_kubeconfig": str(management.kubeconfig), "cni_cluster_name": "windows-cluster"}
    cluster.operator.pause()
    cluster.play("install", {**variables, "cni_timeout": 2}).failed("Timed out")
    assert [write.name for write in management.audit.writes()] == ["windows-cluster-ours"] * 2
    assert notes() == before

    killed = cluster.start("install", variables)
    wait_for(lambda: "Waiting for Calico" in killed.output, "the wait")
    killed.stop()
    held = notes()
    assert PAUSED in held["windows-cluster-ours"]
    assert json.loads(held["windows-cluster-ours"][HOLD])["format_version"] == 1
    assert {**held, "windows-cluster-ours": {}} == before

    cluster.operator.resume()
    cluster.play("install", {**variables, "cni_hold_health_checks": False}).ok()
    assert notes() == before


def new_notes(annotations):
    return {"metadata": {"annotations": annotations}}
