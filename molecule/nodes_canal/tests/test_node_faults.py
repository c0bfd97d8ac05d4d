from tests.lab.nodes.layout import DNS_ADDRESS, SERVICE_CIDR
from tests.lab.nodes.story import blamed, nodes_of


def test_three_faults_at_once_each_on_its_own_node(scenario):
    nodes = nodes_of(scenario)
    with (
        nodes.firewall("node-1", "-j ACCEPT", "filter", "FORWARD"),
        nodes.firewall("node-2", f"-d {SERVICE_CIDR} -j DROP"),
        nodes.firewall("node-3", f"-d {DNS_ADDRESS} -j DROP"),
    ):
        result = scenario.play("verify")
    assert sorted(blamed(result)) == [
        ("dns-unreachable", ["node-3"]),
        ("policy-not-enforced", ["node-1"]),
        ("service-unreachable", ["node-2"]),
    ]
