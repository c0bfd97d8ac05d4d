"""The probe plan and the blame, on simulated clusters whose faults are known."""

from collections import Counter
from xml.etree import ElementTree

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.operations.verify import explain, output
from ansible_collections.podnet.cni.plugins.plugin_utils.operations.verify.faults import locate
from ansible_collections.podnet.cni.plugins.plugin_utils.operations.verify.probed import Node, ProbedCluster
from ansible_collections.podnet.cni.plugins.plugin_utils.operations.verify.probes import (
    Answer,
    Probe,
    first_round,
    read_answers,
    second_round,
)
from ansible_collections.podnet.cni.plugins.plugin_utils.operations.verify.results import results
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.plan.traffic import Opening, Traffic
from hypothesis import given, settings
from hypothesis import strategies as st

VXLAN = Traffic((Opening("udp/4789", "VXLAN"),), 50, None, "calico_mtu", "vxlan.calico")


def cluster(linux, windows=0, **more):
    nodes = [Node(f"l{i:03}") for i in range(linux)] + [Node(f"w{i:03}", windows=True) for i in range(windows)]
    return ProbedCluster(nodes, **{"traffic": VXLAN, "dns_nodes": frozenset({"l000"}), **more})


class Verified:
    """Both rounds against `world`, which gives a probe's outcome, or None where it works."""

    def __init__(self, scene, world=lambda probe: None, families=(4,)):
        def ask(probes):
            seen = {probe: world(probe) or "ok" for probe in probes}
            return {probe: Answer(it) if isinstance(it, str) else it for probe, it in seen.items()}

        up = {node.name: families for node in scene.nodes if node.name not in scene.untested}
        self.answers = ask(first_round(up, scene.windows, () if scene.no_policy else up))
        self.answers |= ask(second_round(self.answers, scene.windows))
        faults = locate(self.answers, scene)
        self.findings = list(explain.findings(faults, self.answers, scene))
        self.blamed = [(finding.id, set(finding.nodes)) for finding in self.findings]
        self.results = results(self.answers, faults, scene)
        self.cell = {(result.node, result.check): result for result in self.results}

    def having(self, status):
        return {key for key, result in self.cell.items() if result.status == status}


def links_of(nodes, outcome="none"):
    return lambda probe: outcome if probe.crosses and {probe.source, probe.target} & set(nodes) else None


@pytest.mark.parametrize(("linux", "windows"), [(2, 0), (3, 0), (1, 1), (3, 2), (500, 0), (3, 400), (400, 1)])
def test_every_node_calls_and_is_called_a_bounded_number_of_times(linux, windows):
    scene = cluster(linux, windows)
    run = Verified(scene)
    crossing = [probe for probe in run.answers if probe.crosses]
    for ends in (Counter(probe.source for probe in crossing), Counter(probe.target for probe in crossing)):
        assert set(ends) == {node.name for node in scene.nodes}
        assert max(ends.values()) <= 6
    assert len(run.answers) <= 9 * len(scene.nodes)
    assert not run.findings
    assert {check for _, check in run.having("skipped")} <= {"linux-windows"}


def test_each_windows_node_is_tried_against_linux():
    run = Verified(cluster(3, 7))
    assert not run.having("skipped")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.data())
def test_any_minority_of_faulty_nodes_is_named_exactly(data):
    scene = cluster(data.draw(st.integers(3, 60)), data.draw(st.integers(0, 12)))
    linux = [node.name for node in scene.nodes if not node.windows]
    faulty = data.draw(st.sets(st.sampled_from(linux), min_size=1, max_size=len(linux) // 3))
    faulty |= {name for name in sorted(scene.windows) if data.draw(st.booleans())}
    outcome, expected = data.draw(
        st.sampled_from([("none", "pod-traffic-blocked"), ("ping", "checksum-offload"), ("small", "mtu-blackhole")])
    )
    run = Verified(scene, links_of(faulty, outcome))
    assert run.blamed == [(expected, faulty)]
    assert {node for node, _ in run.having("failed")} == faulty
    assert len(run.answers) <= 11 * len(scene.nodes)


def test_a_healthy_node_among_faulty_neighbours_is_cleared_by_the_second_round():
    faulty = {"l098", "l099", "l101", "l102"}
    run = Verified(cluster(300), links_of(faulty))
    assert run.blamed == [("pod-traffic-blocked", faulty)]
    assert run.cell["l100", "cross-node"].status == "passed"


@pytest.mark.parametrize("side", ["source", "target"])
@pytest.mark.parametrize(("size", "faulty"), [(3, {"l001"}), (200, {"l050", "l051"})])
def test_a_fault_in_one_direction(side, size, faulty):
    run = Verified(cluster(size), lambda probe: probe.crosses and getattr(probe, side) in faulty and "none")
    assert run.blamed == [("pod-traffic-blocked", faulty)]


def test_different_faults_on_neighbours_stay_apart():
    worlds = [links_of(["l004"]), links_of(["l005"], "ping"), links_of(["l006"], "small")]
    run = Verified(cluster(20), lambda probe: next(filter(None, (world(probe) for world in worlds)), None))
    assert run.blamed == [
        ("pod-traffic-blocked", {"l004"}),
        ("checksum-offload", {"l005"}),
        ("mtu-blackhole", {"l006"}),
    ]


@pytest.mark.parametrize(("linux", "windows"), [(3, 2), (1, 3), (3, 100)])
def test_where_the_systems_cannot_talk_windows_is_named(linux, windows):
    scene = cluster(linux, windows)
    run = Verified(scene, lambda probe: probe.source[0] != probe.target[0] and "none")
    assert run.blamed == [("pod-traffic-blocked", scene.windows)]
    assert run.cell["w000", "linux-windows"].status == "failed"
    assert run.cell["l000", "linux-windows"].status == "skipped"


@pytest.mark.parametrize("size", [2, 3, 200])
def test_a_port_closed_everywhere_is_one_finding_on_all_nodes(size):
    scene = cluster(size)
    run = Verified(scene, lambda probe: (probe.crosses or probe.kind == "dns") and "none")
    assert run.blamed == [("pod-traffic-blocked", {node.name for node in scene.nodes})]
    assert "UDP 4789" in run.findings[0].remedy
    assert len(run.findings[0].evidence) <= 9
    assert run.cell["l001", "dns"].status == run.cell["l001", "full-size"].status == "skipped"


def test_one_broken_link_names_both_ends():
    run = Verified(cluster(3), lambda probe: {probe.source, probe.target} == {"l000", "l002"} and "none")
    assert run.blamed == [("pod-traffic-blocked", {"l000", "l002"})]


def test_a_fault_in_one_ip_family():
    run = Verified(cluster(5), lambda probe: probe.family == 6 and links_of(["l003"])(probe), families=(4, 6))
    assert run.blamed == [("pod-traffic-blocked", {"l003"})]
    assert all("over IPv6" in line for line in run.findings[0].evidence)


def test_the_mtu_remedy_has_the_measured_numbers():
    (finding,) = Verified(cluster(3), links_of(["l002"], Answer("small", 1350, 1450))).findings
    assert "by 100 bytes" in finding.remedy
    assert "calico_mtu so that the pods' MTU is 1350" in finding.remedy


def test_without_ping_offload_is_not_claimed():
    run = Verified(cluster(3), links_of(["l002"], "no-tcp"))
    assert run.blamed == [("pod-traffic-blocked", {"l002"})]
    assert "cannot ping" in run.findings[0].evidence[0]


@pytest.mark.parametrize(
    ("failing", "outcome", "expected", "words"),
    [
        ({"service", "api", "dns"}, "none", "service-unreachable", "a Service's address"),
        ({"api"}, "none", "service-unreachable", "API server"),
        ({"dns"}, "none", "dns-unreachable", "DNS"),
        ({"policy"}, "open", "policy-not-enforced", "NetworkPolicy"),
        ({"pod", "service", "api", "dns", "policy"}, "none", "pod-traffic-blocked", "same node"),
    ],
)
def test_one_cause_on_one_node_is_one_finding(failing, outcome, expected, words):
    run = Verified(
        cluster(4), lambda probe: probe.kind in failing and "l002" in (probe.source, probe.target) and outcome
    )
    assert run.blamed == [(expected, {"l002"})]
    assert words in run.findings[0].summary


def test_one_node_cannot_prove_what_crosses_nodes():
    run = Verified(cluster(1, no_policy="Flannel has none"))
    assert {check for _, check in run.having("passed")} == {"same-node", "service", "dns", "api-server"}
    assert run.cell["l000", "network-policy"].detail == "Flannel has none"
    assert not run.having("failed")


def test_an_untested_node_and_a_missing_tool_are_skipped():
    run = Verified(cluster(3, untested={"l001": "it is not Ready"}), lambda probe: probe.kind == "dns" and "unable")
    assert {(r.status, r.detail) for r in run.results if r.node == "l001"} == {("skipped", "it is not Ready")}
    assert (run.cell["l000", "dns"].status, run.cell["l000", "cross-node"].status) == ("skipped", "passed")
    assert not run.findings


def test_only_well_formed_lines_are_answers():
    probes = [Probe("pod", "a", target) for target in "abcd"]
    message = "1 small 1350 1450\r\n0 ok\n2 \n3 fine\n9 ok\nsh: nc: not found\n"
    assert read_answers(probes, message) == {probes[0]: Answer("ok"), probes[1]: Answer("small", 1350, 1450)}


def test_table_and_junit_agree_with_the_results():
    run = Verified(cluster(300, no_policy="off"), links_of(["l007"]))
    lines = output.table(run.results)
    assert len(lines) == 9
    assert lines[2].split() == ["cross-node", "299", "1", "0", "failed", "on", "l007"]
    suite = ElementTree.fromstring(output.junit(run.results, [("image-pull", "<no>\x1b")], "a&b"))[0]
    assert [case.attrib for case in suite.findall("testcase[failure]")] == [{"classname": "cross-node", "name": "l007"}]
    assert int(suite.get("skipped")) == len(suite.findall("testcase/skipped")) == 601
    assert int(suite.get("tests")) == len(suite) == 2401
    assert suite.find("testcase/error").get("message") == "<no>"
