"""Playbooks through a real sshd, and through a real HTTP proxy."""

import json
import re

import pytest

from tests.lab import upstream, web
from tests.lab.client import is_true
from tests.lab.gateways import Bastion, Tinyproxy
from tests.lab.process import free_port

# A name that nothing resolves. Only the bastion's sessions are told of the relay that knows it.
INSIDE = "api.behind-bastion.invalid"


def inventory(lab, bastion_variables):
    cluster = {"edge": {"ansible_connection": "local", "cni_delegate_to": "bastion"}}
    groups = {"ungrouped": {"hosts": {"bastion": bastion_variables}}, "cni_clusters": {"hosts": cluster}}
    (lab.folder / "inventory.json").write_text(json.dumps(groups))
    return lab.folder / "inventory.json"


@pytest.mark.slow
def test_install_when_only_a_bastion_reaches_the_apis(lab):
    cluster = lab.cluster(hosts=[INSIDE])
    plane = cluster.plane
    management = lab.management()
    management.add_cluster()
    management.add_bootstrap()
    kubeconfig = plane.kubeconfig("certificate", server=f"https://{INSIDE}:6443")
    management.add_kubeconfig_secret(kubeconfig)
    relay = lab.enter_context(web.serve(web.proxy({f"{INSIDE}:6443": plane.port}, [])))
    bastion = Bastion(lab, {"HTTPS_PROXY": f"http://127.0.0.1:{relay}"})
    variables = {
        "cni_management_kubeconfig": management.kubeconfig,
        "cni_manifest_source": upstream.manifest_source(),
        "calico_version": "v3.26.1",
        "cni_registry": "registry.example.com",
        "cni_registry_username": "robot",
        "cni_registry_password": "pull-password-4711",
    }
    options = {"args": ["-vvv"], "diff": True, "env": {"ANSIBLE_KEEP_REMOTE_FILES": 1}}

    run = lab.play("install", variables, inventory=inventory(lab, bastion.variables), **options).ok()

    assert all(is_true(node, "Ready") for node in cluster.api.list("Node"))
    assert "Accepted publickey" in bastion.log.read_text()
    key = json.loads(kubeconfig.read_text())["users"][0]["user"]["client-key-data"]
    for secret in (management.plane.tokens["admin"], key[100:140], "PRIVATE KEY", "pull-password-4711"):
        assert secret not in run.output
    assert not re.search(r"[A-Za-z0-9+/]{200}", run.output), "a request or a reply is shown, in base64"
    assert [path for path in bastion.home.rglob("*") if path.is_file()] == []


def test_a_bastion_that_is_down_fails_the_cluster_with_a_report(lab):
    server = f"https://127.0.0.1:{free_port()}"
    down = {**Bastion(lab, {}).variables, "ansible_port": free_port()}
    variables = {"cni_auth": {"host": server, "api_key": "token-4711"}}
    run = lab.play("plan", variables, inventory=inventory(lab, down))
    run.failed("The bastion bastion (cni_delegate_to) could not make API calls", "Connection refused")
    assert run.report["status"] == "failed"


@pytest.fixture(scope="module")
def proxied(module_lab):
    cluster = module_lab.cluster()
    return cluster, Tinyproxy(module_lab, "robot", "proxy4711", cluster.plane.port)


def test_install_through_a_proxy(proxied):
    cluster, proxy = proxied
    env = {"K8S_AUTH_PROXY": f"http://robot:proxy4711@127.0.0.1:{proxy.port}"}
    run = cluster.play("install", {"calico_version": "v3.26.1"}, env=env, args=["-vvv"]).ok()
    assert all(is_true(node, "Ready") for node in cluster.api.list("Node"))
    assert f"CONNECT 127.0.0.1:{cluster.plane.port}" in proxy.log.read_text()
    assert "proxy4711" not in run.output + json.dumps(run.report)


def test_a_proxy_that_refuses_is_named_and_not_bypassed(proxied):
    cluster, proxy = proxied
    since = cluster.audit.mark()
    run = cluster.play("plan", env={"K8S_AUTH_PROXY": f"http://robot:mistyped4711@127.0.0.1:{proxy.port}"})
    run.failed(f"through the proxy 127.0.0.1:{proxy.port}")
    assert "mistyped4711" not in run.output
    assert cluster.audit.requests(since=since) == []
