"""Run by each scenario on real nodes, before `install`."""

from tests.lab.client import condition
from tests.lab.nodes.layout import NODES
from tests.lab.nodes.story import blamed, verdicts


def test_the_kubelets_report_no_cni(scenario):
    states = [condition(node, "Ready") for node in scenario.api.list("Node")]
    assert [state["status"] for state in states] == ["False"] * 3
    assert all("cni plugin not initialized" in state["message"] for state in states)


def test_verify_fails_and_passes_nothing(scenario):
    result = scenario.play("verify")
    assert blamed(result) == [("node-not-tested", list(NODES))]
    assert not verdicts(result.report, "passed")
