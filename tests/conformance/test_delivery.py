"""Exports, delivered by Cluster API's controller and by the real kubectl and kustomize."""

import re
import shlex
import subprocess

import pytest
import yaml

from tests.conformance.test_settings import EVERYTHING, ROUTER
from tests.integration.changes import steps
from tests.integration.changes.steps import ok, step
from tests.lab import programs, real, state, upstream
from tests.lab.client import is_true, load_objects, new
from tests.lab.process import wait_for
from tests.lab.programs import ROOT
from tests.lab.resource_sets import SET
from tests.lab.tigera.reports import NodeReports
from tests.lab.windows import stories

WORKLOADS = ("DaemonSet", "Deployment")
WITH_GENERATIONS = (*WORKLOADS, "CustomResourceDefinition", "Installation", "APIServer", "IPPool", "BGPPeer")


def deliver(cluster, folder):
    """The commands of APPLY.md, as they stand."""
    for command in re.findall(r"^kubectl (.*)", (folder / "APPLY.md").read_text(), re.MULTILINE):
        words = [folder / word if (folder / word).is_dir() else word for word in shlex.split(command)]
        state.kubectl(cluster.plane, *words)


def built(folder):
    text = subprocess.run([programs.kustomize(), "build", folder], capture_output=True, check=True).stdout
    return list(yaml.load_all(text, yaml.CSafeLoader))


def generations(api):
    found = (obj for kind in (*WITH_GENERATIONS, "FelixConfiguration") for obj in api.list(kind))
    return {(obj["kind"], obj["metadata"]["name"]): obj["metadata"]["generation"] for obj in found}


def assert_install_adopts(cluster, provider, variables):
    since = cluster.audit.mark()
    assert not steps.install(cluster, provider, variables)
    assert cluster.audit.writes(since=since) == []


@pytest.mark.parametrize("version", ["v3.26.1", "v3.32.1"])
def test_the_prepared_file_alone_brings_up_a_mixed_cluster(lab, version):
    nodes, management = stories.mixed_cluster(lab, 1, "demo"), lab.management()
    cluster, file = nodes.cluster, lab.folder / "cluster.yaml"
    (described,) = load_objects(ROOT / "examples/tkg-cluster.yaml")
    described["spec"]["controlPlaneEndpoint"] = {"host": "203.0.113.10", "port": 6443}
    described["spec"]["clusterNetwork"] = {
        "pods": {"cidrBlocks": ["100.96.0.0/11"]},
        "services": {"cidrBlocks": ["100.64.0.0/13"]},
    }
    topology = described["spec"]["topology"]
    topology["version"] = cluster.api.request("GET", "/version")["gitVersion"] + "+vmware.1-tkg.1"
    topology["workers"]["machineDeployments"].append({"name": "win", "class": "tkg-worker-windows", "replicas": 1})
    file.write_text(yaml.safe_dump(described))
    site = {"cni_cluster_file": file, "calico_version": version, "export_format": "cluster-resource-set"}
    site |= {"cni_manifest_source": upstream.manifest_source()}
    lab.play("prepare", site).ok()
    lab.enter_context(management.controller(cluster.plane))

    state.kubectl(management.plane, "apply", "--filename", file)
    management.add_kubeconfig_secret(cluster.kubeconfig, "demo")
    management.provision("demo")
    wait_for(lambda: stories.is_up(nodes, "windows-0"), "the Windows node", 300)
    cluster.api.wait("TigeraStatus", "calico", until="Available")
    wait_for(
        lambda: all(is_true(each, "Ready") for each in (*cluster.api.list("Node"), *cluster.api.list("Pod"))), "all"
    )
    assert cluster.api.get("IPAMConfig", "default")["spec"]["strictAffinity"]

    since, reach = cluster.audit.mark(), {**site, "cni_management_kubeconfig": management.kubeconfig}
    assert lab.play("install", reach).ok().changed == 0
    assert cluster.audit.writes(since=since) == []
    assert bool(management.audit.writes("admin2")) == bool(real.folder())


def test_doctor_names_a_set_that_is_unapplied_stale_or_lacks_a_payload(lab):
    cluster, management = lab.cluster(linux=1), lab.management()
    management.add_cluster()
    management.add_bootstrap()
    management.add_kubeconfig_secret(cluster.kubeconfig)
    management.provision()
    lab.enter_context(management.controller(cluster.plane))
    folder, api = lab.folder / "set", management.api
    given = {"cni_management_kubeconfig": str(management.kubeconfig), "cni_provider": "flannel"}
    exported = ok(
        step(cluster, "export", {**given, "export_dir": str(folder), "export_format": "cluster-resource-set"})
    )
    payload, _ = sorted(folder.glob("*.yaml"))

    def said():
        findings = step(cluster, "doctor", given)["report"]["findings"]
        return {each["id"]: each["remedy"] for each in findings if each["id"].startswith("resource-set")}

    state.kubectl(management.plane, "apply", "--filename", folder)
    assert said() == {"resource-set-unapplied": "Label the Cluster with podnet.cni/resource-set=windows-cluster."}
    state.kubectl(management.plane, "delete", "--filename", payload)
    api.patch("Cluster", "windows-cluster", {"metadata": {"labels": exported["label"]}}, "default")
    assert list(said()) == ["resource-set-payload-missing"]
    state.kubectl(management.plane, "apply", "--filename", folder)
    cluster.api.wait("DaemonSet", "kube-flannel-ds", "kube-flannel")
    wait_for(lambda: not said(), "the binding")
    (name,) = (each["name"] for each in api.get(SET, "windows-cluster-cni", "default")["spec"]["resources"])
    api.patch("ConfigMap", name, {"data": {"later.json": yaml.safe_dump(new("Namespace", "added-later"))}}, "default")
    assert list(said()) == ["resource-set-stale"]


@pytest.mark.parametrize(
    ("provider", "variables"),
    [
        ("calico", {"calico_version": "v3.32.1", "calico_mtu": 1400, **EVERYTHING, "calico_ip_pools": ""}),
        ("calico", {"calico_version": "v3.26.1", "cni_registry": "registry.example.com/y"}),
        ("canal", {"calico_version": "v3.29.7"}),
        ("flannel", {"flannel_backend": "host-gw"}),
    ],
    ids=["calico-with-all-settings", "calico-3.26", "canal", "flannel"],
)
def test_a_tree_gives_the_cluster_that_install_gives(lab, provider, variables):
    installed, delivered, folder = lab.cluster(linux=2), lab.cluster(linux=2), lab.folder / "tree"
    lab.enter_context(NodeReports(installed.plane, {ROUTER: 64600}))
    variables = {**variables, "cni_provider": provider, "export_secrets": True}
    ok(step(delivered, "export", {**variables, "export_dir": str(folder)}))
    names = [(obj["kind"], obj["metadata"].get("namespace"), obj["metadata"]["name"]) for obj in built(folder)]
    assert len(names) == len(set(names)) == len(list(folder.glob("*/*-*.yaml")))
    deliver(delivered, folder)
    steps.install(installed, provider, variables)

    def seen(cluster):
        """Less what each control plane and each operator makes up for itself."""
        found = state.objects(
            cluster.api, (*(kind for kind in state.KINDS if kind not in ("Secret", "Lease")), "BGPPeer")
        )
        own = {f"{kind} {namespace or ''}/{name}" for kind, namespace, name in names}
        return {name: found.get(name) for name in (*own, *(name for name in found if name.startswith("IPPool")))}

    wait_for(lambda: len(delivered.api.list("IPPool")) == len(installed.api.list("IPPool")), "the pools")
    one, other = seen(delivered), seen(installed)
    for pool in (obj for found in (one, other) for name, obj in found.items() if name.startswith("IPPool")):
        del pool["labels"], pool["annotations"]
    assert state.differences(one, other) == []

    before = generations(delivered.api)
    deliver(delivered, folder)
    assert_install_adopts(delivered, provider, variables)
    assert generations(delivered.api) == before


def test_a_running_cluster_moves_under_flux_with_no_restart_and_plan_watches_it(lab):
    cluster, folder = lab.cluster(linux=2), lab.folder / "tree"
    api = cluster.api
    lab.enter_context(NodeReports(cluster.plane, {ROUTER: 64600}))
    steps.install(cluster, "calico", {**EVERYTHING, "calico_version": "v3.32.1"})
    api.patch("Installation", "default", {"spec": {"nodeMetricsPort": 9091}})
    api.apply(new("FelixConfiguration", "node.linux-1", spec={"logSeverityScreen": "Debug"}))
    state.kubectl(cluster.plane, "set", "env", "--namespace=tigera-operator", "deployment/tigera-operator", "SITE=y")
    ok(step(cluster, "tigera_operator"))
    wait_for(lambda: len(api.list("Pod", "tigera-operator")) == 1, "the old operator to go")
    ok(step(cluster, "calico"))

    since, asked = cluster.audit.mark(), {"export_dir": str(folder), "export_format": "flux"}
    assert ok(step(cluster, "export", asked))["secrets"] == ["calico-system/podnet-bgp-passwords"]
    assert cluster.audit.writes(since=since) == []
    assert len(built(folder)) == 4
    found = [obj for layer in sorted(folder.glob("*0-*")) for obj in built(layer)]
    by_name = {(obj["kind"], obj["metadata"]["name"]): obj for obj in found}
    assert by_name["Installation", "default"]["spec"] == api.get("Installation", "default")["spec"]
    assert {("BGPPeer", "tor"), ("FelixConfiguration", "node.linux-1"), ("Whisker", "default")} < by_name.keys()
    (container,) = by_name["Deployment", "tigera-operator"]["spec"]["template"]["spec"]["containers"]
    assert container["env"][-1] == {"name": "SITE", "value": "y"}

    pods = state.pod_uids(api)
    for obj in found:
        obj["metadata"].setdefault("labels", {})["kustomize.toolkit.fluxcd.io/name"] = "cni"
        api.apply(obj, "kustomize-controller")
    assert not ok(step(cluster, "export", asked))["changed"]
    assert "drift" not in cluster.play("plan").ok().findings
    drifted = cluster.play("plan", {"calico_felix": {"logSeverityScreen": "Info"}}).ok().findings
    assert drifted["drift"]["evidence"] == ["update FelixConfiguration default"]
    assert "owned-elsewhere" in step(cluster, "calico")["msg"]
    assert state.pod_uids(api) == pods

    ok(step(cluster, "preflight", {"cni_render_dir": str(lab.folder / "rendered"), "cni_ignore": "owned-elsewhere"}))
    assert load_objects(lab.folder / "rendered/20-calico.yaml")[1]["spec"]["nodeMetricsPort"] == 9091


@pytest.mark.real_programs
@pytest.mark.parametrize(
    ("tool", "project", "file"),
    [("argocd", "argo-cd", "argocd/application.yaml"), ("flux", "kustomize-controller", "flux.yaml")],
)
def test_the_objects_for_argo_cd_and_flux_fit_their_own_schemas(lab, tool, project, file):
    cluster, folder = lab.cluster(running=False, windows=1), lab.folder / "tree"
    cluster.api.apply_file(real.find(project, real.versions(project, "crd.yaml")[-1], "crd.yaml"))
    cluster.api.apply(new("Namespace", "argocd"))
    ok(step(cluster, "export", {"export_dir": str(folder), "export_format": tool, "export_repo_url": "git@git:a.git"}))
    said = state.kubectl(cluster.plane, "apply", "--validate=strict", "--filename", folder / file)
    assert said.count(" created") == len(load_objects(folder / file)) > 0
