"""What rules a migration out, from objects alone."""

import copy
import json
from types import SimpleNamespace

import pytest

from plugins.plugin_utils.base.snapshot import Snapshot
from plugins.plugin_utils.cluster.facts import ClusterFacts
from plugins.plugin_utils.operations.migrate import blockers, takeover_limits
from plugins.plugin_utils.operations.migrate.antrea import FromAntrea, spare_range
from plugins.plugin_utils.operations.migrate.flannel import FromFlannel
from plugins.plugin_utils.operations.migrate.flannel_records import ipam_objects, of_departed
from plugins.plugin_utils.operations.migrate.record import Record
from tests.lab import upstream
from tests.lab.client import load_objects, new
from tests.lab.nodes.old_cni import as_kubespray, containers


def node(name="a", cidr="10.244.1.0/24", **labels):
    return new("Node", name, labels=labels, spec={"podCIDR": cidr})


def summaries(findings):
    return " ".join(each.summary for each in findings)


@pytest.mark.parametrize(
    ("facts", "live", "said"),
    [
        ({}, {}, ""),
        ({"kind": "tkg-cluster"}, {}, ""),
        ({"kind": "k3s"}, {}, "k3s has its CNI built in"),
        ({"kind": "rke2"}, {}, "RKE2's chart"),
        ({"kind": "vks-cluster"}, {}, "A Supervisor"),
        ({"management": True}, {}, "management cluster"),
        ({}, {"cluster_api": [{}]}, "management cluster"),
        ({"windows": True}, {}, "Windows nodes"),
        ({}, {"nodes": [node(**{"kubernetes.io/os": "windows"})]}, "Windows nodes"),
    ],
)
def test_clusters_that_cannot_change_their_cni_in_place(facts, live, said):
    target = SimpleNamespace(cluster=ClusterFacts(**{"kind": "running", "source": "", **facts}), running=None)
    found = list(blockers.of_the_cluster(SimpleNamespace(target=target, live=Snapshot(live))))
    assert len(found) == bool(said) and said in summaries(found) and all(each.remedy for each in found)


@pytest.mark.parametrize(
    ("conf", "other", "said"),
    [
        ({"Backend": {"Type": "vxlan", "VNI": 7}}, "10.244.2.0/24", ""),
        ({"Backend": {"Type": "host-gw"}}, "10.244.2.0/24", "Flannel has host-gw"),
        ({"Backend": {"Type": "vxlan", "DirectRouting": True}}, "10.244.2.0/24", "vxlan with options"),
        ({"EnableIPv6": True, "IPv6Network": "fd00::/56"}, "10.244.2.0/24", "IPv6"),
        ({}, "10.244.2.0/25", "one size"),
    ],
)
def test_flannels_that_calico_cannot_join(conf, other, said):
    shipped = {obj["kind"]: obj for obj in load_objects(upstream.file("flannel/v0.28.9/kube-flannel.yml"))}
    data = shipped["ConfigMap"]["data"]
    data["net-conf.json"] = json.dumps(json.loads(data["net-conf.json"]) | conf)
    live = {
        "daemonsets": [shipped["DaemonSet"]],
        "flannel_config": [shipped["ConfigMap"]],
        "nodes": [node(), node("b", other)],
    }
    found = list(FromFlannel(SimpleNamespace(live=Snapshot(live)), Record("flannel", shipped["DaemonSet"])).limits())
    assert len(found) == bool(said) and said in summaries(found)


@pytest.mark.parametrize(
    ("agent", "controller", "said"),
    [
        ("tunnelType: vxlan\ntunnelPort: 4790", "", ""),
        ("tunnelType: vxlan", "", "UDP port 4789"),
        ("trafficEncapMode: noEncap", "", "only encap"),
        ("trafficEncryptionMode: wireGuard", "", "encrypts"),
        ("antreaProxy: {proxyAll: true}", "", "kube-proxy's place"),
        ("", "nodeIPAM: {enableNodeIPAM: true}", "allocates the nodes' ranges"),
    ],
)
def test_antreas_that_calico_cannot_run_beside(agent, controller, said):
    data = {"antrea-agent.conf": agent, "antrea-controller.conf": controller}
    api = SimpleNamespace(get=lambda _path: {"data": data})
    run = SimpleNamespace(live=Snapshot({"nodes": [node()]}), api=api, target=SimpleNamespace(management=True))
    record = Record("antrea", new("DaemonSet", "antrea-agent", "kube-system"), pinned={"calico_bgp": False})
    found = list(FromAntrea(run, record).limits())
    assert len(found) == bool(said) and said in summaries(found)


@pytest.mark.parametrize(
    ("whole", "taken", "spare"),
    [
        ("100.96.0.0/11", ["100.96.0.0/24", "100.96.9.0/24"], "100.112.0.0/12"),
        ("10.244.0.0/16", ["10.244.0.0/24", "10.244.130.0/24"], "10.244.192.0/18"),
        ("10.244.0.0/23", ["10.244.0.0/24", "10.244.1.0/24"], None),
    ],
)
def test_the_spare_range(whole, taken, spare):
    assert spare_range(whole, taken) == spare


def test_a_range_that_passed_to_another_node_loses_its_old_records():
    records = [*ipam_objects(node("gone"))[:2], *ipam_objects(node("b", "10.244.2.0/24"))[:2]]
    assert of_departed(records, [node("new"), node("b", "10.244.2.0/24")]) == records[:2]


@pytest.fixture(scope="module")
def manifest():
    objects = load_objects(upstream.file("calico/v3.29.7/calico.yaml"))
    (crd,) = (obj for obj in objects if obj["metadata"]["name"].startswith("felixconfigurations."))
    fields = crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"]
    return {obj["kind"]: obj for obj in objects if obj is not crd}, set(map(str.lower, fields))


def variable(name, value):
    return lambda agents, _config: containers(agents)[-1]["env"].append({"name": name, "value": value})


def of_the_pod(**fields):
    return lambda agents, _config: agents["spec"]["template"]["spec"].update(fields)


def of_the_plugin(old, text):
    return lambda _agents, config: config.update(cni_network_config=config["cni_network_config"].replace(old, text))


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (variable("FELIX_CHAININSERTMODE", "Append"), ""),
        (lambda agents, _config: as_kubespray(agents), ""),
        (variable("FELIX_NOSUCHTHING", "1"), "the variable FELIX_NOSUCHTHING"),
        (variable("SITE", "1"), "the variable SITE"),
        (variable("DATASTORE_TYPE", "etcdv3"), "DATASTORE_TYPE=etcdv3"),
        (variable("IP", "10.0.0.1"), "IP=10.0.0.1"),
        (variable("FELIX_VXLANMTU", "1400"), "MTUs differ"),
        (of_the_pod(nodeSelector={"zone": "a"}), "selects nodes by zone"),
        (of_the_pod(affinity={"nodeAffinity": {}}), "has an affinity"),
        (of_the_pod(volumes=[]), "volume cni-bin-dir"),
        (lambda agents, _config: agents["spec"].update(updateStrategy={"type": "OnDelete"}), "OnDelete"),
        (of_the_plugin("k8s-pod-network", "cni0"), "named cni0"),
        (of_the_plugin('"calico-ipam"', '"calico-ipam", "ipv4_pools": ["a"]'), "ipam.ipv4_pools"),
        (of_the_plugin('"log_level"', '"feature_control": {"floating_ips": true}, "log_level"'), "floating_ips"),
        (of_the_plugin("{", "["), "no CNI_NETWORK_CONFIG"),
    ],
)
def test_what_the_operator_would_refuse(manifest, edit, said):
    shipped, fields = manifest
    agents, config = copy.deepcopy(shipped["DaemonSet"]), dict(shipped["ConfigMap"]["data"])
    edit(agents, config)
    found = " ".join(takeover_limits.refused([agents, shipped["Deployment"]], lambda _name: config, fields))
    assert said in found and bool(found) == bool(said)
