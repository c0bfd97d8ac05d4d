"""Upgrades, the backup, and taking over what something else installed."""

import stat
from pathlib import Path

import pytest
import yaml

from tests.lab import state, upstream
from tests.lab.client import is_true, load_objects, new
from tests.lab.process import wait_for

CALICO_POLICY = "crd.projectcalico.org/v1/NetworkPolicy"
ADMIN_POLICY = "policy.networking.k8s.io/v1alpha1/AdminNetworkPolicy"
ADMIN_CRD, BASELINE_CRD = (f"{start}adminnetworkpolicies.policy.networking.k8s.io" for start in ("", "baseline"))
POD_CIDR = "192.168.0.0/16"


def add_policies(api):
    api.create(new("NetworkPolicy", "deny", "default", spec={"podSelector": {}, "policyTypes": ["Ingress"]}))
    api.create(new(CALICO_POLICY, "default.allow", "default", spec={"order": 10, "ingress": [{"action": "Allow"}]}))


def users_objects(api):
    found = [obj for kind in ("IPPool", "NetworkPolicy", CALICO_POLICY) for obj in api.list(kind)]
    # The server adds these, the defaults of 3.32's CRDs, to whatever it reads.
    return {obj["metadata"]["uid"]: {"assignmentMode": "Automatic", "tier": "default", **obj["spec"]} for obj in found}


def images(api, name):
    pods = api.list("Pod", "calico-system", labelSelector=f"k8s-app={name}")
    assert pods and all(is_true(pod, "Ready") for pod in pods)
    return {container["image"] for pod in pods for container in pod["spec"]["containers"]}


def assert_converged(cluster, variables=None):
    since = cluster.audit.mark()
    assert cluster.play("install", variables).ok().changed == 0
    assert cluster.audit.writes(since=since) == []


def upgrade_slowly(cluster, version):
    """The operator starts the rollout only once the run has said that it waits for it."""
    cluster.operator.pause()
    run = cluster.start("install", {"calico_version": version})
    wait_for(lambda: f"on its way to {version}" in run.output or run.process.poll() is not None, "progress")
    assert run.process.poll() is None, run.output
    cluster.operator.resume()
    return run.wait()


def kubectl_create(cluster, version):
    state.kubectl(cluster.plane, "create", "-f", upstream.file(f"calico/{version}/tigera-operator.yaml"))
    for name in ("installations", "apiservers"):
        cluster.api.wait("CustomResourceDefinition", f"{name}.operator.tigera.io", until="Established")
    state.kubectl(cluster.plane, "create", "-f", upstream.shared(f"upstream/calico/{version}/custom-resources.yaml"))
    for name in ("calico", "apiserver"):
        cluster.api.wait("TigeraStatus", name, until="Available")


@pytest.mark.parametrize("windows", [0, 1], ids=["linux", "mixed"])
@pytest.mark.slow
def test_two_upgrades_leave_pools_and_policies_as_they_were(lab, windows):
    cluster = lab.cluster(linux=2, windows=windows)
    api = cluster.api
    first = cluster.play("install", {"calico_version": "v3.26.1", "calico_mtu": 1400, "calico_block_size": 25}).ok()
    assert "backup" not in first.report
    add_policies(api)
    before = users_objects(api)

    for version, registry in (("v3.29.7", "docker.io"), ("v3.32.1", "quay.io")):
        since = cluster.audit.mark()
        result = upgrade_slowly(cluster, version).ok()

        order = [write.resource for write in cluster.audit.writes(since=since) if write.verb == "patch"]
        assert "customresourcedefinitions" in order[: order.index("deployments")]
        assert "customresourcedefinitions" not in order[order.index("deployments") :]
        assert images(api, "calico-node") == {f"{registry}/calico/node:{version}"}
        if windows:
            assert images(api, "calico-node-windows") == {f"{registry}/calico/node-windows:{version}"}
        assert ("registry-moved" in result.findings) == (registry == "quay.io")
        assert users_objects(api) == before
        assert api.get("Installation", "default")["spec"]["calicoNetwork"]["mtu"] == 1400
        assert (api.get("CustomResourceDefinition", ADMIN_CRD) is None) == (version == "v3.32.1")
        assert_converged(cluster)
    assert "tigera-operator" in api.list("IPPool")[0]["metadata"]["annotations"]["projectcalico.org/metadata"]


def test_kubectl_create_is_adopted_without_a_restart_and_upgraded_with_its_pool_as_it_runs(lab):
    cluster = lab.cluster(linux=2, pod_cidr=POD_CIDR)
    api = cluster.api
    kubectl_create(cluster, "v3.26.1")
    pods, installation = state.pod_uids(api), api.get("Installation", "default")

    adopted = cluster.play("install").ok()
    assert [(change["kind"], change["name"]) for change in adopted.report["changes"]] == [
        ("Namespace", "tigera-operator")
    ]
    assert state.pod_uids(api) == pods
    assert api.get("Installation", "default")["metadata"]["generation"] == installation["metadata"]["generation"]

    site = ["-n", "tigera-operator"]
    state.kubectl(cluster.plane, *site, "set", "env", "deployment/tigera-operator", "SITE=blue")
    api.patch("ServiceAccount", "tigera-operator", {"imagePullSecrets": [{"name": "site"}]}, "tigera-operator")
    api.patch("Installation", "default", {"spec": {"controlPlaneReplicas": 3}})
    api.patch("IPPool", "default-ipv4-ippool", {"spec": {"natOutgoing": False, "vxlanMode": "Always"}})
    before = users_objects(api)

    cluster.play("install", {"calico_version": "v3.29.7", "cni_timeout": 180}).ok()
    assert users_objects(api) == before
    assert is_true(api.get("TigeraStatus", "ippools"), "Available")
    operator = api.get("Deployment", "tigera-operator", "tigera-operator")["spec"]["template"]["spec"]["containers"][0]
    assert {"name": "SITE", "value": "blue"} in operator["env"]
    assert api.get("ServiceAccount", "tigera-operator", "tigera-operator")["imagePullSecrets"] == [{"name": "site"}]
    assert api.get("Installation", "default")["spec"]["controlPlaneReplicas"] == 3


def test_an_adopted_canal_loses_what_the_new_release_dropped_and_keeps_users_data(lab):
    cluster = lab.cluster(linux=1, running=False, pod_cidr="10.244.0.0/16")
    cluster.api.patch("Node", "linux-0", {"spec": {"podCIDR": "10.244.0.0/24"}})
    api, old, target = (
        cluster.api,
        upstream.file("calico/v3.29.7/canal.yaml"),
        upstream.file("calico/v3.32.1/canal.yaml"),
    )
    state.kubectl(cluster.plane, "create", "-f", old)
    state.kubectl(cluster.plane, "-n", "kube-system", "set", "env", "daemonset/canal", "-c", "calico-node", "SITE=blue")
    api.wait("CustomResourceDefinition", ADMIN_CRD, until="Established")
    api.create(new(ADMIN_POLICY, "guard", spec={"priority": 1, "subject": {"namespaces": {}}}))
    generation = api.get("DaemonSet", "canal", "kube-system")["metadata"]["generation"]
    variables = {"cni_provider": "canal", "calico_version": "v3.32.1", "cni_wait": False}

    cluster.play("install", variables).failed("policy-api-dropped", "AdminNetworkPolicy", "Nothing was changed")
    assert cluster.audit.writes() == []
    cluster.play("install", {**variables, "cni_ignore": "policy-api-dropped"}).ok()

    def init_names(daemonset):
        return {container["name"] for container in daemonset["spec"]["template"]["spec"]["initContainers"]}

    before, after = (next(obj for obj in load_objects(file) if obj["kind"] == "DaemonSet") for file in (old, target))
    live = api.get("DaemonSet", "canal", "kube-system")
    assert init_names(before) - init_names(after)
    assert init_names(live) == init_names(after)
    assert live["metadata"]["generation"] == generation + 1
    assert {"name": "SITE", "value": "blue"} in live["spec"]["template"]["spec"]["containers"][0]["env"]

    def planned():
        result = cluster.play("plan", {"cni_provider": "canal"}).ok()
        return [(change["action"], change["name"]) for change in result.report["changes"]], result.findings

    changes, findings = planned()
    assert (changes, findings["policy-api-dropped"]["severity"]) == ([], "warning")
    api.delete(ADMIN_POLICY, "guard")
    # Empty now, and Calico's; the other was never Calico's here.
    crd = api.get("CustomResourceDefinition", ADMIN_CRD)
    names = {"kind": "BaselineAdminNetworkPolicy", "plural": "baselineadminnetworkpolicies"}
    notes = {key: text for key, text in crd["metadata"]["annotations"].items() if "approved" in key}
    api.create(new("CustomResourceDefinition", BASELINE_CRD, annotations=notes, spec={**crd["spec"], "names": names}))
    assert planned()[0] == [("delete", ADMIN_CRD)]


@pytest.fixture(scope="module")
def applied(module_lab):
    """Calico's objects on a bare API server."""
    cluster = module_lab.cluster(running=False)
    cluster.play("install", {"calico_version": "v3.29.7", "cni_wait": False}).ok()
    return cluster


def test_the_backup_restores_the_configuration_and_holds_no_password(applied):
    api = applied.api
    add_policies(api)
    api.create(new("FelixConfiguration", "default", spec={"logSeverityScreen": "Debug"}))
    api.create(new("IPPool", "extra", spec={"cidr": "100.127.0.0/16", "disabled": True}))
    api.patch("Installation", "default", {"metadata": {"annotations": {"proxy": "http://me:hunter2@proxy.example"}}})
    api.patch("Installation", "default", {"spec": {"calicoNetwork": {"mtu": 1300}}})
    kinds = ("Installation", "APIServer", "FelixConfiguration", "IPPool", CALICO_POLICY)
    before = state.objects(api, kinds)
    variables = {"calico_mtu": 1400, "cni_wait": False}

    assert "backup" not in applied.play("install", variables, check=True).ok().report
    file = Path(applied.play("install", variables).ok().report["backup"])
    assert file.is_relative_to(applied.lab.folder / "ansible/home/.local/state")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "hunter2" not in file.read_text()
    assert "holds a password: Installation default .metadata.annotations.proxy" in file.read_text()

    api.delete("IPPool", "extra")
    api.delete(CALICO_POLICY, "default.allow", "default")
    api.patch("FelixConfiguration", "default", {"spec": {"logSeverityScreen": "Info"}})
    assert len(state.differences(before, state.objects(api, kinds))) == 4
    for command in file.read_text().splitlines()[1].replace(" && ", " ").split("kubectl ")[1:]:
        state.kubectl(applied.plane, *command.replace("THIS_FILE", str(file)).split())
    assert "`replace` removes them" in file.read_text()
    del before["Installation /default"]["annotations"]["proxy"]
    assert state.objects(api, kinds) == before


def test_only_a_backup_folder_that_was_asked_for_can_stop_a_run(applied, tmp_path):
    blocked = tmp_path / "file"
    blocked.write_text("")
    variables, since = {"calico_mtu": 1410, "cni_wait": False}, applied.audit.mark()
    applied.play("install", {**variables, "cni_backup_dir": blocked}).failed("Cannot write", "cni_backup_dir")
    assert {write.resource for write in applied.audit.writes(since=since)} == {"leases"}

    result = applied.play("install", variables, env={"XDG_STATE_HOME": blocked, "TMPDIR": tmp_path}).ok()
    file = Path(result.report["backup"])
    assert file.is_relative_to(tmp_path)
    assert "Installation" in [obj["kind"] for obj in yaml.safe_load_all(file.read_text())]


def test_an_install_that_argo_cd_keeps_is_refused_until_the_user_takes_it(applied):
    api, variables = applied.api, {"calico_mtu": 1420, "cni_wait": False}
    mark = new("Deployment", "tigera-operator", "tigera-operator", {"app.kubernetes.io/instance": "network"})
    api.apply(mark, manager="argocd-controller")
    try:
        since = applied.audit.mark()
        for playbook in ("install", "uninstall"):
            applied.play(playbook, {**variables, "cni_confirm": True}).failed("Argo CD (Application network)")
        assert applied.audit.writes(since=since) == []
        applied.play("install", {**variables, "cni_ignore": "owned-elsewhere"}).ok()
        assert api.get("Installation", "default")["spec"]["calicoNetwork"]["mtu"] == 1420
    finally:
        api.patch("Deployment", "tigera-operator", {"metadata": {"managedFields": [{}]}}, "tigera-operator")
