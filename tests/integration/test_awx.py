"""configure_awx with the real awx.awx modules on a stand-in AWX, and its templates under the real ansible-runner."""

import json
import shutil
import subprocess

import pytest

from tests.lab import upstream, web
from tests.lab.awx import TOKEN, Awx, Refused, check_survey
from tests.lab.playbook import BIN, environment
from tests.lab.process import free_port
from tests.lab.programs import ROOT
from tools.surface import variables as declared

SITE = {"cni_awx_project_url": "https://git.example.com/cni.git", "cni_awx_image": "registry.example.com/ee"}
BLANKS = {"cni_provider": "", "flannel_version": "", "cni_registry": "", "cni_ignore": ""}
# What a job adds to an empty inventory that configure_awx has set up for a fleet.
ALONE = {"cni_hosts": ""}


@pytest.fixture(scope="module")
def awx(module_lab):
    awx = Awx(module_lab.folder)
    for name, kind in (("management", "Kubeconfig"), ("for-jobs", "Management cluster kubeconfig")):
        awx.create("credentials", {"name": name, "summary_fields": {"credential_type": {"name": kind}}})
    port = module_lab.enter_context(web.serve(awx.handler()))
    env = {"CONTROLLER_HOST": f"http://127.0.0.1:{port}", "CONTROLLER_OAUTH_TOKEN": TOKEN, "ANSIBLE_PIPELINING": 1}
    variables = {**SITE, "cni_awx_fleet_credential": "management", "cni_awx_slices": "2"}
    awx.configure = lambda **more: module_lab.play("configure_awx", {**variables, **more}, env=env)
    awx.configure().ok()
    return awx


@pytest.fixture(scope="module")
def cluster(module_lab):
    return module_lab.cluster("blue")


@pytest.fixture
def manifests():
    return {"cni_manifest_source": upstream.manifest_source()}


def token_credential(plane, ca=True):
    """What AWX's built-in Kubernetes credential injects, with Verify SSL ticked."""
    env = {"K8S_AUTH_HOST": plane.url, "K8S_AUTH_API_KEY": plane.tokens["admin"], "K8S_AUTH_VERIFY_SSL": str(ca)}
    return {"env": {**env, **({"K8S_AUTH_SSL_CA_CERT": plane.authority.cert} if ca else {})}}


def test_a_second_run_changes_nothing_and_a_missing_variable_is_named(awx):
    writes = awx.writes
    assert awx.configure().ok().changed == 0
    awx.configure(cni_awx_image="").failed("cni_awx_image to the image")
    awx.configure(cni_awx_fleet_credential="for-jobs").failed("no inventory update")
    assert awx.writes == writes


def test_every_playbook_has_a_template_and_the_workflow_waits_for_approval(awx):
    playbooks = {path.stem for path in ROOT.glob("playbooks/[a-z]*.yml")} - {"configure_awx"}
    assert {item["name"] for item in awx.find("job_templates")} == {f"podnet.cni {name}" for name in playbooks}
    names = {number: item.get("name") for items in awx.objects.values() for number, item in items.items()}
    (node,) = awx.find("workflow_job_template_nodes", identifier="plan")
    order = [names[node["unified_job_template"]]]
    while following := awx.links[f"{node['url']}success_nodes/"]:
        (node,) = [awx.objects["workflow_job_template_nodes"][number] for number in following]
        order.append(names[node["unified_job_template"]])
    assert order == ["podnet.cni plan", "Approve the plan", "podnet.cni install", "podnet.cni verify"]


def test_every_possible_answer_suits_a_real_variable(awx):
    kinds = {field.name: field.metadata["kind"] for fields in declared().values() for field in fields}
    assert len(awx.surveys) == 11
    for question in (question for survey in awx.surveys.values() for question in survey["spec"]):
        kind = kinds[question["variable"]]
        assert question["required"] or not question.get("min"), "AWX's form would refuse a blank"
        for answer in [
            *question.get("choices", ()),
            *(question[k] for k in ("min", "max", "default") if k in question),
        ]:
            kind.parse(answer, question["variable"])


@pytest.mark.parametrize("fault", [{"required": "no"}, {"type": "boolean"}, {"default": False}, {"default": "maybe"}])
def test_the_stand_in_refuses_a_bad_survey(fault):
    question = {"variable": "a", "question_name": "A", "type": "multiplechoice", "choices": ["x"], "required": False}
    check_survey({"name": "", "description": "", "spec": [question]})
    with pytest.raises(Refused):
        check_survey({"name": "", "description": "", "spec": [{**question, **fault}]})


def test_plan_then_install_with_the_custom_credentials(awx, cluster, manifests):
    credentials = [
        awx.credential("Kubeconfig", kubeconfig=cluster.kubeconfig.read_text()),
        awx.credential("CNI registry login", username="robot", password="pull-password-4711"),
    ]
    answers = {**BLANKS, "calico_version": "v3.26.1", "cni_registry": "registry.example.com/hub"}
    plan = awx.launch("podnet.cni plan", answers, credentials, {**ALONE, **manifests}).ended("successful")
    planned = plan.artifacts["cni_reports"]["default/blue"]
    assert planned["changes"] and cluster.audit.writes() == []

    # A workflow hands each job's artifacts to the next as variables.
    answers |= {"cni_timeout": 300, "cni_serial": "", "cni_max_failures": "10%"}
    variables = {**ALONE, **manifests, **plan.artifacts}
    install = awx.launch("podnet.cni install", answers, credentials, variables).ended("successful")
    assert install.artifacts["cni_reports"]["default/blue"]["playbook"] == "install"
    assert cluster.api.get("Installation", "default")["spec"]["registry"].startswith("registry.example.com")
    shown = plan.output + install.output + json.dumps([plan.artifacts, install.artifacts])
    assert "pull-password-4711" not in shown and cluster.plane.tokens["admin"] not in shown

    since = cluster.audit.mark()
    (schedule,), (template,) = awx.find("schedules"), awx.find("job_templates", name="podnet.cni plan")
    assert schedule["unified_job_template"] == template["id"] and template["ask_variables_on_launch"]
    scheduled = {**ALONE, **manifests, **schedule["extra_data"], "calico_mtu": 1400}
    assert "[drift]" in awx.launch("podnet.cni plan", {}, credentials, scheduled).ended("failed").output
    awx.launch("podnet.cni uninstall", {"cni_confirm": "false"}, credentials, {**ALONE, **manifests}).ended("failed")
    assert cluster.audit.writes(since=since) == []


def test_the_built_in_credential_without_a_ca_gets_a_warning(awx, cluster):
    job = awx.launch("podnet.cni doctor", {"cni_repair": "false"}, [token_credential(cluster.plane, ca=False)], ALONE)
    (warning,) = job.artifacts["cni_reports"]["default/blue"]["warnings"]
    assert "is not checked" in warning and "is not checked" in " ".join(job.output.split())


@pytest.mark.slow
def test_slices_of_a_fleet_report_each_cluster_once(awx, cluster, manifests, lab):
    management = lab.management()
    for name, server in (("blue", ""), ("lost", f"https://127.0.0.1:{free_port()}")):
        management.add_cluster(name)
        management.add_bootstrap(name)
        management.add_kubeconfig_secret(cluster.plane.kubeconfig(server=server), name)
    credential = token_credential(management.plane)
    (source,) = awx.find("inventory_sources")
    command = [BIN / "ansible-inventory", "--list", "--export", "-i", ROOT / source["source_path"]]
    env = environment(lab.folder / "home", credential["env"])
    exported = json.loads(subprocess.check_output(command, env=env, stdin=subprocess.DEVNULL))

    def job(*hosts):
        inventory = {"cni_clusters": {"hosts": hosts}, "_meta": exported["_meta"]}
        return awx.launch("podnet.cni plan", BLANKS, [credential], manifests, inventory)

    assert exported["cni_clusters"]["hosts"] == ["blue.default", "lost.default"]
    reports = {**job("blue.default").ended("successful").artifacts["cni_reports"]}
    reports |= job("lost.default").ended("failed").artifacts["cni_reports"]
    assert {key: report["status"] for key, report in reports.items()} == {
        "default/blue": "ok",
        "default/lost": "failed",
    }
    assert reports["default/blue"]["warnings"] == []
    assert job().ended("successful").artifacts == {}, "an empty slice must not fall back on the management cluster"


def test_ansible_builder_takes_the_execution_environment(tmp_path):
    env = environment(tmp_path / "home")

    def run(*command):
        subprocess.run(command, cwd=tmp_path, env=env, stdin=subprocess.DEVNULL, check=True)

    definition = shutil.copy(ROOT / "awx/execution-environment.yml", tmp_path)
    run(BIN / "ansible-galaxy", "collection", "build", ROOT)
    run(BIN / "ansible-builder", "create", "--file", definition)
    assert "ansible-galaxy collection install" in next(tmp_path.glob("context/*file")).read_text()

    # The image's own steps, as far as they need no container: install the tarball, and gather its Python needs.
    build = tmp_path / "context/_build"
    (tarball,) = build.glob("dist/*.tar.gz")
    assert f"name: dist/{tarball.name}" in (build / "requirements.yml").read_text()
    run(BIN / "ansible-galaxy", "collection", "install", "--offline", "--force", "-p", "installed", tarball)
    gather = ["introspect", "--user-pip", build / "requirements.txt", "--write-pip", "pip.txt", "installed"]
    run(BIN / "python", build / "scripts/introspect.py", *gather)
    assert all(name in (tmp_path / "pip.txt").read_text() for name in ("kubernetes>=", "pywinrm", "pypsrp"))
