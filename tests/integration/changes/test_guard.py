"""The guard, under the real DaemonSet controller. The kubelets and the operator are stand-ins."""

import json
import os
import random

import pytest

from tests.integration.changes.steps import AGENTS, install, objects, revisions
from tests.integration.lifecycle.test_interruptions import EVERY_CUT, SEED, interrupt
from tests.lab import state
from tests.lab.faulty import FaultyProxy

BAD = "typo.example"


def agents(cluster, provider):
    name, namespace = AGENTS[provider]
    pods = [pod for pod in cluster.api.list("Pod", namespace) if pod["metadata"]["ownerReferences"][0]["name"] == name]
    return {pod["spec"]["nodeName"]: pod["metadata"]["uid"] for pod in pods}


def replaced(before, after):
    return [node for node in before if before[node] != after.get(node)]


def running(lab, provider, **variables):
    cluster = lab.cluster(linux=3)
    install(cluster, provider, {"calico_version": "v3.29.7", "flannel_version": "v0.22.0", **variables})
    cluster.kubelet.fail_pulls(BAD)
    return cluster


def test_a_bad_registry_reaches_one_node_and_is_halted_or_undone(lab):
    cluster, variables = running(lab, "canal"), {"cni_provider": "canal", "cni_registry": BAD}
    before, pods = objects(cluster.api), agents(cluster, "canal")

    planned = cluster.play("plan", {**variables, "cni_fail_on_drift": True}).failed(
        "drift", "restarts kube-system/canal on 3 nodes"
    )
    assert planned.report["preview"]["restarts"][0] == {"workload": "kube-system/canal", "nodes": 3}
    cluster.play("install", {**variables, "cni_rollback_on_failure": False}).failed(
        "change-failed", "cannot pull", "is halted"
    )
    assert replaced(pods, agents(cluster, "canal")) == ["linux-1"]

    # The next run takes the change up where it was halted.
    result = cluster.play("install", variables).failed("change-failed", "was rolled back")
    assert "change-unfinished" in result.findings
    assert replaced(pods, agents(cluster, "canal")) == ["linux-1"]
    assert (state.differences(before, objects(cluster.api)), revisions(cluster.api)) == ([], ["undone"])
    cluster.play("plan", {"cni_provider": "canal", "cni_fail_on_drift": True}).ok()


def test_a_failure_that_was_there_before_is_not_the_changes(lab):
    cluster = running(lab, "flannel")
    cluster.kubelet.fail_pulls("flannel", node="linux-2")
    (pod,) = cluster.api.list("Pod", "kube-flannel", fieldSelector="spec.nodeName=linux-2")
    cluster.api.delete("Pod", pod["metadata"]["name"], "kube-flannel")
    variables = {"cni_provider": "flannel", "flannel_mtu": 1400, "cni_timeout": 20}
    result = cluster.play("install", variables).failed("Timed out", "linux-2")
    assert "change-failed" not in result.findings
    assert "1450" in cluster.api.get("ConfigMap", "kube-flannel-cfg", "kube-flannel")["data"]["net-conf.json"]


@pytest.mark.slow
def test_an_upgrade_is_undone_only_until_the_new_operator_is_up(lab):
    cluster, upgrade = running(lab, "calico"), {"calico_version": "v3.32.1"}
    pods = agents(cluster, "calico")
    cluster.kubelet.fail_pulls("operator:v1.42")
    cluster.play("install", upgrade).failed("tigera/operator:v1.42.3", "was rolled back")
    assert agents(cluster, "calico") == pods

    cluster.kubelet.allow_pulls()
    cluster.kubelet.fail_pulls("calico/node:v3.32")
    cluster.play("install", upgrade).failed("halted, and not undone", "run podnet.cni.install again")
    assert len(replaced(pods, agents(cluster, "calico"))) == 1
    cluster.play("rollback", {"cni_confirm": True}).failed("downgrade", "Nothing was changed")

    cluster.kubelet.allow_pulls()
    cluster.play("install").ok()
    installation = cluster.api.get("Installation", "default")
    assert (installation["status"]["calicoVersion"], installation["spec"]["nodeUpdateStrategy"]["type"]) == (
        "v3.32.1",
        "RollingUpdate",
    )
    assert "calicoNodeDaemonSet" not in installation["spec"]
    assert revisions(cluster.api) == ["undone", "done"]


@pytest.mark.parametrize("provider", ["flannel", "calico"] if EVERY_CUT else ["flannel"])
def test_a_guarded_change_and_its_rollback_are_finished_after_a_kill(lab, provider):
    cluster = running(lab, provider)
    runs = {
        "install": {"cni_provider": provider, "flannel_mtu": 1400, "calico_mtu": 1400},
        "rollback": {"cni_confirm": True},
    }
    expected, cuts = {}, {}
    for playbook, variables in runs.items():
        with FaultyProxy(cluster.plane) as proxy:
            cluster.play(playbook, {**variables, "cni_kubeconfig": proxy.kubeconfig}).ok()
        expected[playbook], cuts[playbook] = objects(cluster.api), list(range(1, len(proxy.writes) + 1))
        if not EVERY_CUT:
            cuts[playbook] = random.Random(f"{SEED} {playbook}").sample(cuts[playbook][2:-2], 1)
    for index in range(max(map(len, cuts.values()))):
        for playbook, variables in runs.items():
            last = index < len(cuts[playbook]) and interrupt(cluster, playbook, variables, cuts[playbook][index])
            cluster.play(playbook, variables).ok()
            assert state.differences(expected[playbook], objects(cluster.api)) == [], (playbook, last)
            assert set(revisions(cluster.api)) <= {"done", "undone"}


def test_a_slip_that_may_reach_the_wrong_cluster_stops_before_any_write(lab):
    cluster = lab.cluster(running=False)
    variables = {"cni_manifest_source": cluster.variables["cni_manifest_source"], "cni_wait": False}
    env = {"KUBECONFIG": cluster.kubeconfig}
    lab.play("install", {**variables, "cni_kube_config": "test"}, env=env).failed("If you meant cni_kubeconfig")

    hosts = {"blue": {"cni_kubeconfig": os.fspath(cluster.kubeconfig)}, "forgotten": {}}
    (lab.folder / "fleet.json").write_text(json.dumps({"cni_clusters": {"hosts": hosts}}))
    result = lab.play("install", variables, inventory=lab.folder / "fleet.json", env=env).failed("same-cluster")
    assert [counts["failed"] for counts in result.recap.values()] == [1, 1]
    assert cluster.audit.writes() == []
