"""What export and prepare write from a description alone."""

import json
import os
import re
import shutil
import tempfile
from pathlib import Path

import pytest
import yaml

from plugins.plugin_utils.base.files import to_yaml
from plugins.plugin_utils.engine.task import Task
from plugins.plugin_utils.entry.execute import Step, execute
from plugins.plugin_utils.entry.steps import STEPS
from plugins.plugin_utils.kube.compare import undescribed
from plugins.plugin_utils.kube.three_way import with_additions
from plugins.plugin_utils.operations.prepare import step as prepare
from tests.lab import upstream
from tests.lab.client import load_objects
from tests.lab.programs import ROOT

SET = {"export_format": "cluster-resource-set"}
WINDOWS = {"cni_windows": True, "cni_api_endpoint": "203.0.113.10:6443"}
FLANNEL = {"cni_provider": "flannel"}
LOGIN = {"cni_registry": "registry.example.com", "cni_registry_username": "me", "cni_registry_password": "hunter2"}


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def run(tmp_path, cache):
    shutil.copy(ROOT / "examples/tkg-cluster.yaml", tmp_path / "cluster.yaml")
    usual = {"cni_cluster_file": str(tmp_path / "cluster.yaml"), "export_dir": str(tmp_path / "out")}
    usual |= {"cni_offline": True, "cni_manifest_source": str(upstream.manifest_source()), "cni_cache_dir": str(cache)}

    def step(variables=None, work=STEPS["export"], check=False):
        with tempfile.TemporaryDirectory() as scratch:
            task = Task((usual | (variables or {})).get, Path(scratch), check_mode=check, diff=True, environ={})
            return execute(task, work)

    assert not step(work=Step(prepare.run)).get("failed")
    return step


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def refusal(result):
    assert result.get("failed") and not result["changed"]
    return result["msg"]


@pytest.mark.parametrize("version", upstream.CALICO_VERSIONS)
def test_payloads_fit_a_client_side_apply_and_come_in_an_order_that_converges(run, tmp_path, version):
    text = "${HOME} $$ \\${x} \u2028 \U0001f642"
    extra = {
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": {"name": "a", "namespace": "default"},
        "data": {"a": text},
    }
    result = run({**SET, **WINDOWS, "calico_version": version, "cni_extra_objects": [extra]})
    assert result["label"] == {"podnet.cni/resource-set": "demo"}
    *payloads, whole = (obj for file in sorted((tmp_path / "out").glob("*.yaml")) for obj in load_objects(file))
    assert (
        whole["spec"]["strategy"] == "ApplyOnce" and whole["spec"]["clusterSelector"]["matchLabels"] == result["label"]
    )
    assert [each["name"] for each in whole["spec"]["resources"]] == [each["metadata"]["name"] for each in payloads]
    as_go_writes_it = [re.sub("[<>&]", "123456", json.dumps(each)) for each in payloads]
    assert max(map(len, as_go_writes_it)) < 262_144 and "${" not in "".join(as_go_writes_it)

    inside = [yaml.load(each["data"][key], yaml.CSafeLoader) for each in payloads for key in sorted(each["data"])]
    kinds = [obj["kind"] for obj in inside]
    assert kinds.count("Installation") == 1 and inside[-1] == extra
    assert (
        kinds.index("ConfigMap") < kinds.index("Deployment") < kinds.index("IPAMConfig") < kinds.index("Installation")
    )
    assert set(kinds[: kinds.count("CustomResourceDefinition")]) == {"CustomResourceDefinition"}


@pytest.mark.parametrize("tool", ["kustomize", "argocd", "flux", "cluster-resource-set"])
def test_the_same_inputs_give_the_same_bytes(run, tmp_path, tool):
    given = {"cni_provider": "canal", "export_format": tool, "export_repo_path": "cni"}
    assert run(given, check=True)["changed"] and not (tmp_path / "out").exists()
    run(given), run({**given, "export_dir": str(tmp_path / "other")})
    assert files(tmp_path / "out") == files(tmp_path / "other")
    assert not run(given)["changed"]


@pytest.mark.parametrize(
    ("tool", "key"), [("argocd", "argocd.argoproj.io/sync-options"), ("flux", "kustomize.toolkit.fluxcd.io/prune")]
)
def test_only_what_takes_no_network_away_may_be_pruned(run, tmp_path, tool, key):
    run({"export_format": tool, "calico_version": "v3.32.1", "calico_whisker": True})
    found = [
        obj
        for file in (tmp_path / "out").glob("[0-9]*/*-*.yaml")
        if "crds" not in file.parent.name
        for obj in load_objects(file)
    ]
    open_to_it = [
        obj["kind"]
        for obj in found
        if not re.search("Prune=false|disabled", obj["metadata"]["annotations"].get(key, ""))
    ]
    assert sorted(open_to_it) == ["Goldmane", "Whisker"]


def test_our_old_files_go_and_no_other_is_touched(run, tmp_path):
    out = tmp_path / "out"
    run({**FLANNEL, "export_format": "flux"})
    for name in ("README.md", "20-core/site.yaml"):
        (out / name).write_text("mine")
    # As Git checks it out on Windows.
    for name in (".podnet-cni-export", "flux.yaml"):
        (out / name).write_bytes(b"\xef\xbb\xbf" + (out / name).read_bytes().replace(b"\n", b"\r\n"))
    assert not run({**FLANNEL, "export_format": "flux"})["changed"]
    run({**FLANNEL, **SET})
    assert sorted(files(out)) == [
        ".podnet-cni-export",
        "001-demo-cni-20-core-1.yaml",
        "002-demo-cni.yaml",
        "20-core/site.yaml",
        "APPLY.md",
        "README.md",
    ]

    (out / "kustomization.yaml").write_text("mine")
    before = files(out)
    assert "has kustomization.yaml, which export did not write" in refusal(run(FLANNEL))
    other = tmp_path / "other.yaml"
    other.write_text((tmp_path / "cluster.yaml").read_text().replace("demo", "blue"))
    assert "holds the export of default/demo" in refusal(run({**FLANNEL, **SET, "cni_cluster_file": str(other)}))
    assert files(out) == before


@pytest.mark.parametrize(
    "index",
    ["", "[]", "<<<<<<< HEAD", '{"format_version": 1, "cluster": null, "secret": [], "files": ["../cluster.yaml"]}'],
)
def test_a_damaged_index_removes_nothing(run, tmp_path, index):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/.podnet-cni-export").write_text(index)
    assert "is not the list of files that export wrote" in refusal(run(FLANNEL))
    assert (tmp_path / "cluster.yaml").exists()


@pytest.mark.parametrize("tool", ["kustomize", "cluster-resource-set"])
def test_secrets_are_named_and_written_only_when_asked_for(run, tmp_path, tool):
    given, out = {**FLANNEL, **LOGIN, "export_format": tool}, tmp_path / "out"
    assert run(given)["secrets"] == ["kube-flannel/podnet-cni-registry"]
    assert b"podnet-cni-registry`" in files(out)["APPLY.md"] and b"dockerconfigjson" not in b"".join(
        files(out).values()
    )

    written = run({**given, "export_secrets": True})
    (name,) = (name for name, data in files(out).items() if b"dockerconfigjson" in data)
    assert written["secrets"] == [] and os.stat(out / name).st_mode & 0o777 == 0o600
    removed = run(given)
    assert name not in files(out) and "dockerconfigjson" not in str(written) + str(removed)


@pytest.mark.parametrize(
    ("variables", "said"),
    [
        ({"export_dir": ""}, "Set export_dir"),
        ({"export_format": "helm"}, "one of kustomize, argocd, flux, cluster-resource-set"),
        ({"export_repo_url": "https://me:hunter2@git.example.com/a.git"}, "export_repo_url holds a password"),
        ({"cni_windows": True}, "Set cni_api_endpoint"),
        ({"cni_pod_cidrs": "10.0.0.0/16"}, "pool-outside-pod-cidr"),
        (
            {
                "calico_installation_override": {"proxy": {"httpProxy": "http://me:hunter2@proxy:3128"}},
                "calico_version": "v3.32.1",
            },
            "Installation default holds a password",
        ),
        ({"calico_route_reflectors": "rr=yes", "calico_bgp_mesh": False}, "Route reflectors are marked on their Nodes"),
        (
            {
                **SET,
                "cni_extra_objects": [
                    {
                        "apiVersion": "v1",
                        "kind": "ConfigMap",
                        "metadata": {"name": "big", "namespace": "a"},
                        "data": {"a": "<" * 50_000},
                    }
                ],
            },
            "ConfigMap a/big takes",
        ),
    ],
)
def test_what_cannot_be_exported_is_refused_before_any_file(run, tmp_path, variables, said):
    result = run(variables)
    assert said in refusal(result) and "hunter2" not in str(result) and not (tmp_path / "out").exists()


def test_a_first_delivery_leaves_out_what_the_operator_takes_only_later(run, tmp_path):
    pools = [{"cidr": "203.0.113.128/25", "allowedUses": ["LoadBalancer"]}]
    given = {
        "calico_version": "v3.32.1",
        "calico_ip_pools": pools,
        "calico_dataplane": "BPF",
        "cni_api_endpoint": "203.0.113.10:6443",
    }
    left = [each["summary"] for each in run(given)["report"]["findings"] if each["id"] == "export-incomplete"]
    assert ["kube-proxy" in left[0], "LoadBalancers" in left[1]] == [True, True]
    (installation,) = load_objects(tmp_path / "out/40-network/installation-default.yaml")
    assert [pool["cidr"] for pool in installation["spec"]["calicoNetwork"]["ipPools"]] == ["100.96.0.0/16"]
    (felix,) = load_objects(tmp_path / "out/30-settings/felixconfiguration-default.yaml")
    assert felix["spec"]["bpfKubeProxyIptablesCleanupEnabled"] is False


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_prepare_puts_one_set_before_the_cluster_and_replaces_it(run, tmp_path, line_end):
    file, work = tmp_path / "cluster.yaml", Step(prepare.run)
    file.write_bytes(file.read_bytes().replace(b"\n", line_end.encode()))
    first = run({**SET, **FLANNEL, **LOGIN, "export_secrets": True}, work)
    assert "+ ClusterResourceSet demo-cni" in first["diff"][0]["prepared"] and "dockerconfigjson" not in str(first)
    kinds = ["ClusterBootstrap", "ConfigMap", "Secret", "ClusterResourceSet", "Cluster"]
    assert [obj["kind"] for obj in load_objects(file)] == kinds
    assert load_objects(file)[-1]["metadata"]["labels"]["podnet.cni/resource-set"] == "demo"

    assert run({**SET, **FLANNEL}, work)["changed"] and "Secret" not in [obj["kind"] for obj in load_objects(file)]
    assert not run({**SET, **FLANNEL}, work)["changed"] and not run(work=work)["changed"]
    assert b"# A class-based TKG cluster" in file.read_bytes()
    assert set(re.findall(rb"\r?\n", file.read_bytes())) == {line_end.encode()}
    run({**SET, **FLANNEL})
    assert load_objects(file)[1:-1] == [
        obj for each in sorted((tmp_path / "out").glob("*.yaml")) for obj in load_objects(each)
    ]


def test_prepare_needs_a_cluster_for_a_set(run, tmp_path):
    (tmp_path / "cluster.yaml").write_text("CLUSTER_NAME: blue\nCLUSTER_PLAN: dev\n")
    assert "tanzu cluster create --dry-run" in refusal(run(SET, Step(prepare.run)))
    assert "CNI" not in (tmp_path / "cluster.yaml").read_text()


def test_a_field_named_description_outlasts_the_descriptions():
    field = {"type": "string", "description": "gone", "default": {"description": "stays"}}
    schema = {"description": "gone", "properties": {"description": field, "all": {"items": field}}}
    crd = {"spec": {"versions": [{"schema": {"openAPIV3Schema": schema}}]}}
    bare = {"type": "string", "default": {"description": "stays"}}
    assert undescribed(crd)["spec"]["versions"][0]["schema"]["openAPIV3Schema"] == {
        "properties": {"description": bare, "all": {"items": bare}}
    }


def test_a_sites_additions_stay_in_their_order_and_what_upstream_dropped_goes():
    def env(*names):
        return {"env": [{"name": name} for name in names]}

    site = {**env("A", "SITE", "OLD", "B"), "resources": {"limits": 1}, "dropped": True}
    assert with_additions({**env("A", "OLD", "B"), "dropped": True}, env("A", "B"), site) == {
        **env("A", "SITE", "B"),
        "resources": {"limits": 1},
    }


@pytest.mark.parametrize("text", ["y", "N", "1e3", "0o17", "1_0e2", ".5e1"])
def test_text_that_kubernetes_would_read_as_something_else_is_quoted(text):
    assert to_yaml({"a": text}) == f"a: '{text}'\n"
