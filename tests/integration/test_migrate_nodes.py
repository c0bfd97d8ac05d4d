"""Migrations on the real nodes, under an application that is in use. With `-s`, each step prints its failed calls."""

import ipaddress

import pytest

from tests.lab import real, state
from tests.lab.client import is_true, new
from tests.lab.nodes import cluster, old_cni, traces
from tests.lab.nodes.layout import NODES
from tests.lab.nodes.shop import Shop
from tests.lab.process import wait_for

USUAL = {"cni_confirm": True, "cni_timeout": 240, "verify_probe_timeout": 2}
KINDS = tuple(kind for kind in state.KINDS if kind != "Lease")


class Story:
    def __init__(self, nodes, guarded, variables=None):
        self.nodes, self.api, self.variables = nodes, nodes.api, {**USUAL, **(variables or {})}
        self.shop, self.guarded, self.loosened = Shop(nodes, guarded), guarded, False

    def migrate(self, **variables):
        self.shop.counts()
        result = self.nodes.play("migrate", {**self.variables, **variables})
        counts = self.shop.counts()
        failed, answered = counts["client web failed"], counts["client web answered"]
        print(f"{variables or 'switch'}: {failed} of {failed + answered} calls failed. {dict(counts)}")
        assert not counts["intruder vault answered"] and (self.loosened or not counts["intruder web answered"])
        self.calls = (failed, answered, counts["intruder vault failed"])
        return result

    def smoothly(self, **variables):
        """Loose enough for a busy machine. A node that is cut off for the length of its switch would fail more."""
        result = self.migrate(**variables).ok()
        failed, answered, denied = self.calls
        assert failed < answered / 20 and bool(denied) == self.guarded
        assert not any(node["spec"].get("unschedulable") for node in self.api.list("Node"))
        return result

    def sends_no_write(self, playbook, variables=None, **options):
        since = self.nodes.audit.mark()
        result = self.nodes.play(playbook, {**self.variables, **(variables or {})}, **options)
        assert self.nodes.audit.writes(since=since) == []
        return result

    def diagnosis(self):
        """Once the real programs, which are slow to start on a busy machine, have settled."""

        def is_calm():
            statuses, pods = self.api.list("TigeraStatus"), self.api.list("Pod")
            return all(is_true(each, "Available") for each in statuses) and all(is_true(pod, "Ready") for pod in pods)

        wait_for(is_calm, "every pod", 300)
        return self.nodes.play("doctor").ok().findings

    def halfway_and_back(self, agents):
        before = state.objects(self.api, KINDS)
        assert self.smoothly(migrate_nodes="node-2").report["migration"]["switched"] == ["node-2"]
        assert self.sends_no_write("migrate", {"migrate_nodes": "node-2"}).ok().changed == 0
        self.sends_no_write("install").failed("migration-in-progress")
        diagnosis = self.diagnosis()
        assert {name: each["severity"] for name, each in diagnosis.items()} == {"migration-in-progress": "info"}
        assert not self.nodes.play("verify", self.variables).ok().report["verify"]["failed"]

        assert self.smoothly(migrate_action="rollback").report["migration"]["phase"] is None
        assert state.differences(before, state.objects(self.api, KINDS)) == []
        assert all("vxlan.calico" not in self.nodes.links(node) for node in NODES)
        assert self.api.get("DaemonSet", *agents)["status"]["numberReady"] == len(NODES)

    def to_the_end(self, agents):
        assert self.smoothly().report["migration"]["remaining"] == []
        self.finish(agents)

    def finish(self, agents):
        self.loosened = False
        self.smoothly(migrate_action="finish")
        assert not self.api.get("DaemonSet", *agents) and not self.api.get(
            "ConfigMap", "podnet-cni-migration", "kube-system"
        )
        assert not any(
            "migration" in str(node["metadata"]["labels"] | node["metadata"]["annotations"])
            for node in self.api.list("Node")
        )
        assert self.sends_no_write("install").ok().changed == 0
        assert self.sends_no_write("migrate", {"migrate_action": "finish"}).ok().changed == 0
        assert not self.nodes.play("verify", self.variables).ok().report["verify"]["failed"]
        # Without the real programs, the manifests are of a release that is older than this Kubernetes.
        assert {name for name, each in self.diagnosis().items() if each["severity"] != "info"} <= {
            "version-unsupported"
        }


def addresses(api):
    pods = [pod for pod in api.list("Pod", "shop") if is_true(pod, "Ready")]
    return {pod["metadata"]["uid"]: pod["status"]["podIP"] for pod in pods}


@pytest.mark.parametrize("provider", [pytest.param("flannel", marks=pytest.mark.slow), "canal"])
def test_from_flannel_and_canal(lab, provider):
    nodes = cluster.start(lab)
    agents = {"flannel": ("kube-flannel-ds", "kube-flannel"), "canal": ("canal", "kube-system")}[provider]
    nodes.play("install", {"cni_provider": provider}).ok()
    story = Story(nodes, guarded=provider == "canal")
    story.halfway_and_back(agents)
    assert story.sends_no_write("install", {"cni_provider": provider}).ok().changed == 0

    story.to_the_end(agents)
    for node in NODES:
        assert traces.tunnel(nodes, node, "vxlan.calico")[:2] == (1, 8472)
        left = traces.paths(nodes, node) | traces.devices(nodes, node) | traces.chains(nodes, node)
        assert [each for each in left if any(word in each.lower() for word in ("flannel", "canal", "cni0"))] == []


@pytest.mark.slow
def test_a_node_whose_proof_fails_is_put_back(lab):
    nodes = cluster.start(lab)
    nodes.play("install", {"cni_provider": "flannel"}).ok()
    story = Story(nodes, guarded=False)
    with nodes.firewall("node-2", "-i vxlan.calico -j DROP"):
        result = story.migrate().failed("node-2 is back on flannel")
    assert result.findings["migration-failed"]["nodes"] == ["node-2"]
    assert not any(node["spec"].get("unschedulable") for node in nodes.api.list("Node"))
    assert all("flannel.1" in nodes.links(node) for node in NODES)
    assert not nodes.play("verify", USUAL).ok().report["verify"]["failed"]


@pytest.mark.slow
def test_from_antrea(lab):
    nodes, agents = cluster.start(lab), ("antrea-agent", "kube-system")
    old_cni.antrea(nodes)
    story = Story(nodes, guarded=True)
    rule = {"name": "no-shop", "action": "Drop", "to": [{"podSelector": {"matchLabels": {"app": "web"}}}]}
    spec = {"priority": 1, "appliedTo": [{"podSelector": {"matchLabels": {"app": "intruder"}}}], "egress": [rule]}
    nodes.api.create(new("crd.antrea.io/v1beta1/ClusterNetworkPolicy", "confine", spec=spec))
    refused = story.sends_no_write("migrate").failed()
    assert {name for name, each in refused.findings.items() if each["severity"] == "error"} == {
        "migration-untried",
        "migration-policy-blocks",
    }

    story.variables |= {"cni_ignore": "migration-untried", "migrate_loosen_policy": True}
    story.loosened = True
    story.halfway_and_back(agents)
    story.to_the_end(agents)
    assert all(
        ipaddress.ip_address(each) in ipaddress.ip_network("100.96.128.0/17") for each in addresses(nodes.api).values()
    )
    assert [each["metadata"]["name"] for each in nodes.api.list("NetworkPolicy", "shop")] == ["vault", "web"]
    assert not [
        obj
        for kind in ("CustomResourceDefinition", "APIService")
        for obj in nodes.api.list(kind)
        if "antrea" in obj["metadata"]["name"]
    ]
    for node in NODES:
        assert nodes.run(node, "ls", "/etc/cni/net.d").split() == ["10-calico.conflist", "calico-kubeconfig"]
        assert "ANTREA" not in nodes.run(node, "iptables-save")
    if real.folder():  # the stand-ins enforce only Kubernetes' policy
        nodes.api.delete("NetworkPolicy", "web", "shop")
        story.shop.counts()
        seen = story.shop.counts()
        wait_for(lambda: seen.update(story.shop.counts()) or seen["intruder web failed"] > 8, "the intruder's attempts")
        assert not seen["intruder web answered"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("manifest", "is_kubesprays"),
    [("calico.yaml", False), ("calico-vxlan.yaml", False), ("calico-vxlan.yaml", True)],
    ids=["calico", "vxlan", "kubespray"],
)
def test_a_manifest_install_is_taken_over_and_no_pod_loses_its_address(lab, manifest, is_kubesprays):
    nodes = cluster.start(lab)
    old_cni.calico(nodes, manifest, old_cni.as_kubespray if is_kubesprays else lambda _obj: None)
    story = Story(nodes, guarded=True)
    before = addresses(nodes.api)
    if is_kubesprays:
        story.sends_no_write("migrate", {"cni_ignore": "migration-policy"}).failed("migrate_loosen_policy")
    story.smoothly(migrate_loosen_policy=is_kubesprays)
    story.sends_no_write("migrate", {"migrate_action": "rollback"}).failed("cannot be undone")
    story.finish(("calico-node", "kube-system"))
    assert addresses(nodes.api) == before
