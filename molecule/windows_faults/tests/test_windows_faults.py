import pytest

from tests.lab.windows.stories import seen_on

testinfra_hosts = ["local://"]


@pytest.mark.parametrize(
    ("node", "cause"),
    [
        ("no-adapter", "HNS did not find the network adapter"),
        ("wrong-type", "HNS network External of type L2Bridge is in the way"),
        ("unreachable", "its host unreachable does not answer"),
    ],
)
def test_the_failure_names_the_node_and_its_cause(scenario, node, cause):
    assert scenario.report["status"] == "failed"
    assert f"Windows node {node}: {cause}" in scenario.report["error"]


def test_the_hns_error_code_is_given_too(scenario):
    assert "0x803B0006" in scenario.report["error"]


def test_the_network_of_the_wrong_type_is_left_alone(scenario):
    seen = seen_on(scenario.variables["lab_disks"]["wrong-type"])
    assert (seen["networks"], seen["hns_writes"]) == ({"External": "L2Bridge"}, [])


def test_no_run_leaves_the_lease_behind(scenario):
    assert scenario.api.get("Lease", "podnet-cni", "kube-system") is None
