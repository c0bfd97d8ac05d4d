"""A node's HNS network: known to exist, repaired where it does not, and kept with nobody there."""

import pytest

from tests.lab.client import is_true, timestamp
from tests.lab.process import wait_for
from tests.lab.windows import stories
from tests.lab.windows.calico import BIN_DIR, CONF_DIR

QUICK = {"windows_hns_grace": 2, "windows_hns_settle": 5, "cni_timeout": 180}


def calico_is_ready(nodes, name):
    pods = nodes.api.list(
        "Pod", "calico-system", labelSelector="k8s-app=calico-node-windows", fieldSelector=f"spec.nodeName={name}"
    )
    return bool(pods) and is_true(pods[0], "Ready")


def join_with_a_ready_pod_and_no_network(nodes, name, address):
    nodes.pause()
    node = nodes.join(name, address)
    node.calico.startup_works = False
    nodes.resume()
    wait_for(lambda: calico_is_ready(nodes, name), "Calico's pod")
    assert not node.calico.networked
    return node


@pytest.mark.slow
def test_reboots_and_replacements_need_no_run_and_a_failing_start_up_is_repaired(lab):
    nodes = stories.mixed_cluster(lab, 1)
    cluster, first = nodes.cluster, nodes["windows-0"]
    cluster.play("install", {**QUICK, "calico_version": "v3.29.7"}).ok()
    mark = cluster.audit.mark()

    # The old network is still there when kube-proxy's pod starts, and then Calico deletes it and cannot make another.
    old = first.machine.hns.network("Calico")["ID"]
    first.calico.held_at_start, first.machine.hns.chooses_adapter = True, False
    first.machine.reboot(0)
    wait_for(lambda: not first.proxy_serves, "the reboot")
    assert first.machine.hns.network("Calico")["ID"] == old
    first.calico.held_at_start = False
    wait_for(lambda: stories.is_up(nodes, "windows-0"), "the rebooted node")
    assert first.machine.hns.network("Calico")["ID"] != old

    nodes.leave("windows-0")
    nodes.pause()
    bare = nodes.join("windows-1", "198.51.100.111")
    bare.back_off = 1
    for folder in (BIN_DIR, CONF_DIR):
        bare.machine.path(folder).rmdir()
    nodes.resume()
    wait_for(lambda: stories.is_up(nodes, "windows-1"), "the replacement")
    assert bare.machine.firewall == ["OverlayTraffic4789UDP"]
    assert cluster.audit.writes(since=mark) == []

    nodes.leave("windows-1")
    join_with_a_ready_pod_and_no_network(nodes, "windows-2", "198.51.100.112")
    cluster.play("install", QUICK).ok()
    assert stories.is_up(nodes, "windows-2")

    cluster.play("install", {"windows_hns_unattended": False}).ok()
    assert not nodes.api.get("DaemonSet", "podnet-cni-hns-keeper", "calico-system")


@pytest.mark.parametrize("version", [pytest.param("v3.29.7", marks=pytest.mark.slow), "v3.26.1"])
def test_beside_a_kube_proxy_without_a_probe_a_ready_pod_is_not_taken_for_a_network(lab, version):
    nodes = stories.mixed_cluster(lab, 0)
    cluster = nodes.cluster
    stories.add_upstream_proxy(cluster)
    cluster.play("install", {"cni_windows": True, "calico_version": version, "windows_hns_unattended": False}).ok()
    node = join_with_a_ready_pod_and_no_network(nodes, "windows-0", "198.51.100.110")

    if version == "v3.26.1":
        # Its start-up reports nothing, so nothing tells this node from a healthy one.
        cluster.api.wait("Node", "windows-0", until="Ready")
        mark = cluster.audit.mark()
        for playbook in ("install", "doctor"):
            assert cluster.play(playbook).ok().findings["windows-network-unproven"]["nodes"] == ["windows-0"]
        assert (cluster.audit.writes(since=mark), node.script_pods) == ([], [])
    else:
        node.age_calico(timestamp(600))
        cluster.play("doctor").failed("windows-network-missing")

    cluster.play("doctor", {**QUICK, "cni_repair": True}).ok()
    assert stories.is_up(nodes, "windows-0")
    mark = cluster.audit.mark()
    assert "windows-network-unproven" not in cluster.play("install").ok().findings
    assert cluster.audit.writes(since=mark) == []
