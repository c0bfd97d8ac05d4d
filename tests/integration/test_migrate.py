"""A migration's bookkeeping, refusals and interruptions, on a real API server with stand-ins for the nodes.

CUTS=all kills a run after every one of its writes, where by default a seeded sample is made.
"""

import os
import random

import pytest
import yaml

from tests.integration.changes import steps
from tests.integration.changes.steps import ok, step
from tests.integration.lifecycle.test_interruptions import interrupt
from tests.lab import seed, state
from tests.lab.client import load_objects, new
from tests.lab.faulty import FaultyProxy
from tests.lab.management import UNMANAGED_CNI
from tests.lab.migrating import cluster_on
from tests.lab.process import wait_for

CONFIRMED = {"cni_confirm": True, "cni_ignore": "migration-untried", "cni_timeout": 90}
BACK, FINISH = ({**CONFIRMED, "migrate_action": action} for action in ("rollback", "finish"))
KINDS = tuple(kind for kind in state.KINDS if kind != "Lease")
SIDE = "projectcalico.org/node-network-during-migration"
PACKAGE = "packaging.carvel.dev/v1alpha1/PackageInstall"


def site(lab, source, linux=2):
    cluster, hosts, probes = cluster_on(lab, source, linux)
    if source in ("flannel", "canal"):
        steps.install(cluster, source)
        wait_for(lambda: all("public-ip" in str(node) for node in cluster.api.list("Node")), "the leases")
    return cluster, hosts, probes


def web(api, replicas=2, **pod):
    labels = {"app": "web"}
    pod = {"containers": [{"name": "web", "image": "web:1"}], "tolerations": [{"key": seed.CONTROL_PLANE_ROLE}], **pod}
    pod["tolerations"][0]["operator"] = "Exists"
    spec = {
        "replicas": replicas,
        "selector": {"matchLabels": labels},
        "template": {"metadata": {"labels": labels}, "spec": pod},
    }
    api.apply(new("Deployment", "web", "default", spec=spec))
    wait_for(lambda: api.get("Deployment", "web", "default")["status"].get("readyReplicas") == replicas, "the pods")


def errors(result):
    return {each["id"]: each for each in result["report"]["findings"] if each["severity"] == "error"}


def seen(api):
    """With what a migration puts on Nodes. The probes of a killed run stay until they expire."""
    wait_for(lambda: not any("deletionTimestamp" in each["metadata"] for each in api.list("Namespace")), "namespaces")
    nodes = {
        f"Node {node['metadata']['name']}": (
            node["spec"].get("unschedulable"),
            node["metadata"]["labels"],
            [key for key in node["metadata"].get("annotations", {}) if "podnet" in key],
        )
        for node in api.list("Node")
    }
    return {name: obj for name, obj in state.objects(api, KINDS).items() if "podnet-verify-" not in name} | nodes


def test_the_assessment_names_all_that_blocks_and_needs_only_read_access(lab):
    cluster, _, _ = site(lab, "flannel")
    api = cluster.api
    web(api, volumes=[{"name": "cache", "emptyDir": {}}])
    api.apply(
        new(
            "PodDisruptionBudget",
            "web",
            "default",
            spec={"minAvailable": 2, "selector": {"matchLabels": {"app": "web"}}},
        )
    )
    api.create(
        new("Pod", "bare", "default", spec={"nodeName": "linux-1", "containers": [{"name": "a", "image": "a:1"}]})
    )
    api.create(new("NetworkPolicy", "deny", "default", spec={"podSelector": {}}))
    wait_for(lambda: api.get("PodDisruptionBudget", "web", "default")["status"].get("expectedPods") == 2, "the budget")
    rules = [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list", "watch"]}]
    api.apply(new("ClusterRole", "reader", rules=rules))
    role = {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "reader"}
    api.apply(new("ClusterRoleBinding", "reader", roleRef=role, subjects=[{"kind": "User", "name": "nobody"}]))
    reader = {"cni_kubeconfig": cluster.plane.kubeconfig("nobody"), "calico_wireguard": True}

    blocked = cluster.play("migrate", reader, check=True).failed("No return:", "Nodes: linux-1, linux-0")
    assert {name: each["severity"] for name, each in blocked.findings.items() if name.startswith("migration-")} == {
        "migration-loses-pods": "error",
        "migration-budget": "error",
        "migration-policy-starts": "warning",
        "migration-not-ready": "warning",
    }
    assert "default/bare: no controller would make it again" in blocked.findings["migration-loses-pods"]["evidence"]
    assert "does not take calico_wireguard" in blocked.text

    accepted = {**reader, "cni_ignore": "migration-loses-pods,migration-budget"}
    passed = cluster.play("migrate", accepted, check=True, diff=True).ok()
    assert "vxlanPort" not in passed.output and f"{SIDE}: calico" in passed.output and passed.changed
    assert {each.verb for each in cluster.audit.requests("nobody")} <= {"get", "list"}
    assert "Set cni_confirm" in step(cluster, "migrate", {"cni_ignore": accepted["cni_ignore"]})["msg"]

    # A budget is waited for and never overridden, and the node is left as it was found.
    pods = state.pod_uids(api)
    result = step(cluster, "migrate", {**CONFIRMED, "cni_ignore": accepted["cni_ignore"], "cni_timeout": 12})
    assert "needs 2 healthy pods" in errors(result)["migration-failed"]["evidence"][0]
    assert {pod["metadata"]["uid"] for pod in api.list("Pod", "default", labelSelector="app=web")} <= pods
    assert [(node["spec"].get("unschedulable"), node["metadata"]["labels"][SIDE]) for node in api.list("Node")] == [
        (None, "flannel")
    ] * 2


def test_a_failed_proof_a_joining_node_and_an_earlier_cordon(lab):
    cluster, hosts, probes = site(lab, "flannel", linux=3)
    api, management = cluster.api, lab.management()
    management.add_cluster(pod_cidr="100.96.0.0/16")
    management.add_health_check()
    given = {
        **CONFIRMED,
        "cni_management_kubeconfig": str(management.kubeconfig),
        "cni_registry": "registry.example.com",
    }
    api.patch("Node", "linux-1", {"spec": {"unschedulable": True}})
    held = []

    def world(kind, source, target):
        held.append("cluster.x-k8s.io/paused" in str(management.api.list("MachineHealthCheck")))
        is_cut = (
            "linux-2" in (source, target) and api.get("Node", "linux-2")["metadata"]["labels"].get(SIDE) == "calico"
        )
        return "none" if kind == "pod" and source != target and is_cut else None

    probes.world = world
    result = step(cluster, "migrate", given)
    assert errors(result)["migration-failed"]["nodes"] == ["linux-2"] and "linux-2 is back on flannel" in result["msg"]
    assert (
        hosts.done["linux-2"] == ["nothing", "stop-flannel", "stop-calico", "erase-calico"]
        and not hosts.done["linux-0"]
    )
    assert held[-1] and "paused" not in str(management.api.list("MachineHealthCheck")[0]["metadata"].get("annotations"))
    for name, variables in {"calico": {}, "flannel": {}, "uninstall": CONFIRMED, "rollback": CONFIRMED}.items():
        assert list(errors(step(cluster, name, variables))) == ["migration-in-progress"]

    probes.world = lambda *_: None
    seed.add_node(api, "late", "198.51.100.99")
    assert errors(step(cluster, "doctor"))["migration-node-waiting"]["nodes"] == ["late"]
    assert ok(step(cluster, "migrate", {**CONFIRMED, "migrate_nodes": "linux-1"}))["switched"] == ["linux-1"]
    late = api.get("Node", "late")
    assert late["metadata"]["labels"][SIDE] == "flannel" and not late["spec"].get("unschedulable")
    assert (late["spec"]["podCIDR"], "host:late") in [
        (each["spec"]["cidr"], each["spec"]["affinity"]) for each in api.list("IPAMBlock")
    ]
    assert "late, linux-0, linux-2 is not on Calico" in step(cluster, "migrate", FINISH)["msg"]

    assert ok(step(cluster, "migrate", CONFIRMED))["remaining"] == []
    seed.add_node(api, "last", "198.51.100.98")
    assert ok(step(cluster, "migrate", FINISH))["phase"] is None
    assert not hosts.done["last"] and api.get("DaemonSet", "calico-node", "calico-system")["status"]["numberReady"] == 5
    assert [node["metadata"]["name"] for node in api.list("Node") if node["spec"].get("unschedulable")] == ["linux-1"]
    assert api.get("Installation", "default")["spec"]["registry"] == "registry.example.com/"
    assert not steps.install(cluster, "calico")
    assert "no migration that could be undone" in step(cluster, "migrate", BACK)["msg"]


def test_antreas_policy_is_translated_or_refused_and_tkg_lets_go(lab):
    cluster, hosts, _ = site(lab, "antrea")
    api, management, review = cluster.api, lab.management(), lab.folder / "policies.yaml"
    management.add_cluster(pod_cidr="100.96.0.0/16", cni="antrea")
    management.add_bootstrap(cni="antrea")
    names = {"plural": "packageinstalls", "kind": "PackageInstall"}
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    versions = [{"name": "v1alpha1", "served": True, "storage": True, "schema": schema}]
    spec = {"group": "packaging.carvel.dev", "names": names, "scope": "Namespaced", "versions": versions}
    api.create(new("CustomResourceDefinition", "packageinstalls.packaging.carvel.dev", spec=spec))
    api.wait("CustomResourceDefinition", "packageinstalls.packaging.carvel.dev", until="Established")
    package = new(
        PACKAGE, "windows-cluster-antrea", "default", spec={"packageRef": {"refName": "antrea.tanzu.vmware.com"}}
    )
    package["metadata"]["finalizers"] = ["finalizers.packageinstall.packaging.carvel.dev/delete"]
    api.create(package)
    assert "only its management cluster can end that" in step(cluster, "migrate", CONFIRMED)["msg"]

    web(api)
    pods = {"podSelector": {"matchLabels": {"app": "web"}}}
    api.create(
        new("NetworkPolicy", "web", "default", spec={**pods, "ingress": [{"from": [pods], "ports": [{"port": 80}]}]})
    )

    def own(name, direction, peer):
        rule = {"name": "r", "action": "Drop", {"ingress": "from", "egress": "to"}[direction]: [peer]}
        api.apply(
            new(
                "crd.antrea.io/v1alpha1/ClusterNetworkPolicy",
                name,
                spec={"priority": 1, "appliedTo": [pods], direction: [rule]},
            )
        )

    given = {**CONFIRMED, "cni_management_kubeconfig": str(management.kubeconfig), "migrate_policy_file": str(review)}
    everything = {**given, "cni_ignore": "migration-untried,migration-policy,migration-policy-blocks"}
    since = cluster.audit.mark()
    own("own", "egress", {"fqdn": "*.example.com"})
    assert "ClusterNetworkPolicy own: spec.egress[0].to[0].fqdn" in step(cluster, "migrate", everything)["msg"]
    own("own", "ingress", {"podSelector": {"matchLabels": {"app": "intruder"}}})
    assert "would get past Antrea ClusterNetworkPolicy own" in step(cluster, "migrate", everything)["msg"]
    assert cluster.audit.writes(since=since) == []

    ok(step(cluster, "migrate", {**given, "migrate_loosen_policy": True, "migrate_nodes": "linux-1"}))
    assert [obj["kind"] for obj in load_objects(review)] == ["Tier", "GlobalNetworkPolicy", "NetworkPolicy"]
    (allowance,) = api.list("NetworkPolicy", labelSelector="podnet.cni/migration")
    gateways = [{"ipBlock": {"cidr": f"100.96.{n}.1/32"}} for n in (0, 1)]
    assert allowance["spec"]["ingress"] == [{"from": gateways, "ports": [{"port": 80, "protocol": "TCP"}]}]
    own("later", "egress", {"ipBlock": {"cidr": "203.0.113.0/24"}})
    ok(step(cluster, "migrate", given))
    assert len(api.list("GlobalNetworkPolicy")) == 2 and len(api.list("NetworkPolicy")) == 1

    result = ok(step(cluster, "migrate", {**given, "migrate_action": "finish"}))
    bootstrap = management.api.get("ClusterBootstrap", "windows-cluster", "default")
    assert UNMANAGED_CNI in bootstrap["metadata"]["annotations"] and "cni" not in bootstrap["spec"]
    (going,) = api.list(PACKAGE)
    assert going["spec"]["noopDelete"] and "deletionTimestamp" in going["metadata"]
    assert [name for name in state.objects(api, KINDS) if "antrea" in name and "token" not in name] == []
    assert hosts.done["linux-0"][-1] == "erase-antrea"
    with open(result["report"]["backup"]) as saved:
        assert "later" in [obj["metadata"]["name"] for obj in yaml.safe_load_all(saved) if obj]
    assert not steps.install(cluster, "calico", {"cni_management_kubeconfig": str(management.kubeconfig)})


def test_a_takeover_can_be_undone_until_the_old_daemonset_goes(lab):
    cluster, _, _ = site(lab, "calico", linux=3)
    api, before = cluster.api, seen(cluster.api)
    assert "Unset migrate_nodes" in step(cluster, "migrate", {**CONFIRMED, "migrate_nodes": "linux-1"})["msg"]
    assert (
        "deletion of the DaemonSet"
        in ok(step(cluster, "migrate", check=True))["report"]["migration"]["point_of_no_return"]
    )

    cluster.kubelet.fail_pulls("pod2daemon", node="linux-1")  # only the operator's agents have this image
    run = cluster.start("migrate", CONFIRMED)
    wait_for(lambda: "2 of 3 nodes" in run.output or run.process.poll() is not None, "the second node")
    state.kill(run)
    assert len(api.list("Pod", "kube-system", labelSelector="k8s-app=calico-node")) == 1, run.output
    ok(step(cluster, "migrate", BACK))
    assert state.differences(before, seen(api)) == []
    assert api.get("DaemonSet", "calico-node", "kube-system")["status"]["numberReady"] == 3


@pytest.mark.parametrize(
    "source", ["canal", *(pytest.param(each, marks=pytest.mark.slow) for each in ("flannel", "antrea", "calico"))]
)
def test_killed_after_a_write_it_resumes_and_also_rolls_back(lab, source):
    cluster, _, _ = site(lab, source)
    api, chance = cluster.api, random.Random(f"{os.environ.get('CUT_SEED', '6')} {source}")
    web(api)
    before = seen(api)

    def writes(variables, until=None):
        """Of the CRDs' and the probes' many, only the first."""
        with FaultyProxy(cluster.plane) as proxy:
            variables = {**variables, "cni_kubeconfig": str(proxy.kubeconfig)}
            if until:
                run = cluster.start("migrate", variables)
                wait_for(lambda: until in run.output, until, 300)
                state.kill(run)
            else:
                ok(step(cluster, "migrate", variables))
        kinds = [
            next((word for word in ("customresourcedefinitions", "podnet-verify") if word in each.path), each)
            for each in proxy.writes
        ]
        return [number for number, kind in enumerate(kinds, 1) if kinds.index(kind) == number - 1]

    def sample(cuts):
        return cuts[:-1] if os.environ.get("CUTS") == "all" else [chance.choice(cuts[:-1])]

    def is_back(where):
        ok(step(cluster, "migrate", BACK))
        assert state.differences(before, seen(api)) == [], where

    if source == "calico":
        # A takeover that is resumed cannot be undone, so that is done last. A paused operator never gets so far.
        cluster.operator.pause()
        there = writes(CONFIRMED, until="Waiting for the takeover")
        is_back("the wait for the operator")
        for cut in sample(there):
            is_back(interrupt(cluster, "migrate", CONFIRMED, cut).path)
        interrupt(cluster, "migrate", CONFIRMED, chance.choice(there[:-1]))
        cluster.operator.resume()
    else:
        there, back = writes(CONFIRMED), writes(BACK)
        for cut in sample(there):
            is_back(interrupt(cluster, "migrate", CONFIRMED, cut).path)
        for forth, cut in zip(sample(there), sample(back) * 9, strict=False):
            interrupt(cluster, "migrate", CONFIRMED, forth)
            assert ok(step(cluster, "migrate", CONFIRMED))["remaining"] == []
            is_back(interrupt(cluster, "migrate", BACK, cut).path)
    ok(step(cluster, "migrate", CONFIRMED))
    interrupt(cluster, "migrate", FINISH, chance.randrange(2, 8))
    assert ok(step(cluster, "migrate", FINISH))["phase"] is None
    assert not steps.install(cluster, "calico")
    marks = ("podnet-cni-migration", "podnet.cni/migration", "during-migration", "operator-node-migration")
    assert [key for key, value in seen(api).items() if any(mark in f"{key} {value}" for mark in marks)] == []
