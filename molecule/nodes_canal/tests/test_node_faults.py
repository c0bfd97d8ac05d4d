from tests.lab.client import new
from tests.lab.nodes.layout import DNS_ADDRESS, SERVICE_CIDR
from tests.lab.nodes.story import blamed, nodes_of
from tests.lab.process import wait_for


def test_three_faults_at_once_each_on_its_own_node(scenario):
    nodes = nodes_of(scenario)
    # Behind flanneld's rules, which accept all pod traffic, Felix's are never reached.
    scenario.api.create(new("FelixConfiguration", "node.node-1", spec={"chainInsertMode": "Append"}))

    def felix_comes_second():
        rules = nodes.run("node-1", "iptables", "-S", "FORWARD")
        return "cali-FORWARD" in rules.partition("FLANNEL-FWD")[2]

    wait_for(felix_comes_second, "Felix to move its rules")
    with (
        nodes.firewall("node-2", f"-d {SERVICE_CIDR} -j DROP"),
        nodes.firewall("node-3", f"-d {DNS_ADDRESS} -j DROP"),
    ):
        result = scenario.play("verify")
    assert sorted(blamed(result)) == [
        ("dns-unreachable", ["node-3"]),
        ("policy-not-enforced", ["node-1"]),
        ("service-unreachable", ["node-2"]),
    ]
