"""BGP with a real router, and a move to a new pod range, on the real nodes."""

import ipaddress

import pytest

from tests.lab.client import is_true, new
from tests.lab.nodes import catalogue, cluster
from tests.lab.nodes.layout import NODES, REGISTRY, ROUTER, SERVICE_CIDR
from tests.lab.nodes.router import Router
from tests.lab.process import wait_for

OLD, NEW = "100.96.0.0/17", "100.96.128.0/17"
PASSWORD = "s3cret $x #1"
USUAL = {"cni_timeout": 300, "cni_guard_seconds": 3, "verify_probe_timeout": 2}
FILTER = {
    "name": "no-default",
    "importV4": [{"action": "Reject", "matchOperator": "Equal", "cidr": "0.0.0.0/0"}],
}


def site(as_number=64600, password=PASSWORD):
    peer = {"name": "tor", "peerIP": ROUTER, "asNumber": as_number, "password": password, "filters": ["no-default"]}
    return {
        **USUAL,
        "calico_as_number": 64601,
        "calico_bgp_peers": [{**peer, "maxRestartTime": "90s"}],
        "calico_bgp_filters": [FILTER],
        "calico_advertise": {"cluster_ips": True},
    }


@pytest.fixture(scope="module")
def nodes(module_lab):
    return cluster.start(module_lab)


@pytest.fixture(scope="module")
def router(nodes):
    started = Router(nodes, 64600, 64601, PASSWORD)
    first = {**site(), "cni_pod_cidrs": [OLD], "calico_version": "v3.32.1"}
    result = nodes.play("install", first, diff=True, args=["-vvv"]).ok()
    assert "s3cret" not in result.output + str(result.report)
    return started


def sends_no_write(nodes, variables):
    since = nodes.audit.mark()
    assert nodes.play("install", variables).ok().changed == 0
    assert nodes.audit.writes(since=since) == []


def test_the_router_gets_a_session_and_the_routes_of_every_node(nodes, router):
    assert router.established() == set(NODES)
    for node in NODES:
        wait_for(lambda node=node: SERVICE_CIDR in router.routes(node), "the Services' route")
    own = {(each["spec"]["node"], each["spec"]["cidr"]) for each in nodes.api.list("BlockAffinity")}
    assert {node for node, _ in own} == set(NODES)
    assert all(block in router.routes(node) for node, block in own)
    learnt = nodes.run("node-2", "ip", "route", "show", "proto", "bird")
    assert Router.OFFERED in learnt and "default" not in learnt
    assert nodes.api.list("CalicoNodeStatus") == []
    sends_no_write(nodes, site())


def test_a_wrong_as_number_or_password_is_named_and_rolled_back(nodes, router):
    before = nodes.api.get("BGPPeer", "tor")["spec"]
    for wrong in (site(as_number=64699), site(password="wr0ng")):
        result = nodes.play("install", {**wrong, "cni_proof_timeout": 6}).failed("was rolled back")
        finding = result.findings["bgp-session-down"]
        assert sorted(finding["nodes"]) == list(NODES)
        assert f"node-1 to {ROUTER} (the peer tor)" in finding["evidence"][0]
        assert "wr0ng" not in result.output
        assert nodes.api.get("BGPPeer", "tor")["spec"] == before
        wait_for(lambda: router.established() == set(NODES), "the sessions to be back")


def test_reflectors_take_the_place_of_the_mesh(nodes, router):
    for name in ("node-2", "node-3"):
        nodes.api.patch("Node", name, {"metadata": {"labels": {"reflector": "yes"}}})
    asked = {**site(), "calico_route_reflectors": "reflector=yes", "calico_bgp_mesh": False}
    since = nodes.audit.mark()
    nodes.play("install", asked).ok()
    written = [each.resource for each in nodes.audit.writes(since=since)]
    assert "caliconodestatuses" in written[written.index("nodes") : written.index("bgpconfigurations")]
    assert nodes.api.get("BGPConfiguration", "default")["spec"]["nodeToNodeMeshEnabled"] is False
    sends_no_write(nodes, asked)

    nodes.api.patch("Node", "node-2", {"metadata": {"labels": {"set-later": "yes"}}})
    nodes.play("rollback", {"cni_confirm": True}).ok()
    node = nodes.api.get("Node", "node-2")["metadata"]
    assert "projectcalico.org/RouteReflectorClusterID" not in node["annotations"] and "set-later" in node["labels"]
    assert "nodeToNodeMeshEnabled" not in nodes.api.get("BGPConfiguration", "default")["spec"]


@pytest.mark.slow
def test_a_move_to_a_new_range(nodes, router):
    api, container = nodes.api, {"name": "idle", "image": f"{REGISTRY}/{catalogue.PAUSE}"}
    api.create(new("Pod", "bare", "default", spec={"containers": [container], "terminationGracePeriodSeconds": 1}))
    api.wait("Pod", "bare", "default", until="Ready")
    move = {**USUAL, "cni_pod_cidrs": [NEW], "calico_retire_pools": [OLD], "cni_verify": True}

    def pools():
        return {pool["spec"]["cidr"]: bool(pool["spec"].get("disabled")) for pool in api.list("IPPool")}

    closed = nodes.play("install", move).ok()
    assert pools() == {OLD: True, NEW: False}
    assert {"pod default/bare"} < set(closed.findings["pool-in-use"]["evidence"])
    assert closed.report["verify"]["passed"] and not closed.report["verify"]["failed"]

    emptied = nodes.play("install", {**move, "calico_retire_evict": True}).ok()
    assert emptied.findings["pool-in-use"]["evidence"] == ["pod default/bare"]
    assert OLD in pools() and emptied.report["verify"]["passed"]

    api.delete("Pod", "bare", "default")
    wait_for(lambda: not api.get("Pod", "bare", "default"), "the pod to go")
    removed = nodes.play("install", move).ok()
    assert pools() == {NEW: False} and "pool-in-use" not in removed.findings and removed.report["verify"]["passed"]
    pods = [pod for pod in api.list("Pod") if not pod["spec"].get("hostNetwork")]
    assert all(ipaddress.ip_address(pod["status"]["podIP"]) in ipaddress.ip_network(NEW) for pod in pods)
    assert all(is_true(pod, "Ready") for pod in pods)
    sends_no_write(nodes, {**move, "cni_verify": False})
