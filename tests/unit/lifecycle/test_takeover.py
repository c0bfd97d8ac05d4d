"""The rules and pure helpers behind adoption and upgrades."""

import json
from dataclasses import replace

import pytest
import yaml
from ansible_collections.podnet.cni.plugins.plugin_utils.base.errors import CniError
from ansible_collections.podnet.cni.plugins.plugin_utils.base.snapshot import Snapshot
from ansible_collections.podnet.cni.plugins.plugin_utils.checks.before import takeover
from ansible_collections.podnet.cni.plugins.plugin_utils.checks.evidence.rule import Facts
from ansible_collections.podnet.cni.plugins.plugin_utils.engine import backup_format as backup
from ansible_collections.podnet.cni.plugins.plugin_utils.kube.api import Listing
from ansible_collections.podnet.cni.plugins.plugin_utils.kube.errors import Forbidden
from ansible_collections.podnet.cni.plugins.plugin_utils.kube.ownership import handed_over
from ansible_collections.podnet.cni.plugins.plugin_utils.operations.uninstall.checks import others
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.calico.ippools import as_running
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.catalog import PROVIDERS

from tests.unit.planning import plan

OWNED = {"app.kubernetes.io/managed-by": "tigera-operator"}
HELM = {"meta.helm.sh/release-name": "net", "meta.helm.sh/release-namespace": "ops"}


def obj(kind, where, spec=None, **metadata):
    namespace, _, name = where.rpartition("/")
    return {
        "apiVersion": "v1",
        "kind": kind,
        "metadata": {"name": name, "namespace": namespace, **metadata},
        "spec": spec,
    }


def facts(provider="calico", installed="v3.26.1", version="v3.29.7", registry=None, **live):
    planned = plan({"cni_provider": provider, "calico_version": version, "calico_registry": registry})
    if provider == "calico":
        planned = replace(planned, cni=replace(planned.cni, installed_version=installed))
    return Facts(None, live=Snapshot(live), planned=planned)


@pytest.mark.parametrize(
    ("provider", "source", "kind", "where"),
    [
        ("calico", "operator", "Deployment", "tigera-operator/tigera-operator"),
        ("calico", "installation", "Installation", "default"),
        ("calico", "daemonsets", "DaemonSet", "kube-system/calico-node"),
        ("canal", "daemonsets", "DaemonSet", "kube-system/canal"),
        ("flannel", "daemonsets", "DaemonSet", "kube-flannel/kube-flannel-ds"),
    ],
)
@pytest.mark.parametrize(
    ("marks", "owner"),
    [
        ({"annotations": HELM}, "Helm (release ops/net)"),
        ({"annotations": {"argocd.argoproj.io/tracking-id": "net:apps/X:a/b"}}, "Argo CD (Application net)"),
        ({"managedFields": [{"manager": "argocd-controller"}]}, "Argo CD"),
        ({"labels": {"kustomize.toolkit.fluxcd.io/name": "net"}}, "Flux (Kustomization flux-system/net)"),
        ({"labels": {"helm.toolkit.fluxcd.io/name": "net"}, "annotations": HELM}, "Flux (HelmRelease"),
        ({"labels": {"kapp.k14s.io/app": "1700"}}, "a Tanzu package (kapp application 1700)"),
        # What `helm template | kubectl create` leaves.
        ({"labels": {"app.kubernetes.io/managed-by": "Helm", "app.kubernetes.io/instance": "net"}}, None),
    ],
)
def test_owners(provider, source, kind, where, marks, owner):
    found = takeover.owned_elsewhere(facts(provider, **{source: [obj(kind, where, {"hostNetwork": True}, **marks)]}))
    expected = [("error", True, (f"{kind} {where}",))] if owner else []
    assert [(each.severity, owner in each.summary, each.evidence) for each in found] == expected


def test_another_cnis_owner_is_not_ours():
    assert not takeover.owned_elsewhere(facts(daemonsets=[obj("DaemonSet", "kube-system/cilium", annotations=HELM)]))


@pytest.mark.parametrize(
    ("installed", "version", "registry", "fires"),
    [
        ("v3.30.3", "v3.30.4", None, True),
        ("v3.29.7", "v3.30.3", None, False),
        ("v3.30.4", "v3.32.1", None, False),
        ("v3.29.7", "v3.32.1", "mirror.example", False),
        (None, "v3.32.1", None, False),
    ],
)
def test_registry_moved(installed, version, registry, fires):
    assert bool(takeover.registry_moved(facts("calico", installed, version, registry))) == fires


@pytest.mark.parametrize(
    ("version", "running", "fires"),
    [("v3.29.7", "10.9.0.0/16", True), ("v3.27.5", "10.9.0.0/16", False), ("v3.29.7", "10.1.0.0/16", False)],
)
def test_pool_recreated(version, running, fires):
    installation = obj("Installation", "default", {"calicoNetwork": {"ipPools": [{"cidr": "10.1.1.0/16"}]}})
    live = {"installation": [installation], "ippools": [obj("IPPool", "p", {"cidr": running})]}
    assert bool(takeover.pool_recreated(facts(version=version, **live))) == fires


def test_an_entry_follows_its_pool_until_the_operator_owns_it():
    entries = [{"cidr": "10.1.0.0/16", "encapsulation": "IPIP"}]
    same = {"cidr": "10.1.0.0/16", "ipipMode": "Always", "natOutgoing": True, "blockSize": 26, "nodeSelector": "all()"}
    edited = {**same, "ipipMode": "Never", "vxlanMode": "Always", "disabled": True}
    assert as_running(entries, [obj("IPPool", "p", same)]) == entries
    assert as_running(entries, [obj("IPPool", "p", edited)]) == [
        {"cidr": "10.1.0.0/16", "encapsulation": "VXLAN", "disableNewAllocations": True}
    ]
    for marks in ({"labels": OWNED}, {"annotations": {"projectcalico.org/metadata": json.dumps({"labels": OWNED})}}):
        assert as_running(entries, [obj("IPPool", "p", edited, **marks)]) == entries


def test_only_what_the_release_dropped_and_nobody_edited_is_handed_over():
    def env(*names, fields=(".", "f:name", "f:value")):
        return {f'k:{{"name":"{name}"}}': {field: {} for field in fields} for name in names}

    def entry(manager, fields):
        return {"manager": manager, "operation": "Update", "fieldsV1": fields}

    old = {"env": [{"name": name} for name in ("kept", "dropped", "edited")], "labels": {"dropped": "1"}}
    new = {"apiVersion": "v1", "env": [{"name": "kept"}]}
    labels = {".": {}, "f:dropped": {}, "f:site": {}}
    created = entry("kubectl-create", {"f:env": env("kept", "dropped", "edited", "site"), "f:labels": labels})
    edit = entry("kubectl-edit", {"f:env": env("edited", fields=["f:value"])})

    creator, editor, ours = handed_over([created, edit], old, new)
    assert ours["fieldsV1"] == {"f:env": env("dropped"), "f:labels": {"f:dropped": {}}}
    assert creator["fieldsV1"] == {"f:env": env("kept", "edited", "site"), "f:labels": {".": {}, "f:site": {}}}
    assert editor == edit
    assert handed_over([creator, editor, ours], old, new) is None


def test_a_backup_leaves_a_field_with_a_secret_out_and_says_so():
    config = obj("ConfigMap", "kube-flannel/kube-flannel-cfg", uid="1", resourceVersion="2")
    config["data"] = {"net-conf.json": '{"Backend": {"PSK": "hunter2"}}', "cni-conf.json": "{}"}
    text = backup.document({"a": Listing([config]), "Tier": Listing(refusal=Forbidden("403"))}, "line\nbreak")
    saved = yaml.safe_load(text)
    assert (saved["data"], list(saved["metadata"])) == ({"cni-conf.json": "{}"}, ["name", "namespace"])
    assert "hunter2" not in text and ".data.net-conf.json" in text and "may not be read: Tier" in text
    assert backup.document({"a": Listing()}, "empty") is None


@pytest.mark.parametrize(
    ("provider", "named", "running", "outcome"),
    [
        ("calico", False, ["calico-system/calico-node", "kube-system/antrea-agent"], 1),
        ("flannel", True, ["calico-system/calico-node", "kube-flannel/kube-flannel-ds"], 1),
        ("flannel", True, ["calico-system/calico-node"], 1),
        ("calico", False, ["kube-flannel/kube-flannel-ds"], "set cni_provider: flannel"),
        ("calico", True, ["kube-system/canal"], "set cni_provider: canal"),
        ("calico", True, ["kube-system/calico-node"], "the tool that installed it"),
        ("canal", True, ["kube-system/canal", "calico-system/calico-node"], "shares roles"),
        ("flannel", True, ["kube-system/kube-flannel-ds"], "the tool that installed it"),
    ],
)
def test_a_removal_beside_another_cni(provider, named, running, outcome):
    daemonsets = [obj("DaemonSet", where, {"hostNetwork": True}) for where in running]
    if isinstance(outcome, int):
        assert len(others(daemonsets, PROVIDERS[provider], named)) == outcome
    else:
        with pytest.raises(CniError, match=outcome):
            others(daemonsets, PROVIDERS[provider], named)
