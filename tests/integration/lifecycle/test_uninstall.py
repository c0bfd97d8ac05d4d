"""`uninstall`, for each provider."""

from pathlib import Path

import pytest

from tests.lab import state, upstream
from tests.lab.client import is_true, new
from tests.lab.process import wait_for

CONFIRMED = {"cni_confirm": True, "cni_timeout": 240}
CALICO_POLICY = "crd.projectcalico.org/v1/NetworkPolicy"


def add_pod(api, name, **spec):
    spec = {"containers": [{"name": "app", "image": "app"}], "nodeName": "linux-1", **spec}
    api.create(new("Pod", name, "default", spec=spec))


def test_calico_goes_in_order_keeps_users_data_and_can_be_installed_again(lab):
    cluster = lab.cluster(linux=2, windows=1)
    api, untouched = cluster.api, state.objects(cluster.api)
    cluster.play("install", {"calico_version": "v3.26.1"}).ok()
    api.create(new(CALICO_POLICY, "default.mine", "default", spec={"order": 1}))
    api.create(
        new(
            "Secret",
            "site",
            "tigera-operator",
            type="kubernetes.io/dockerconfigjson",
            data={".dockerconfigjson": "e30="},
        )
    )
    add_pod(api, "web")
    add_pod(api, "exporter", hostNetwork=True)
    pool, since = api.list("IPPool")[0], cluster.audit.mark()

    refused = cluster.play("uninstall", {"cni_confirm": "false"}).failed("cni_confirm: true", "Nothing was changed")
    loss = refused.findings["network-removed"]
    assert ("from 1 pod," in loss["summary"], loss["nodes"]) == (True, ["linux-1"])
    assert "default (1)" in refused.text
    rehearsed = cluster.play("uninstall", check=True, diff=True).ok()
    assert {"Installation", "Deployment", "Namespace"} <= {change["kind"] for change in rehearsed.report["changes"]}
    assert cluster.audit.writes(since=since) == []

    result = cluster.play("uninstall", CONFIRMED).ok()
    writes = [write for write in cluster.audit.writes(since=since) if write.resource != "leases"]
    assert {write.verb for write in writes} == {"delete"}
    order = [write.resource for write in writes]
    assert order.index("apiservers") < order.index("installations") < order.index("deployments")
    assert "default.mine" in Path(result.report["backup"]).read_text()
    left = state.differences(untouched, state.objects(api))
    assert [name for name in left if not name.startswith("CustomResourceDefinition")] == [
        "ConfigMap tigera-operator/kube-root-ca.crt",
        "IPAMConfig /default",
        "IPPool /default-ipv4-ippool",
        "Namespace /tigera-operator",
        "NetworkPolicy default/default.mine",
        "Secret tigera-operator/site",
        "ServiceAccount tigera-operator/default",
    ]

    since = cluster.audit.mark()
    assert cluster.play("uninstall", CONFIRMED).ok().changed == 0
    assert cluster.audit.writes(since=since) == []
    for check in (True, False):  # the CRDs that stayed lack fields that this Installation has
        assert cluster.play("install", {"calico_version": "v3.29.7"}, check=check).ok().changed
    assert is_true(api.get("TigeraStatus", "calico-windows"), "Available")
    assert [each["metadata"]["uid"] for each in api.list("IPPool")] == [pool["metadata"]["uid"]]


def test_finalizers_are_stripped_only_on_request_and_only_the_operators(lab):
    cluster = lab.cluster(linux=2)
    api, untouched = cluster.api, state.objects(cluster.api)
    cluster.play("install", {"calico_version": "v3.32.1"}).ok()
    api.delete("Deployment", "tigera-operator", "tigera-operator")
    wait_for(lambda: not api.list("Pod", "tigera-operator"), "the operator to end")
    finalizers = api.get("Installation", "default")["metadata"]["finalizers"]
    api.patch("Installation", "default", {"metadata": {"finalizers": [*finalizers, "example.com/keep"]}})

    since = cluster.audit.mark()
    cluster.play("uninstall", CONFIRMED).failed("stuck-finalizer", "uninstall_strip_finalizers")
    assert cluster.audit.writes(since=since) == []

    strip = {**CONFIRMED, "uninstall_strip_finalizers": True, "uninstall_crds": True}
    cluster.play("uninstall", {**strip, "cni_timeout": 1}).failed("waits for the finalizers example.com/keep")
    cluster.play("install", {"calico_version": "v3.32.1", "cni_wait": False}).failed("is being deleted")
    api.patch("Installation", "default", {"metadata": {"finalizers": None}})
    cluster.play("uninstall", strip).ok()
    assert state.differences(untouched, state.objects(api)) == []


@pytest.mark.parametrize(
    ("provider", "manifest"), [("flannel", "flannel/v0.28.9/kube-flannel.yml"), ("canal", "calico/v3.32.1/canal.yaml")]
)
def test_everything_in_upstreams_manifest_goes_and_an_install_works(lab, provider, manifest):
    cluster = lab.cluster(linux=2, pod_cidr="10.244.0.0/16")
    api, untouched = cluster.api, state.objects(cluster.api)
    state.kubectl(cluster.plane, "create", "-f", upstream.file(manifest))

    cluster.play("uninstall", {**CONFIRMED, "uninstall_crds": True}).failed(f"set cni_provider: {provider}")
    assert cluster.audit.writes() == []
    cluster.play("uninstall", {**CONFIRMED, "cni_provider": provider, "uninstall_crds": True}).ok()
    shared = ["CustomResourceDefinition /clusternetworkpolicies.policy.networking.k8s.io"]
    assert state.differences(untouched, state.objects(api)) == (shared if provider == "canal" else [])
    assert api.list("Pod") == []
    cluster.play("install", {"cni_provider": provider}).ok()
    assert any(is_true(pod, "Ready") for pod in api.list("Pod"))
