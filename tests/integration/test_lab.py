"""The lab itself: the stand-in operator behaves as the tests rely on, with no product code involved."""

import pytest

from tests.lab import upstream
from tests.lab.client import condition, is_true, new
from tests.lab.process import wait_for


def apply_operator(api, version):
    if version == "v3.32.1":
        api.apply_file(upstream.file(f"calico/{version}/operator-crds.yaml"))
    api.apply_file(upstream.file(f"calico/{version}/tigera-operator.yaml"))


def installation(cidr, **pool):
    spec = {"registry": "registry.example.com/proxy", "calicoNetwork": {"ipPools": [{"cidr": cidr, **pool}]}}
    return new("Installation", "default", spec=spec)


def wait_for_version(api, version):
    wait_for(lambda: api.get("Installation", "default").get("status", {}).get("calicoVersion") == version, version)
    api.wait("TigeraStatus", "apiserver", until="Available")


def pool_cidrs(api):
    return [pool["spec"]["cidr"] for pool in api.list("IPPool")]


def test_operator_refuses_installs_upgrades_and_cleans_up(lab):
    cluster = lab.cluster()
    api = cluster.api
    apply_operator(api, "v3.26.1")
    api.apply(installation("10.0.0.0/16"))
    api.apply(new("APIServer", "default", spec={}))
    assert "not within" in condition(api.wait("TigeraStatus", "calico", until="Degraded"), "Degraded")["message"]
    assert not any(is_true(node, "Ready") for node in api.list("Node"))

    api.apply(installation("100.96.0.0/16"))
    wait_for_version(api, "v3.26.1")
    assert all(is_true(node, "Ready") for node in api.list("Node"))
    assert api.get("Installation", "default")["spec"]["registry"] == "registry.example.com/proxy/"

    for version in ("v3.29.7", "v3.32.1"):
        apply_operator(api, version)
        wait_for_version(api, version)
        pods = api.list("Pod", "calico-system", labelSelector="k8s-app=calico-node")
        assert {pod["spec"]["containers"][0]["image"] for pod in pods} == {
            f"registry.example.com/proxy/calico/node:{version}"
        }
        api.wait("TigeraStatus", "ippools", until="Available")

    api.apply(installation("100.97.0.0/16"))
    wait_for(lambda: pool_cidrs(api) == ["100.97.0.0/16"], "the old pool to be deleted")

    api.delete("APIServer", "default")
    api.delete("Installation", "default")
    wait_for(lambda: api.get("Installation", "default") is None, "the finalizers to be released")
    assert api.list("DaemonSet") == []
    assert pool_cidrs(api) == ["100.97.0.0/16"]


def test_audit_log_tells_writes_from_dry_runs_across_a_restart(lab):
    plane = lab.control_plane()
    admin, path = plane.client("admin"), "/api/v1/namespaces"
    admin.create(new("Namespace", "before"))
    plane.stop_apiserver()
    plane.start_apiserver()
    since = plane.audit.mark()
    admin.request("POST", path, new("Namespace", "dry"), dryRun="All")
    admin.create(new("Namespace", "after"))
    with pytest.raises(Exception, match="409"):
        admin.create(new("Namespace", "before"))
    assert [write.name for write in plane.audit.writes(since=since)] == ["after"]
    assert plane.audit.counts(since=since) == {"create": 3}
