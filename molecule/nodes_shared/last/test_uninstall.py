"""Run by each scenario on real nodes, at its end."""

from tests.lab.client import is_true
from tests.lab.nodes import traces
from tests.lab.nodes.layout import NODES
from tests.lab.nodes.story import nodes_of


def test_uninstall_takes_away_what_the_agents_left_on_the_nodes(scenario):
    nodes = nodes_of(scenario)

    def left():
        return [look(nodes, node) for node in NODES for look in (traces.paths, traces.devices, traces.chains)]

    assert all(left())
    provider = scenario.variables.get("cni_provider", "calico")
    nodes.play("uninstall", {"cni_confirm": True, "cni_provider": provider}, inventory=nodes.inventory()).ok()
    assert set().union(*left()) == set()
    assert not any(is_true(node, "NetworkUnavailable") for node in scenario.api.list("Node"))
