"""An object that Calico's API has rewritten needs no write."""

import json
from types import SimpleNamespace

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.kube.changes import pending
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.calico import stored

from tests.unit.networking.sites import ours, theirs

PEER = {"peerIP": "198.51.100.1", "asNumber": 65001}
RULE = {"action": "Allow", "protocol": "UDP", "destination": {"ports": ["53"]}}


def rewritten(obj, spec):
    hidden = json.dumps({"uid": "1", "annotations": obj["metadata"]["annotations"]})
    return {**obj, "metadata": {"name": obj["metadata"]["name"], "annotations": {stored.HIDDEN: hidden}}, "spec": spec}


def patches(obj, live, dropping):
    reply = SimpleNamespace(ok=bool(live), body=live)
    api = SimpleNamespace(send=lambda calls: [reply] * len(calls))
    return [change.want.obj for change in pending(api, [stored.want(obj, dropping)])]


@pytest.mark.parametrize(
    ("kind", "dropping", "wanted", "live", "changed"),
    [
        ("BGPPeer", "all", PEER, PEER, None),
        ("BGPPeer", "all", PEER | {"maxRestartTime": "120s"}, PEER | {"maxRestartTime": "2m0s"}, None),
        ("BGPPeer", "all", PEER | {"keepOriginalNextHop": False, "filters": []}, PEER, None),
        ("BGPPeer", "all", PEER, PEER | {"keepOriginalNextHop": False, "filters": [], "node": ""}, None),
        ("BGPPeer", "all", PEER, PEER | {"node": "a"}, {"node": None}),
        ("BGPPeer", "all", PEER, PEER | {"asNumber": 65002}, {"asNumber": 65001}),
        ("BGPConfiguration", "none", {"nodeToNodeMeshEnabled": False}, {}, {"nodeToNodeMeshEnabled": False}),
        ("FelixConfiguration", "none", {"reportingTTL": "700ms"}, {"reportingTTL": "0.7s", "bpfEnabled": False}, None),
        ("FelixConfiguration", "none", {"reportingTTL": "90s"}, {"reportingTTL": "1m0s"}, {"reportingTTL": "90s"}),
        ("FelixConfiguration", "none", {"failsafeInboundHostPorts": []}, {}, {"failsafeInboundHostPorts": []}),
        (
            "GlobalNetworkPolicy",
            "ours",
            {"order": 100, "egress": [RULE], "ingress": [], "preDNAT": False},
            {"order": 100.0, "tier": "default", "egress": [RULE | {"source": {}, "destination": {"ports": [53]}}]},
            None,
        ),
        ("GlobalNetworkPolicy", "ours", {"egress": [RULE]}, {"egress": [RULE | {"ipVersion": 4}]}, {"egress": [RULE]}),
    ],
)
def test_only_a_real_difference_is_written(kind, dropping, wanted, live, changed):
    obj = ours(kind, "x", **wanted)
    assert [patch["spec"] for patch in patches(obj, rewritten(obj, live), dropping)] == ([changed] if changed else [])


def test_the_mark_is_found_and_kept_where_the_api_has_moved_it():
    before = ours("GlobalNetworkPolicy", "x", order=1, selector="all()")
    live = rewritten(before, before["spec"] | {"tier": "default"})
    (patch,) = patches(ours("GlobalNetworkPolicy", "x", order=1), live, "ours")
    assert (stored.is_ours(live), stored.is_ours(theirs("BGPPeer", "x"))) == (True, False)
    assert patch["spec"] == {"selector": None}
    assert json.loads(patch["metadata"]["annotations"][stored.HIDDEN]) == {
        "uid": "1",
        "annotations": {stored.FIELDS: "order"},
    }


def test_removing_a_field_makes_no_object():
    assert patches(ours("FelixConfiguration", "default", wireguardEnabled=None), None, "none") == []
