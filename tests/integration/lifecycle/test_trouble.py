"""Whole runs against a server that fails, a second run, and prying eyes."""

import base64
import json
import time

import pytest
import yaml

from tests.lab import faulty, state, web
from tests.lab.client import new
from tests.lab.faulty import FaultyProxy
from tests.lab.process import wait_for

VERSION = {"calico_version": "v3.29.7", "cni_timeout": 240}


@pytest.mark.slow
def test_install_and_uninstall_succeed_while_a_fifth_of_the_requests_fail(lab):
    cluster = lab.cluster(linux=2)
    untouched, proxy = state.objects(cluster.api), lab.enter_context(FaultyProxy(cluster.plane))
    proxy.choose = faulty.at_random(0.2, seed=6)
    variables = {**VERSION, "cni_kubeconfig": proxy.kubeconfig}

    cluster.play("install", variables).ok()
    assert cluster.play("install", VERSION).ok().changed == 0
    cluster.play("uninstall", {**variables, "cni_confirm": True, "uninstall_crds": True}).ok()
    assert state.differences(untouched, state.objects(cluster.api)) == []
    faults = [request.fault for request in proxy.requests if request.fault]
    assert len(set(faults)) == 8
    assert 0.15 < len(faults) / len(proxy.requests) < 0.25


@pytest.mark.slow
def test_a_second_run_waits_by_name_and_a_restart_of_the_server_loses_neither(lab):
    cluster = lab.cluster(linux=2)
    cluster.operator.pause()
    first = cluster.start("install", VERSION)
    wait_for(lambda: "Waiting for Calico" in first.output, "the first run's wait")
    other = {"cni_kubeconfig": cluster.plane.kubeconfig("admin2"), "calico_mtu": 1400}
    second = cluster.start("install", {**other, "cni_timeout": 240})
    wait_for(lambda: f"pid {first.process.pid}," in second.output, "the second run to name the first")
    cluster.play("install", {**other, "cni_timeout": 1}).failed(f"pid {first.process.pid},", "still holds the Lease")

    cluster.plane.stop_apiserver()
    cluster.plane.start_apiserver()
    cluster.operator.resume()
    first.wait().ok()
    assert [change["kind"] for change in second.wait().ok().report["changes"]] == ["Installation"]
    last_of_first = max(write.received for write in cluster.audit.writes("admin"))
    assert last_of_first < min(write.received for write in cluster.audit.writes("admin2"))
    assert cluster.api.get("Installation", "default")["spec"]["calicoNetwork"]["mtu"] == 1400
    assert cluster.api.get("Lease", "podnet-cni", "kube-system") is None


def test_the_plan_is_made_again_after_waiting_for_the_lease(lab):
    cluster = lab.cluster(running=False)
    proxy, base = lab.enter_context(FaultyProxy(cluster.plane)), {"cni_wait": False}
    newer = []

    def let_another_run_in(request):
        if request.path.endswith("/leases/podnet-cni") and not newer:
            newer.append(cluster.play("install", {**base, "calico_version": "v3.29.7"}))

    proxy.choose = let_another_run_in
    late = {"calico_version": "v3.26.1", "cni_kubeconfig": proxy.kubeconfig, "cni_request_timeout": 300}
    cluster.play("install", {**base, **late}).failed("downgrade")
    newer[0].ok()
    assert [write.path for write in proxy.writes if "/leases" not in write.path] == []


@pytest.mark.slow
def test_tokens_that_expire_and_a_broken_aggregated_api_do_not_stop_an_install(lab, tmp_path):
    cluster = lab.cluster(running=False)
    service = {"namespace": "calico-apiserver", "name": "calico-api"}
    spec = {"group": "projectcalico.org", "version": "v3", "groupPriorityMinimum": 1, "versionPriority": 1}
    broken = {"metadata": {"name": "v3.projectcalico.org"}, "spec": {**spec, "service": service}}
    cluster.api.create({"apiVersion": "apiregistration.k8s.io/v1", "kind": "APIService", **broken})
    proxy, uses = lab.enter_context(FaultyProxy(cluster.plane)), {}

    def good_for_sixty_requests(token):
        uses[token] = uses.get(token, 0) + 1
        return cluster.plane.tokens["admin"] if uses[token] <= 60 else token

    proxy.token_for = good_for_sixty_requests
    answer = '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "t%s"}}'
    plugin = {"apiVersion": "client.authentication.k8s.io/v1", "command": "sh", "args": ["-c", f"printf '{answer}' $$"]}
    config = json.loads(proxy.kubeconfig.read_text())
    config["users"][0]["user"] = {"exec": plugin}
    (tmp_path / "config").write_text(json.dumps(config))

    cluster.play("install", {**VERSION, "cni_kubeconfig": tmp_path / "config", "cni_wait": False}).ok()
    assert 401 in {request.status for request in proxy.requests}
    assert cluster.api.get("Installation", "default")


def spellings(secret):
    """As it is, and as it reads inside base64 at each of the three alignments."""
    data = secret.encode()
    return {secret, *(base64.b64encode(data[start:])[:-4].decode() for start in range(3))}


def test_no_secret_reaches_the_output_the_report_or_a_file(lab, tmp_path):
    cluster, management = lab.cluster("blue", linux=2), lab.management()
    kubeconfig = cluster.plane.kubeconfig("certificate")
    key = json.loads(kubeconfig.read_text())["users"][0]["user"]["client-key-data"]
    passwords = {name: f"{name}-{time.time_ns()}" for name in ("registry", "proxy", "vcenter")}
    management.add_cluster("blue", linux=1)
    management.add_bootstrap("blue")
    management.add_kubeconfig_secret(kubeconfig, "blue")
    vcenter = new("Secret", "blue", "default", stringData={"username": "admin", "password": passwords["vcenter"]})
    management.api.create(vcenter)
    described = [vcenter, management.api.get("Cluster", "blue", "default")]
    (tmp_path / "cluster.yaml").write_text(yaml.safe_dump_all(described))
    routes = {f"127.0.0.1:{plane.port}": plane.port for plane in (cluster.plane, management.plane)}
    tunnelled = []
    port = lab.enter_context(web.serve(web.proxy(routes, tunnelled)))
    temporary = tmp_path / "tmp"
    temporary.mkdir()
    environment = {"TMPDIR": temporary, "K8S_AUTH_PROXY": f"http://me:{passwords['proxy']}@127.0.0.1:{port}"}
    # A file of the user's, and not the lab's variables.json, which is searched.
    login = {"cni_registry_username": "robot", "cni_registry_password": passwords["registry"]}
    (tmp_path / "login.json").write_text(json.dumps(login))
    options = {"diff": True, "env": environment, "args": ["-vvv", "-e", f"@{tmp_path}/login.json"]}
    variables = {
        **VERSION,
        "cni_kubeconfig": "",
        "cni_management_kubeconfig": management.kubeconfig,
        "cni_cluster_name": "blue",
        "cni_registry": "registry.example.com",
        "cni_render_dir": lab.folder / "ansible/rendered",
        "cni_cluster_file": tmp_path / "cluster.yaml",
    }

    cluster.operator.pause()
    killed = cluster.start("install", variables, **options)
    wait_for(lambda: "Waiting for Calico" in killed.output or killed.process.poll() is not None, "the wait")
    assert killed.process.poll() is None, killed.output
    state.kill(killed)
    assert list((lab.folder / "ansible/home/.ansible/tmp").glob("*/*"))
    cluster.operator.resume()
    proxy = {"spec": {"proxy": {"httpProxy": environment["K8S_AUTH_PROXY"]}}}
    cluster.play("install", {**variables, "calico_version": "v3.32.1"}, **options).ok()
    assert cluster.api.patch("Installation", "default", proxy)["spec"]["proxy"]
    pull_secret = cluster.api.get("Secret", "podnet-cni-registry", "tigera-operator")["data"][".dockerconfigjson"]
    removed = cluster.play("uninstall", {**variables, "cni_confirm": True}, **options).ok()
    assert "httpProxy" in removed.output and "backup" in removed.report and tunnelled

    secrets = [*passwords.values(), management.plane.tokens["admin"], pull_secret, key[60:120]]
    secrets += [
        base64.b64decode(key).decode().splitlines()[1],
        base64.b64encode(kubeconfig.read_bytes())[-200:-100].decode(),
    ]
    files = [file for folder in (lab.folder / "ansible", temporary) for file in folder.rglob("*") if file.is_file()]
    for file in files:
        text = file.read_text(errors="replace")
        assert [word for secret in secrets for word in spellings(secret) if word in text] == [], file
