"""The molecule scenario of tests/consumer, run outside the checkout on the installed tarball."""

import json
import re
import shutil
import subprocess

import pytest

from tests.lab import upstream
from tests.lab.client import is_true
from tests.lab.playbook import BIN, environment
from tests.lab.programs import ROOT
from tools.contract import pinned

CONSUMER = ROOT / "tests/consumer"
ROLES = [path.name for path in ROOT.glob("roles/*")]


def test_the_scenario_names_every_role_and_both_modules():
    text = "".join(file.read_text() for file in CONSUMER.glob("molecule/default/*.yml"))
    assert set(re.findall(r"podnet\.cni\.(\w+)", text)) == {*ROLES, "plan_info", "doctor_info"}


@pytest.mark.slow
def test_each_role_works_alone(lab):
    project, installed = shutil.copytree(CONSUMER, lab.folder / "project"), lab.folder / "installed"
    variables = {"ANSIBLE_COLLECTIONS_PATH": installed, "INSTALLED_COLLECTIONS": installed, "NO_COLOR": 1}
    env = environment(lab.folder / "home", variables)

    def run(program, *arguments):
        done = subprocess.run(
            [BIN / program, *arguments], cwd=project, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout[-8000:] + done.stderr[-4000:]

    common = {"ansible_connection": "local", "cni_guard_seconds": 0, "cni_manifest_source": upstream.manifest_source()}
    run("ansible-galaxy", "collection", "build", ROOT)
    run("ansible-galaxy", "collection", "install", "--offline", *project.glob("*.tar.gz"))
    calico, flannel, canal = lab.cluster(windows=1), lab.cluster("flannel", linux=1), lab.cluster("canal", linux=2)
    management = lab.management()
    management.add_cluster(windows=1)
    management.add_bootstrap()
    management.add_kubeconfig_secret(calico.kubeconfig)
    hosts = {
        "with_calico": {"cni_management_kubeconfig": management.kubeconfig, "calico_version": "v3.26.1"},
        "with_flannel": flannel.variables,
        "with_canal": canal.variables,
    }
    (project / "inventory.json").write_text(json.dumps({"all": {"hosts": hosts, "vars": common}}, default=str))

    run("molecule", "test")

    assert calico.api.get("Installation", "default")["spec"]["calicoNetwork"]["mtu"] == 1380
    assert calico.api.get("DaemonSet", "kube-proxy-windows", "kube-system")
    assert all(is_true(node, "Ready") for cluster in (calico, canal) for node in cluster.api.list("Node"))
    daemonset_writes = [write.verb for write in flannel.audit.writes() if write.name == "kube-flannel-ds"]
    assert daemonset_writes[0] != "delete" and daemonset_writes[-1] == "delete"

    assert calico.api.get("APIServer", "default")["metadata"]["labels"] == {"example.com/team": "network"}
    assert canal.api.get("DaemonSet", "canal", "kube-system"), "the role uninstall was skipped by its tag"
    results = {file.stem: json.loads(file.read_text()) for file in project.glob("molecule/default/*_result.json")}
    assert results["site_hook_result"] is True
    for role in ROLES:
        assert pinned()[f"role {role}: result"] <= set(results[f"{role}_result"]), role
