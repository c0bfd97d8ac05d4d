"""The life of a cluster under each kind of provider, as the manual tells it."""

import shutil

from tests.lab.client import is_true
from tests.lab.demo import RANGES
from tests.lab.programs import ROOT


def all_ready(cluster):
    return all(is_true(node, "Ready") for node in cluster.api.list("Node"))


def test_a_tkg_cluster_from_its_file_to_its_removal(lab, release):
    cluster = lab.cluster("demo", **RANGES)
    file = shutil.copyfile(ROOT / "examples/tkg-cluster.yaml", lab.folder / "cluster.yaml")
    variables = {**release, "cni_kubeconfig": cluster.kubeconfig, "cni_cluster_file": file}

    refused = lab.play("install", variables).failed("cni-still-managed", "podnet.cni.prepare", "Nothing was changed")
    assert refused.text.count("brings its own antrea") == refused.output.count("fatal:") == 1
    assert cluster.audit.writes() == []

    assert lab.play("prepare", variables).ok().changed
    planned = lab.play("plan", variables).ok().report["changes"]
    installed = lab.play("install", variables).ok()
    assert installed.report["changes"] == planned
    assert all_ready(cluster)

    since = cluster.audit.mark()
    assert lab.play("install", variables).ok().changed == 0
    assert lab.play("doctor", variables).ok().report["doctor"]["verdict"] in ("healthy", "attention")
    assert cluster.audit.writes(since=since) == []

    # As the real calico-node leaves its node when it ends.
    down = {"type": "NetworkUnavailable", "status": "True", "reason": "CalicoIsDown"}
    node = cluster.api.get("Node", "linux-1")
    cluster.api.set_status(node, {"conditions": [*node["status"]["conditions"], down]})
    lab.play("uninstall", {**variables, "cni_confirm": True}).ok()
    assert cluster.api.get("Namespace", "calico-system") is None
    assert not is_true(cluster.api.get("Node", "linux-1"), "NetworkUnavailable")


def test_windows_nodes_come_up_with_no_further_variable(lab, release):
    cluster = lab.cluster(linux=2, windows=1)
    variables = {**release, "cni_kubeconfig": cluster.kubeconfig}

    rehearsed = lab.play("install", variables, check=True, diff=True).ok()
    assert rehearsed.output.count("+kind: Installation") == rehearsed.output.count("+    windowsDataplane: HNS") == 1

    lab.play("install", variables).ok()
    assert all_ready(cluster)
    assert cluster.api.get("DaemonSet", "kube-proxy-windows", "kube-system")
    assert lab.play("install", variables).ok().changed == 0


def test_flannel_is_installed_changed_and_removed(lab, release):
    cluster = lab.cluster(linux=2)
    variables = {**release, "cni_kubeconfig": cluster.kubeconfig, "cni_provider": "flannel"}

    lab.play("install", variables).ok()
    assert all_ready(cluster)
    assert "mtu-change" in lab.play("install", {**variables, "flannel_mtu": 1400}).ok().findings
    assert '"MTU": 1450' in cluster.api.get("ConfigMap", "kube-flannel-cfg", "kube-flannel")["data"]["net-conf.json"]

    lab.play("uninstall", {**variables, "cni_confirm": True}).ok()
    assert cluster.api.get("Namespace", "kube-flannel") is None
