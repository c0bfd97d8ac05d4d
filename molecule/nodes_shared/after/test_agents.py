"""What the collection relies on in flanneld and calico-node. It must hold for upstream's programs and the stand-ins."""

import pytest

from tests.lab import real
from tests.lab.client import condition
from tests.lab.nodes import traces
from tests.lab.nodes.layout import NODES
from tests.lab.nodes.story import nodes_of

# By provider: the real agent's command, and the stand-in's.
AGENTS = {
    "calico": [("calico-node -felix", "agent.calico_node")],
    "flannel": [("/opt/bin/flanneld", "agent.flanneld")],
}
AGENTS["canal"] = AGENTS["calico"] + AGENTS["flannel"]
# The device, with its VNI, port and MTU. The Flannel scenario asks for its own.
TUNNELS = {
    "calico": ("vxlan.calico", (4096, 4789, 1450)),
    "canal": ("flannel.1", (1, 8472, 1450)),
    "flannel": ("flannel.7", (7, 8475, 1400)),
}


@pytest.fixture
def provider(scenario):
    return scenario.variables.get("cni_provider", "calico")


def test_the_agents_are_upstreams_exactly_when_lab_programs_is_set(scenario, provider):
    for node in NODES:
        commands = nodes_of(scenario).run(node, "sh", "-c", "cat /proc/[0-9]*/cmdline; true").replace("\0", " ")
        for upstreams, stand_in in AGENTS[provider]:
            assert (upstreams in commands, stand_in in commands) == (bool(real.folder()), not real.folder())


def test_each_node_has_the_one_tunnel(scenario, provider):
    nodes, (device, settings) = nodes_of(scenario), TUNNELS[provider]
    for node in NODES:
        kinds = {name: link.get("linkinfo", {}).get("info_kind") for name, link in nodes.links(node).items()}
        assert [name for name, kind in kinds.items() if kind == "vxlan"] == [device]
        assert traces.tunnel(nodes, node, device) == settings


def test_each_agent_announces_its_node(scenario, provider):
    for node in scenario.api.list("Node"):
        notes, address = node["metadata"]["annotations"], NODES[node["metadata"]["name"]]
        assert condition(node, "NetworkUnavailable")["status"] == "False"
        if provider == "calico":
            assert notes["projectcalico.org/IPv4Address"] == f"{address}/24"
        else:
            assert notes["flannel.alpha.coreos.com/public-ip"] == address
            assert notes["flannel.alpha.coreos.com/backend-type"] == "vxlan"


def test_doctor_says_healthy(scenario):
    report = nodes_of(scenario).play("doctor").ok().report
    assert (report["doctor"]["verdict"], report["findings"]) == ("healthy", [])
