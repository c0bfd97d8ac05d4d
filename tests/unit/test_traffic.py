"""Ports, overheads and devices: worked out once, so that the plan and a running cluster agree."""

import json

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.base.snapshot import Snapshot
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.catalog import running_traffic

from tests.unit.flannel.overlays import FLANNEL, running
from tests.unit.planning import installed, plan, pool

BGP, PLAIN = "TCP 179 (BGP)", "packets with pod addresses"


@pytest.mark.parametrize(
    ("encapsulation", "bgp", "felix", "to_allow", "device", "overhead"),
    [
        ("VXLAN", "Disabled", {}, ["UDP 4789 (VXLAN)"], "vxlan.calico", 50),
        ("VXLAN", "Disabled", {"vxlanPort": 8472}, ["UDP 8472 (VXLAN)"], "vxlan.calico", 50),
        ("VXLAN", "Enabled", {}, ["UDP 4789 (VXLAN)", BGP], "vxlan.calico", 50),
        ("VXLANCrossSubnet", "Enabled", {}, ["UDP 4789 (VXLAN)", BGP, PLAIN], "vxlan.calico", 50),
        ("IPIP", "Enabled", {}, ["IP protocol 4 (IPIP)", BGP], None, 20),
        ("None", "Enabled", {}, [BGP, PLAIN], None, 0),
    ],
)
def test_calico(encapsulation, bgp, felix, to_allow, device, overhead):
    live = {**installed(pools=[pool(encapsulation=encapsulation)], network={"bgp": bgp}), "felix": [{"spec": felix}]}
    traffic = running_traffic(Snapshot(live))
    assert (traffic.to_allow, traffic.vxlan_device, traffic.overhead) == (" and ".join(to_allow), device, overhead)
    assert "tcp/5473" in traffic.ports
    assert plan(**live).cni.traffic == traffic


@pytest.mark.parametrize(
    ("conf", "start", "device"),
    [
        ({"Backend": {"Type": "vxlan"}}, "UDP 8472", "flannel.1"),
        ({"backend": {"type": "vxlan"}}, "UDP 8472", "flannel.1"),
        ({"Backend": {"Type": "vxlan", "port": 4789, "VNI": 4096}}, "UDP 4789", "flannel.4096"),
        ({"Backend": {"Type": "wireguard"}}, "UDP 51820", None),
        ({"Backend": {"Type": "host-gw"}}, PLAIN, None),
    ],
)
def test_flannel(conf, start, device):
    live = running(data={"net-conf.json": json.dumps({"Network": "100.96.0.0/11", **conf})})
    traffic = running_traffic(Snapshot(live))
    assert traffic.to_allow.startswith(start)
    assert traffic.vxlan_device == device
    assert plan(FLANNEL, **live).cni.traffic == traffic


def test_an_unknown_network_gets_the_usual_ports():
    assert "UDP 4789 or 8472" in running_traffic(Snapshot(running(data={"net-conf.json": "{broken"}))).to_allow
