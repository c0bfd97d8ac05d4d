"""What is refused of BGP's settings, and the order in which they are written."""

import pytest

from tests.unit.networking.sites import RANGE, TOR, node, nodes, ours, peers, severities, site, theirs, written
from tests.unit.planning import findings, plan

NO_MESH = {"calico_bgp_mesh": False}
VXLAN = site(encapsulation="VXLAN")
LIVE_TOR = ours("BGPPeer", "tor", peerIP=TOR["peerIP"], asNumber=TOR["asNumber"])
MESHLESS = [theirs("BGPConfiguration", "default", nodeToNodeMeshEnabled=False)]
REFLECTING = ours("BGPPeer", "podnet-route-reflectors", nodeSelector="all()", peerSelector="rack == '1'")
REFLECTOR = {"projectcalico.org/RouteReflectorClusterID": "244.0.0.1"}
BETWEEN_NODES = {"calico_bgp_peers": [{"name": "racks", "peerSelector": "all()", "filters": ["f"]}]}
REJECT = {"action": "Reject"}
PODS = {"matchOperator": "In", "cidr": RANGE}
OWN_SECRET = {"secret podnet-bgp-passwords": [{"data": {"tor.1": "b2xk"}}]}
KEYED = ours(
    "BGPPeer", "tor", **LIVE_TOR["spec"], password={"secretKeyRef": {"name": "podnet-bgp-passwords", "key": "tor.1"}}
)


def filters(**lists):
    return {"calico_bgp_filters": [{"name": "f", **lists}]}


def from_secret(name, key):
    return peers({"password": {"secretKeyRef": {"name": name, "key": key}}})


def configuration(**spec):
    return {"cni_extra_objects": [theirs("BGPConfiguration", "default", **spec)]}


def in_subnets(*subnets):
    notes = [{"projectcalico.org/IPv4Address": f"10.0.{each}.{10 + n}/24"} for n, each in enumerate(subnets)]
    return [node(name, notes=each) for name, each in zip("ab", notes, strict=True)]


CASES = {
    "bgp-disabled": [
        (peers() | {"calico_bgp": False}, VXLAN, ["error"]),
        (peers(), site(encapsulation="VXLAN", network={"bgp": "Disabled"}), ["error"]),
        ({"calico_advertise": {"cluster_ips": True}, "calico_bgp": False}, VXLAN, ["error"]),
        ({"calico_bgp": False}, VXLAN | {"bgp_peers": [LIVE_TOR]}, ["warning"]),
        ({"calico_bgp": False, "calico_bgp_peers": []}, VXLAN | {"bgp_peers": [LIVE_TOR]}, []),
        (peers(), VXLAN, []),
    ],
    "bgp-no-routes": [
        (NO_MESH, site(), ["error"]),
        (NO_MESH, site(encapsulation="None"), ["error"]),
        (NO_MESH, VXLAN, []),
        (NO_MESH | peers({"nodeSelector": "rack == '1'"}), site(), ["error"]),
        (NO_MESH | peers({"peerIP": "2001:db8::1"}), site(), ["error"]),
        (NO_MESH | peers(), site(), []),
        (NO_MESH | {"calico_route_reflectors": "rack=1"}, site(), []),
        ({"calico_bgp_peers": []}, site(bgp_peers=[LIVE_TOR], bgp_config=MESHLESS), ["error"]),
        ({"calico_bgp_peers": []}, VXLAN | {"bgp_peers": [LIVE_TOR], "bgp_config": MESHLESS}, ["error"]),
        ({"calico_bgp_peers": [], "calico_bgp_mesh": True}, site(bgp_peers=[LIVE_TOR], bgp_config=MESHLESS), []),
        ({"calico_route_reflectors": False}, site(bgp_peers=[REFLECTING], bgp_config=MESHLESS), ["error"]),
        ({"calico_route_reflectors": False}, site(bgp_peers=[REFLECTING]), []),
        ({"calico_encapsulation": "None"}, site(nodes=in_subnets(1, 2)), ["error"]),
        ({"calico_encapsulation": "None"}, site(nodes=in_subnets(1, 1)), []),
        ({"calico_encapsulation": "None"} | peers(), site(nodes=in_subnets(1, 2)), []),
    ],
    "bgp-selector-empty": [
        (peers({"nodeSelector": "rack == '3'"}), site(), ["error"]),
        (peers({"nodeSelector": "rack == '2'"}), site(), []),
        (peers({"node": "d"}), site(), ["error"]),
        (peers({"node": "c"}), site(), []),
        ({"calico_route_reflectors": {"rack": 3}}, site(), ["error"]),
        ({"calico_route_reflectors": "rack == '1'"}, site(), []),
        (peers({"nodeSelector": "rack == '3'"}), {"nodes": nodes()}, ["warning"]),
    ],
    "bgp-reference-missing": [
        (peers({"filters": "f"}), site(), ["error"]),
        (peers({"filters": "f"}) | filters(), site(), []),
        (peers({"filters": "f"}), site(bgp_filters=[theirs("BGPFilter", "f")]), []),
        (
            {"calico_bgp_filters": []},
            site(bgp_filters=[ours("BGPFilter", "f")], bgp_peers=[theirs("BGPPeer", "old", filters=["f"])]),
            ["error"],
        ),
        (from_secret("bgp", "tor"), site(), ["error"]),
        (from_secret("bgp", "tor"), site(**{"secret bgp": [{"data": {"spine": "eA=="}}]}), ["error"]),
        (from_secret("bgp", "tor"), site(**{"secret bgp": [{"data": {"tor": "eA=="}}]}), []),
        (from_secret("podnet-bgp-passwords", "tor.2"), site(**OWN_SECRET), ["error"]),
        (from_secret("podnet-bgp-passwords", "tor.1"), site(**OWN_SECRET), []),
        (peers({"password": "new"}), site(), []),
    ],
    "bgp-filter-blocks-pods": [
        (BETWEEN_NODES | filters(importV4=[REJECT]), site(), ["error"]),
        (BETWEEN_NODES | filters(importV4=[{"action": "Accept", **PODS}, REJECT]), site(), []),
        (BETWEEN_NODES | filters(importV4=[REJECT]), VXLAN, []),
        (BETWEEN_NODES | filters(importV6=[REJECT]), site(), []),
        (BETWEEN_NODES | filters(exportV4=[REJECT | PODS]), site(), ["error"]),
        (BETWEEN_NODES | filters(exportV4=[REJECT | PODS | {"matchOperator": "Equal"}]), site(), []),
        (BETWEEN_NODES | filters(exportV4=[REJECT | PODS | {"matchOperator": "NotIn"}]), site(), []),
        (BETWEEN_NODES | filters(exportV4=[REJECT | PODS | {"prefixLength": {"min": "26"}}]), site(), ["error"]),
        (BETWEEN_NODES | filters(exportV4=[REJECT | PODS | {"prefixLength": {"min": 27}}]), site(), []),
        (peers({"filters": "f"}) | filters(exportV4=[REJECT]) | NO_MESH, site(), ["error"]),
        (peers({"filters": "f"}) | filters(exportV4=[REJECT]), site(), []),
    ],
    "bgp-advertises-nodes": [
        ({"calico_advertise": {"external_ips": "198.51.100.0/24"}}, site(), ["error"]),
        ({"calico_advertise": {"external_ips": "198.51.100.128/25"}}, site(), []),
        ({"calico_advertise": {"load_balancer_ips": ["203.0.113.0/28"]}}, site(), ["error"]),
        ({"calico_advertise": {"load_balancer_ips": ["203.0.113.16/28"], "cluster_ips": True}}, site(), []),
    ],
    "bgp-sessions-restart": [
        ({"calico_as_number": 65000}, site(), ["warning"]),
        ({"calico_as_number": 64512}, site(), []),
        ({"calico_as_number": 65000}, {"nodes": nodes()}, []),
        (peers({"asNumber": 65002}), site(bgp_peers=[LIVE_TOR]), ["warning"]),
        (peers({"peerIP": "198.51.100.1:1179"}), site(bgp_peers=[LIVE_TOR]), ["warning"]),
        (peers({"maxRestartTime": "2m"}), site(bgp_peers=[LIVE_TOR]), []),
        (peers({"password": "new"}), site(bgp_peers=[KEYED], **OWN_SECRET), ["warning"]),
        (peers({"password": "old"}), site(bgp_peers=[KEYED], **OWN_SECRET), []),
        (configuration(listenPort=1179), site(bgp_config=[]), ["warning"]),
        (configuration(listenPort=179), site(bgp_config=[]), []),
        (configuration(listenPort=1179), site(bgp_config=[{"spec": {"listenPort": 1179}}]), []),
        ({"calico_route_reflectors": "rack=2"}, site(), ["warning"]),
        ({"calico_route_reflectors": "rack=2"}, site(nodes=nodes(notes=REFLECTOR)), []),
    ],
    "bgp-one-reflector": [
        ({"calico_route_reflectors": "rack=2"}, site(), ["warning"]),
        ({"calico_route_reflectors": "rack=1"}, site(), []),
    ],
    "bgp-no-import-filter": [
        (peers(), site(), ["warning"]),
        (peers({"filters": "f"}) | filters(exportV4=[REJECT]), site(), ["warning"]),
        (peers({"filters": "f"}) | filters(importV6=[REJECT]), site(), ["warning"]),
        (peers({"filters": "f", "peerIP": "[2001:db8::1]:179"}) | filters(importV6=[REJECT]), site(), []),
        (peers({"filters": "f", "peerIP": "198.51.100.1:179"}) | filters(importV4=[REJECT]), site(), []),
        ({"calico_route_reflectors": "rack=1"}, site(), []),
    ],
}


@pytest.mark.parametrize(
    ("finding_id", "variables", "live", "expected"), [(key, *case) for key, cases in CASES.items() for case in cases]
)
def test_a_rule_fires_and_spares_the_near_miss(finding_id, variables, live, expected):
    assert severities(finding_id, variables, live) == expected


def test_the_node_without_a_session_is_named():
    (finding,) = findings("bgp-no-routes", NO_MESH | peers({"nodeSelector": "rack == '1'"}), **site())
    assert finding.nodes == ("c",)


def test_the_password_is_readable_before_the_peer_exists_and_the_mesh_goes_last():
    variables = peers({"password": "hunter2", "filters": "f"}) | filters() | NO_MESH | {"calico_as_number": 65000}
    first = [want.obj for want in written(variables, site(), "15")]
    kinds = ["Namespace", "Secret", "Role", "RoleBinding", "BGPFilter", "BGPConfiguration", "BGPPeer"]
    assert [obj["kind"] for obj in first] == kinds
    assert first[-2]["spec"] == {"asNumber": 65000}
    assert [want.obj["spec"]["nodeToNodeMeshEnabled"] for want in written(variables, site(), "24")] == [False]
    assert "hunter2" not in f"{first} {plan(variables, **site())}"


def test_a_new_password_leaves_the_one_in_use_for_a_rollback():
    routing = plan(peers({"password": "new"}), **site(bgp_peers=[KEYED], **OWN_SECRET)).cni.routing
    assert routing.passwords == {"tor.1": "b2xk", "tor.2": "bmV3"}
    assert routing.own_peers["tor"]["password"]["secretKeyRef"]["key"] == "tor.2"


@pytest.mark.parametrize(("variables", "deleted"), [({}, []), ({"calico_bgp_peers": []}, ["tor"])])
def test_only_peers_of_ours_are_deleted_and_only_when_the_list_is_given(variables, deleted):
    wants = written(variables, site(bgp_peers=[LIVE_TOR, theirs("BGPPeer", "spine", peerIP="198.51.100.2")]))
    assert [want.obj["metadata"]["name"] for want in wants if want.mode == "delete"] == deleted


@pytest.mark.parametrize(("native", "group"), [([{}], "projectcalico.org/v3"), ([], "crd.projectcalico.org/v1")])
def test_the_old_group_is_not_written_beside_native_crds(native, group):
    variables = peers() | configuration(listenPort=1179) | {"calico_felix": {"logSeverityScreen": "Info"}}
    groups = {want.obj["apiVersion"] for want in written(variables, site(native_api=native))}
    assert groups - {"operator.tigera.io/v1"} == {group}
