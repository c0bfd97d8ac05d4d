"""Canal's manifest names no IPPool, yet its calico-node makes one and its Felix obeys one."""

from tests.lab.nodes.layout import NODES, POD_CIDR
from tests.lab.nodes.story import nodes_of
from tests.lab.process import wait_for

POOL = "default-ipv4-ippool"


def test_calico_node_makes_a_pool_of_kubeadms_range_with_no_encapsulation(scenario):
    (pool,) = scenario.api.list("IPPool")
    assert (pool["metadata"]["name"], pool["metadata"].get("labels")) == (POOL, None)
    assert pool["spec"] == {
        "cidr": POD_CIDR,
        "blockSize": 26,
        "ipipMode": "Never",
        "vxlanMode": "Never",
        "natOutgoing": True,
        "nodeSelector": "all()",
        "allowedUses": ["Workload", "Tunnel"],
        "assignmentMode": "Automatic",
    }


def test_the_pool_and_addresses_that_calico_leaves_give_felix_a_tunnel_beside_flannelds(scenario):
    for block, (node, address) in enumerate(NODES.items(), 200):
        left = {"IPv4Address": f"{address}/24", "IPv4VXLANTunnelAddr": f"100.96.{block}.0"}
        notes = {f"projectcalico.org/{name}": value for name, value in left.items()}
        scenario.api.patch("Node", node, {"metadata": {"annotations": notes}})
    scenario.api.patch("IPPool", POOL, {"spec": {"vxlanMode": "Always"}})
    wait_for(lambda: "vxlan.calico" in nodes_of(scenario).links("node-2"), "Felix's tunnel")
    assert "flannel.1" in nodes_of(scenario).links("node-2")
