"""Run by each scenario on real nodes, after an `install` that ended with `verify`."""

from xml.etree import ElementTree

from tests.lab.client import is_true
from tests.lab.nodes.layout import NODES, REGISTRY
from tests.lab.nodes.story import nodes_of, probe_namespaces, verdicts


def test_the_nodes_are_ready(scenario):
    assert [is_true(node, "Ready") for node in scenario.api.list("Node")] == [True] * 3


def test_all_that_could_be_tested_passed(scenario):
    checks = {"same-node", "cross-node", "full-size", "service", "dns", "api-server"}
    checks |= set() if scenario.variables.get("cni_provider") == "flannel" else {"network-policy"}
    assert verdicts(scenario.report, "passed") == {(node, check) for node in NODES for check in checks}
    assert not verdicts(scenario.report, "failed")
    suite = ElementTree.parse(scenario.variables["verify_junit_file"]).find("testsuite")
    assert sum(len(case) == 0 for case in suite) == 3 * len(checks)


def test_the_probes_are_gone(scenario):
    assert any(write.resource == "pods" for write in scenario.audit.writes())
    assert not probe_namespaces(scenario.api)


def test_every_image_came_from_the_local_registry(scenario):
    for node in NODES:
        listed = nodes_of(scenario).run(node, "ctr", "--namespace", "k8s.io", "images", "list", "--quiet").split()
        names = [name for name in listed if not name.startswith("sha256:")]
        assert f"{REGISTRY}/library/alpine:3.22" in names
        assert all(name.startswith(f"{REGISTRY}/") for name in names)
