import re

import pytest

from tests.lab.nodes.catalogue import PROBE
from tests.lab.nodes.story import blamed, nodes_of, probe_namespaces, verdicts
from tests.lab.process import wait_for


@pytest.fixture
def nodes(scenario):
    yield nodes_of(scenario)
    # No namespace can go while a fault cuts off Calico's API server.
    wait_for(lambda: not probe_namespaces(scenario.api), "the probes' namespace to go", 300)


def test_udp_blocked_to_one_node(scenario, nodes):
    with nodes.firewall("node-2", "-p udp --dport 4789 -j DROP"):
        result = scenario.play("verify")
    assert blamed(result) == [("pod-traffic-blocked", ["node-2"])]
    assert "UDP 4789" in result.findings["pod-traffic-blocked"]["remedy"]
    assert verdicts(result.report, "failed") == {("node-2", "cross-node")}


def test_a_smaller_mtu_beneath_one_node(scenario, nodes):
    with nodes.narrow_port("node-3", 1400):
        result = scenario.play("verify")
    assert blamed(result) == [("mtu-blackhole", ["node-3"])]
    finding = result.findings["mtu-blackhole"]
    assert len(finding["evidence"]) == 4
    # 1400 less VXLAN's 50, and the 4 that a port allows for a VLAN tag.
    assert re.search(r"calico_mtu .* 1354\b", finding["remedy"])
    assert verdicts(result.report, "failed") == {("node-3", "full-size")}


def test_tcp_dropped_while_ping_passes(scenario, nodes):
    with nodes.firewall("node-1", "-i vxlan.calico -p tcp -j DROP"):
        result = scenario.play("verify")
    assert blamed(result) == [("checksum-offload", ["node-1"])]
    assert "ethtool -K vxlan.calico" in result.findings["checksum-offload"]["remedy"]


def test_an_image_that_the_registry_and_one_node_lack(scenario, nodes):
    with nodes.missing_image(PROBE, "node-2"):
        result = scenario.play("verify")
    assert blamed(result) == [("image-pull", ["node-2"])]
    assert "not found" in result.findings["image-pull"]["evidence"][0]
    assert {node for node, _ in verdicts(result.report, "passed")} == {"node-1", "node-3"}
