"""The prepare playbook and the tkg_cni module, run by Ansible."""

import json

import pytest
import yaml

from tests.lab import upstream
from tests.unit.cluster.descriptions import PASSWORD, UNMANAGED, as_yaml, cluster, secret, supervisor_cluster


@pytest.fixture
def file(tmp_path):
    (tmp_path / "files").mkdir()
    return tmp_path / "files" / "cluster.yaml"


def test_the_sample_is_checked_written_and_then_left_alone(lab, file):
    before = upstream.shared("samples/windows-cluster.yaml").read_bytes()
    file.write_bytes(before)
    variables = {"cni_cluster_file": file}

    checked = lab.play("prepare", variables, check=True, diff=True, args=["-vvv"]).ok()
    assert (checked.changed, list(file.parent.iterdir()), file.read_bytes()) == (1, [file], before)
    assert f"+    {UNMANAGED}" in checked.output
    assert "dummy-never-printed" not in checked.output + json.dumps(checked.report)

    written = lab.play("prepare", variables).ok()
    assert (written.changed, written.report["cluster"]["cni"], written.findings) == (1, "none", {})
    assert [backup.read_bytes() for backup in file.parent.glob("*.bak")] == [before]
    assert lab.play("prepare", variables).ok().changed == 0


def test_a_cluster_that_runs_antrea_is_refused_and_a_new_one_is_accepted(lab, file):
    management = lab.management()
    management.add_cluster("shop", "retail", cni="antrea")
    management.add_bootstrap("shop", "retail", "antrea")
    before = as_yaml(cluster("shop", version="v1.26"), cluster("new", version="v1.26"))
    file.write_text(before)
    dest = file.with_name("out.yaml")
    variables = {
        "cni_cluster_file": file,
        "cni_cluster_dest": dest,
        "cni_management_kubeconfig": management.kubeconfig,
        "tkg_tkr_name": "v1.26.5---vmware.2-tkg.1",
    }

    refused = lab.play("prepare", {**variables, "cni_cluster_name": "shop"}).failed("already exists with antrea")
    assert (list(refused.findings), dest.exists()) == (["cni-still-managed"], False)

    lab.play("prepare", {**variables, "cni_cluster_name": "new"}).ok()
    assert file.read_text() == before
    for document in list(yaml.safe_load_all(dest.read_text()))[1:]:
        assert management.api.create(document)["spec"].items() >= document["spec"].items()


def test_the_module(lab, file, tmp_path):
    exported = cluster()
    exported["metadata"]["uid"] = "0c6f"
    for name, text in {
        "cluster.yaml": as_yaml(secret(), cluster()),
        "exported.yaml": as_yaml(exported),
        "windows.yaml": as_yaml(supervisor_cluster("os-type=windows")),
    }.items():
        file.with_name(name).write_text(text)
    playbook = tmp_path / "play.yml"
    playbook.write_text("""
- hosts: localhost
  gather_facts: false
  tasks:
    - {podnet.cni.tkg_cni: {src: cluster.yaml}, check_mode: true, register: checked}
    - {podnet.cni.tkg_cni: {src: cluster.yaml, backup: false}, register: first}
    - {podnet.cni.tkg_cni: {path: cluster.yaml, dest: ""}, register: second}
    - {podnet.cni.tkg_cni: {src: exported.yaml}, register: exported, ignore_errors: true}
    - {podnet.cni.tkg_cni: {src: windows.yaml}, register: windows, ignore_errors: true}
    - assert:
        that:
          - checked is changed and first is changed and second is not changed
          - first.cluster.cni == 'none'
          - exported is failed and exported.findings[0].id == 'cni-still-managed'
          - windows is failed and windows.findings[0].id == 'windows-cni-unsupported'
""")
    result = lab.play(playbook, diff=True, args=["-vvv"]).ok()
    assert "+kind: ClusterBootstrap" in result.output
    assert PASSWORD not in result.output
    assert len(list(file.parent.iterdir())) == 3
