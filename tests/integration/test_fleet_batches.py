"""Batches, the canary, the failure budget and the closing table. These clusters are files, and need no server."""

import json
import re

import pytest

from tests.lab import upstream

KUBEADM = """
apiVersion: kubeadm.k8s.io/v1beta3
kind: ClusterConfiguration
kubernetesVersion: v1.26.5
networking: {podSubnet: 10.244.0.0/16, serviceSubnet: 10.96.0.0/12}
"""


@pytest.fixture
def plan(lab):
    """Plan for hosts whose names start with `good`, which have a file, or with `bad`, which lack theirs."""
    (lab.folder / "good").write_text(KUBEADM)

    def run(hosts, group_vars="", **variables):
        lines = [f"{host} cni_cluster_file={lab.folder / host.rstrip('0123456789')}" for host in hosts.split()]
        inventory = lab.folder / "inventory.ini"
        inventory.write_text("\n".join(["other", "[cni_clusters]", *lines, "[cni_clusters:vars]", group_vars]))
        variables = {"cni_offline": True, "cni_manifest_source": upstream.manifest_source(), **variables}
        return lab.play("plan", variables, inventory=inventory)

    return run


def results(run):
    return dict(re.findall(r"^  ((?:good|bad)\d) +(ok|failed|not started)", run.output, re.MULTILINE))


def test_a_batch_that_fails_whole_does_not_end_the_run_and_each_cluster_has_its_files(lab, plan):
    places = {"cni_report_file": lab.folder / "report.json", "cni_render_dir": lab.folder / "objects"}
    run = plan("bad1 good1 good2", cni_serial="1,100%", cni_canary="", cni_max_failures="", **places).failed()
    assert results(run) == {"bad1": "failed", "good1": "ok", "good2": "ok"}
    assert run.output.count("plan on 3 clusters: 2 ok, 1 failed") == 1
    assert {host: counts["failed"] for host, counts in run.recap.items()} == {"bad1": 1, "good1": 0, "good2": 0}
    reports = {file.name: json.loads(file.read_text())["status"] for file in lab.folder.glob("report*")}
    assert reports == {"report-bad1.json": "failed", "report-good1.json": "ok", "report-good2.json": "ok"}
    assert {file.parent.name for file in lab.folder.glob("objects/*/*.yaml")} == {"good1", "good2"}


def test_a_failed_canary_keeps_the_others_from_starting(plan):
    run = plan("bad1 good1 good2", cni_canary="1").failed("Stopped, because the canary bad1 failed.")
    assert results(run) == {"bad1": "failed", "good1": "not started", "good2": "not started"}
    assert "[good1] Cluster" not in run.output


def test_the_budget_counts_over_all_batches(plan):
    run = plan("good1 bad1 bad2 good2", cni_canary=1, cni_serial=1, cni_max_failures="25%")
    run.failed("2 of 4 clusters failed, and cni_max_failures is 25%")
    assert results(run) == {"good1": "ok", "bad1": "failed", "bad2": "failed", "good2": "not started"}


def test_a_canary_set_where_ansible_ignores_it_is_refused(plan):
    run = plan("good1 good2", group_vars="cni_canary=1").failed("-e cni_canary=1")
    assert "Cluster default/" not in run.output


def test_a_wrong_batch_size_is_explained(plan):
    plan("good1", cni_serial="half").failed("cni_serial is 'half'. Set it to a number of clusters")


def test_a_report_that_cannot_be_written_fails_its_cluster(lab, plan):
    plan("good1", cni_report_file=lab.folder / "good/report.json").failed("Set cni_report_file to a place")


def test_two_clusters_of_one_name_keep_their_own_reports(plan):
    run = plan("good1 good2", cni_cluster_name="twin").ok()
    keys = sorted(re.findall(r"^\[good\d\] (\S+): ok;", run.output, re.MULTILINE))
    assert keys in (["default/twin", "default/twin@good1"], ["default/twin", "default/twin@good2"])


def test_a_task_of_the_users_that_fails_is_reported(lab, plan):
    (lab.folder / "hook.yml").write_text("[{ansible.builtin.fail: {msg: no change window}}]")
    run = plan("good1", cni_tasks_before={"preflight": lab.folder / "hook.yml"}).failed()
    assert run.report["error"] == "A task failed: no change window"
