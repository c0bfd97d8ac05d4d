"""The playbooks with tags and with a user's own tasks. The tests share one cluster, and go in order."""

import json

import pytest
import yaml


@pytest.fixture(scope="module")
def cluster(module_lab):
    return module_lab.cluster(linux=1)


@pytest.fixture
def play(cluster, release):
    def run(name="install", variables=None, *args):
        return cluster.lab.play(name, {**release, "cni_kubeconfig": cluster.kubeconfig, **(variables or {})}, args=args)

    return run


def written(path, content):
    path.write_text(yaml.safe_dump(content))
    return path


def saying(text):
    return {"ansible.builtin.debug": {"msg": text}}


def test_without_one_of_our_tags_no_cluster_is_contacted(cluster, play):
    result = play("install", {}, "--tags", "web").ok()
    assert "nothing was installed" in result.text
    assert (cluster.audit.requests(), result.report) == ([], None)


def test_a_wrong_hook_stops_the_run_before_it_starts(cluster, play, tmp_path):
    play("install", {"cni_tasks_after": {"calico": tmp_path / "absent.yml"}}).failed("cni_tasks_after", "absent.yml")
    assert cluster.audit.requests() == []


def test_a_tag_runs_planning_and_its_role_alone(cluster, play):
    result = play("install", {}, "--skip-tags", "calico").ok()
    assert "The tags leave out calico" in result.text
    assert cluster.api.get("Deployment", "tigera-operator", "tigera-operator")
    assert cluster.api.get("Installation", "default") is None

    result = play("install", {}, "--tags", "calico").ok()
    assert "podnet.cni.tigera_operator" not in result.output
    assert {change["kind"] for change in result.report["changes"]} == {"APIServer", "Installation"}


def test_an_imported_playbook_goes_by_the_imports_tag_and_leaves_every_roles_result(play, tmp_path):
    results = "{{ [preflight_result, tigera_operator_result, calico_result] | map(attribute='changes') | list }}"
    after = {"hosts": "localhost", "gather_facts": False, "tags": "always", "tasks": [saying(f"changes {results}")]}
    site = written(tmp_path / "site.yml", [{"import_playbook": "podnet.cni.install", "tags": "network"}, after])
    result = play(site, {}, "--tags", "network").ok()
    assert result.report["status"] == "ok"
    assert "changes [[], [], []]" in result.output


def test_hooks_surround_their_roles_in_order_even_with_nothing_to_change(play, tmp_path):
    def hooks(when, *roles):
        said = "{} {}" + (" {{{{ {}_result.changed }}}}" if when == "after" else "")
        return {
            role: str(written(tmp_path / f"{when}-{role}.yml", [saying(said.format(when, role, role))]))
            for role in roles
        }

    # As text, as an AWX survey sends it.
    variables = {f"cni_tasks_{when}": json.dumps(hooks(when, "preflight", "calico")) for when in ("before", "after")}
    output = play("install", variables).ok().output
    marks = ["before preflight", "Cluster default/", "after preflight False", "before calico", "after calico False"]
    assert sorted(marks, key=output.index) == marks

    failed = play("install", {**variables, "calico_block_size": 24}).failed("pool-change")
    assert "before preflight" in failed.output and '"after ' not in failed.output
