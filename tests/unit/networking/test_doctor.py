"""Leaked addresses, a forgotten lock, and sessions that are down."""

from types import SimpleNamespace

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.base.snapshot import Snapshot
from ansible_collections.podnet.cni.plugins.plugin_utils.checks.evidence import slim, strays

from tests.unit.doctor.scenes import ago, ids, node, only, scene
from tests.unit.networking.sites import API
from tests.unit.planning import NOW


def of_pod(name, age=3600, **more):
    stamp = ago(age).replace("T", " ").replace("Z", ".5 +0000 UTC")
    return {"secondary": {"node": "a", "namespace": "shop", "pod": name, "timestamp": stamp}, **more}


def leaks(attribute, tunnel="", denied=None):
    """Of a block whose address 100.96.0.1 has that attribute, on a node that runs the pod shop/web."""
    block = {
        "spec": {"cidr": "100.96.0.0/26", "affinity": "host:a", "allocations": [None, 0], "attributes": [attribute]}
    }
    pods = SimpleNamespace(items=[{"metadata": {"namespace": "shop", "name": "web"}}], denied=denied)

    def read(queries):
        return {
            key: SimpleNamespace(items=[query.keep(block)]) if query.keep else pods for key, query in queries.items()
        }

    host = node("a")
    host["metadata"]["annotations"]["projectcalico.org/IPv4VXLANTunnelAddr"] = tunnel
    live = Snapshot({"nodes": [host], "ipam_blocks": [slim.block(block)]})
    return strays.read(SimpleNamespace(read=read, now=lambda: NOW), live, API)["ipam_strays"]


TUNNEL = {"secondary": {"node": "a", "type": "vxlanTunnelAddress"}}


@pytest.mark.parametrize(
    ("attribute", "options", "holder"),
    [
        (of_pod("gone"), {}, "pod shop/gone"),
        (of_pod("web"), {}, None),
        (of_pod("gone", age=600), {}, None),
        (of_pod("gone"), {"denied": "forbidden"}, None),
        (of_pod("gone", handle_id="windows-reserved-IPAM-handle"), {}, None),
        (TUNNEL, {"tunnel": "100.96.0.2"}, "the tunnel of a"),
        (TUNNEL, {"tunnel": "100.96.0.1"}, None),
        ({"secondary": {"namespace": "shop", "service": "front"}}, {}, None),
    ],
)
def test_an_address_whose_holder_is_long_gone_is_a_leak(attribute, options, holder):
    found = scene(ipam_strays=leaks(attribute, **options)).findings
    expected = [("ipam-leak", (f"100.96.0.1, for {holder}",), ("a",))] * bool(holder)
    assert [(each.id, each.evidence, each.nodes) for each in found] == expected


@pytest.mark.parametrize(
    ("spec", "expected"), [({"datastoreReady": False}, ["datastore-locked"]), ({"datastoreReady": True}, []), ({}, [])]
)
def test_a_forgotten_lock(spec, expected):
    assert ids(scene(cluster_information=[{"spec": spec}])) == expected


def statuses(*states, on="b", period=10):
    peers = [{"peerIP": "198.51.100.1", "state": state} for state in states]
    return [{"spec": {"node": on, "updatePeriodSeconds": period}, "status": {"bgp": {"peersV4": peers}}}]


def test_a_session_that_is_down_is_named():
    finding = only(scene(node_statuses=statuses("Active")), "bgp-session-down")
    assert (finding.evidence, finding.nodes) == (("b to 198.51.100.1: Active",), ("b",))


@pytest.mark.parametrize(
    "found",
    [
        statuses("Established"),
        statuses("Established", "Idle"),
        statuses("Active", period=0),
        statuses("Active", on="z"),
    ],
    ids=["up", "one of two to an address", "never updated", "of a node that is gone"],
)
def test_a_status_that_shows_no_fault(found):
    assert ids(scene(node_statuses=found)) == []


@pytest.mark.parametrize(("annotated", "expected"), [("", ["error"]), ("a", ["warning"]), ("ab", [])])
def test_a_replaced_machine_is_no_reflector(annotated, expected):
    nodes = [node(name, labels={"rr": "true"} if name < "c" else {}) for name in "abc"]
    for each in nodes[: len(annotated)]:
        each["metadata"]["annotations"]["projectcalico.org/RouteReflectorClusterID"] = "244.0.0.1"
    found = scene(nodes=nodes, bgp_peers=[{"name": "podnet-route-reflectors", "peerSelector": "has(rr)"}]).findings
    assert [each.severity for each in found if each.id == "bgp-no-routes"] == expected
