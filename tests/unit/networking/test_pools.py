"""Moving to a new range, and changing the encapsulation."""

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.base.snapshot import Snapshot
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.calico import retiring

from tests.unit.networking.sites import RANGE, ippool, severities, site, written
from tests.unit.planning import plan, pool

NEW = "10.200.0.0/16"
RETIRE = {"calico_retire_pools": [RANGE]}
MOVE = RETIRE | {"cni_pod_cidrs": NEW}
TO_VXLAN = {"calico_encapsulation": "VXLAN", "calico_bgp": False}
HELD = [{"held": {"100.96.0.7": "pod shop/web"}}]


def onto(**entry):
    return RETIRE | {"calico_ip_pools": [{"cidr": NEW, **entry}]}


@pytest.mark.parametrize(
    ("finding_id", "variables", "live", "expected"),
    [
        ("pool-change", {"cni_pod_cidrs": NEW}, site(), ["error"]),
        ("pool-change", MOVE, site(), []),
        ("pool-retirement", MOVE, site(), []),
        ("pool-retirement", RETIRE, site(), ["error"]),
        ("pool-retirement", onto(disableNewAllocations=True), site(), ["error"]),
        ("pool-retirement", MOVE | {"cni_windows": True}, site(encapsulation="VXLAN"), ["error"]),
        ("pool-retirement", RETIRE, site("v3.27.3"), ["error", "error"]),
        ("pool-retirement", {"calico_retire_pools": NEW}, site("v3.27.3"), []),
        ("pool-unavailable", onto(nodeSelector="rack == '1'"), site(), ["error"]),
        ("pool-unavailable", onto(nodeSelector="has(rack)"), site(), []),
        ("ipam-capacity", onto(cidr="10.200.0.0/25"), site(), ["error"]),
        ("ipam-capacity", onto(cidr="10.200.0.0/24"), site(), []),
        ("cidr-overlap", onto(cidr="198.51.0.0/16"), site(), ["error"]),
        ("cidr-overlap", onto(cidr="100.71.0.0/16"), site(), ["error"]),
        ("cidr-overlap", onto(cidr="100.97.0.0/16"), site(), ["error"]),
        ("cidr-overlap", onto(cidr="100.72.0.0/16"), site(), []),
        ("apiserver-needed", MOVE, site(apiservers=[]), ["error"]),
        ("apiserver-needed", MOVE, site(), []),
        ("needs-waiting", MOVE | {"cni_wait": False}, site(), ["error"]),
        ("needs-waiting", MOVE, site(), []),
        ("encapsulation-change", TO_VXLAN | {"cni_wait": False}, site(), ["error"]),
        ("encapsulation-change", {"calico_encapsulation": "VXLAN", "cni_wait": False}, site(), []),
        ("encapsulation-change", TO_VXLAN, site(), []),
    ],
)
def test_a_rule_fires_and_spares_the_near_miss(finding_id, variables, live, expected):
    assert severities(finding_id, variables, live) == expected


@pytest.mark.parametrize(
    ("is_closed", "holders", "kept"),
    [
        (False, {}, [RANGE, NEW]),
        (True, {"retiring_blocks": HELD}, [RANGE, NEW]),
        (True, {"retiring_pods": HELD}, [RANGE, NEW]),
        (True, {"retiring_pods": [{"held": {"10.200.0.7": "pod shop/web"}}]}, [NEW]),
    ],
)
def test_a_pool_goes_only_once_it_is_closed_and_empty(is_closed, holders, kept):
    entries = [pool(name="default-ipv4-ippool", disableNewAllocations=is_closed), pool(NEW, name="new")]
    live = site(network={"ipPools": entries}, ippools=[ippool(disabled=is_closed), ippool(NEW, "new")], **holders)
    calico = plan(MOVE, **live).cni
    assert list(calico.pod_cidrs) == kept
    assert [spec["cidr"] for spec in calico.pool_specs if not retiring.is_closed(spec)] == [NEW]


@pytest.mark.parametrize(("holders", "deleted"), [(HELD, []), ([], ["projectcalico.org/v3"])])
def test_a_pool_is_never_deleted_through_its_crd(holders, deleted):
    unowned = {**ippool(disabled=True), "metadata": {"name": "old"}}
    live = site(network={"ipPools": [pool(NEW)]}, ippools=[unowned, ippool(NEW, "new")], retiring_blocks=holders)
    assert [want.obj["apiVersion"] for want in written(MOVE, live) if want.mode == "delete"] == deleted


@pytest.mark.parametrize(
    ("spec", "phase", "holds"),
    [({}, "Running", True), ({}, "Succeeded", False), ({"hostNetwork": True}, "Running", False)],
)
def test_only_a_live_pod_of_the_pod_network_holds_an_address(spec, phase, holds):
    status = {"phase": phase, "podIPs": [{"ip": "100.96.0.7"}, {"ip": "fd00::7"}]}
    keep = retiring.sources(RETIRE.get, Snapshot(site()))["retiring_pods"].keep
    found = keep({"metadata": {"namespace": "shop", "name": "web"}, "spec": spec, "status": status})
    assert found == (HELD[0] if holds else None)


def networks(variables, live):
    return [
        want.obj["spec"]["calicoNetwork"] for want in written(variables, live) if want.obj["kind"] == "Installation"
    ]


def test_the_old_pool_is_closed_only_after_the_new_one_exists():
    closed = [[retiring.is_closed(entry) for entry in each["ipPools"]] for each in networks(MOVE, site())]
    assert closed[:2] == [[False, False], [True, False]]


@pytest.mark.parametrize(
    ("variables", "live", "expected"),
    [
        (TO_VXLAN, site(), [("VXLAN", "Enabled"), ("VXLAN", "Disabled")]),
        (
            {"calico_encapsulation": "IPIP", "calico_bgp": True},
            site(encapsulation="VXLAN", network={"bgp": "Disabled"}),
            [("VXLAN", "Enabled"), ("IPIP", "Enabled")],
        ),
    ],
)
def test_encapsulation_and_bgp_change_one_after_the_other(variables, live, expected):
    assert [(each["ipPools"][0]["encapsulation"], each["bgp"]) for each in networks(variables, live)] == expected
